/** Measures the pieces of rooms. Each mesh lies as its role asks, and all lengths are in the pack's own metres. */

import { median } from "../../base/collections.ts";
import type { Box } from "../../base/space.ts";
import { crossings } from "../../geometry/probe.ts";
import type { Mesh } from "../../geometry/triangle.ts";

/** The most cells that a piece covers along one axis. A longer one is squeezed. */
export const MAX_SPAN = 4;

/** A floor is laid this share of a cell above its collider, so that it does not flicker on the walls or the ground below. */
export const FLOOR_LIFT = 0.005;

/** A length in cells, as the nearest of those that tile: a quarter, a third, a half, or a whole number of cells. */
export function spanOf(length: number, cell: number): number {
  const cells = length / cell;
  return cells > 0.7 ? Math.min(Math.round(cells), MAX_SPAN) : 1 / Math.min(Math.round(1 / cells), MAX_SPAN);
}

/** Evenly spaced shares between 0 and 1. They are a little off round numbers, where triangles tend to meet. */
const shares = (count: number): number[] => Array.from({ length: count }, (_, index) => (index + 0.503) / count);
const between = (from: number, to: number, share: number): number => from + (to - from) * share;

/** How thick a wall mostly is. A plinth, a cornice or a shelf does not count. */
export function coreThickness(mesh: Mesh, { min, max }: Box): number {
  const thicknesses = shares(5).flatMap((along) =>
    shares(7).flatMap((up) => {
      const met = crossings(mesh, 2, between(min[0], max[0], along), between(min[1], max[1], up));
      return met.length > 0 ? Math.max(...met) - Math.min(...met) : [];
    }),
  );
  return thicknesses.length > 0 ? median(thicknesses) : max[2] - min[2];
}

/** How high the top of a floor mostly lies. */
export function floorHeight(mesh: Mesh, { min, max }: Box): number {
  const heights = shares(5).flatMap((east) =>
    shares(5).flatMap((south) => {
      const met = crossings(mesh, 1, between(min[0], max[0], east), between(min[2], max[2], south));
      return met.length > 0 ? Math.max(...met) : [];
    }),
  );
  return heights.length > 0 ? median(heights) : max[1];
}

/** How high the last step of stairs lies. It is measured along their middle, so that railings do not count. */
export function riseOf(mesh: Mesh, { min, max }: Box): number {
  const met = shares(24).flatMap((share) =>
    crossings(mesh, 1, between(min[0], max[0], 0.503), between(min[2], max[2], share)),
  );
  return met.length > 0 ? Math.max(...met) : max[1];
}

/** The way through a doorway. */
export interface Opening {
  west: number;
  east: number;
  top: number;
}

/** Finds the widest gap at a third of a doorway's height, and how high it reaches. A solid wall has none. */
export function openingOf(mesh: Mesh, { min, max }: Box): Opening | undefined {
  const isOpen = (x: number, y: number): boolean => crossings(mesh, 2, x, y).length === 0;
  const waist = max[1] / 3;
  let [widest, run]: number[][] = [[], []];
  for (const x of shares(64).map((share) => between(min[0], max[0], share))) {
    run = isOpen(x, waist) ? [...run, x] : [];
    if (run.length > widest.length) widest = run;
  }
  if (widest.length < 2) return undefined;
  const [west, east] = [widest[0], widest[widest.length - 1]];
  const heights = shares(48).map((share) => between(waist, max[1], share));
  return { west, east, top: heights.find((y) => !isOpen(between(west, east, 0.35), y)) ?? max[1] };
}
