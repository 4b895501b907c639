/** Rotations as Godot has them: degrees about Y, then about the turned X, and then about the turned Z. */

import { mapVec3, type Vec3 } from "../base/space.ts";
import { cross } from "./vector.ts";

export type Quaternion = readonly [x: number, y: number, z: number, w: number];

export const toRadians = (degrees: number): number => (degrees * Math.PI) / 180;
export const toDegrees = (radians: number): number => (radians * 180) / Math.PI;

/** `axis` is a unit vector. Seen from its tip, a positive angle turns counter-clockwise. */
export function aboutAxis([x, y, z]: Vec3, degrees: number): Quaternion {
  const sine = Math.sin(toRadians(degrees) / 2);
  return [x * sine, y * sine, z * sine, Math.cos(toRadians(degrees) / 2)];
}

/** The rotation that does `second` after `first`. */
export function after(first: Quaternion, second: Quaternion): Quaternion {
  const across = cross(second, first);
  const [x, y, z] = mapVec3((axis) => second[3] * first[axis] + first[3] * second[axis] + across[axis]);
  return [x, y, z, second[3] * first[3] - second[0] * first[0] - second[1] * first[1] - second[2] * first[2]];
}

export const inverse = ([x, y, z, w]: Quaternion): Quaternion => [-x, -y, -z, w];

export const quaternionOf = ([x, y, z]: Vec3): Quaternion =>
  after(after(aboutAxis([0, 0, 1], z), aboutAxis([1, 0, 0], x)), aboutAxis([0, 1, 0], y));

export function rotate(vector: Vec3, rotation: Quaternion): Vec3 {
  const once = cross(rotation, vector);
  const twice = cross(rotation, once);
  return mapVec3((axis) => vector[axis] + 2 * (rotation[3] * once[axis] + twice[axis]));
}

/** The opposite of `quaternionOf`. */
export function degreesOf(rotation: Quaternion): Vec3 {
  return degreesOfAxes(rotate([1, 0, 0], rotation), rotate([0, 1, 0], rotation), rotate([0, 0, 1], rotation));
}

/** The angles that turn the axes into these unit vectors. Where those about Y and Z do the same, all is given to Y. */
export function degreesOfAxes(x: Vec3, y: Vec3, z: Vec3): Vec3 {
  const pitch = Math.atan2(-z[1], Math.hypot(z[0], z[2]));
  const isUpright = Math.abs(z[1]) > 1 - 1e-9;
  const [yaw, roll] = isUpright ? [Math.atan2(-x[2], x[0]), 0] : [Math.atan2(z[0], z[2]), Math.atan2(x[1], y[1])];
  return [toDegrees(pitch), toDegrees(yaw), toDegrees(roll)];
}

/** The rotation that turns the axes into these unit vectors. It takes only a square root, which is the same on any system. */
export function quaternionOfAxes(x: Vec3, y: Vec3, z: Vec3): Quaternion {
  // Each row is the quaternion times four times one of its own parts. The row of the largest part is the most exact.
  const rows: Quaternion[] = [
    [1 + x[0] - y[1] - z[2], x[1] + y[0], z[0] + x[2], y[2] - z[1]],
    [x[1] + y[0], 1 - x[0] + y[1] - z[2], y[2] + z[1], z[0] - x[2]],
    [z[0] + x[2], y[2] + z[1], 1 - x[0] - y[1] + z[2], x[1] - y[0]],
    [y[2] - z[1], z[0] - x[2], x[1] - y[0], 1 + x[0] + y[1] + z[2]],
  ];
  const largest = rows.reduce((best, row, part) => (row[part] > rows[best][best] ? part : best), 0);
  const [row, length] = [rows[largest], 2 * Math.sqrt(rows[largest][largest])];
  return [row[0] / length, row[1] / length, row[2] / length, row[3] / length];
}

/** The angles that turn -Z, along which a spot shines, into a direction. */
export const degreesFacing = ([x, y, z]: Vec3): Vec3 => [
  toDegrees(Math.atan2(y, Math.hypot(x, z))),
  toDegrees(Math.atan2(-x, -z)),
  0,
];
