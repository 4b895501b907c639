/** Fits a terrain's art to the cells of a layer. The editor and every exporter ask here, so they agree. */

import type { Vec2 } from "../../base/space.ts";
import { type Transform2D, transformed } from "../../geometry/transform-2d.ts";
import { GridSpace } from "../../model/tiles/grid.ts";
import type { ArtCell, TerrainSheet } from "./terrain-sheet.ts";

export interface TerrainPlacement {
  /** The grid on which the tiles lie at their own size. */
  grid: GridSpace;
  /** Takes the pixels of that grid to the layer's. */
  transform: Transform2D;
  /** The cell of that grid for one of the layer's. They differ only for square art on a staggered grid. */
  cellOf(at: Vec2): Vec2;
}

/** Whether a grid's x and y run along its cells' sides, as they do on all but staggered and hexagonal grids. */
export const hasStraightAxes = ({ shape }: GridSpace["grid"] = {}): boolean =>
  shape !== "staggered" && shape !== "hexagonal";

/** The grid that a terrain's art is drawn for. */
export const artGridOf = ({ shape, cellSize }: ArtCell): GridSpace => new GridSpace({ shape }, cellSize);

/**
 * Art of another size than the cells is scaled to them, and square art is slanted to fit diamonds or an oblique grid.
 * The tiles of a dual grid are moved to the corners of their cells.
 */
export function terrainPlacement(sheet: ArtCell & Pick<TerrainSheet, "matching">, space: GridSpace): TerrainPlacement {
  const { shape, stagger, layout, side } = space.grid;
  const across = stagger === "columns" ? 0 : 1;
  const scaledSide = side === undefined ? undefined : (side * sheet.cellSize[across]) / space.size[across];
  // No one transform slants squares onto shifted rows, so the same diamonds are numbered as an isometric grid's are.
  const diamonds =
    shape === "staggered" && sheet.shape === "square" && new GridSpace({ shape: "isometric" }, space.size);
  const grid =
    hasStraightAxes(space.grid) || diamonds
      ? artGridOf(sheet)
      : new GridSpace({ shape, stagger, layout, side: scaledSide }, sheet.cellSize);
  const [[a, b], [c, d]] = grid.steps;
  const [alongX, alongY] = (diamonds || space).steps;
  const area = a * d - b * c;
  const [xx, xy] = [0, 1].map((axis) => (alongX[axis] * d - alongY[axis] * b) / area + 0);
  const [yx, yy] = [0, 1].map((axis) => (alongY[axis] * a - alongX[axis] * c) / area + 0);
  const from = transformed([xx, xy, yx, yy, 0, 0], grid.centreOf(0, 0));
  const to = sheet.matching === "corners" && shape !== "hexagonal" ? firstCornerOf(space) : space.centreOf(0, 0);
  const cellOf = (at: Vec2): Vec2 => {
    if (!diamonds) return at;
    const [[x, y], [left, top]] = [space.centreOf(...at), space.cornerOf(0, 0)];
    return diamonds.cellAt([x - left, y - top]);
  };
  return { grid, transform: [xx, xy, yx, yy, to[0] - from[0], to[1] - from[1]], cellOf };
}

/** Whether art lies on a layer's cells as it is, without being scaled or slanted. */
export const keepsItsShape = ({ transform: [a, b, c, d] }: TerrainPlacement): boolean =>
  a === 1 && b === 0 && c === 0 && d === 1;

/** The north-west corner of cell (0, 0), which is the top one of a diamond. */
function firstCornerOf(space: GridSpace): Vec2 {
  const [x, y] = space.centreOf(0, 0);
  return hasStraightAxes(space.grid) ? space.pixelOf([0, 0]) : [x, y - space.size[1] / 2];
}
