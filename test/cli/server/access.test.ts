import { existsSync, readFileSync, symlinkSync } from "node:fs";
import { request } from "node:http";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { afterAll, beforeAll, expect, it } from "vitest";
import { WebSocket } from "ws";
import { scratch, tilewright, writeHeights } from "../../support/disk.ts";
import { serve } from "../../support/server.ts";

let root: string;
let server: Awaited<ReturnType<typeof serve>>;

beforeAll(async () => {
  const heightmaps = [{ image: "../art/hill.png", family: "grass" }];
  const atlases = [{ name: "tiles", image: "../tiles", slices: [2, 1] }];
  root = scratch({
    "project/tilewright.json": { format: 1, families: [{ name: "grass" }], atlases, levels: ["../named.json"] },
    "project/.git/config.json": "{}",
    "named.json": { format: 1, name: "a", layers: [{ name: "Ground", heightmaps }] },
    "secret.json": "secret",
  });
  for (const name of ["hill", "private"]) await writeHeights(join(root, `art/${name}.png`), 1, 1, () => 1);
  await writeHeights(join(root, "tiles/cliffs/rock.png"), 1, 1, () => 1);
  symlinkSync(root, join(root, "project/link"), "junction");
  server = await serve(join(root, "project"));
});
afterAll(() => server.kill());

function send(path, { headers = {}, body = undefined } = {}) {
  return new Promise((resolve, reject) => {
    const options = {
      host: "127.0.0.1",
      port: server.port,
      path,
      headers,
      method: body === undefined ? "GET" : "POST",
    };
    request(options, async (response) => resolve({ status: response.statusCode, body: await text(response) }))
      .on("error", reject)
      .end(body);
  });
}

const statusOf = async (path, options) => (await send(path, options)).status;
const save = (path, more = {}) =>
  statusOf("/api/save", {
    body: JSON.stringify({ write: [{ path, content: "{}" }], remove: [], expected: {}, ...more }),
  });

it("listens on the loopback address only", async () => {
  expect(server.url).toMatch(/^http:\/\/127\.0\.0\.1:\d+\/$/);
  // A server on every address would answer on this other loopback address too.
  await expect(fetch(`http://127.0.0.2:${server.port}/`, { signal: AbortSignal.timeout(2000) })).rejects.toThrow();
});

it("refuses a foreign Host, Origin or site", async () => {
  const foreign = [
    { host: `tiles.example:${server.port}` },
    { origin: "http://tiles.example" },
    { origin: "null" },
    { origin: "http://127.0.0.1:1" },
    { "sec-fetch-site": "cross-site" },
  ];
  for (const headers of foreign) expect(await statusOf("/api/greeting", { headers })).toBe(403);
  expect(
    await statusOf("/api/greeting", {
      headers: { host: `localhost:${server.port}`, origin: `http://localhost:${server.port}` },
    }),
  ).toBe(200);
});

it("opens a WebSocket only for its own page", async () => {
  const opens = (origin, query = "") =>
    new Promise((resolve) => {
      const socket = new WebSocket(`ws://127.0.0.1:${server.port}/api/events${query}`, { origin });
      socket.on("error", () => resolve(false)).on("open", () => [resolve(true), socket.close()]);
    });
  const own = server.url.slice(0, -1);
  expect([await opens(own), await opens("http://tiles.example"), await opens(own, "?project=other")]).toEqual([
    true,
    false,
    false,
  ]);
});

it("reads the files that the project names, and no others outside its folder", async () => {
  for (const path of ["file?path=tilewright.json", "file?path=../named.json", "image?path=../art/hill.png"])
    expect(await statusOf(`/api/${path}`)).toBe(200);
  const forbidden = [
    "../secret.json",
    "..\\secret.json",
    join(root, "secret.json"),
    "link/secret.json",
    ".git/config.json",
    "a\0.json",
  ];
  for (const path of forbidden) expect(await statusOf(`/api/file?path=${encodeURIComponent(path)}`), path).toBe(403);
  for (const path of ["image?path=../art/private.png", "list?path=..", "models?path=../art"])
    expect(await statusOf(`/api/${path}`)).toBe(403);
  for (const path of ["/../package.json", "/assets/../../cli/main.js", "/%2e%2e/index.js"])
    expect(await statusOf(path)).toBe(404);
});

