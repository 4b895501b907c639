import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { beforeAll, expect, it } from "vitest";
import { placedPoints } from "../../../../src/assets/tilesets/placement.ts";
import { gridSpaceOf } from "../../../../src/model/project.ts";
import { GRID_LAYOUTS } from "../../../../src/model/tiles/grid.ts";
import { runCommand } from "../../../support/command.ts";
import { drawing, pixelsOf, scratch } from "../../../support/disk.ts";
import { askGodot, runGodot } from "../../../support/godot.ts";
import { describeWith } from "../../../support/needs.ts";
import {
  IMAGES,
  paintedLevel,
  polygon,
  savedWithTiles,
  tileLayer,
  tileLevel,
  tileOf,
} from "../../../support/tiles/made-up-tiles.ts";

const BOX = [0, 0, 16, 0, 16, 16, 0, 16];
const frames = (...tiles) => tiles.map((tile) => ({ tile, duration: 200 }));
const PLAIN = { sheet: "plain.png", tileSize: [16, 16], margin: [3, 3], spacing: [2, 2] };
const ODD = { sheet: "odd.png", tileSize: [21, 26] };
const CORNER = [polygon([0, 0, 12, 0, 12, 4, 4, 4, 4, 20, 0, 20], { layers: 4 })];

const TILESETS = [
  { name: "plain", ...PLAIN },
  { name: "odd", ...ODD, tiles: [{ tile: [0, 0], collision: CORNER }] },
  { name: "moved", ...PLAIN, offset: [3, -2], tiles: [{ tile: [0, 0], collision: CORNER }] },
  { name: "hanging", ...ODD, anchor: "top-left" },
  { name: "centred", ...PLAIN, anchor: "centre", tiles: [{ tile: [0, 0], span: [2, 1], offset: [4, -1] }] },
  { name: "keyed", sheet: "keyed.png", tileSize: [16, 16], transparent: "#ff00ff" },
  {
    name: "loose",
    tileSize: [16, 16],
    tiles: [
      { tile: [0, 0], image: "tree.png", ySortOrigin: 6 },
      { tile: [1, 0], image: "bush.png", region: [2, 1, 19, 10] },
      { tile: [2, 0], scene: "lamp.tscn" },
    ],
  },
  {
    name: "moving",
    ...PLAIN,
    tiles: [
      { tile: [0, 0], animation: frames([0, 0], [1, 0], [2, 0]) },
      { tile: [1, 0], animation: frames([1, 0], [2, 0], [0, 0]) },
      { tile: [3, 0], animation: [...frames([3, 0]), { tile: [3, 2], duration: 400 }] },
      { tile: [0, 1], animation: [...frames([1, 1], [2, 1]), { tile: [0, 2], duration: 100 }] },
    ],
  },
  {
    name: "ground",
    ...PLAIN,
    dataTypes: { exit: "Vector2i" },
    tiles: [
      { tile: [0, 0], collision: [polygon(BOX)], data: { cost: 2, note: "rock" } },
      { tile: [1, 0], collision: [polygon([0, 16, 16, 0, 16, 16])], data: { cost: 0.5, note: 7 } },
      { tile: [2, 0], collision: [polygon([0, 0, 16, 0, 16, 4, 0, 4], { oneWay: true })] },
      { tile: [0, 1], collision: [polygon([0, 0, 16, 16, 16, 0, 0, 16, 0, 0]), polygon([0, 0, 4, 4, 8, 8])] },
      { tile: [3, 0], navigation: [polygon(BOX)], occluders: [polygon(BOX)], zIndex: 2, weight: 0.25 },
      { tile: [1, 1], material: "glow.tres", data: { exit: { x: 3, y: -1 } } },
      { tile: [3, 0, 5], tint: "#ff000080", navigation: [polygon([0, 0, 16, 0, 16, 8, 8, 8, 8, 16, 0, 16])] },
    ],
  },
  { name: "unused", sheet: "half-blank.png", tileSize: [16, 16] },
];

const inAllFlips = (family, tile, row) => drawing(8, 1, (flip) => [flip * 3, row * 3, family, tile, flip])[0];
const block = (family, [width, height], [left, top] = [-2, -2]) =>
  drawing(width, height, (x, y) => [left + x, top + y, family, [(x + y) & 1, x & 1], (x * 3 + y) % 8]).flat();
