import { describe, expect, it } from "vitest";
import { TilesetTiles } from "../../../src/assets/tilesets/tiles.ts";
import { traceAlpha } from "../../../src/assets/tilesets/trace-alpha.ts";
import { presetCollider, presetsFor } from "../../../src/editor/core/tilesets/collision-presets.ts";
import { framesOfRun } from "../../../src/editor/core/tilesets/frame-runs.ts";
import { GridSpace } from "../../../src/model/tiles/grid.ts";

/** Traces the second tile of a sheet whose first is full. Each polygon is its corners in sorted order. */
function traced(isSolid, side = 16) {
  const data = new Uint8Array(2 * side * side * 4);
  for (let y = 0; y < side; y++)
    for (let x = -side; x < side; x++) data[4 * (2 * side * y + side + x) + 3] = x < 0 || isSolid(x, y) ? 255 : 40;
  const polygons = traceAlpha({ width: 2 * side, height: side, data }, [side, 0, side, side]);
  return polygons.map((points) => points.map(String).sort().join(" "));
}

describe("tracing a tile's picture", () => {
  it.each([
    ["nothing of a faint tile", () => false, []],
    ["nothing of a speck", (x, y) => x === 3 && y === 3, []],
    ["the whole tile where only tufts of grass are missing", (x, y) => y > 0 || x % 3 === 0, ["0,0 0,16 16,0 16,16"]],
    ["a triangle of a pixel slope", (x, y) => x + y >= 15, ["0,16 16,0 16,16"]],
    ["a plank that reaches both sides", (_, y) => y < 5, ["0,0 0,5 16,0 16,5"]],
    ["a ring without its hole", (x, y) => x < 3 || y < 3 || x > 12 || y > 12, ["0,0 0,16 16,0 16,16"]],
    ["an L with its inner corner", (x, y) => x < 8 || y >= 8, ["0,0 0,16 16,16 16,8 8,0 8,8"]],
    ["a box around a rope", (x) => x === 7, ["7,0 7,16 8,0 8,16"]],
    ["two squares that touch at a corner", (x, y) => x < 8 === y < 8, ["0,0 0,8 8,0 8,8", "16,16 16,8 8,16 8,8"]],
  ])("gives %s", (_, isSolid, polygons) => expect(traced(isSolid)).toEqual(polygons));

  it.each([2, 4])("leaves no step between the %i tiles of a gentle slope", (count) => {
    const heights = Array.from({ length: count + 1 }, (_, seam) => 16 - (16 * seam) / count);
    for (let tile = 0; tile < count; tile++) {
      const [polygon] = traced((x, y) => y >= 15 - Math.floor((16 * tile + x) / count));
      const corners = new Set([`0,${heights[tile]}`, `16,${heights[tile + 1]}`, "0,16", "16,16"]);
      expect(polygon).toBe([...corners].sort().join(" "));
    }
  });

  it("gives a large round picture a few corners, all near its edge", () => {
    const [polygon] = traced((x, y) => Math.hypot(x - 63.5, y - 63.5) < 50, 128);
    const corners = polygon.split(" ").map((corner) => corner.split(",").map(Number));
    expect(corners.length).toBeGreaterThan(6);
    expect(corners.length).toBeLessThan(20);
    for (const [x, y] of corners) expect(Math.abs(Math.hypot(x - 64, y - 64) - 50)).toBeLessThan(1.5);
  });
});

const tilesOf = (tileSize) => new TilesetTiles({ name: "a", sheet: "a.png", tileSize }, new Map([["a.png", [96, 96]]]));

it("the preset for a tile's cell is the diamond at the foot of a tall isometric picture", () => {
  const preset = presetsFor(tilesOf([32, 48]).get([0, 0]), new GridSpace({ shape: "isometric" }, [32, 16])).at(-1);
  expect(presetCollider(preset, [32, 48]).points.join(" ")).toBe("16,32 32,40 16,48 0,40");
});

it("the frames of a block of tiles lie a block apart, skip gaps, and end with the sheet", () => {
  const block = [
    [0, 1],
    [1, 1],
  ];
  const frames = (axis, count, isBlank = (_id) => false) =>
    framesOfRun(tilesOf([16, 16]), block, [1, 1], { axis, count, duration: 100 }, isBlank)
      .map(({ tile }) => tile)
      .join(" ");
  expect(frames(0, 9)).toBe("1,1 3,1 5,1");
  expect(frames(1, 2)).toBe("1,1 1,2");
  expect(frames(0, 9, ([column]) => column === 2)).toBe("1,1 4,1");
});
