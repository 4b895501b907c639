/** The corners of 2D shapes, in pixels with y going down. */

import type { Vec2 } from "../base/space.ts";
import { toRadians } from "./rotation.ts";

/** Turns a point clockwise about (0, 0). The sine and cosine are rounded, so that quarter turns are exact. */
export function turnPoint([x, y]: Vec2, degrees: number): Vec2 {
  const [cos, sin] = [Math.cos, Math.sin].map((of) => Number(of(toRadians(degrees)).toFixed(12)));
  return [x * cos - y * sin + 0, x * sin + y * cos + 0];
}

/** Rounds a point to a thousandth of a pixel, which keeps files short. */
export const tidyPoint = ([x, y]: Vec2): Vec2 => [Math.round(x * 1000) / 1000 + 0, Math.round(y * 1000) / 1000 + 0];

/** Leaves out each corner of a polygon that only repeats the next. */
const withoutRepeats = (points: readonly Vec2[]): Vec2[] =>
  points.filter((point, index) => String(point) !== String(points[(index + 1) % points.length]));

/** The corners, clockwise, of a shape that fills a box from (0, 0). A curve strays by half a pixel at most. */
export function cornersOf(kind: "rectangle" | "ellipse" | "capsule", [width, height]: Vec2): Vec2[] {
  const [across, down] = [Math.abs(width) / 2, Math.abs(height) / 2];
  const round = kind === "capsule" ? Math.min(across, down) : 0;
  const radii = kind === "ellipse" ? [across, down] : [round, round];
  const steps = Math.min(32, Math.max(4, Math.ceil(Math.sqrt(Math.max(...radii)))));
  const corners = [2, 3, 0, 1].flatMap((quarter) => {
    const [right, below] = turnPoint([1, 1], 90 * quarter);
    const centre = [width / 2 + right * (across - radii[0]), height / 2 + below * (down - radii[1])];
    return Array.from({ length: steps + 1 }, (_, step) => {
      const [x, y] = turnPoint([1, 0], 90 * (quarter + step / steps));
      return tidyPoint([centre[0] + x * radii[0], centre[1] + y * radii[1]]);
    });
  });
  return withoutRepeats(corners);
}

/** Which side of the line from `a` to `b` a point lies on: 1, -1, or 0 if it lies on the line. */
const sideOf = (a: Vec2, b: Vec2, [x, y]: Vec2): number =>
  Math.sign((b[0] - a[0]) * (y - a[1]) - (b[1] - a[1]) * (x - a[0]));

const hasInside = (points: readonly Vec2[]): boolean =>
  points.length > 2 && points.some((point) => sideOf(points[0], points[1], point) !== 0);

/** Where the sides from `a` to `b` and from `c` to `d` cross or touch, if they do and are not parallel. */
function crossingOf(a: Vec2, b: Vec2, c: Vec2, d: Vec2): Vec2 | undefined {
  if (sideOf(a, b, c) === sideOf(a, b, d) || sideOf(c, d, a) === sideOf(c, d, b)) return undefined;
  const [right, down] = [d[0] - c[0], d[1] - c[1]];
  const share = ((c[0] - a[0]) * down - (c[1] - a[1]) * right) / ((b[0] - a[0]) * down - (b[1] - a[1]) * right);
  return tidyPoint([a[0] + share * (b[0] - a[0]), a[1] + share * (b[1] - a[1])]);
}

/** Cuts a polygon where it crosses itself, which physics cannot take, and leaves out the pieces that have no inside. */
export function simplePieces(given: readonly Vec2[]): Vec2[][] {
  const points = withoutRepeats(given);
  const { length } = points;
  for (let first = 0; first < length; first++) {
    for (let second = first + 2; second < length - Number(first === 0); second++) {
      const crossing = crossingOf(points[first], points[first + 1], points[second], points[(second + 1) % length]);
      if (!crossing) continue;
      const loop = [crossing, ...points.slice(first + 1, second + 1)];
      return [[...points.slice(0, first + 1), crossing, ...points.slice(second + 1)], loop].flatMap(simplePieces);
    }
  }
  return hasInside(points) ? [points] : [];
}