const row = (from, count, y, tile, flip = 0) => drawing(count, 1, (x) => [from + x, y, "ground", tile, flip])[0];

const GRIDS = [
  { shape: "isometric", tileSize: [22, 12] },
  { shape: "isometric", tileSize: [22, 12], origin: [33, 0] },
  { shape: "oblique", skew: [5, 0] },
  { shape: "oblique", skew: [-3, 4] },
  ...["rows", "columns"].flatMap((stagger) => [
    ...GRID_LAYOUTS.map((layout) => ({ shape: "hexagonal", stagger, layout, tileSize: [20, 24] })),
    { shape: "staggered", stagger, layout: "even", tileSize: [22, 12] },
    { shape: "hexagonal", stagger, side: 6, layout: "even", tileSize: [14, 12] },
    { shape: "hexagonal", stagger, side: 16 },
  ]),
];

const MARKED = [
  [-2, -1],
  [1, 2],
  [2, 1],
];
/** A block of tiles on each grid, with an entity in the middle of three of its cells. */
const ON_GRIDS = GRIDS.map((grid, index) => {
  const [layer, space] = [tileLayer("Tiles", block("odd", [5, 5]), { collides: false }), gridSpaceOf({}, { grid })];
  for (const [number, cell] of MARKED.entries()) {
    const [x, y] = space.placeAt(space.centreOf(...cell));
    layer.entities.set({ id: `marker_${number}`, type: "marker", at: [x, 0, y] });
  }
  return tileLevel(`grid${index}`, [layer], { grid });
});

/** The levels that Godot must draw exactly as they are painted here. */
const DRAWN = [
  tileLevel("flips", [
    tileLayer("Tiles", [
      ...["plain", "odd", "moved", "hanging", "centred", "keyed", "loose"].flatMap((name, y) =>
        inAllFlips(name, [0, 0], y),
      ),
      ...inAllFlips("loose", [1, 0], 7),
      ...inAllFlips("centred", [1, 0], 8),
    ]),
    tileLayer("Small", block("plain", [3, 3], [50, 4]), { tileSize: [8, 8], offset: [5, -7] }),
  ]),
  ...["right-down", "right-up", "left-down", "left-up"].map((drawOrder) =>
    tileLevel(drawOrder, [tileLayer("Tiles", [...block("odd", [5, 5]), [0, 0, "loose", [0, 0]]], { drawOrder })]),
  ),
  ...ON_GRIDS,
];
const ANIMATED = tileLevel("animated", [
  tileLayer(
    "Tiles",
    [
      [0, 0],
      [1, 0],
      [2, 0],
      [3, 0],
      [0, 1],
    ].map((tile, x) => [x, 0, "moving", tile, x]),
  ),
]);

/** Lanes that are 150 cells long, and so cross the borders of many physics quadrants. */
const LANES = { thin: 0, thick: 15, planks: 30, hill: 48, patches: 60 };
/** Every other five cells of one lane, so that two layers make its floor in turn. */
const patches = (turn) => row(-75, 150, LANES.patches, [0, 0]).filter((_, index) => Math.floor(index / 5) % 2 === turn);
const COURSE = tileLevel(
  "course",
  [
    tileLayer("Ground", [
      ...row(-75, 150, LANES.thin, [0, 0]),
      ...[0, 1, 2].flatMap((depth) => row(-75, 150, LANES.thick + depth, [0, 0])),
      ...row(-75, 150, LANES.planks, [2, 0]),
      ...row(-75, 150, LANES.planks - 2, [2, 0]),
      ...row(-75, 150, LANES.hill, [0, 0]),
      ...[1, 2, 3, 4].flatMap((up) => [
        [-3 + up, LANES.hill - up, "ground", [1, 0]],
        ...row(-2 + up, 20 - 2 * up, LANES.hill - up, [0, 0]),
        [18 - up, LANES.hill - up, "ground", [1, 0], 1],
      ]),
      ...patches(0),
    ]),
    tileLayer("More", patches(1)),
  ],
  { view: "side" },
);

const STYLED = tileLevel("styled", [
  tileLayer("Sky", [], { image: { path: "bush.png", repeatX: true }, offset: [7, 40], parallax: [0.5, 1] }),
  tileLayer("Far", [[0, 0, "plain", [0, 0]]], { parallax: [0.25, 0.5], offset: [10, 0] }),
  tileLayer("Mist", [[5, 0, "ground", [0, 0]]], { opacity: 0.5, tint: "#ff0000", collides: false, data: { wind: 3 } }),
]);

