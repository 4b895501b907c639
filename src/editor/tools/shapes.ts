/** Sets of cells that the tools cover. */

import { BoxIndexer } from "../../base/box-indexer.ts";
import { type Box, mapVec3, type Vec3 } from "../../base/space.ts";

/** A tool changes no more than this at once. */
export const MAX_TOOL_CELLS = 250_000;

/** The level patch that a brush covers: square while small, and then round. */
export function footprint([x, y, z]: Vec3, size: number): Vec3[] {
  const cells: Vec3[] = [];
  const [middle, back] = [(size - 1) / 2, (size - 1) >> 1];
  for (let row = 0; row < size; row++) {
    for (let column = 0; column < size; column++) {
      if (Math.hypot(row - middle, column - middle) <= size / 2) cells.push([x + column - back, y, z + row - back]);
    }
  }
  return cells;
}

/** On the floor of `from`. Each cell shares a side with the next, so that they join. */
function lineOf(from: Vec3, to: Vec3): Vec3[] {
  const [across, down] = [Math.abs(to[0] - from[0]), Math.abs(to[2] - from[2])];
  const cells = [from];
  for (let [x, z] = [0, 0]; x < across || z < down; ) {
    if ((x + 0.5) * down < (z + 0.5) * across) x++;
    else z++;
    cells.push([from[0] + x * Math.sign(to[0] - from[0]), from[1], from[2] + z * Math.sign(to[2] - from[2])]);
  }
  return cells;
}

/** One cell for each step along the longer axis, so that a diagonal is one run. */
function thinLineOf(from: Vec3, to: Vec3): Vec3[] {
  const steps = Math.max(Math.abs(to[0] - from[0]), Math.abs(to[2] - from[2]));
  return Array.from({ length: steps + 1 }, (_, step) =>
    mapVec3((axis) => from[axis] + Math.round(((to[axis] - from[axis]) * step) / (steps || 1))),
  );
}

/** A brush's path, with no cell twice. A `thin` one may go from corner to corner. */
export function sweep(from: Vec3, to: Vec3, size: number, thin = false): Vec3[] {
  return [
    ...new Map(
      (thin ? thinLineOf : lineOf)(from, to)
        .flatMap((at) => footprint(at, size))
        .map((at) => [at.join(), at]),
    ).values(),
  ];
}

export function boxBetween(a: Vec3, b: Vec3): Box {
  return { min: mapVec3((axis) => Math.min(a[axis], b[axis])), max: mapVec3((axis) => Math.max(a[axis], b[axis]) + 1) };
}

export const volumeOf = ({ min, max }: Box): number => (max[0] - min[0]) * (max[1] - min[1]) * (max[2] - min[2]);

export function cellsOfBox(box: Box): Vec3[] {
  const frame = new BoxIndexer(box);
  return Array.from({ length: frame.length }, (_, index) => frame.position(index));
}

/** The cells of one floor that can be reached from `start` by their sides, or nothing if they are too many. */
export function flood(start: Vec3, isInside: (at: Vec3) => boolean): Vec3[] | undefined {
  const keyOf = ([x, , z]: Vec3): number => (x - start[0]) * 2 ** 20 + z - start[2];
  const seen = new Set([keyOf(start)]);
  const cells = isInside(start) ? [start] : [];
  for (const [x, y, z] of cells) {
    if (cells.length > MAX_TOOL_CELLS) return undefined;
    for (const next of [
      [x + 1, y, z],
      [x - 1, y, z],
      [x, y, z + 1],
      [x, y, z - 1],
    ] as const) {
      if (!seen.has(keyOf(next)) && isInside(next)) cells.push(next);
      seen.add(keyOf(next));
    }
  }
  return cells;
}
