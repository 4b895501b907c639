/** The geometry of the world map. Everything here is in cells, seen from above. */

import type { Vec2 } from "../../base/space.ts";
import type { CellRect } from "../core/2d/rect.ts";

export const sizeOf = ([left, top, right, bottom]: CellRect): Vec2 => [right - left, bottom - top];

export const shiftRect = ([left, top, right, bottom]: CellRect, [x, y]: Vec2): CellRect => [
  left + x,
  top + y,
  right + x,
  bottom + y,
];

export function joinRects(all: readonly CellRect[]): CellRect {
  const [left, top, right, bottom] = [Math.min, Math.min, Math.max, Math.max].map((pick, side) =>
    pick(...all.map((rect) => rect[side])),
  );
  return [left, top, right, bottom];
}

/** The part that two rectangles share. Two that only touch share none. */
export function overlapOf(a: CellRect, b: CellRect): CellRect | undefined {
  const [left, top, right, bottom] = [Math.max, Math.max, Math.min, Math.min].map((pick, side) =>
    pick(a[side], b[side]),
  );
  return left < right && top < bottom ? [left, top, right, bottom] : undefined;
}

export interface Snapped {
  place: Vec2;
  /** The lines along which edges have been brought together, as rectangles with no width or no height. */
  guides: CellRect[];
}

/**
 * Snaps a place to whole cells, or so that an edge of `own` lines up with one of another rectangle's that is within
 * `reach`. `own` is the rectangle as it lies at the place (0, 0).
 */
export function snapPlace(own: CellRect, wanted: Vec2, others: readonly CellRect[], reach: Vec2): Snapped {
  const free = shiftRect(own, wanted);
  // An edge far across the map would only make the drag stutter.
  const near = others.filter((other) =>
    [0, 1].every((axis) => Math.max(other[axis] - free[axis + 2], free[axis] - other[axis + 2]) <= 6 * reach[axis]),
  );
  const [x, y] = [0, 1].map((axis) => {
    const places = near.flatMap((other) =>
      [other[axis], other[axis + 2]].flatMap((edge) => [edge - own[axis], edge - own[axis + 2]]),
    );
    const gap = (place: number): number => Math.abs(place - wanted[axis]);
    const [nearest] = places.filter((place) => gap(place) <= reach[axis]).sort((a, b) => gap(a) - gap(b));
    return Math.round(nearest ?? wanted[axis]) + 0;
  });
  const rect = shiftRect(own, [x, y]);
  const guides = near.flatMap((other) => {
    const [left, top, right, bottom] = joinRects([rect, other]);
    const shared = (axis: number): number[] =>
      [rect[axis], rect[axis + 2]].filter((edge) => edge === other[axis] || edge === other[axis + 2]);
    return [
      ...shared(0).map((edge): CellRect => [edge, top, edge, bottom]),
      ...shared(1).map((edge): CellRect => [left, edge, right, edge]),
    ];
  });
  return { place: [x, y], guides };
}

/** A side of a rectangle, as its index in a `CellRect`: west, north, east or south. */
export type MapSide = 0 | 1 | 2 | 3;
export const SIDES: readonly MapSide[] = [0, 1, 2, 3];

/** The strip that lies outside a rectangle along one of its sides. */
export function stripBeside(rect: CellRect, side: MapSide, depth: number): CellRect {
  const strip: [number, number, number, number] = [...rect];
  strip[(side + 2) % 4] = rect[side];
  strip[side] = rect[side] + (side < 2 ? -depth : depth);
  return strip;
}
