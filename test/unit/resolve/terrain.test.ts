import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { AssetStore } from "../../../src/assets/store.ts";
import { LAYOUTS, MATCHED } from "../../../src/assets/terrain/layouts.ts";
import { terrainTiles } from "../../../src/compile/terrain-tiles.ts";
import { readSheet } from "../../../src/formats/import/terrain-sheet/read.ts";
import { Layer } from "../../../src/index.ts";
import { toModel } from "../../../src/library/project.ts";
import { BLOB_MASKS } from "../../../src/model/mask.ts";
import { diskFiles } from "../../../src/node/index.ts";
import { drawing } from "../../support/disk.ts";
import { describePublicFiles } from "../../support/needs.ts";
import { layer2d, project2d } from "../../support/projects/projects-2d.ts";

const image = (width, height, at = () => 0) => ({
  width,
  height,
  channels: 1,
  data: Uint8Array.from(drawing(width, height, at).flat()),
});
const GRASS = { name: "grass", sheet: "grass.png" };

function tilesOf(layer, terrain, others = []) {
  const all = [terrain, ...others];
  const { project } = toModel(project2d([layer], { terrain: all }));
  const sheets = new Map(all.map((each) => [each.name, readSheet(each, image(208, 80), [16, 16])]));
  return terrainTiles({ project, assets: new AssetStore({ sheets }) }, project.levels[0], layer, undefined);
}

describe("sheets", () => {
  it.each(Object.entries(LAYOUTS).filter(([name]) => !["strip-5x1", "box-3x3", "rpg-maker-2x3"].includes(name)))(
    "%s has each of its masks once",
    (_, { matching, tiles }) => {
      const all = matching === "corners" ? [...Array(256).keys()] : BLOB_MASKS;
      expect(tiles.map(({ mask }) => mask).sort((a, b) => a - b)).toEqual(
        all.filter((mask) => (mask & MATCHED[matching]) === mask),
      );
    },
  );

  it("a strip's quarters are put together by what is open beside each, at an odd size too", () => {
    const { assembled, byMask } = readSheet(
      GRASS,
      image(25, 5, (x) => Math.floor(x / 5)),
      [5, 5],
    );
    const quarters = (mask) => {
      const [left, top] = byMask[mask][0].picture.region;
      return drawing(2, 2, (x, y) => assembled.pixels.data[4 * ((top + 1 + y) * 60 + left + 1 + x)]).flat();
    };
    expect([0, 208, 80, 127].map(quarters)).toEqual([
      [0, 0, 0, 0],
      [0, 2, 1, 4],
      [0, 2, 1, 3],
      [4, 4, 4, 3],
    ]);
  });

  it.each([
    [GRASS, image(100, 64), /give "grass" a "layout"/],
    [{ ...GRASS, layout: "sides-4x4", origin: [1, 0] }, image(64, 64), /needs a tile in column 4/],
    [
      { ...GRASS, layout: "sides-4x4", variants: [{ tile: [0, 0], mask: 255 }] },
      image(64, 64),
      /mask 255, which the layout/,
    ],
    [{ ...GRASS, layout: "corners-4x4", role: "deck" }, image(64, 64), /cannot be one of corners/],
  ])("refuses %j with a sheet that does not suit it", (terrain, pixels, message) => {
    expect(() => readSheet(terrain, pixels, [16, 16])).toThrow(message);
  });
});

describe("tiles", () => {
  it("join the families that they name, across a chunk's border", () => {
    const layer = layer2d("Ground", "gsg", { g: "grass", s: "sand" }, { at: [-1, -1] });
    const tiles = tilesOf(layer, { ...GRASS, layout: "blob-12x4", joins: ["sand"] }, [
      { name: "sand", sheet: "sand.png", layout: "sides-4x4" },
    ]);
    expect(tiles.map(({ tile }) => tile.mask)).toEqual([16, 0, 8]);
  });

  it("at corners come once each, with the quarters that are filled", () => {
    const tiles = tilesOf(layer2d("Ground", "g.\n.g", { g: "grass" }, { at: [15, 15] }), {
      ...GRASS,
      layout: "corners-4x4",
    });
    expect(tiles.map(({ at, tile }) => `${at} ${tile.mask}`)).toEqual([
      "15,15 128",
      "16,15 32",
      "15,16 4",
      "16,16 129",
      "17,16 32",
      "16,17 4",
      "17,17 1",
    ]);
  });

  it("are varied by weight", () => {
    const layer = new Layer("Ground");
    for (const at of drawing(102, 102, (x, y) => [x, 0, y]).flat()) layer.set(at, { family: "grass" });
    const variants = [
      { tile: [9, 2], weight: 6 },
      { tile: [12, 0], weight: 3 },
      { tile: [12, 1] },
      { tile: [12, 2], weight: 0 },
    ];
    const middles = tilesOf(layer, { ...GRASS, layout: "blob-12x4", variants }).filter(({ tile }) => tile.mask === 255);
    const shares = variants.map(
      ({ tile: at }) => middles.filter(({ tile }) => String(tile.at) === String(at)).length / middles.length,
    );
    expect(shares).toEqual([expect.closeTo(0.6, 1.5), expect.closeTo(0.3, 1.5), expect.closeTo(0.1, 1.5), 0]);
  });
});

