/** Affine transforms of the plane, in pixels with y going down. */

import type { Vec2 } from "../base/space.ts";
import { toRadians } from "./rotation.ts";

/** Where the x axis, the y axis and the origin go. A canvas and Godot's Transform2D take the numbers in this order. */
export type Transform2D = readonly [a: number, b: number, c: number, d: number, x: number, y: number];

export const NO_TRANSFORM: Transform2D = [1, 0, 0, 1, 0, 0];

export const transformed = ([a, b, c, d, left, top]: Transform2D, [x, y]: Vec2): Vec2 => [
  a * x + c * y + left,
  b * x + d * y + top,
];

/** The transform that applies `inner`, and then `outer`. */
export function multiplied(outer: Transform2D, [e, f, g, h, left, top]: Transform2D): Transform2D {
  const [a, b, c, d] = outer;
  return [a * e + c * f, b * e + d * f, a * g + c * h, b * g + d * h, ...transformed(outer, [left, top])];
}

export function inverted([a, b, c, d, left, top]: Transform2D): Transform2D {
  const area = a * d - b * c;
  return [d / area, -b / area, -c / area, a / area, (c * top - d * left) / area, (b * left - a * top) / area];
}

/** Scales, turns clockwise by some degrees, and then moves, as a node of Godot's does. */
export function placing([left, top]: Vec2, degrees = 0, [across, down]: Vec2 = [1, 1]): Transform2D {
  const [cos, sin] = [Math.cos(toRadians(degrees)), Math.sin(toRadians(degrees))];
  return [cos * across, sin * across, 0 - sin * down, cos * down, left, top];
}
