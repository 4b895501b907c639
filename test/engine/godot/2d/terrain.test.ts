import { readFileSync } from "node:fs";
import { join } from "node:path";
import { beforeAll, expect, it } from "vitest";
import { build } from "../../../../src/node/index.ts";
import { runCommand } from "../../../support/command.ts";
import { drawing, scratch, writePixels } from "../../../support/disk.ts";
import { askGodot, runGodot } from "../../../support/godot.ts";
import { describeWith } from "../../../support/needs.ts";
import {
  CLEAR,
  FILL,
  framesOfBox,
  RIM,
  sheetOfLayout,
  sheetOfMarks,
  wangMap,
} from "../../../support/tiles/terrain-art.ts";

const BLUE = [0, 0, 255, 255];
const rows = (left, top, width, height, name) => Array.from({ length: height }, (_, y) => [left, top + y, width, name]);

const PROJECT = {
  "tilewright.json": {
    format: 2,
    terrain: [
      { name: "ground", sheet: "ground.png", layout: "box-3x3" },
      { name: "large", sheet: "large.png", layout: "rpg-maker-2x3", tileSize: [32, 32] },
      {
        name: "water",
        sheet: "water.png",
        layout: "box-3x3",
        collision: "none",
        animation: { frames: 2, step: [3, 0], duration: 250 },
      },
      {
        name: "diamonds",
        sheet: "diamonds.png",
        layout: "box-3x3",
        tileSize: [32, 16],
        shape: "isometric",
        collision: "solid",
      },
    ],
    levels: ["side.level.json", "iso.level.json", "staggered.level.json"],
  },
  "side.level.json": {
    format: 2,
    name: "side",
    view: "side",
    spawn: [1, 0],
    layers: [
      {
        name: "Ground",
        cells: [...rows(0, 4, 4, 3, "ground"), ...rows(4, 4, 4, 3, "large"), ...rows(0, 2, 3, 1, "water")],
      },
    ],
  },
  "iso.level.json": {
    format: 2,
    name: "iso",
    view: "top",
    grid: { shape: "isometric", tileSize: [32, 16] },
    layers: [{ name: "Ground", cells: [...rows(4, 0, 3, 3, "diamonds"), ...rows(8, 0, 3, 3, "ground")] }],
  },
  // These cells lie where the two boxes of the isometric level do.
  "staggered.level.json": {
    format: 2,
    name: "staggered",
    view: "top",
    grid: { shape: "staggered", tileSize: [32, 16] },
    layers: [
      {
        name: "Ground",
        cells: Object.entries({ diamonds: 4, ground: 8 }).flatMap(([name, left]) =>
          drawing(3, 3, (x, y) => [(left + x - y) >> 1, left + x + y, 1, name]).flat(),
        ),
      },
    ],
  },
};

describeWith("godot", "terrain in real Godot", (godot) => {
  const game = scratch();
  const describe = (request) => askGodot(godot, game, "2d/describe.gd", request);
  const tilesOf = (request) => askGodot(godot, game, "2d/terrain_brush.gd", request).tiles;
  let pictures = [];

  beforeAll(async () => {
    const folder = scratch({ ...PROJECT, "wang.tmx": wangMap(8) });
    const sheets = {
      ground: sheetOfLayout("box-3x3"),
      large: sheetOfLayout("rpg-maker-2x3", { side: 32 }),
      water: sheetOfMarks(framesOfBox([BLUE, FILL])),
      diamonds: sheetOfLayout("box-3x3", { side: 32, isometric: true }),
      land: drawing(256, 32, () => FILL),
    };
    for (const [name, pixels] of Object.entries(sheets)) await writePixels(join(folder, `${name}.png`), pixels);
    expect((await build(folder, game)).problems).toEqual([]);
    const wang = join(scratch(), "wang");
    await runCommand(["import", join(folder, "wang.tmx"), "-o", wang]);
    await build(wang, join(game, "wang"));
    runGodot(godot, game, ["--import"]);
    const request = {
      pictures: ["side", "iso", "staggered"].map((name) => ({ scene: `${name}.tscn`, box: [0, 0, 256, 128] })),
    };
    const drawn = askGodot(godot, game, "2d/draw_scenes.gd", request, { display: true });
    pictures = [0, 1, 2].map((index) => {
      const data = readFileSync(join(drawn.folder, `${index}.rgba`));
      return (x, y) => [...data.subarray(4 * (y * 256 + x), 4 * (y * 256 + x + 1))];
    });
  });

  it("is solid in a side view, at any tile size, unless it says otherwise", () => {
    const steps = [
      { name: "landed", rest: 60 },
      { name: "walked", walk: 6.5 },
    ];
    const { stops } = askGodot(godot, game, "2d/side_route.gd", { scene: "play/side.tscn", steps });
    expect(stops).toEqual({
      landed: [expect.closeTo(1.5, 0), expect.closeTo(4, 1)],
      walked: [expect.closeTo(6.5, 0), expect.closeTo(4, 1)],
    });
  });

  it("draws sheets of two tile sizes on one grid", () => {
    const [pixel] = pictures;
    for (const left of [0, 64])
      expect([63, 64, 67, 68, 107, 108, 111, 112].map((y) => pixel(left + 24, y))).toEqual([
        CLEAR,
        RIM,
        RIM,
        FILL,
        FILL,
        RIM,
        RIM,
        CLEAR,
      ]);
  });

  it("animates the tiles that are put together", () => {
    expect(tilesOf({ scene: "side.tscn" })["1,2"]).toMatchObject({ frames: 2, seconds: expect.closeTo(0.5) });
  });

  it.each([
    ["iso", 1],
    ["staggered", 2],
  ])("lies on the %s grid, as diamonds or as slanted squares, and blocks its diamonds", (level, index) => {
    const pixel = pictures[index];
    const middleOf = (x, y) => [16 * (x - y) + 16, 8 * (x + y)];
    for (const left of [4, 8]) {
      const along = [-0.2, 0.12, 0.5, 1.5, 2.88, 3.2].map((x) => middleOf(left + x, 1.5).map(Math.floor));
      expect(along.map((at) => pixel(...at))).toEqual([CLEAR, RIM, FILL, FILL, RIM, CLEAR]);
    }
    const points = [middleOf(4.1, 1.5), middleOf(5.5, 2.9), middleOf(9.5, 1.5)];
    expect(describe({ scene: `${level}.tscn`, points }).hits).toEqual([1, 1, 0]);
  });

  it("lets Godot's own brush paint on with the terrain of an imported map", () => {
    const tiles = tilesOf({ scene: "wang/wang.tscn", terrain: "dirt", box: [2, 2, 3, 3] });
    // A column of the sheet has a bit for each corner that is dirt.
    expect(drawing(5, 3, (x, y) => tiles[`${x + 1},${y + 2}`].column)).toEqual([
      [0, 2, 6, 4, 0],
      [0, 3, 15, 12, 0],
      [0, 1, 9, 8, 0],
    ]);
  });
});
