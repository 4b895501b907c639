import type { Vec2, Vec3 } from "../../../base/space.ts";
import { to2D } from "../../../base/space.ts";
import { MAX_TOOL_CELLS } from "./tool-areas.ts";

const squareNeighbours = ([x, y]: Vec2): Vec2[] => [
  [x + 1, y],
  [x - 1, y],
  [x, y + 1],
  [x, y - 1],
];

/** The cells of a plane that can be reached from `start` across their sides, or nothing if there are too many. */
export function flood(start: Vec2, isInside: (at: Vec2) => boolean, neighbours = squareNeighbours): Vec2[] | undefined {
  const keyOf = ([x, y]: Vec2): number => (x - start[0]) * 2 ** 20 + y - start[1];
  const seen = new Set([keyOf(start)]);
  const cells = isInside(start) ? [start] : [];
  for (const at of cells) {
    if (cells.length > MAX_TOOL_CELLS) return undefined;
    for (const next of neighbours(at)) {
      if (!seen.has(keyOf(next)) && isInside(next)) cells.push(next);
      seen.add(keyOf(next));
    }
  }
  return cells;
}

/** Floods the floor that `start` is on. */
export function floodFloor(
  start: Vec3,
  isInside: (at: Vec3) => boolean,
  neighbours = squareNeighbours,
): Vec3[] | undefined {
  const onFloor = ([x, z]: Vec2): Vec3 => [x, start[1], z];
  return flood(to2D(start), (at) => isInside(onFloor(at)), neighbours)?.map(onFloor);
}