const SETTINGS = tileLevel("settings", [
  tileLayer("Tiles", [
    ...inAllFlips("odd", [0, 0], 0),
    ...inAllFlips("moved", [0, 0], 1),
    ...[
      [0, 0],
      [1, 0],
      [3, 0],
      [3, 0, 5],
      [0, 1],
    ].map((tile, x) => [x, 8, "ground", tile]),
    [6, 8, "loose", [2, 0]],
    [8, 8, "ground", [1, 1]],
  ]),
]);

/** An isometric floor with a tree on a sorted layer, a roof above that, and a rock in the middle. */
const YARD = tileLevel(
  "yard",
  [
    tileLayer("Floor", block("plain", [9, 9], [-4, -4])),
    tileLayer(
      "Trees",
      [
        [2, 2, "loose", [0, 0]],
        [4, -4, "loose", [2, 0]],
        [0, 0, "ground", [0, 0]],
      ],
      { ySort: true },
    ),
    tileLayer("Roof", [[-3, -3, "plain", [1, 1]]]),
  ],
  { grid: { shape: "isometric", tileSize: [32, 16] } },
);

/** The tree's Y-sort origin puts it in front of the tile to its right, which would otherwise cover some of it. */
const GROVE = tileLevel("grove", [
  tileLayer(
    "Trees",
    [
      [0, 0, "loose", [0, 0]],
      [1, 0, "plain", [0, 0]],
    ],
    { sortsAlone: true },
  ),
]);
const POSTER = tileLevel("poster", [tileLayer("Picture", [], { image: { path: "tree.png" } })]);

const LEVELS = [...DRAWN, ANIMATED, COURSE, STYLED, SETTINGS, YARD, GROVE, POSTER];

const GAME_FILES = {
  "glow.tres": '[gd_resource type="CanvasItemMaterial" format=3]\n[resource]\nblend_mode = 1\n',
  "lamp.tscn": `[gd_scene format=3]
[ext_resource type="Script" path="lamp.gd" id="script"]
[node name="Lamp" type="Marker2D"]
script = ExtResource("script")
`,
  "lamp.gd": 'extends "thing.gd"\n',
  "thing.gd": "extends Marker2D\n",
};

const PRESET = `[preset.0]
name="selected"
platform="Linux"
runnable=false
export_filter="scenes"
export_files=PackedStringArray("res://play/yard.tscn", "res://play/course.tscn")
include_filter=""
exclude_filter=""
[preset.0.options]
binary_format/architecture="x86_64"
`;

