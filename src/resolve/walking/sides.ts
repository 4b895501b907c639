import { E, type Mask, N, S, W } from "../../model/mask.ts";

/** One of a cell's four sides, and the step across it. */
export interface Side {
  bit: Mask;
  x: number;
  y: number;
  /** The bit of the same edge, seen from the cell across it. */
  opposite: Mask;
}

export const NORTH: Side = { bit: N, x: 0, y: -1, opposite: S };
export const EAST: Side = { bit: E, x: 1, y: 0, opposite: W };
export const SOUTH: Side = { bit: S, x: 0, y: 1, opposite: N };
export const WEST: Side = { bit: W, x: -1, y: 0, opposite: E };

export const FOUR_SIDES: readonly Side[] = [NORTH, EAST, SOUTH, WEST];

/**
 * Returns the side that is crossed when moving along an axis, where 0 is x and 1 is y. The sign of `way` is the
 * direction.
 */
export const sideAlong = (axis: number, way: number): Side =>
  axis === 0 ? (way > 0 ? EAST : WEST) : way > 0 ? SOUTH : NORTH;
