import { cpSync, writeFileSync } from "node:fs";
import { basename, join, relative } from "node:path";
import sharp from "sharp";
import { beforeAll, expect, it } from "vitest";
import { runCommand } from "../../../support/command.ts";
import { pixelsOf, scratch, writePixels } from "../../../support/disk.ts";
import { copyGodot4Demos, scenesUnder } from "../../../support/formats/godot-tile-maps.ts";
import { pathsUnder } from "../../../support/formats/tile-maps.ts";
import { askGodot, runGodot } from "../../../support/godot.ts";
import { describePublicFiles, describeWith } from "../../../support/needs.ts";
import { randomFrom } from "../../../support/projects/tile-sets.ts";
import { GODOT_MAP_FILES, GODOT_MAPS, SHEET } from "../../../support/tiles/godot-maps.ts";
import { madeUpLdtk, scenesOfLdtk } from "../../../support/tiles/ldtk-scenes.ts";

const SEEDS = [1, 2, 3, 4];
const SHARP_PIXELS = "config_version=5\n[rendering]\ntextures/canvas_textures/default_texture_filter=0\n";

/** Builds a map as it is, and again after importing it. Returns the warnings, and what gives a level's two scenes. */
async function builtTwice(game, path, name, from = game) {
  const problems = [];
  for (const args of [
    ["build", join(from, path), "-o", `built/${name}`],
    ["import", join(from, path), "-o", `projects/${name}`],
    ["build", `projects/${name}`, "-o", `imported/${name}`],
  ]) {
    const { json, status } = await runCommand([...args, "--json"], game);
    expect(status || 0, JSON.stringify(json.problems)).toBe(0);
    problems.push(...json.problems.map(({ message }) => message));
  }
  return { problems, scenesOf: (level) => ["built", "imported"].map((each) => `res://${each}/${name}/${level}.tscn`) };
}

/** A group of scenes that should be alike, with the original first. */
async function godotGroup(game, path, name) {
  const { problems, scenesOf } = await builtTwice(game, path, name);
  return { name: path, problems, scenes: [`res://${path}`, ...scenesOf(basename(path, ".tscn"))] };
}

/** A group for each level that has tiles, in which a sprite for each tile stands in for the original. */
async function ldtkGroups(game, path, name) {
  const { problems, scenesOf } = await builtTwice(game, path, name);
  return scenesOfLdtk(game, path).flatMap(({ name: level, size, text, isEmpty }) => {
    writeFileSync(join(game, `${name}-${level}.tscn`), text);
    const scenes = [`res://${name}-${level}.tscn`, ...scenesOf(level)];
    return isEmpty ? [] : { name: `${path} ${level}`, problems, size, scenes, tilesOnly: true };
  });
}

/** A colour is kept in 8 bits a channel, so a tinted pixel may be off by one or two. */
async function differingPixels(...pictures) {
  const [ours, theirs] = await Promise.all(pictures.map((path) => sharp(path).ensureAlpha().raw().toBuffer()));
  let count = 0;
  for (let at = 0; at < ours.length; at += 4)
    if ([0, 1, 2].some((channel) => Math.abs(ours[at + channel] - theirs[at + channel]) > 2)) count++;
  return count;
}

async function expectAlike([original, ...ours], what) {
  expect.soft(original.colours, what).toBeGreaterThan(1);
  for (const { picture, colliders, tiles } of ours) {
    expect.soft(await differingPixels(picture, original.picture), `${what}: ${picture}`).toBe(0);
    const wrong = colliders.filter((bits, index) => bits !== original.colliders[index]);
    expect.soft(wrong.length, `${what}: points that collide otherwise`).toBe(0);
    if (!what.includes(".ldtk")) expect.soft(tiles, what).toEqual(original.tiles);
  }
}

