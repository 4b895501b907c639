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

/** The smallest rectangle around some points, which need not be whole cells. There must be at least one. */
export function rectAround(points: Iterable<Vec2>): CellRect {
  let [left, top, right, bottom] = [Infinity, Infinity, -Infinity, -Infinity];
  for (const [x, y] of points)
    [left, top, right, bottom] = [Math.min(left, x), Math.min(top, y), Math.max(right, x), Math.max(bottom, y)];
  return [left, top, right, bottom];
}

/** A rectangle's corners, clockwise from the top left. */
export const cornersOf = ([left, top, right, bottom]: CellRect): Vec2[] => [
  [left, top],
  [right, top],
  [right, bottom],
  [left, bottom],
];

export const middleOf = ([left, top, right, bottom]: CellRect): Vec2 => [(left + right) / 2, (top + bottom) / 2];

/** Whether two rectangles overlap or touch. */
export const rectsMeet = (a: CellRect, b: CellRect): boolean =>
  a[0] <= b[2] && b[0] <= a[2] && a[1] <= b[3] && b[1] <= a[3];