describePublicFiles("other people's sheets", (folder) => {
  const MODES = "godot-terrain-docs/starter_project/terrain_modes";
  const read = async (path, size, settings = {}) =>
    readSheet({ name: "it", sheet: path, ...settings }, await diskFiles.readImage(join(folder, path)), [size, size]);
  const BITS = {
    top_left_corner: 1,
    top_side: 2,
    top_right_corner: 4,
    left_side: 8,
    right_side: 16,
    bottom_left_corner: 32,
    bottom_side: 64,
    bottom_right_corner: 128,
  };

  /** By `column,row`: the mask that a scene's terrain bits give each tile of one image, for one terrain. */
  function terrainBits(scene, imageName, terrain) {
    const text = readFileSync(join(folder, scene), "utf8");
    const [, id] = new RegExp(`/${imageName}" id="(\\w+)"`).exec(text);
    const source = text.split("\n[").find((section) => section.includes(`texture = ExtResource("${id}")`));
    const masks = {};
    for (const [, x, y, bit] of source.matchAll(
      new RegExp(`^(\\d+):(\\d+)/0/terrains_peering_bit/(\\w+) = ${terrain}$`, "gm"),
    )) {
      masks[`${x},${y}`] = (masks[`${x},${y}`] ?? 0) | BITS[bit];
    }
    return masks;
  }

  it.each([
    ["sidescroller", "pixel_frog_treasure_hunters_corners_and_sides", 32, 0, {}],
    ["sidescroller", "pixel_frog_treasure_hunters_sides", 32, 0, {}],
    ["sidescroller", "pixel_frog_treasure_hunters_corners", 32, 0, {}],
    ["topdown", "buch_floating_islands_corners_and_sides", 16, 1, { layout: "blob-12x4" }],
    ["topdown", "buch_floating_islands_corners_and_sides", 16, 2, { layout: "blob-12x4", origin: [0, 4] }],
    ["topdown", "buch_floating_islands_sides", 16, 2, { layout: "sides-4x4", origin: [1, 4] }],
  ])("agrees with the terrain bits of the %s example for %s", async (example, name, size, terrain, settings) => {
    const { tiles } = await read(`${MODES}/${example}_example/${name}.png`, size, settings);
    const bits = terrainBits(`${MODES}/${example}_example/${example}_example.tscn`, `${name}.png`, terrain);
    expect(tiles.map(({ at }) => bits[String(at)] ?? 0)).toEqual(tiles.map(({ mask }) => mask));
  });

  it.each(["tileset_sand.png", "tileset_grass.png"])(
    "agrees with the terrain bits of the dual grid for %s",
    async (name) => {
      const { tiles } = await read(`tilemapdual/assets/${name}`, 32);
      const bits = terrainBits("tilemapdual/examples/MultipleLayers.tscn", name, 1);
      expect(tiles.map(({ at }) => bits[String(at)] ?? 0)).toEqual(tiles.map(({ mask }) => mask));
    },
  );

  it("agrees with a Godot 3 autotile's bitmasks for the 11 x 5 sheet", async () => {
    const text = readFileSync(join(folder, "autotiler-blob47/resources/templates/tileset.tres"), "utf8");
    const flags = [.../bitmask_flags[^\]]+/.exec(text)[0].matchAll(/\(\s*(\d+),\s*(\d+)\s*\),\s*(\d+)/g)];
    const { tiles } = await read("autotiler-blob47/resources/demo-output.png", 16);
    // Godot 3 has a ninth bit, for the centre.
    expect(Object.fromEntries(tiles.map(({ at, mask }) => [at, mask]))).toEqual(
      Object.fromEntries(flags.map(([, x, y, bits]) => [`${x},${y}`, (bits & 15) | ((bits >> 5) << 4)])),
    );
  });

  it("the resorted 12 x 4 sheet starts as the 11 x 5 one does, and the rest is made of the same quarters", async () => {
    const path = "autotiler-blob47/resources/demo-output-resorted.png";
    const { data, width, channels } = await diskFiles.readImage(join(folder, path));
    const { tiles } = await read(path, 16);
    const known = LAYOUTS["boxes-11x5"].tiles.filter(({ at }) => at[0] < 8 && at[1] < 4);
    const maskAt = (at) =>
      [11, 22, 104, 208].reduce((mask, bits, quarter) => {
        const pixels = ([x, y]) =>
          drawing(
            8,
            8,
            (i, j) => data[channels * ((y * 16 + (quarter >> 1) * 8 + j) * width + x * 16 + (quarter & 1) * 8 + i)],
          ).flat();
        const own = pixels(at);
        const distances = known.map((other) => pixels(other.at).filter((value, i) => value !== own[i]).length);
        return mask | (known[distances.indexOf(Math.min(...distances))].mask & bits);
      }, 0);
    expect(tiles.map(({ at }) => maskAt(at))).toEqual(tiles.map(({ mask }) => mask));
  });

  it.each([
    ["godot-terrain-docs/templates/png/template_corners_and_sides.png", 64, "blob-12x4"],
    ["godot-terrain-docs/templates/png/template_corners.png", 64, "corners-4x4"],
    ["godot-terrain-docs/templates/png/template_sides.png", 64, "sides-4x4"],
    ["autotiler-blob47/resources/templates/tileset.png", 16, "boxes-12x4"],
    ["tilemapdual/assets/tileset_standard.png", 64, "corners-4x4"],
    [`${MODES}/topdown_example/webtyler_minitiles_grass.png`, 16, "strip-5x1"],
  ])("tells the layout of %s from its pixels", async (path, size, layout) => {
    expect((await read(path, size)).layout).toBe(layout);
  });
});
