import type { Mesh } from "./triangle.ts";

type Point2 = readonly [number, number];

/** A convex, counter-clockwise polygon. */
export type Polygon = readonly Point2[];

/**
 * Smaller areas count as empty. This is a square of about two lattice steps a side, which rounding can leave behind.
 */
const NO_AREA = 1e-9;

/** Projects a mesh's triangles along an axis. */
export function polygonsOf(mesh: Mesh, axis: number): Polygon[] {
  return mesh.map(({ corners }) => {
    const outline = corners.map((corner): Point2 => [corner[(axis + 1) % 3], corner[(axis + 2) % 3]]);
    return signedArea(outline) < 0 ? outline.reverse() : outline;
  });
}

export const UNIT_SQUARE: Polygon = [
  [0, 0],
  [1, 0],
  [1, 1],
  [0, 1],
];

/** Whether the polygons of `cover` together hide all of `outlines`. */
export function isCovered(outlines: readonly Polygon[], cover: readonly Polygon[]): boolean {
  // As a quick first test, most regions that are not covered have a corner outside every covering polygon.
  if (outlines.some((outline) => outline.some((point) => cover.every((cutter) => isClearOf(cutter, point)))))
    return false;
  return outlines.every((outline) => isCutAway(outline, cover, 0));
}

/** Returns how far a point lies to the left of a line, multiplied by the distance from `from` to `to`. */
function leftness(from: Point2, to: Point2, point: Point2): number {
  return (to[0] - from[0]) * (point[1] - from[1]) - (to[1] - from[1]) * (point[0] - from[0]);
}

function isClearOf(outline: Polygon, point: Point2): boolean {
  return outline.some((from, i) => leftness(from, outline[(i + 1) % outline.length], point) < -1e-4);
}

function isCutAway(piece: Polygon, cover: readonly Polygon[], first: number): boolean {
  for (let next = first; next < cover.length; next++) {
    const rest = cutAway(piece, cover[next]);
    if (rest) return rest.every((part) => isCutAway(part, cover, next + 1));
  }
  return false;
}

/** Returns the parts of a piece that lie outside the cutter, or undefined if the two do not overlap. */
function cutAway(piece: Polygon, cutter: Polygon): Polygon[] | undefined {
  const outside: Polygon[] = [];
  let inside = piece;
  for (let i = 0; i < cutter.length; i++) {
    const from = cutter[i];
    const to = cutter[(i + 1) % cutter.length];
    const beyond = keepLeftOf(inside, to, from);
    inside = keepLeftOf(inside, from, to);
    if (signedArea(inside) <= 0) return undefined;
    if (signedArea(beyond) > NO_AREA) outside.push(beyond);
  }
  return outside;
}

function keepLeftOf(outline: Polygon, from: Point2, to: Point2): Polygon {
  const kept: Point2[] = [];
  for (let i = 0; i < outline.length; i++) {
    const a = outline[i];
    const b = outline[(i + 1) % outline.length];
    const leftA = leftness(from, to, a);
    const leftB = leftness(from, to, b);
    if (leftA >= 0) kept.push(a);
    if (leftA * leftB < 0) {
      const along = leftA / (leftA - leftB);
      kept.push([a[0] + (b[0] - a[0]) * along, a[1] + (b[1] - a[1]) * along]);
    }
  }
  return kept;
}

function signedArea(outline: Polygon): number {
  let twice = 0;
  for (let i = 0; i < outline.length; i++) {
    const next = outline[(i + 1) % outline.length];
    twice += outline[i][0] * next[1] - next[0] * outline[i][1];
  }
  return twice / 2;
}
