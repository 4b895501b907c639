import type { Vec3 } from "../base/space.ts";

/** Any list of numbers that starts with x, y and z. A vertex is a point too. */
export type Point = readonly number[];

export const subtract = (a: Point, b: Point): Vec3 => [a[0] - b[0], a[1] - b[1], a[2] - b[2]];
export const dot = (a: Point, b: Point): number => a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
export const magnitude = (a: Point): number => Math.sqrt(dot(a, a));

export function cross(a: Point, b: Point): Vec3 {
  return [a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]];
}

/** The zero vector stays zero. */
export function normalize(a: Point): Vec3 {
  const length = magnitude(a) || 1;
  return [a[0] / length, a[1] / length, a[2] / length];
}

/** Returns a triangle's normal, which points out of its counter-clockwise side, with a length of twice its area. */
export const areaVector = (a: Point, b: Point, c: Point): Vec3 => cross(subtract(b, a), subtract(c, a));

/** Whether two unit vectors point the same way, to about a thousandth of a degree. */
export const sameDirection = (a: Point, b: Point): boolean => dot(a, b) > 1 - 1e-10;
