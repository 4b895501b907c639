import { mkdirSync, rmSync, symlinkSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect } from "vitest";
import { scratch, snapshot, writeHeights } from "../disk.ts";

/** A project that names its level and its heightmap in another case than the disk has them. */
export async function miscasedProject() {
  const level = {
    format: 1,
    name: "a",
    layers: [{ name: "Ground", heightmaps: [{ image: "Art/a.png", family: "grass" }] }],
  };
  const folder = scratch({
    "tilewright.json": { format: 1, families: [{ name: "grass" }], levels: ["Levels/A.json"] },
    "levels/a.json": level,
  });
  await writeHeights(join(folder, "art/a.png"), 1, 1, () => 1);
  return folder;
}

/** A small project, and a folder of someone's own files elsewhere, to which `link` makes links from the project. */
export async function clonedProject(more = {}) {
  const level = { format: 1, name: "land", layers: [{ name: "Ground", cells: [[0, 0, 0, 1, "grass"]] }] };
  const project = scratch({
    "tilewright.json": { format: 1, families: [{ name: "grass" }], levels: ["land.level.json"], ...more },
    "land.level.json": level,
  });
  const home = scratch({ "diary.txt": "mine", ".gitignore": "mine", "other.level.json": level });
  const link = (path, target) => {
    mkdirSync(dirname(join(project, path)), { recursive: true });
    rmSync(join(project, path), { force: true });
    symlinkSync(join(home, target), join(project, path));
  };
  const before = snapshot(home);
  return { project, home, link, expectUnharmed: () => expect(snapshot(home)).toEqual(before) };
}
