import type { Vec3 } from "../base/space.ts";
import type { Point } from "./vector.ts";

/** A planar texture projection in world space, given by the directions in which U and V grow. */
export interface Projection {
  u: Vec3;
  v: Vec3;
}

/**
 * The projections for faces that point west, east, down, up, north and south. None is mirrored. Textures stand upright
 * on walls, and have north at the top on floors.
 */
export const PROJECTIONS: readonly Projection[] = [
  { u: [0, 0, 1], v: [0, -1, 0] },
  { u: [0, 0, -1], v: [0, -1, 0] },
  { u: [-1, 0, 0], v: [0, 0, 1] },
  { u: [1, 0, 0], v: [0, 0, 1] },
  { u: [-1, 0, 0], v: [0, -1, 0] },
  { u: [1, 0, 0], v: [0, -1, 0] },
];
export const DOWNWARD = 2;
export const UPWARD = 3;

/** This margin keeps rounding errors from choosing the projection of a face at exactly 45 degrees. */
const TIE = 1e-4;

/** Returns the index of the projection that best fits a unit normal. A slope of 45 degrees counts as a floor. */
export function projectionFor(normal: Point): number {
  const [x, y, z] = normal.map(Math.abs);
  const axis = y + TIE >= Math.max(x, z) ? 1 : x > z + TIE ? 0 : 2;
  return axis * 2 + Number(normal[axis] > 0);
}
