import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it, onTestFinished } from "vitest";

import { build } from "../../../src/node/index.ts";
import { changedBetween, scratch, snapshot, withFaults, writeHeights } from "../../support/disk.ts";
import { savedCells, serve } from "../../support/server.ts";

describe("the editor's server", () => {
  const files = (family) => ({
    "a.level.json": { format: 1, name: "a", layers: [{ name: "Ground", heightmaps: [{ image: "a.png", family }] }] },
    "tilewright.json": { format: 1, families: [{ name: family, kit: "cube" }], levels: ["a.level.json"] },
  });
  const post = ({ url }, route, body) => fetch(`${url}api/${route}`, { method: "POST", body });
  const save = (server, family) => {
    const write = Object.entries(files(family)).map(([path, json]) => ({ path, content: JSON.stringify(json) }));
    return post(server, "save", JSON.stringify({ write, remove: [], expected: {} }));
  };

  async function project() {
    const folder = scratch(files("old"));
    await writeHeights(join(folder, "a.png"), 1, 1, () => 1);
    return folder;
  }

  it.each([
    ["write .*tilewright.json.part", "old"],
    ["rename .*a.level.json", "new"],
    ["rename .*tilewright.json", "new"],
  ])("killed at %s of a save leaves the %s project whole, and saves again", async (at, family) => {
    const folder = await project();
    const killed = await serve(folder, 0, withFaults({ KILL_AT: at }));
    await expect(save(killed, "new").finally(killed.kill)).rejects.toThrow();
    expect(await savedCells(folder)).toEqual({ "0,0,0": family });

    const next = await serve(folder, 0, withFaults({ BUSY_AT: "rename .*level.json" }));
    expect((await save(next, "newer").finally(next.kill)).status).toBe(200);
    expect(await savedCells(folder)).toEqual({ "0,0,0": "newer" });
    expect(Object.keys(snapshot(folder)).sort()).toEqual(["a.level.json", "a.png", "tilewright.json"]);
  });

  it("killed in a save that is committed loses none of it to a build that clears up in the folder", async () => {
    const folder = await project();
    const killed = await serve(folder, 0, withFaults({ KILL_AT: "rename .*a.level.json" }));
    await expect(save(killed, "new").finally(killed.kill)).rejects.toThrow();
    await build(join(folder, "a.png"), join(folder, "a.glb"));
    expect(await savedCells(folder)).toEqual({ "0,0,0": "new" });
  });

  it("killed while it adds an image leaves nothing behind once it has started again", async () => {
    const folder = await project();
    const old = snapshot(folder);
    const killed = await serve(folder, 0, withFaults({ KILL_AT: "write .*b.png" }));
    const image = readFileSync(join(folder, "a.png"));
    await expect(post(killed, "image?name=b.png", image).finally(killed.kill)).rejects.toThrow();
    expect(Object.keys(snapshot(folder))).toContain(".b.png.part");
    await (await serve(folder)).kill();
    expect(snapshot(folder)).toEqual(old);
  });

  it.each([
    ["write ", "EROFS", "read-only file system"],
    ["write .*(tilewright.json|a.tscn).part", "ENOSPC", "no space left on device"],
    ["write .*(saving|game/)", "EACCES", "permission denied"],
  ])("refused at '%s', with %s, says so and keeps the project and its export", async (at, code, reason) => {
    const folder = await project();
    await build(folder, join(folder, "game"));
    await writeHeights(join(folder, "a.png"), 2, 1, () => 1);
    const old = snapshot(folder);
    const saveAndExport = async (server) => {
      onTestFinished(server.kill);
      const answers = [await save(server, "new"), await post(server, "export")];
      return Promise.all(answers.map(async (answer) => [answer.status, (await answer.json()).problems ?? []]));
    };

    const refusal = [422, [{ message: expect.stringMatching(`: cannot write (to )?it: ${reason}\\.$`) }]];
    const faulty = await serve(folder, 0, withFaults({ FAIL_AT: at, FAIL_WITH: code }));
    expect(await saveAndExport(faulty)).toMatchObject([refusal, refusal]);
    expect(changedBetween(old, snapshot(folder))).toEqual([]);

    expect((await saveAndExport(await serve(folder))).flat(2)).toEqual([200, 200]);
    expect(await savedCells(folder)).toEqual({ "0,0,0": "new", "1,0,0": "new" });
    expect((await build(folder, join(folder, "game"))).written).toEqual([]);
  });
});
