import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { LAYOUTS, MATCHED } from "../../../src/assets/terrain/layouts.ts";
import { terrainTiles } from "../../../src/compile/terrain-tiles.ts";
import { readSheet } from "../../../src/formats/import/terrain-sheet/read.ts";
import { inspect, Layer, load, serializeProject, Walker } from "../../../src/index.ts";
import { BLOB_MASKS } from "../../../src/model/mask.ts";
import { diskFiles } from "../../../src/node/index.ts";
import { CachedWalkGrid } from "../../../src/resolve/walking/cached-walk-grid.ts";
import { WalkGrid } from "../../../src/resolve/walking/walk-grid.ts";
import { drawing, tilewright } from "../../support/disk.ts";
import { flatLayer, flatProject, savedWithSheets, threeBridges, topDown } from "../../support/flat.ts";
import { describePublicFiles } from "../../support/needs.ts";

const image = (width, height, at = () => 0) => ({
  width,
  height,
  channels: 1,
  data: Uint8Array.from(drawing(width, height, at).flat()),
});
const GRASS = { name: "grass", sheet: "grass.png" };

function tilesOf(layer, terrain, others = []) {
  const all = [terrain, ...others];
  const project = flatProject([layer], {
    terrain: all,
    sheets: new Map(all.map((each) => [each.name, readSheet(each, image(208, 80), [16, 16])])),
  });
  return terrainTiles(project, project.levels[0], layer, undefined);
}

