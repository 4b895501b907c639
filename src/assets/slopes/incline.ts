/** The top of one sloping cell. Lengths are in cells, and a point is given from the cell's north-west corner. */

import type { Turn, Vec2 } from "../../base/space.ts";

/** One value for each corner of a cell, clockwise from the north-west. */
export type PerCorner<T> = readonly [nw: T, ne: T, se: T, sw: T];

/** How high each corner of a cell's top is above the cell's floor, from 0 to 1. */
export type Incline = PerCorner<number>;

/** Every height of a corner is a whole number of steps, of which a cell has this many. */
export const HEIGHT_STEPS = 32;

/** Where each corner lies, as x and z. The side that faces `turn` runs from corner `turn` to the next. */
export const CORNER_PLACES: PerCorner<Vec2> = [
  [0, 0],
  [1, 0],
  [1, 1],
  [0, 1],
];

export const mapCorners = <T>(make: (corner: number) => T): PerCorner<T> => [make(0), make(1), make(2), make(3)];

export const turnIncline = (incline: Incline, turn: number): Incline =>
  mapCorners((corner) => incline[(corner - turn) & 3]);

/** An incline that rises straight toward `turn`. */
export const straightIncline = (low: number, high: number, turn: Turn): Incline =>
  turnIncline([high, high, low, low], turn);

/**
 * A top that is not one plane is two triangles. Returns the corner, 0 or 1, from which the fold between them runs to the
 * opposite corner. It takes the steeper diagonal, which gives a hip or a valley whose faces are no steeper than the
 * cell's edges.
 */
export function foldOf([nw, ne, se, sw]: Incline): 0 | 1 | undefined {
  if (nw + se === ne + sw) return undefined;
  const steeper = Math.abs(nw - se) - Math.abs(ne - sw);
  return (steeper || nw + se - ne - sw) > 0 ? 0 : 1;
}

/** The corner that the triangle over a point has to itself. The triangle's plane goes on beyond the cell. */
function cornerOver(incline: Incline, x: number, z: number): number {
  if (foldOf(incline) === 1) return x + z <= 1 ? 0 : 2;
  return x >= z ? 1 : 3;
}

/** How much the two edges that meet at a corner rise over one cell, along x and along z. */
export function gradientAtCorner([nw, ne, se, sw]: Incline, corner: number): Vec2 {
  const [x, z] = CORNER_PLACES[corner];
  return [z === 0 ? ne - nw : se - sw, x === 0 ? sw - nw : se - ne];
}

export const gradientAt = (incline: Incline, x: number, z: number): Vec2 =>
  gradientAtCorner(incline, cornerOver(incline, x, z));

export function heightAt(incline: Incline, x: number, z: number): number {
  const corner = cornerOver(incline, x, z);
  const [alongX, alongZ] = gradientAtCorner(incline, corner);
  return incline[corner] + alongX * (x - CORNER_PLACES[corner][0]) + alongZ * (z - CORNER_PLACES[corner][1]);
}
