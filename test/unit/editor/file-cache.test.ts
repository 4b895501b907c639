import { cpSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { afterEach, expect, it, onTestFinished, vi } from "vitest";
import { FileCache } from "../../../src/editor/server/file-cache.ts";
import { ask, RemoteFiles } from "../../../src/editor/server/requests.ts";
import { diskFiles } from "../../../src/node/index.ts";
import { startEditor } from "../../../src/node/server/server.ts";
import { scratch } from "../../support/disk.ts";

afterEach(() => vi.restoreAllMocks());

it("a change is not forgotten when an earlier check is answered after the one that found it", async () => {
  const [cache, answers] = [new FileCache(), []];
  const read = async () => ({ versions: { "a.png": "old" } });
  vi.spyOn(globalThis, "fetch").mockImplementation(() => new Promise((resolve) => answers.push(resolve)));
  await cache.refresh("a", read);
  const [earlier, later] = [cache.check(), cache.check()];
  answers[1](Response.json({ "a.png": "new" }));
  await later;
  answers[0](Response.json({ "a.png": "old" }));
  await earlier;
  expect(await cache.refresh("a", read)).toBe(true);
});

it("a kit that is saved while it is being read counts as changed", async () => {
  const folder = scratch({
    "tilewright.json": { format: 1, families: [{ name: "f", kit: "kit.glb" }], levels: ["a.json"] },
    "a.json": { format: 1, name: "a", layers: [{ name: "Ground" }] },
  });
  cpSync("test/fixtures/kits/quarters5.glb", join(folder, "kit.glb"));
  const { url, close } = await startEditor(folder, 0);
  onTestFinished(close);
  const { read } = diskFiles;
  vi.spyOn(diskFiles, "read").mockImplementation((path) =>
    read(path).finally(() => path.endsWith("kit.glb") && writeFileSync(path, "saved again")),
  );
  const { models, versions } = await (await fetch(`${url}api/models?path=kit.glb`)).json();
  const now = await fetch(`${url}api/versions`, { method: "POST", body: JSON.stringify(Object.keys(versions)) });
  expect([models.length, now.status]).toEqual([5, 200]);
  expect(await now.json()).not.toEqual(versions);
});

it("a server that goes away halfway through an answer is said not to be answering", async () => {
  const cut = () => new ReadableStream({ pull: (stream) => stream.error(new TypeError("network error")) });
  vi.spyOn(globalThis, "fetch").mockImplementation(async () => new Response(cut()));
  const files = new RemoteFiles();
  for (const request of [ask, ...["read", "readImage", "readSvg", "list"].map((name) => files[name].bind(files))])
    await expect(request("a")).rejects.toThrow("not answering");
});
