import { expect, it } from "vitest";
import { placedLayout } from "../../../src/assets/terrain/layouts.ts";
import { TilesetTiles } from "../../../src/assets/tilesets/tiles.ts";
import { bitAt, MIDDLE, markRegion, withBit, withMatching } from "../../../src/editor/core/terrain/marking.ts";
import { E, N, NE, NW, S, SE, W } from "../../../src/model/mask.ts";
import { imageOf, sheetOfMarks } from "../../support/tiles/terrain-art.ts";

const UNMARKED = { name: "land", sheet: "land.png", tiles: [] };

function sheetWith(marks) {
  const image = imageOf(sheetOfMarks(marks, { size: [14, 8] }));
  const sizes = new Map([["land.png", [image.width, image.height]]]);
  const from = new TilesetTiles({ name: "land", sheet: "land.png", tileSize: [16, 16] }, sizes);
  return { shape: "square", cellSize: [16, 16], from, pixelsOf: () => image };
}
const listed = (marks) => marks.map(({ at, mask }) => ({ tile: at, mask }));

it.each([
  ["box-3x3", [3, 3]],
  ["rpg-maker-2x3", [2, 3]],
  ["blob-12x4", [12, 4]],
  ["boxes-12x4", [12, 4]],
  ["strip-5x1", [5, 1]],
])("a region is marked as %s by its size and its pixels", (layout, size) => {
  const marking = markRegion(UNMARKED, sheetWith(placedLayout(layout, [1, 2])), [1, 2, ...size]);
  expect(marking).toEqual({ layout, origin: [1, 2] });
});

it("a box with gaps between its tiles is listed, and a region of no layout's size is refused", () => {
  const marks = placedLayout("box-3x3").map(({ at, mask }) => ({ at: at.map((place) => 2 * place), mask }));
  expect(markRegion(UNMARKED, sheetWith(marks), [0, 0, 6, 5])).toEqual({ tiles: listed(marks) });
  expect(markRegion(UNMARKED, sheetWith(marks), [0, 0, 3, 5])?.layout).toBeUndefined();
  expect(markRegion(UNMARKED, sheetWith(placedLayout("blob-12x4")), [0, 0, 7, 2])).toBeUndefined();
});

it("a row of tiles that is no layout is a floor without edges", () => {
  const marks = [2, 3, 4].map((x) => ({ at: [x, 1], mask: 0 }));
  expect(markRegion(UNMARKED, sheetWith(marks), [2, 1, 4, 1])).toEqual({ tiles: listed(marks), matching: "none" });
});

it("inner corners are told apart by whether they lie around a hole", () => {
  const box = { name: "land", sheet: "land.png", layout: "box-3x3" };
  const around = placedLayout("box-3x3", [0, 0], [4, 0]);
  expect(markRegion(box, sheetWith(around), [4, 0, 2, 2])).toEqual({ innerCorners: [4, 0] });
  const outward = around.map((mark, index) => (index < 9 ? mark : { ...mark, mask: around[21 - index].mask }));
  expect(markRegion(box, sheetWith(outward), [4, 0, 2, 2])).toEqual({ tiles: listed(outward) });
});

it("a click finds the part of a tile that counts", () => {
  const matchings = ["blob", "sides", "corners", "none"];
  expect(matchings.map((matching) => bitAt([0.9, 0.2], matching))).toEqual([NE, E, NE, MIDDLE]);
});

it("a blob's corner comes with its sides and goes with either, and the middle takes the tile away", () => {
  const marks = withBit([], "blob", [1, 1], NE, true);
  expect(marks).toEqual([{ tile: [1, 1], mask: N | NE | E }]);
  expect(withBit(marks, "blob", [1, 1], N, false)).toEqual([{ tile: [1, 1], mask: E }]);
  expect(withBit(marks, "blob", [1, 1], MIDDLE, false)).toEqual([]);
});

it("marked corners become a blob with the sides beside them", () => {
  const terrain = { ...UNMARKED, matching: "corners", tiles: [{ tile: [0, 0], mask: NW | SE }] };
  expect(withMatching(terrain, "blob").tiles).toEqual([{ tile: [0, 0], mask: NW | N | W | SE | S | E }]);
});
