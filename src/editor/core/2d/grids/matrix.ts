import type { SceneSprite } from "../../../../assets/game-scene.ts";
import type { Vec2 } from "../../../../base/space.ts";
import { toRadians } from "../../../../geometry/rotation.ts";
import type { Region } from "../../../../model/image-region.ts";
import { type CellRect, cornersOf, rectAround } from "../rect.ts";

/** A transform in the order that a canvas has. */
export type Matrix = SceneSprite["transform"];

export const transformed = ([a, b, c, d, left, top]: Matrix, [x, y]: Vec2): Vec2 => [
  a * x + c * y + left,
  b * x + d * y + top,
];

/** The transform that applies `inner`, and then `outer`. */
export function multiplied(outer: Matrix, [e, f, g, h, left, top]: Matrix): Matrix {
  const [a, b, c, d] = outer;
  return [a * e + c * f, b * e + d * f, a * g + c * h, b * g + d * h, ...transformed(outer, [left, top])];
}

export function inverted([a, b, c, d, left, top]: Matrix): Matrix {
  const area = a * d - b * c;
  return [d / area, -b / area, -c / area, a / area, (c * top - d * left) / area, (b * left - a * top) / area];
}

/** Scales, turns clockwise by some degrees, and then moves, as a node of Godot's does. */
export function placing([left, top]: Vec2, degrees = 0, [across, down]: Vec2 = [1, 1]): Matrix {
  const [cos, sin] = [Math.cos(toRadians(degrees)), Math.sin(toRadians(degrees))];
  return [cos * across, sin * across, 0 - sin * down, cos * down, left, top];
}

export const rectOfRegion = ([x, y, width, height]: Region): CellRect => [x, y, x + width, y + height];

/** The upright rectangle around one that has been transformed. */
export const transformedRect = (matrix: Matrix, rect: CellRect): CellRect =>
  rectAround(cornersOf(rect).map((corner) => transformed(matrix, corner)));