it("writes and deletes nothing outside, and only the project's kind of file", async () => {
  for (const path of ["../secret.json", "../new.json", "link/new.json", ".git/config.json", "run.sh"])
    expect(await save(path), path).toBe(403);
  expect(await save("new.json", { remove: ["../secret.json"] })).toBe(403);
  for (const path of ["../new.glb", "link/new.glb", "kits/run.sh"])
    expect(await statusOf(`/api/kit-file?path=${path}`, { body: "x" })).toBe(403);
  await statusOf("/api/drop/begin?id=a", { body: "x" });
  for (const path of ["../new.glb", ".git/new.glb", "run.sh"])
    expect(await statusOf(`/api/drop/file?id=a&path=${path}`, { body: "x" })).toBe(403);
  expect(await statusOf("/api/drop/file?id=a&path=License.txt", { body: "x" })).toBe(200);
  for (const to of ["..", "link", ".git"])
    expect(await statusOf(`/api/drop/keep?id=a&to=${to}`, { body: "x" })).toBe(403);
  expect(await statusOf("/api/drop/discard?id=a", { body: "x" })).toBe(200);
  expect(await statusOf("/api/drop-draft", { body: '"../../secret"' })).toBe(400);
  expect([
    readFileSync(join(root, "secret.json"), "utf8"),
    existsSync(join(root, "new.json")),
    existsSync(join(root, "project/new.json")),
  ]).toEqual(["secret", false, false]);
});

it("keeps an uploaded image inside, and replaces no other", async () => {
  const upload = async (x) =>
    JSON.parse(
      (
        await send("/api/image?name=../up.png", {
          body: readFileSync(await writeHeights(join(scratch(), "a.png"), x, 1, () => 1)),
        })
      ).body,
    );
  expect([await upload(1), await upload(2), await upload(1)]).toEqual(["up.png", "up (copy 2).png", "up.png"]);
  expect([existsSync(join(root, "project/up.png")), existsSync(join(root, "up.png"))]).toEqual([true, false]);
});

it("reads an atlas outside its folder only once the project names it, and adds only images to one", async () => {
  const about = async (image) => {
    const body = JSON.stringify({ name: "a", image, slices: [2, 1] });
    const form = await (await fetch(`${server.url}api/atlas`, { method: "POST", body })).formData();
    return JSON.parse(form.get("about"));
  };
  for (const image of ["../art", "../art/private.png", "link/art", ".git"]) {
    const { atlas, problems } = await about(image);
    expect([atlas, problems[0].message], image).toEqual([undefined, expect.stringContaining("outside the project")]);
  }
  expect((await about("../tiles")).atlas.slices.map(({ name }) => name)).toEqual(["cliffs/rock", undefined]);
  expect(["tiles", "art"].map((name) => existsSync(join(root, name, "slices.json")))).toEqual([true, false]);
  expect(await statusOf("/api/atlas", { body: '{"name":"a","image":"x","slices":[9999,9999]}' })).toBe(400);

  const body = readFileSync(join(root, "art/hill.png"));
  for (const path of ["../tiles/new.png", "link/new.png", "atlases/run.sh", "atlases/tilewright.json"])
    expect(await statusOf(`/api/atlas-file?path=${path}`, { body }), path).toBe(403);
  expect(await statusOf("/api/atlas-file?path=atlases/a/new.png", { body: "no image" })).toBe(422);
  const add = () => statusOf("/api/atlas-file?path=atlases/a/new.png", { body });
  expect([await add(), await add()]).toEqual([200, 403]);
  expect(JSON.parse((await send("/api/atlas-sources")).body).folders).toEqual(["atlases", "atlases/a"]);
});

it("refuses a save over files that have changed, and nonsense", async () => {
  expect(await save("tilewright.json", { expected: { "tilewright.json": "stale" } })).toBe(409);
  expect(await statusOf("/api/save", { body: "{" })).toBe(400);
});

it("edit names the cause when it cannot start", () => {
  expect(tilewright(["edit", scratch(), "--no-open"])).toMatchObject({
    status: 1,
    stderr: expect.stringContaining("tilewright init"),
  });
  const busy = tilewright(["edit", join(root, "project"), "--no-open", "--port", String(server.port)]);
  expect(busy).toMatchObject({ status: 1, stderr: expect.stringContaining("address already in use") });
});
