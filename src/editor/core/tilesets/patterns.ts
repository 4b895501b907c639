/** Makes patterns of tiles, and flips and turns them. */

import { tileBox } from "../../../assets/tilesets/placement.ts";
import type { Tile } from "../../../assets/tilesets/tiles.ts";
import type { Vec2 } from "../../../base/space.ts";
import { type Cell, tidyCell } from "../../../model/cell.ts";
import { FLIP_H, FLIP_V, type Flip, TRANSPOSE } from "../../../model/image-region.ts";
import type { GridSpace } from "../../../model/tiles/grid.ts";
import type { TilePattern } from "../../../model/tiles/stamp.ts";
import { StaggeredCells } from "./staggered-cells.ts";

export type PatternTile = TilePattern["tiles"][number];

/** A mirroring from left to right or from top to bottom, or a quarter turn clockwise. */
export type FlipOrTurn = "left-right" | "up-down" | "turn";

function reshapedFlip(flip: Flip, how: FlipOrTurn): Flip {
  if (how !== "turn") return flip ^ (how === "left-right" ? FLIP_H : FLIP_V);
  return (flip & FLIP_V ? 0 : FLIP_H) | (flip & FLIP_H ? FLIP_V : 0) | ((flip & TRANSPOSE) ^ TRANSPOSE);
}

export const reshapedTile = (cell: Cell, how: FlipOrTurn): Cell =>
  tidyCell({ ...cell, flip: reshapedFlip(cell.flip ?? 0, how) });

/** Where a point goes when the box from (0, 0) to `size` is reshaped. */
export const reshapedPoint = ([x, y]: Vec2, [width, height]: Vec2, how: FlipOrTurn): Vec2 =>
  how === "turn" ? [height - y, x] : how === "left-right" ? [width - x, y] : [x, height - y];

/** A turned picture fits its cell only where that is a square. */
export const canTurnOn = ({ isSquare, size }: GridSpace): boolean => isSquare && size[0] === size[1];

export const CANNOT_TURN = "Turned tiles would not fit these cells, which are not square. They can be flipped.";

export const leastOf = (places: readonly Vec2[], axis: number): number =>
  places.reduce((least, at) => Math.min(least, at[axis]), Infinity);

export const mostOf = (places: readonly Vec2[], axis: number): number =>
  places.reduce((most, at) => Math.max(most, at[axis]), -Infinity);

/** The smallest pattern that holds some tiles of a level, of which there is at least one. */
export function patternOf(tiles: readonly PatternTile[], { grid }: GridSpace): TilePattern {
  const cells = new StaggeredCells(grid);
  const across = cells.axis === 1 ? 0 : 1;
  const first = tiles.reduce((best, each) => (each.at[across] < best.at[across] ? each : best));
  const places = tiles.map(({ at }) => cells.placeInPattern(cells.stepBetween(first.at, at)));
  const [left, top] = [leastOf(places, 0), leastOf(places, 1)];
  return {
    size: [mostOf(places, 0) - left + 1, mostOf(places, 1) - top + 1],
    tiles: tiles.map(({ cell }, index) => ({ at: [places[index][0] - left, places[index][1] - top], cell })),
  };
}

/**
 * Reshapes a tile within a box of square cells. One that is larger than its cell keeps its picture's place among the
 * others, as long as its cell stays within the box.
 */
export function reshapedInBox(
  { at, cell }: PatternTile,
  size: Vec2,
  how: FlipOrTurn,
  tile: Tile | undefined,
  cellSize: Vec2,
): PatternTile {
  const after = reshapedTile(cell, how);
  const middleOf = ({ flip = 0 }: Cell): Vec2 => {
    const [x, y, width, height] = tile ? tileBox(tile, flip, cellSize) : [0, 0, ...cellSize];
    return [(x + width / 2) / cellSize[0], (y + height / 2) / cellSize[1]];
  };
  const placeBy = (from: Vec2, to: Vec2): Vec2 => {
    const [x, y] = reshapedPoint([at[0] + from[0], at[1] + from[1]], size, how);
    return [Math.round(x - to[0]) + 0, Math.round(y - to[1]) + 0];
  };
  const place = placeBy(middleOf(cell), middleOf(after));
  const isWithin = place.every((part, axis) => part >= 0 && part < size[how === "turn" ? 1 - axis : axis]);
  return { at: isWithin ? place : placeBy([0.5, 0.5], [0.5, 0.5]), cell: after };
}

/** Whether mirroring a picture of the grid puts cells on cells only by mixing their x and y, or their rows. */
export const isSlanted = ({ grid: { shape = "square" } }: GridSpace): boolean =>
  shape !== "square" && shape !== "oblique";

/** The cell that lies opposite another on a slanted grid, across a line through the middle of the cell `about`. */
export function mirroredCell(space: GridSpace, at: Vec2, about: Vec2, how: FlipOrTurn): Vec2 {
  const [x, y] = space.centreOf(...about);
  return space.cellAt(reshapedPoint(space.centreOf(...at), [2 * x, 2 * y], how));
}

/** A pattern as it is seen when it is mirrored or turned, each tile's picture included. */
export function reshapedPattern(
  { size, tiles }: TilePattern,
  how: FlipOrTurn,
  space: GridSpace,
  tileOf: (cell: Cell) => Tile | undefined,
): TilePattern {
  if (!isSlanted(space))
    return {
      size: how === "turn" ? [size[1], size[0]] : size,
      tiles: tiles.map((each) => reshapedInBox(each, size, how, tileOf(each.cell), space.size)),
    };
  const cells = new StaggeredCells(space.grid);
  const mirrored = tiles.map(({ at, cell }) => ({
    at: mirroredCell(space, cells.cellAfter([0, 0], cells.stepInPattern(at)), [0, 0], how),
    cell: reshapedTile(cell, how),
  }));
  return patternOf(mirrored, space);
}
