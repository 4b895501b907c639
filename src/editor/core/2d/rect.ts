import type { Box, Vec2 } from "../../../base/space.ts";
import { cellKey, cellOfKey, to2D } from "../../../base/space.ts";
import { type Transform2D, transformed } from "../../../geometry/transform-2d.ts";
import type { Region } from "../../../model/image-region.ts";

/** A rectangle of cells, from `left` and `top` up to but not including `right` and `bottom`. */
export type CellRect = readonly [left: number, top: number, right: number, bottom: number];

export const rectOfCell = ([x, y]: Vec2): CellRect => [x, y, x + 1, y + 1];

/** Tools and selections serve both kinds of level, and so give boxes. */
export const rectOfBox = ({ min, max }: Box): CellRect => [...to2D(min), ...to2D(max)];

export const rectOfRegion = ([x, y, width, height]: Region): CellRect => [x, y, x + width, y + height];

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

/** The upright rectangle around one that has been transformed. */
export const transformedRect = (matrix: Transform2D, rect: CellRect): CellRect =>
  rectAround(cornersOf(rect).map((corner) => transformed(matrix, corner)));

export const middleOf = ([left, top, right, bottom]: CellRect): Vec2 => [(left + right) / 2, (top + bottom) / 2];

/** Whether two rectangles overlap or touch. */
export const rectsMeet = (a: CellRect, b: CellRect): boolean =>
  a[0] <= b[2] && b[0] <= a[2] && a[1] <= b[3] && b[1] <= a[3];

/** Whether two rectangles have more than an edge in common. */
export const rectsOverlap = (a: CellRect, b: CellRect): boolean =>
  a[0] < b[2] && b[0] < a[2] && a[1] < b[3] && b[1] < a[3];

/** The part that two rectangles have in common. It means something only if they overlap. */
export const commonRect = (a: CellRect, b: CellRect): CellRect => [
  Math.max(a[0], b[0]),
  Math.max(a[1], b[1]),
  Math.min(a[2], b[2]),
  Math.min(a[3], b[3]),
];

export const joinRects = (a: CellRect, b: CellRect): CellRect => [
  Math.min(a[0], b[0]),
  Math.min(a[1], b[1]),
  Math.max(a[2], b[2]),
  Math.max(a[3], b[3]),
];

export const moveRect = ([left, top, right, bottom]: CellRect, [x, y]: Vec2): CellRect => [
  left + x,
  top + y,
  right + x,
  bottom + y,
];

export const areaOfRect = ([left, top, right, bottom]: CellRect): number => (right - left) * (bottom - top);

/** An edge that is no farther than this from a whole number is taken to lie on it. */
const ROUNDING = 1e-6;

/** Grows a rectangle until its edges are whole numbers. */
export const wholeRect = ([left, top, right, bottom]: CellRect): CellRect => [
  Math.floor(left + ROUNDING) + 0,
  Math.floor(top + ROUNDING) + 0,
  Math.ceil(right - ROUNDING) + 0,
  Math.ceil(bottom - ROUNDING) + 0,
];

/** More rectangles than this are merged into one. */
const MOST_RECTS = 12;

/** Covers some rectangles with a few. Two are merged where the one around both is not much larger than they are. */
export function mergedRects(rects: readonly CellRect[]): CellRect[] {
  const merged: CellRect[] = [];
  for (const rect of rects) {
    const near = merged.findIndex(
      (each) => areaOfRect(joinRects(each, rect)) <= 1.5 * (areaOfRect(each) + areaOfRect(rect)),
    );
    if (near < 0) merged.push(rect);
    else merged[near] = joinRects(merged[near], rect);
    if (merged.length > MOST_RECTS) return [rects.reduce(joinRects)];
  }
  return merged;
}

/** Rectangles that between them hold the cells with some keys: one for each block of 8 x 8 that has any. */
export function rectsAroundKeys(keys: Iterable<number>): CellRect[] {
  const blocks = new Map<number, CellRect>();
  for (const key of keys) {
    const rect = rectOfCell(cellOfKey(key));
    const block = cellKey(rect[0] >> 3, rect[1] >> 3);
    blocks.set(block, joinRects(blocks.get(block) ?? rect, rect));
  }
  return [...blocks.values()];
}
