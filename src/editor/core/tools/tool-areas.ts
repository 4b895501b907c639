/** The cells that a brush, a line and a box cover. */

import { BoxIndexer } from "../../../base/box-indexer.ts";
import { type Box, mapVec3, type Vec3 } from "../../../base/space.ts";

/** A tool changes no more than this many cells at once. */
export const MAX_TOOL_CELLS = 250_000;

/**
 * The cells that a brush covers on one floor. They make a square while the brush is small, and a disc once it is
 * larger.
 */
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

/** A line on the floor of `from`, in which each cell shares a side with the next, so that they join. */
export function joinedLine(from: Vec3, to: Vec3): Vec3[] {
  const [across, down] = [Math.abs(to[0] - from[0]), Math.abs(to[2] - from[2])];
  const cells = [from];
  for (let [x, z] = [0, 0]; x < across || z < down; ) {
    if ((x + 0.5) * down < (z + 0.5) * across) x++;
    else z++;
    cells.push([from[0] + x * Math.sign(to[0] - from[0]), from[1], from[2] + z * Math.sign(to[2] - from[2])]);
  }
  return cells;
}

/** A line with one cell for each step along its longer axis, so that a diagonal is a single run. */
export function thinLine(from: Vec3, to: Vec3): Vec3[] {
  const steps = Math.max(Math.abs(to[0] - from[0]), Math.abs(to[2] - from[2]));
  return Array.from({ length: steps + 1 }, (_, step) =>
    mapVec3((axis) => from[axis] + Math.round(((to[axis] - from[axis]) * step) / (steps || 1))),
  );
}

/** The cells that a brush covers as it moves along a line, with no cell twice. */
export function sweep(line: readonly Vec3[], size: number): Vec3[] {
  return [...new Map(line.flatMap((at) => footprint(at, size)).map((at) => [at.join(), at])).values()];
}

export function boxBetween(a: Vec3, b: Vec3): Box {
  return { min: mapVec3((axis) => Math.min(a[axis], b[axis])), max: mapVec3((axis) => Math.max(a[axis], b[axis]) + 1) };
}

export const volumeOf = ({ min, max }: Box): number => (max[0] - min[0]) * (max[1] - min[1]) * (max[2] - min[2]);

export function cellsOfBox(box: Box): Vec3[] {
  const indexer = new BoxIndexer(box);
  return Array.from({ length: indexer.length }, (_, index) => indexer.position(index));
}

/**
 * How a tool came by its cells, which decides how a pattern is laid on them: from a box's corner, or along a path that
 * began at `start`. The brush gives only the newest piece of a path that `isGrowing`. A fill has no shape.
 */
export type StrokeShape = { corner: Vec3 } | { start: Vec3; path: readonly Vec3[]; isGrowing?: boolean };
