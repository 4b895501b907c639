import { appendFileSync, cpSync, existsSync, readdirSync, readFileSync, renameSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it, onTestFinished } from "vitest";

import { build } from "../../../src/node/index.ts";
import {
  changedBetween,
  contents,
  scratch,
  snapshot,
  tilewright,
  withFaults,
  writeHeights,
} from "../../support/disk.ts";
import { savedCells, serve } from "../../support/editor.ts";

function kill(at, ...args) {
  const { status, stdout, stderr } = tilewright(args, undefined, withFaults({ KILL_AT: at }));
  expect([status === 0, stdout, stderr.replace(/^Meshing.*\n/gm, "").trim()]).toEqual([false, "", ""]);
}

describe("a build that is killed", () => {
  it.each([
    { at: "write .*1_0_grass", changes: false, threads: "1" },
    { at: "write .*land.tscn.part", changes: false, threads: "2" },
    { at: "rename .*land.tscn$", changes: true, threads: "2" },
    { at: "delete .*2_0_grass.res.import", changes: true, threads: "1" },
  ])("at $at leaves each file old or new, and the next one finishes", async ({ at, changes, threads }) => {
    const [image, out, clean] = [join(scratch(), "land.png"), scratch(), scratch()];
    await writeHeights(image, 140, 4, () => 1);
    for (const folder of [out, clean]) await build(image, folder);
    const old = contents(out);
    await writeHeights(image, 100, 4, () => 2);
    await build(image, clean);
    const wanted = contents(clean);

    kill(at, "build", image, "-o", out, "--threads", threads);
    const left = contents(out);
    const changed = changedBetween(old, left).filter((file) => !/(^|\/)\./.test(file));
    expect(changed.length > 0).toBe(changes);
    expect(changed.filter((file) => left[file] !== wanted[file])).toEqual([]);
    const needed = [...readFileSync(join(out, "land.tscn"), "utf8").matchAll(/ path="(.+?)"/g)].map(([, path]) => path);
    expect(needed.map((path) => path in left)).toEqual(needed.map(() => true));

    expect((await build(image, out)).problems).toEqual([]);
    expect(changedBetween(wanted, contents(out))).toEqual([]);
  });

  it.each(["rename .*addons/tilewright/masks.gd", "rename .*play/top/player.tscn"])(
    "at %s still gets the whole player, and the addon that it needs",
    async (at) => {
      const [out, clean] = [scratch(), scratch()];
      const image = await writeHeights(join(scratch(), "land.png"), 1, 1, () => 1);
      for (const folder of [out, clean]) await build(image, folder);
      kill(at, "build", "examples/village", "-o", out);
      for (const folder of [out, clean]) expect((await build("examples/village", folder)).problems).toEqual([]);
      expect(changedBetween(contents(clean), contents(out))).toEqual([]);
    },
  );

  it("leaves nothing behind after a build that has no need of what it was writing", async () => {
    const [image, out] = [
      await writeHeights(join(scratch(), "land.png"), 1, 1, () => 1),
      scratch({ ".mine.part": "" }),
    ];
    await build(image, out);
    const old = snapshot(out);
    kill("write .*village.tscn.part", "build", "examples/village", "-o", out);
    expect(Object.keys(snapshot(out))).toContain(".village.tscn.part");
    await build(image, out);
    expect(changedBetween(old, snapshot(out))).toEqual([]);
  });

  it("holds its lock for some seconds more, for which the next one waits", async () => {
    const [image, out] = [await writeHeights(join(scratch(), "land.png"), 1, 1, () => 1), scratch()];
    tilewright(
      ["build", image, "-o", out],
      undefined,
      withFaults({ KILL_AT: "write .*land.tscn.part", FRESH_LOCK: "yes" }),
    );
    expect(existsSync(join(out, ".tilewright.lock"))).toBe(true);
    expect((await build(image, out)).problems).toEqual([]);
    expect(readdirSync(out).filter((name) => name.startsWith("."))).toEqual([".land.tscn.tilewright"]);
  });

  it("under release 0.1 is cleared up after too", async () => {
    const out = scratch({ ".tilewright.4321.a-b.staging": "old.glb", ".old.glb.part": "half", ".mine.part": "mine" });
    await build(await writeHeights(join(scratch(), "land.png"), 1, 1, () => 1), join(out, "land.glb"));
    expect(readdirSync(out).sort()).toEqual([".land.glb.tilewright", ".mine.part", "land.glb"]);
  });
});

