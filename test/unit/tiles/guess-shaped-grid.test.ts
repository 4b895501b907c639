import { expect, it } from "vitest";
import { guessShapedGrid } from "../../../src/assets/tilesets/guess-shaped-grid.ts";
import { GridSpace } from "../../../src/model/tiles/grid.ts";
import { drawing } from "../../support/disk.ts";
import { CLEAR, FILL, imageOf } from "../../support/tiles/terrain-art.ts";

/** A sheet of 6 x 4 places, each of which holds a cell of a grid. The last few are blank. */
function sheetOf(grid, [width, height]) {
  const space = new GridSpace(grid, [width, height]);
  const isFilled = (x, y) =>
    (x < 3 * width || y < 3 * height) && String(space.cellAt([(x % width) + 0.5, (y % height) + 0.5])) === "0,0";
  return imageOf(drawing(6 * width, 4 * height, (x, y) => (isFilled(x, y) ? FILL : CLEAR)));
}

it.each([
  ["diamonds", { shape: "isometric" }, [32, 16]],
  ["isometric blocks", { shape: "hexagonal" }, [32, 32]],
  ["hexagons with pointed tops", { shape: "hexagonal" }, [28, 32]],
  ["hexagons with flat tops", { shape: "hexagonal", stagger: "columns" }, [30, 26]],
])("a sheet of %s is cut between them", (_, grid, tileSize) => {
  expect(guessShapedGrid(sheetOf(grid, tileSize))).toEqual({ tileSize });
});

it("a sheet of squares gets no such guess, and nor does one round picture", () => {
  const ball = drawing(64, 64, (x, y) => (Math.hypot(x - 32, y - 32) < 24 ? FILL : CLEAR));
  expect(guessShapedGrid(imageOf(ball))).toBeUndefined();
  expect(guessShapedGrid(sheetOf({}, [16, 16]))).toBeUndefined();
});
