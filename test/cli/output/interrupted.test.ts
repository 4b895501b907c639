import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { build } from "../../../src/node/index.ts";
import {
  changedBetween,
  readFolder,
  scratch,
  snapshot,
  tilewright,
  withFaults,
  writeHeights,
} from "../../support/disk.ts";
import { mainSceneOf } from "../../support/godot.ts";
import { levelExporter } from "../../support/projects/level-exporter.ts";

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
    const old = readFolder(out);
    await writeHeights(image, 100, 4, () => 2);
    await build(image, clean);
    const wanted = readFolder(clean);

    kill(at, "build", image, "-o", out, "--threads", threads);
    const left = readFolder(out);
    const changed = changedBetween(old, left).filter((file) => !/(^|\/)\./.test(file));
    expect(changed.length > 0).toBe(changes);
    expect(changed.filter((file) => left[file] !== wanted[file])).toEqual([]);
    const needed = [...readFileSync(join(out, "land.tscn"), "utf8").matchAll(/ path="(.+?)"/g)].map(([, path]) => path);
    expect(needed.map((path) => path in left)).toEqual(needed.map(() => true));

    expect((await build(image, out)).problems).toEqual([]);
    expect(changedBetween(wanted, readFolder(out))).toEqual([]);
  });

  it.each(["rename .*addons/tilewright/masks.gd", "rename .*play/top/player.tscn"])(
    "at %s still gets the whole player, and the addon that it needs",
    async (at) => {
      const [out, clean] = [scratch(), scratch()];
      const image = await writeHeights(join(scratch(), "land.png"), 1, 1, () => 1);
      for (const folder of [out, clean]) await build(image, folder);
      kill(at, "build", "examples/village", "-o", out);
      for (const folder of [out, clean]) expect((await build("examples/village", folder)).problems).toEqual([]);
      expect(changedBetween(readFolder(clean), readFolder(out))).toEqual([]);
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
    expect(changedBetween(readFolder(`examples/${template}`), readFolder(folder))).toEqual([]);
  });

  it("does not take someone's file for what a killed run left", () => {
    const folder = scratch({ "terrain/hill.png": "mine" });
    const old = snapshot(folder);
    expect(tilewright(["init", folder, "--template", "village"]).stderr).toMatch(/hill\.png: this file exists already/);
    expect(snapshot(folder)).toEqual(old);
  });
});

describe("when a level is renamed or deleted", () => {
  it.each(["rename .*project.godot", "delete .*hill.tscn$", "delete .*hill/materials"])(
    "a build that is killed at %s is finished by the next",
    async (at) => {
      const { folder, game, save, exportAs } = await levelExporter();
      await exportAs("hill");
      await save("peak");
      expect(tilewright(["build", folder, "-o", game], undefined, withFaults({ KILL_AT: at })).status).toBe(null);
      expect(existsSync(join(game, mainSceneOf(game)))).toBe(true);
      await build(folder, game);
      expect([Object.keys(readFolder(game)).filter((file) => file.includes("hill")), mainSceneOf(game)]).toEqual([
        [],
        "play/peak.tscn",
      ]);
    },
  );
});