describe("sheets", () => {
  it.each(Object.entries(LAYOUTS).filter(([name]) => name !== "strip-5x1"))(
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
    [GRASS, image(384, 128), /If its tiles are 32 x 32 pixels/],
    [GRASS, image(100, 64), /Give "grass" a "layout"/],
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
    const layer = flatLayer("Ground", "gsg", { g: "grass", s: "sand" }, { at: [-1, -1] });
    const tiles = tilesOf(layer, { ...GRASS, layout: "blob-12x4", joins: ["sand"] }, [
      { name: "sand", sheet: "sand.png", layout: "sides-4x4" },
    ]);
    expect(tiles.map(({ tile }) => tile.mask)).toEqual([16, 0, 8]);
  });

  it("at corners come once each, with the quarters that are filled", () => {
    const tiles = tilesOf(flatLayer("Ground", "g.\n.g", { g: "grass" }, { at: [15, 15] }), {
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

const loaded = async (project) => (await load(diskFiles, await savedWithSheets(project))).project;
const messagesOf = async (project) => inspect(await loaded(project)).problems.map(({ message }) => message);

describe("decks", () => {
  /** Each deck cell as its entrance, if it is one, and its rails. */
  async function decksOf(project) {
    const cells = inspect(await loaded(project), { cells: true }).levels[0].layers.flatMap((layer) => layer.cells);
    const sides = (mask) =>
      Object.entries({ N: 2, E: 16, S: 64, W: 8 })
        .flatMap(([name, bit]) => (mask & bit ? name : []))
        .join("");
    return cells.filter(({ level }) => level).map(({ entrance, rails }) => `${entrance ? "*" : ""}${sides(rails)}`);
  }

  it("bend and branch, with an entrance wherever they meet land of their height", async () => {
    const project = topDown("00010\n10000\n00000\n00100", { 1: ".\n.===.\n..=.." });
    expect(await decksOf(project)).toEqual(["*NS", "N", "*ES", "*EW"]);
  });

  it("have rails toward water, higher land and the void, and none inside a wide one", async () => {
    const project = topDown(".22.\n1001\n1001\n.~..", { 1: ".\n.==\n.==" });
    expect(await decksOf(project)).toEqual(["*N", "*N", "*S", "*S"]);
  });

  it("are drawn open toward their land, with no post in a wide entrance", async () => {
    const { layers } = inspect(await loaded(topDown("1001\n1001", { 1: ".==\n.==" })), { cells: true }).levels[0];
    expect(layers.at(-1).cells.map(({ mask }) => mask)).toEqual([248, 248, 31, 31]);
  });

  it("with no way on are a warning, which a marked entrance mends", async () => {
    expect(await messagesOf(topDown("000~~", { 2: "..===" }))).toEqual([
      expect.stringContaining("the deck at (2, 0) and 2 more cells has no way on"),
    ]);
    expect(await messagesOf(topDown("000~~", { 2: "..E==" }))).toEqual([]);
  });

  it("at more heights than there are collision layers are an error", async () => {
    const { status, stderr } = tilewright([
      "build",
      await savedWithSheets(threeBridges({ railLayer: 31 })),
      "-o",
      "unused.json",
    ]);
    expect([status, stderr]).toEqual([1, expect.stringContaining("decks lie at 3 heights")]);
  });

  it("are saved with their heights and marks, and read back the same", async () => {
    const project = topDown("000~~", { 2: "..E==" }, { railLayer: 5, tileSize: [16, 16] });
    expect(serializeProject(await loaded(project))).toEqual(serializeProject(project));
    expect(serializeProject(project)[0].content).toMatch(
      /"height": 2.*\[2, 0, 1, \{ "family": "planks", "entrance": true \}\]/s,
    );
  });

  it("inspect points out land that cannot be reached, and a spawn in the water", async () => {
    expect(await messagesOf(threeBridges())).toEqual([]);
    expect(await messagesOf(topDown("00~00", { 0: ".===." }))).toEqual([]);
    expect(await messagesOf(topDown("00~0\n10~0", {}, { spawn: [0, 0] }))).toEqual([
      expect.stringContaining("the land at (3, 0) and 1 more cell cannot be reached"),
      expect.stringContaining("the land at (0, 1) cannot be reached"),
    ]);
    expect((await messagesOf(topDown("00~", {}, { spawn: [2, 0] })))[0]).toContain(
      "the spawn at (2, 0) is not on walkable land",
    );
  });
});

it("a build's land, which remembers its answers, gives those of live land", () => {
  const project = threeBridges();
  const [live, fixed] = [WalkGrid, CachedWalkGrid].map((Kind) => new Kind(project, project.levels[0].layers));
  const answersOf = (land) =>
    drawing(22, 16, (column, row) => {
      const [x, y] = [column - 2, row - 2];
      const { layer, ...ground } = land.groundAt(x, y) ?? {};
      return [layer?.name, ground, land.isBlocked(x, y), [1, 2, 3].map((level) => land.deckAt(x, y, level))];
    });
  expect([answersOf(fixed), answersOf(fixed)]).toEqual([answersOf(live), answersOf(live)]);
});

describe("the walk", () => {
  const project = threeBridges();
  const walkerAt = (at, level) => new Walker(project, project.levels[0], at, { level });
  function after(at, moves, level) {
    const walker = walkerAt(at, level);
    for (const move of moves) walker.move(move);
    return [...walker.position.map((value) => Number(value.toFixed(3))), walker.level];
  }

  it("is stopped by water, trees, ledges and the edge of the land, however fast it goes", () => {
    expect(after([3.5, 6.5], [[50, 0]])).toEqual([5.7, 6.5, 0]);
    expect(after([3.5, 8.5], [[-50, 0]])).toEqual([2.3, 8.5, 0]);
    expect(after([3.5, 3.5], [[-50, 0]])).toEqual([3.3, 3.5, 0]);
    expect(after([3.5, 7.5], [[0, 50]])).toEqual([3.5, 10.7, 0]);
  });

  it("climbs stairs, crosses a bridge that bends under another, and is held by its rails", () => {
    const onto = [
      [0, -4],
      [5, 0],
    ];
    expect(after([1.5, 6.5], onto)).toEqual([6.5, 2.5, 2]);
    expect(after([1.5, 6.5], [...onto, [0, 9]])).toEqual([6.5, 2.7, 2]);
    expect(after([1.5, 6.5], [...onto, [9, 0], [0, 9], [4, 0]])).toEqual([13.7, 4.7, 0]);
  });

  it("passes under a deck's first cell without being lifted, and cannot climb the hill from there", () => {
    expect(
      after(
        [3.5, 0.5],
        [
          [0, 2],
          [-3, 0],
        ],
      ),
    ).toEqual([3.3, 2.5, 0]);
  });

  it("finds the way over a bridge and the way under it", () => {
    const levelsTo = (level) =>
      walkerAt([4.5, 7.5])
        .pathTo([6.5, 3.5], level)
        ?.map((place) => place.deckNumber)
        .join("");
    expect([levelsTo(0), levelsTo(), levelsTo(1)]).toEqual(["00000", expect.stringMatching(/^0+33$/), undefined]);
  });

  it("refuses a move that is not a number", () => {
    expect(() => walkerAt([3.5, 7.5]).move([Number.NaN, 0])).toThrow(RangeError);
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
        const distance = (other) => pixels(other.at).filter((value, i) => value !== pixels(at)[i]).length;
        const distances = known.map(distance);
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