describeWith("godot", "maps that are built as they are, and after import", (godot) => {
  /** Returns what Godot saw of each group's scenes, by the group's name. */
  const compare = (game, groups) => {
    const answers = askGodot(godot, game, "import/compare_maps.gd", { groups }, { display: true }).groups;
    return new Map(groups.map(({ name }, index) => [name, answers[index]]));
  };
  const names = [
    ...Object.keys(GODOT_MAPS).map((name) => `${name}.tscn`),
    ...SEEDS.map((seed) => `random-${seed}.tscn`),
    "made-up.ldtk Cave",
    "partial-tile/map.ldtk Level",
  ];
  const groups = [];
  let [game, seen] = [];

  beforeAll(async () => {
    const scenes = Object.fromEntries(Object.entries(GODOT_MAPS).map(([name, text]) => [`${name}.tscn`, text]));
    game = scratch({
      "project.godot": SHARP_PIXELS,
      "made-up.ldtk": madeUpLdtk(randomFrom(5)),
      ...GODOT_MAP_FILES,
      ...scenes,
    });
    await writePixels(join(game, "sheet.png"), SHEET);
    cpSync("test/fixtures/ldtk", game, { recursive: true });
    for (const name of Object.keys(GODOT_MAPS)) groups.push(await godotGroup(game, `${name}.tscn`, name));
    runGodot(godot, game, ["--import"]);
    askGodot(godot, game, "import/make_maps.gd", { seeds: SEEDS });
    for (const seed of SEEDS) groups.push(await godotGroup(game, `random-${seed}.tscn`, seed));
    groups.push(...(await ldtkGroups(game, "made-up.ldtk", "made-up")));
    const [partial] = await ldtkGroups(game, "partial-tile/map.ldtk", "partial");
    // Beyond this, the sprite of the tile that the image's edge cuts short smears that edge.
    groups.push({ ...partial, size: [24, 20] });
    const fit = await builtTwice(game, "entity-fit/map.ldtk", "fit");
    const svg = await builtTwice(
      game,
      "map.tscn",
      "svg",
      join(process.cwd(), "test/fixtures/godot-games/svg-import-scale"),
    );
    groups.push({ name: "fit", size: [16, 48], scenes: fit.scenesOf("Level") });
    groups.push({ name: "svg", size: [16, 16], scenes: svg.scenesOf("map") });
    runGodot(godot, game, ["--import"]);
    seen = compare(game, groups);
  }, 240_000);

  it.each(names)("look and collide as the original does, with no warning: %s", async (name) => {
    expect.soft(groups.find((group) => group.name === name).problems).toEqual([]);
    await expectAlike(seen.get(name), name);
  });

  it("are compared in all that a tile holds", () => {
    const [{ colliders, tiles }] = seen.get("tiles.tscn");
    expect(new Set(colliders)).toEqual(new Set([0, 1, 6]));
    for (const word of ["one-way", "friction", "velocity", "navigation 2", "occluder 4", "data0 = 3.0", "frame 2"])
      expect(tiles.join()).toContain(word);
  });

  it("keep the shape of an LDtk entity's picture that fits inside its box", async () => {
    const sheet = await pixelsOf(join(game, "entity-fit/sheet.png"));
    for (const { picture } of seen.get("fit")) {
      const pixel = await pixelsOf(picture);
      expect([pixel(0, 32), pixel(15, 47), pixel(8, 31)]).toEqual([sheet(0, 0), sheet(15, 15), pixel(8, 0)]);
      expect(pixel(8, 31)).not.toEqual(pixel(8, 32));
    }
  });

  it("cut an SVG at the scale that Godot imports it at", async () => {
    for (const { picture } of seen.get("svg")) expect((await pixelsOf(picture))(8, 8)).toEqual([0, 0, 255, 255]);
  });

  describePublicFiles("of other people", (folder) => {
    it("look and collide as Godot's demos do", async () => {
      const game = scratch({ "project.godot": SHARP_PIXELS });
      copyGodot4Demos(folder, game);
      const groups = [];
      for (const [number, path] of scenesUnder(game).entries())
        groups.push({ ...(await godotGroup(game, relative(game, path), number)), tilesOnly: true });
      expect(groups).toHaveLength(22);
      const seen = compare(game, groups);
      for (const [name, answers] of seen) await expectAlike(answers, name);
      expect([...seen.values()].filter(([{ colliders }]) => colliders.some(Boolean)).length).toBeGreaterThanOrEqual(9);
    }, 400_000);

    it("show the tile lists of LDtk's samples", async () => {
      const game = scratch({ "project.godot": SHARP_PIXELS });
      cpSync(join(folder, "ldtk-samples/app/extraFiles/samples"), game, { recursive: true });
      const groups = [];
      for (const [number, path] of pathsUnder(game, /\.ldtk$/).entries())
        groups.push(...(await ldtkGroups(game, relative(game, path), number)));
      expect(groups.length).toBeGreaterThanOrEqual(20);
      for (const [name, answers] of compare(game, groups)) await expectAlike(answers, name);
    }, 400_000);
  });
});