describe("a build into a place that cannot be written", () => {
  it.each([
    ["write ", "EROFS", /case-\w+: cannot write to it: read-only file system\./],
    ["write .*land/", "EACCES", /land\/\S+: cannot write it: permission denied\./],
    ["write .*land.tscn.part", "ENOSPC", /land\.tscn: cannot write it: no space left on device\./],
    ["rename ", "EROFS", /: cannot replace it: read-only file system\./],
  ])("at '%s', with %s, says so and changes nothing, and the next one works", async (at, code, message) => {
    const [image, out, clean] = [join(scratch(), "land.png"), scratch(), scratch()];
    await writeHeights(image, 70, 2, () => 1);
    for (const folder of [out, clean]) await build(image, folder);
    const old = snapshot(out);
    await writeHeights(image, 2, 2, () => 2);

    const faults = withFaults({ FAIL_AT: at, FAIL_WITH: code });
    const { status, json } = tilewright(["build", image, "-o", out, "--json"], undefined, faults);
    expect([status, json.problems]).toMatchObject([
      1,
      [{ severity: "error", message: expect.stringMatching(message) }],
    ]);
    expect(changedBetween(old, snapshot(out))).toEqual([]);

    for (const folder of [out, clean]) expect((await build(image, folder)).problems).toEqual([]);
    expect(changedBetween(contents(clean), contents(out))).toEqual([]);
  });
});

describe("init", () => {
  it.each([
    ["write .*hill.png", "island"],
    ["rename .*hill.png", "village"],
    ["rename .*tilewright.json", "village"],
  ])("that is killed at %s can be run again, for the %s", (at, template) => {
    const folder = scratch();
    kill(at, "init", folder, "--template", "village");
    expect(existsSync(join(folder, "tilewright.json"))).toBe(false);
    expect(tilewright(["init", folder, "--template", template]).status).toBe(0);
    expect(changedBetween(contents(`examples/${template}`), contents(folder))).toEqual([]);
  });

  it("does not take someone's file for what a killed run left", () => {
    const folder = scratch({ "terrain/hill.png": "mine" });
    const old = snapshot(folder);
    expect(tilewright(["init", folder, "--template", "village"]).stderr).toMatch(/hill\.png: this file exists already/);
    expect(snapshot(folder)).toEqual(old);
  });
});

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

describe("on the disks of Windows and macOS", () => {
  it("a build waits for a file that is briefly open", async () => {
    const image = await writeHeights(join(scratch(), "land.png"), 1, 1, () => 1);
    const out = join(scratch(), "land.glb");
    const { status } = tilewright(["build", image, "-o", out], undefined, withFaults({ BUSY_AT: "land.glb$" }));
    expect([status, existsSync(out)]).toEqual([0, true]);
  });

  it("a level whose name changes only in case keeps its files, under the new name", async () => {
    const [art, out] = [scratch(), scratch({ "project.godot": "" }).replaceAll("\\", "/")];
    const clean = scratch({ "project.godot": "" });
    await build(await writeHeights(join(art, "Land.png"), 2, 2, () => 1), out);
    renameSync(join(art, "Land.png"), join(art, "land.png"));
    const args = ["build", join(art, "land.png"), "-o", out, "--json"];
    expect(tilewright(args, undefined, withFaults({ IGNORE_CASE_IN: out })).json.problems).toEqual([]);
    await build(join(art, "land.png"), clean);
    expect(changedBetween(contents(clean), contents(out))).toEqual([]);
  });

  it("a copied script with CRLF is not taken for one that was edited", async () => {
    const [project, out] = [scratch(), scratch()];
    cpSync("examples/platformer", project, { recursive: true });
    appendFileSync(join(project, "parts/part.gd"), "\r\n");
    await build(project, out);
    expect(await build(project, out)).toMatchObject({ written: [], problems: [] });
  });
});
