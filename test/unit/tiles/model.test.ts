import { describe, expect, it } from "vitest";
import { placedPoints, tileBox } from "../../../src/assets/tilesets/placement.ts";
import { TilesetTiles } from "../../../src/assets/tilesets/tiles.ts";
import { readStoredProject } from "../../../src/formats/project/read.ts";
import { inMemory } from "../../../src/formats/project/savable.ts";
import { writeProject } from "../../../src/formats/project/write.ts";
import { FLIP_H, TRANSPOSE } from "../../../src/model/image-region.ts";
import { Layer } from "../../../src/model/layer.ts";
import { GRID_LAYOUTS, GridSpace } from "../../../src/model/tiles/grid.ts";

const forest = { name: "forest", sheet: "forest.png", tileSize: [16, 32], margin: [1, 1], spacing: [2, 2] };
const tilesOf = (tileset) => new TilesetTiles(tileset, new Map([["forest.png", [54, 68]]]));

describe("a tileset", () => {
  it("cuts its sheet by its margin and spacing, and has no tile beyond the edge", () => {
    const tiles = tilesOf(forest);
    expect(tiles.sheetSize).toEqual([3, 2]);
    expect(tiles.get([2, 1]).picture.region).toEqual([37, 35, 16, 32]);
    expect([tiles.get([3, 0]), tiles.get([0, 0, 1])]).toEqual([undefined, undefined]);
  });

  it("stands a tall tile on its cell's bottom left corner, also when it is turned, and flips its polygons with it", () => {
    const tile = tilesOf(forest).get([0, 0]);
    expect(tileBox(tile, 0, [16, 16])).toEqual([0, -16, 16, 32]);
    expect(tileBox(tile, TRANSPOSE, [16, 16])).toEqual([0, 0, 32, 16]);
    expect(placedPoints(tile, FLIP_H, [16, 16], [[0, 32]])).toEqual([[16, 16]]);
  });
});

describe("a grid", () => {
  const staggered = ["staggered", "hexagonal"].flatMap((shape) =>
    ["rows", "columns"].flatMap((stagger) => GRID_LAYOUTS.map((layout) => ({ shape, stagger, layout }))),
  );
  it.each([{}, { shape: "isometric" }, { shape: "oblique", skew: [6, 2] }, ...staggered])(
    "finds a cell from near each of its corners: %j",
    (grid) => {
      const space = new GridSpace(grid, [32, 20]);
      for (const cell of [
        [0, 0],
        [3, -1],
        [-5, 4],
        [7, 7],
      ]) {
        const [corner, centre] = [space.cornerOf(...cell), space.centreOf(...cell)];
        for (const point of space.outline) {
          const near = centre.map((middle, axis) => middle + 0.95 * (corner[axis] + point[axis] - middle));
          expect(space.cellAt(near).map((value) => value + 0)).toEqual(cell);
        }
      }
    },
  );
});

it("tiles, a grid and a layer's style are saved in format 2, and read back as they were", async () => {
  const layer = Object.assign(new Layer("Ground"), { style: { opacity: 0.5, offset: [2, 3] } });
  for (let x = 29; x < 34; x++) layer.set([x, 0, 2], { family: "forest", tile: [1, 0] });
  layer.set([34, 0, 2], { family: "forest", tile: [2, 1, 3], flip: FLIP_H | TRANSPOSE });
  const level = {
    kind: "2d",
    view: "side",
    name: "a",
    file: "a.json",
    seed: 0,
    grid: { shape: "isometric" },
    layers: [layer],
  };
  const files = writeProject({ cellSize: [1, 1, 1], chunkSize: 64, families: [], tilesets: [forest], levels: [level] });
  expect(JSON.parse(files[0].content)).toMatchObject({
    format: 2,
    layers: [
      {
        tiles: [
          [29, 2, "forest", "1,0*3"],
          [32, 2, "forest", "1,0*2 2,1,3ht"],
        ],
      },
    ],
  });
  const read = await readStoredProject(inMemory(files), "tilewright.json");
  expect(read.levels[0].layers[0].get([34, 0, 2])).toEqual(layer.get([34, 0, 2]));
  expect(writeProject(read)).toEqual(files);
});