describeWith("godot", "tilesets in Godot", (godot) => {
  let game = "";
  const ask = (script, scene, request, options = {}) =>
    askGodot(godot, game, `2d/${script}.gd`, { scene: `res://${scene}.tscn`, ...request }, options);

  beforeAll(async () => {
    const folder = await savedWithTiles({ tilesets: TILESETS, levels: LEVELS }, GAME_FILES);
    expect(await runCommand(["build", ".", "-o", "game"], folder)).toMatchObject({ status: 0, stderr: "" });
    game = join(folder, "game");
    writeFileSync(join(game, "export_presets.cfg"), PRESET);
    // This imports the project too.
    runGodot(godot, game, ["--export-pack", "selected", "game.pck"]);
  });

  it("draws every flip, size, draw order, grid and frame where the editor does", async () => {
    const shots = [
      ...DRAWN.map((level) => ({ level })),
      ...[9, 15, 27, 33, 39].map((tick) => ({ level: ANIMATED, tick })),
    ].map(({ level, tick = 6 }) => {
      const expected = paintedLevel(TILESETS, level, (tick * 1000) / 60);
      const places = [...expected.keys()].map((key) => key.split(",").map(Number));
      const corner = [0, 1].map((axis) => places.reduce((least, at) => Math.min(least, at[axis]), 0) - 2);
      const size = [0, 1].map((axis) => places.reduce((most, at) => Math.max(most, at[axis]), 0) + 3 - corner[axis]);
      return { scene: level.name, corner, size, tick, expected };
    });
    const { folder } = ask("tile_pictures", "animated", { shots }, { display: true });
    const wrong = {};
    for (const [index, { scene, corner, size, expected }] of shots.entries()) {
      const seen = await pixelsOf(join(folder, `${index}.png`));
      const differs = (x, y) =>
        String(seen(x, y)) !== String(expected.get(`${corner[0] + x},${corner[1] + y}`) ?? [0, 0, 0, 0]);
      const count = drawing(...size, differs)
        .flat()
        .filter(Boolean).length;
      if (count > 0) wrong[`${scene} ${index}`] = count;
    }
    expect(wrong).toEqual({});
  });

  it("tints and repeats layers, moves them with the camera, and sorts them with the player", async () => {
    const size = [200, 120];
    const inYard = (player) => ({ scene: "play/yard", corner: [-80, -100], size: [200, 160], player });
    const shots = [
      { scene: "styled", size, corner: [-100, -60] },
      // The centre of this view is at (40, 20).
      { scene: "styled", size: [400, 240], corner: [-60, -40], zoom: 2 },
      { scene: "grove", size, corner: [0, 0] },
      { scene: "poster", size, corner: [0, 0] },
      ...[
        [12, 44],
        [12, 48],
        [8, -36],
        [-40, 8],
      ].map(inYard),
    ];
    const { folder } = ask("tile_pictures", "animated", { shots }, { display: true });
    const [still, moved, grove, poster, ...yards] = await Promise.all(
      shots.map((_, index) => pixelsOf(join(folder, `${index}.png`))),
    );
    const [tile, sky] = [IMAGES["plain.png"][3][3], IMAGES["bush.png"][0][0]];
    expect([still(110, 60), still(107 - 90, 100), still(107 + 60, 100), still(107, 99)[3]]).toEqual([
      tile,
      sky,
      sky,
      0,
    ]);
    expect([moved(2 * (60 + 10 + 30), 2 * (40 + 10)), moved(2 * (60 + 7 + 20), 2 * (40 + 40))]).toEqual([tile, sky]);
    expect(still(180, 60)).toEqual([expect.closeTo(tile[0] / 2, -1), 0, 0, expect.closeTo(128, -1)]);

    expect([grove(20, 8), poster(20, 8)]).toEqual([IMAGES["tree.png"][32][20], IMAGES["tree.png"][8][20]]);

    const level = paintedLevel(TILESETS, YARD);
    const showsPlayer = (seen, index) => {
      const [x, y] = shots[4 + index].player;
      return String(seen(x + 80, y - 4 + 100)) !== String(level.get(`${x},${y - 4}`));
    };
    // The tree stands at y = 46. The last two places are under the roof, and on the open floor.
    expect(yards.map(showsPlayer)).toEqual([false, true, false, true]);
  });

  it("flips and moves colliders with their pictures, and has each tile's settings", () => {
    const probes = SETTINGS.layers[0].palette.flatMap((cell) => {
      if (!["odd", "moved"].includes(cell?.family)) return [];
      const { family, flip = 0 } = cell;
      const points = placedPoints(
        tileOf(TILESETS, cell),
        flip,
        [16, 16],
        [
          [11.7, 3.7],
          [3.7, 19.7],
          [4.3, 4.3],
          [12.3, 2],
        ],
      );
      return [points.map(([x, y]) => [x + 48 * flip, y + (family === "odd" ? 0 : 48)])];
    });
    const bowTie = [
      [66, 136],
      [78, 136],
      [72, 130],
    ];
    const { hits, nodes, tiles } = ask("describe", "settings", { points: [...probes.flat(), ...bowTie] });
    expect(hits).toEqual([...Array(16).fill([4, 4, 0, 0]).flat(), 1, 1, 0]);
    expect(nodes["Tiles/Lamp"].at).toEqual([104, 136]);
    expect([tiles.Tiles["0,8"], tiles.Tiles["1,8"]]).toMatchObject([
      { cost: 2, note: "rock" },
      { cost: 0.5, note_int: 7 },
    ]);

    expect(
      ask("tile_settings", "settings", {
        cells: [
          [2, 8],
          [3, 8],
          [8, 8],
        ],
        path: [
          [34, 142],
          [62, 130],
        ],
      }),
    ).toMatchObject({
      cells: [
        { alternative: 0, z: 2, probability: 0.25, occluders: 1, tint: "ffffffff" },
        { alternative: 5, z: 0, probability: 1, occluders: 0, tint: "ff000080" },
        { material: "glow.tres", exit: "Vector2i(3, -1)" },
      ],
      pathEnd: [62, 130],
      tileCounts: { "half-blank.png": 1, "keyed-keyed.png": 2 },
    });
    expect(ask("describe", "styled", { points: [[88, 8]], properties: ["metadata/data"] })).toMatchObject({
      hits: [0],
      nodes: { Mist: { "metadata/data": '{"wind": 3}' } },
    });
  });

  it("puts entities and the player in the cells of every grid", () => {
    const { levels } = ask("grid_places", "animated", { levels: ON_GRIDS.map(({ name }) => name) });
    for (const [index, { entities, start, moved }] of levels.entries()) {
      const [grid, space] = [GRIDS[index], gridSpaceOf({}, ON_GRIDS[index])];
      const label = JSON.stringify(grid);
      expect(
        entities.map(({ at }) => at),
        label,
      ).toEqual(MARKED.map((cell) => space.centreOf(...cell)));
      // The keys of a diagonal lead along the edge of an isometric cell.
      expect(moved[0] / moved[1], label).toBeCloseTo(space.size[0] / space.size[1]);
      // Godot has no oblique cells.
      if (grid.shape === "oblique") continue;
      expect([entities.map(({ cell }) => cell), start], label).toEqual([MARKED, [0, 0]]);
    }
  });

  it("lets boxes slide along floors, from layer to layer, over a hill, and up through one-way platforms", () => {
    const runs = Object.entries(LANES).flatMap(([lane, y]) =>
      ["character", "rigid"].flatMap((kind) =>
        [8, 14, 27].flatMap((size) =>
          [130, 181, -157].map((speed) => ({
            lane,
            kind,
            size,
            speed,
            from: [(speed > 0 ? -300 : 560) + size / 3, y * 16 - 1],
          })),
        ),
      ),
    );
    const jumps = ["character", "rigid"].map((kind) => ({
      kind,
      size: 14,
      speed: 60,
      jump: 300,
      from: [0, LANES.planks * 16 - 1],
    }));
    const { results } = ask("tile_bodies", "course", { runs: [...runs, ...jumps], frames: 420 });
    const caught = runs.filter(({ lane, speed, from }, index) => {
      const { slowest, at } = results[index];
      return lane === "hill" ? (at[0] - from[0]) / (speed * 7) < 0.8 : slowest < 0.98 * Math.abs(speed);
    });
    expect(caught).toEqual([]);
    expect(results.slice(runs.length).map(({ at }) => Math.round(at[1] / 16))).toEqual([
      LANES.planks - 2,
      LANES.planks - 2,
    ]);
  });

  it("keeps stacks of five crates standing", () => {
    const runs = drawing(5, 6, (up, stack) => ({
      kind: "crate",
      size: 16,
      from: [50 + 100 * stack + ((stack * up) % 3) / 3, -0.5 - 17 * up],
    })).flat();
    const { results } = ask("tile_bodies", "course", { runs, frames: 600 });
    expect(results.map(({ at }) => Math.round(-at[1] / 16) + 0)).toEqual(runs.map((_, index) => index % 5));
  });

  it("plays levels of tiles alone, also from an export of only their scenes", () => {
    const fromPack = (scene, request) =>
      askGodot(
        godot,
        scratch(),
        "2d/hold_key.gd",
        { scene: `res://play/${scene}.tscn`, ...request },
        { pack: join(game, "game.pck") },
      );
    const jump = fromPack("course", { from: [0, LANES.planks * 16], action: "jump", frames: 60 });
    expect(Math.round(jump.at[1])).toBe((LANES.planks - 2) * 16);
    const hill = fromPack("course", { from: [-80, LANES.hill * 16], action: "move_right", frames: 260 });
    expect(hill).toMatchObject({ spawn: [-1192, LANES.patches * 16], framesInAir: 0 });
    expect([Math.round(hill.highest), hill.at[0] > 300]).toEqual([(LANES.hill - 4) * 16, true]);
    // The player starts beside the rock in the middle, and walks into it.
    const yard = fromPack("yard", { from: [-30, 8], action: "move_right", frames: 60 });
    expect([yard.spawn, Math.round(yard.at[0])]).toEqual([[16, -8], -5]);
  });
});
