import { appendFileSync, existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { beforeEach, expect, it } from "vitest";
import { build } from "../../../src/node/index.ts";
import { changedBetween, scratch, snapshot, writeHeights } from "../../support/disk.ts";

let image: string;
let out: string;
const paint = (width, bump = 1) => writeHeights(image, width, 8, (x, z) => (x === 70 && z === 4 ? bump : 1));
const CHUNK = "land/chunks/1_0_grass.res";

beforeEach(async () => {
  [image, out] = [join(scratch(), "land.png"), scratch()];
  await paint(140);
  await build(image, out);
});

it("rewrites nothing when nothing has changed", async () => {
  const before = snapshot(out);
  expect(await build(image, out)).toMatchObject({ written: [], problems: [] });
  expect(changedBetween(before, snapshot(out))).toEqual([]);
});

it("removes the files of chunks that are gone, but keeps one that was edited", async () => {
  appendFileSync(join(out, CHUNK), "mine");
  await paint(60);
  const { removed, problems } = await build(image, out);
  expect(removed.sort()).toEqual(
    ["1_0_Collision", "2_0_Collision", "2_0_grass"].map((name) => `land/chunks/${name}.res`),
  );
  expect(problems).toMatchObject([{ severity: "warning", message: expect.stringMatching(/no longer needed/) }]);
  expect([existsSync(join(out, removed[0])), existsSync(join(out, CHUNK))]).toEqual([false, true]);
});

it("writes nothing at all if an edited file would have to change, until forced", async () => {
  appendFileSync(join(out, CHUNK), "mine");
  await paint(140, 3);
  const before = snapshot(out);
  await expect(build(image, out)).rejects.toThrow(/1_0_grass\.res: it was edited/);
  expect(changedBetween(before, snapshot(out))).toEqual([]);
  expect((await build(image, out, { force: true })).written).toContain(CHUNK);
});

it("keeps an edited material, with a warning, while it has nothing new for it", async () => {
  const material = join(out, "land/materials/meadow.tres");
  appendFileSync(material, "rim_enabled = true\n");
  await paint(140, 3);
  expect(await build(image, out)).toMatchObject({
    written: expect.arrayContaining([CHUNK]),
    problems: [{ severity: "warning" }],
  });
  expect(readFileSync(material, "utf8")).toContain("rim_enabled");
});

it("takes line ends changed by git for no edit", async () => {
  writeFileSync(join(out, "land.tscn"), readFileSync(join(out, "land.tscn"), "utf8").replaceAll("\n", "\r\n"));
  await paint(200);
  expect((await build(image, out)).problems).toEqual([]);
});

it("never replaces someone else's file", async () => {
  const folder = scratch({ "land.glb": "mine", "land.tscn": "mine" });
  for (const target of [join(folder, "land.glb"), folder])
    await expect(build(image, target)).rejects.toThrow(/did not write/);
  expect(Object.keys(snapshot(folder)).sort()).toEqual(["land.glb", "land.tscn"]);
});

it("leaves earlier output whole when the image is broken", async () => {
  const before = snapshot(out);
  writeFileSync(image, readFileSync(image).subarray(0, 60));
  await expect(build(image, out)).rejects.toThrow(/broken/);
  expect(changedBetween(before, snapshot(out))).toEqual([]);
});

it("leaves earlier output whole when one of the new files cannot be written", async () => {
  const before = snapshot(out);
  mkdirSync(join(out, ".land.tscn.part"));
  await paint(200, 3);
  await expect(build(image, out)).rejects.toThrow(/land\.tscn: cannot write it/);
  expect(changedBetween(before, snapshot(out))).toEqual([]);
});

it("leaves the player and the settings to the user once they exist", async () => {
  for (const file of ["project.godot", "play/parts/player.gd"]) appendFileSync(join(out, file), "\n");
  expect(await build(image, out, { force: true })).toMatchObject({ written: [], problems: [] });
});

it("adds only the level to an existing Godot project", async () => {
  const game = scratch({ "project.godot": "config_version=5\n" });
  const { files } = await build(image, join(game, "levels"));
  expect(files.filter((file) => !file.startsWith("land/"))).toEqual(["land.tscn"]);
});
