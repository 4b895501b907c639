/** Neighbours, lines and borders on any grid. Points are in the grid's own pixels. */

import { hasStraightAxes } from "../../../../assets/terrain/placement.ts";
import type { Vec2 } from "../../../../base/space.ts";
import type { GridSpace } from "../../../../model/tiles/grid.ts";
import { type CellRect, cornersOf, rectHas } from "../rect.ts";

/** Each side of a cell, clockwise, with the cell beyond it. */
function sidesOf(space: GridSpace, [x, y]: Vec2): { from: Vec2; to: Vec2; beyond: Vec2 }[] {
  const [[left, top], centre] = [space.cornerOf(x, y), space.centreOf(x, y)];
  const corners = space.outline.map(([right, down]): Vec2 => [left + right, top + down]);
  return corners.map((from, index) => {
    const to = corners[(index + 1) % corners.length];
    return { from, to, beyond: space.cellAt([from[0] + to[0] - centre[0], from[1] + to[1] - centre[1]]) };
  });
}

/** Returns a function that gives the cells which share a side with one. */
export function neighboursOn(space: GridSpace): (at: Vec2) => Vec2[] {
  // The steps to them depend only on whether the cell's column and row are odd.
  const steps = [0, 1, 2, 3].map((odd) =>
    sidesOf(space, [odd & 1, odd >> 1]).map(({ beyond }) => [beyond[0] - (odd & 1), beyond[1] - (odd >> 1)]),
  );
  return ([x, y]) => steps[(x & 1) + 2 * (y & 1)].map(([right, down]) => [x + right, y + down]);
}

/** The cells along the straight line between two, each of which shares a side with the next. */
export function lineOn(space: GridSpace, from: Vec2, to: Vec2): Vec2[] {
  const [neighbours, [startX, startY], [endX, endY]] = [
    neighboursOn(space),
    space.centreOf(...from),
    space.centreOf(...to),
  ];
  const [width, height] = space.size;
  const measure = (at: Vec2): { at: Vec2; left: number; aside: number } => {
    const [x, y] = space.centreOf(...at);
    const aside = Math.abs((x - startX) * (endY - startY) - (y - startY) * (endX - startX));
    return { at, left: Math.hypot((endX - x) / width, (endY - y) / height), aside };
  };
  const cells = [from];
  for (let last = measure(from); last.left > 0; ) {
    const { left } = last;
    const nearer = neighbours(last.at)
      .map(measure)
      .filter((next) => next.left < left);
    [last] = nearer.sort((a, b) => a.aside - b.aside || a.left - b.left);
    if (!last) return [...cells, to];
    cells.push(last.at);
  }
  return cells;
}

/** The outlines of a rectangle of cells. One row of staggered diamonds has an outline for each cell. */
export function borderOf(space: GridSpace, rect: CellRect): Vec2[][] {
  if (hasStraightAxes(space.grid)) return [cornersOf(rect).map((corner) => space.pixelOf(corner))];
  const [left, top, right, bottom] = rect;
  const keyOf = (point: Vec2): string => String(point.map((pixels) => Math.round(pixels * 64)));
  const sides = new Map<string, { from: Vec2; to: Vec2 }[]>();
  for (let y = top; y < bottom; y++) {
    // No neighbour is more than two cells away, so the cells farther inside have no part in the border.
    const skipsMiddle = y >= top + 2 && y < bottom - 2 && right - left > 4;
    for (let x = left; x < right; x = skipsMiddle && x === left + 1 ? right - 2 : x + 1)
      for (const side of sidesOf(space, [x, y]))
        if (!rectHas(rect, side.beyond)) sides.set(keyOf(side.from), [...(sides.get(keyOf(side.from)) ?? []), side]);
  }
  const loops: Vec2[][] = [];
  for (const starting of sides.values()) {
    const loop: Vec2[] = [];
    for (let side = starting.pop(); side; side = sides.get(keyOf(side.to))?.pop()) loop.push(side.from);
    if (loop.length > 0) loops.push(loop);
  }
  return loops;
}
