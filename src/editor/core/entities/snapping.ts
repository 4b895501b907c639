import { mapVec3, type Vec3 } from "../../../base/space.ts";
import type { SurfacePoint } from "./aim.ts";

/** The steps for angles and for scales, while places snap at all. */
export const ANGLE_STEP = 15;
export const SCALE_STEP = 0.25;

/** Keeps four decimals, which is enough for a sixteenth of a cell and keeps files easy to read. */
export const round = (value: number): number => Math.round(value * 1e4) / 1e4 + 0;
export const rounded = (vector: Vec3): Vec3 => mapVec3((axis) => round(vector[axis]));

/** A step of 0 leaves the value free. */
export const snapped = (value: number, step: number): number =>
  round(step > 0 ? Math.round(value / step) * step : value);

/** The axis along which a surface mostly faces. A slope counts as a floor. */
export function facingAxis([x, y, z]: Vec3): number {
  if (Math.abs(y) > 0.5) return 1;
  return Math.abs(x) > Math.abs(z) ? 0 : 2;
}

/** A point is lifted out of a dent this deep, such as the gap between two planks, if that brings it onto a step. */
const DENT = 0.1;

/** Snaps a point along its surface, and never into it. */
export function snappedOnSurface({ point, normal, model, heightAt }: SurfacePoint, step: number): Vec3 {
  const across = facingAxis(normal);
  const along = mapVec3((axis) => (axis === across ? point[axis] : snapped(point[axis], step)));
  if (model) return rounded(along);
  // On a slope, moving sideways changes the height.
  const onSlope = heightAt?.(along[0], along[2]);
  if (onSlope !== undefined) return rounded([along[0], onSlope, along[2]]);
  const drift = [0, 1, 2].reduce((sum, axis) => sum + (along[axis] - point[axis]) * normal[axis], 0);
  const exact = point[across] - drift / normal[across];
  const outward = (snapped(exact, step) - exact) * Math.sign(normal[across]);
  const height = outward > 0 && outward < DENT ? snapped(exact, step) : exact;
  return rounded(mapVec3((axis) => (axis === across ? height : along[axis])));
}
