import type { Box, Vec2 } from "../../../base/space.ts";
import { to2D } from "../../../base/space.ts";

/** A rectangle of cells, from `left` and `top` up to but not including `right` and `bottom`. */
export type CellRect = readonly [left: number, top: number, right: number, bottom: number];

export const rectOfCell = ([x, y]: Vec2): CellRect => [x, y, x + 1, y + 1];

/** Tools and selections serve both kinds of level, and so give boxes. */
export const rectOfBox = ({ min, max }: Box): CellRect => [...to2D(min), ...to2D(max)];

export const growRect = ([left, top, right, bottom]: CellRect, by: number): CellRect => [
  left - by,
  top - by,
  right + by,
  bottom + by,
];

export const rectHas = ([left, top, right, bottom]: CellRect, [x, y]: Vec2): boolean =>
  x >= left && x < right && y >= top && y < bottom;

/** A rectangle's cells, row by row. */
export function cellsOfRect([left, top, right, bottom]: CellRect): Vec2[] {
  const cells: Vec2[] = [];
  for (let y = top; y < bottom; y++) for (let x = left; x < right; x++) cells.push([x, y]);
  return cells;
}
