import type { Vec3 } from "../base/space.ts";
import type { Point } from "./vector.ts";

/** A way of laying a texture out in world space: the directions in which its U and V grow. */
export interface Projection {
  u: Vec3;
  v: Vec3;
}

/** Facing west, east, down, up, north and south. None is mirrored; walls are upright, and floors have north at the top. */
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

/** So that rounding does not decide for a face at 45 degrees. */
const TIE = 1e-4;

/** The index of the projection that faces most nearly along a unit normal. A slope of 45 degrees is a floor. */
export function projectionFor(normal: Point): number {
  const [x, y, z] = normal.map(Math.abs);
  const axis = y + TIE >= Math.max(x, z) ? 1 : x > z + TIE ? 0 : 2;
  return axis * 2 + Number(normal[axis] > 0);
}
