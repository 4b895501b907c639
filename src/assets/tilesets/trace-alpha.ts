/** Finds the outlines of what a tile shows, to be its colliders. */

import { getOrInsert } from "../../base/collections.ts";
import { cellKey, cellOfKey, type Vec2 } from "../../base/space.ts";
import type { Region } from "../../model/image-region.ts";
import type { Rgba } from "./transparency.ts";

/** A pixel is solid from this alpha up. */
const SOLID_ALPHA = 128;
/** A shape that covers less than this share of the tile is a speck, and one that covers more than the second fills it. */
const [SPECK, FULL] = [1 / 50, 11 / 12];
/** An outline may stray from the pixels by this share of the tile's shorter side, within these limits in pixels. */
const [ROUGHNESS, LEAST_ROUGHNESS, MOST_ROUGHNESS] = [1 / 10, 1, 4];

/** The sides of a pixel, clockwise: the step to the pixel beyond each, and its two ends. */
const SIDES: readonly [beyond: Vec2, from: Vec2, to: Vec2][] = [
  [
    [0, -1],
    [0, 0],
    [1, 0],
  ],
  [
    [1, 0],
    [1, 0],
    [1, 1],
  ],
  [
    [0, 1],
    [1, 1],
    [0, 1],
  ],
  [
    [-1, 0],
    [0, 1],
    [0, 0],
  ],
];

/** It is positive for an outline that runs clockwise, and so negative for that of a hole. */
function areaOf(ring: readonly Vec2[]): number {
  return ring.reduce((sum, [x, y], index) => {
    const [nextX, nextY] = ring[(index + 1) % ring.length];
    return sum + (x * nextY - nextX * y) / 2;
  }, 0);
}

/** The closed outlines between solid pixels and clear ones, with a point at every pixel's corner. */
function ringsOf(isSolid: (x: number, y: number) => boolean, [width, height]: Vec2): Vec2[][] {
  const waysOn = new Map<number, Vec2[]>();
  for (let y = 0; y < height; y++)
    for (let x = 0; x < width; x++)
      for (const [[right, down], from, to] of SIDES)
        if (isSolid(x, y) && !isSolid(x + right, y + down))
          getOrInsert(waysOn, cellKey(x + from[0], y + from[1]), () => []).push([x + to[0], y + to[1]]);
  const rings: Vec2[][] = [];
  for (const [start, first] of waysOn) {
    while (first.length > 0) {
      const ring = [cellOfKey(start), first.pop() as Vec2];
      for (let at = ring[1]; cellKey(...at) !== start; at = ring[ring.length - 1]) {
        // Where two pixels touch only at a corner, turning right keeps their outlines apart.
        const [ways, from] = [waysOn.get(cellKey(...at)) as Vec2[], ring[ring.length - 2]];
        const right = ways.findIndex((to) => areaOf([from, at, to]) > 0);
        ring.push(...ways.splice(Math.max(right, 0), 1));
      }
      rings.push(ring.slice(1));
    }
  }
  return rings;
}

function distanceToLine(point: Vec2, from: Vec2, to: Vec2): number {
  const length = Math.hypot(to[0] - from[0], to[1] - from[1]);
  return length === 0
    ? Math.hypot(point[0] - from[0], point[1] - from[1])
    : Math.abs(2 * areaOf([from, to, point])) / length;
}

/** Douglas and Peucker's method. The line's last point is left out of the result. */
function simplified(line: readonly Vec2[], roughness: number): Vec2[] {
  const distances = line.map((point) => distanceToLine(point, line[0], line[line.length - 1]));
  const farthest = distances.reduce((best, distance, index) => (distance > distances[best] ? index : best), 0);
  if (distances[farthest] <= roughness) return [line[0]];
  return [...simplified(line.slice(0, farthest + 1), roughness), ...simplified(line.slice(farthest), roughness)];
}

/** Leaves out each point that lies within `roughness` of the line between its neighbours. */
function withoutBends(ring: readonly Vec2[], roughness: number): Vec2[] {
  const needless = ring.findIndex(
    (point, index) => distanceToLine(point, ring.at(index - 1) as Vec2, ring[(index + 1) % ring.length]) <= roughness,
  );
  return needless < 0 || ring.length < 3 ? [...ring] : withoutBends(ring.toSpliced(needless, 1), roughness);
}

/**
 * Where a slope goes on in the next tile, the steps of its pixels end a little lower on one side of the seam than on the
 * other. So a slope that meets the tile's edge near a quarter of it is put on that quarter.
 */
function withEvenSlopes(ring: readonly Vec2[], [width, height]: Vec2, roughness: number): Vec2[] {
  const toQuarter = (value: number, end: number): number => {
    const quarter = (Math.round((4 * value) / end) * end) / 4;
    return Math.abs(quarter - value) <= roughness ? quarter : value;
  };
  return ring.map(([x, y], index) => {
    const neighbours = [ring.at(index - 1) as Vec2, ring[(index + 1) % ring.length]];
    if (!neighbours.some((other) => Math.min(Math.abs(other[0] - x), Math.abs(other[1] - y)) > roughness))
      return [x, y];
    return [y % height === 0 ? toQuarter(x, width) : x, x % width === 0 ? toQuarter(y, height) : y];
  });
}

/**
 * Returns simple polygons around the solid parts of a region, in its own pixels. Holes are filled. Points near the
 * tile's edge are put on it, so that neighbours meet with no step for a body to catch on.
 */
export function traceAlpha({ width: stride, data }: Rgba, [left, top, width, height]: Region): Vec2[][] {
  const isSolid = (x: number, y: number): boolean =>
    x >= 0 && y >= 0 && x < width && y < height && data[4 * ((top + y) * stride + left + x) + 3] >= SOLID_ALPHA;
  const roughness = Math.min(Math.max(ROUGHNESS * Math.min(width, height), LEAST_ROUGHNESS), MOST_ROUGHNESS);
  const toEdge = (value: number, end: number): number =>
    value <= roughness ? 0 : value >= end - roughness ? end : value;
  const box = (from: Vec2, to: Vec2): Vec2[] => [from, [to[0], from[1]], to, [from[0], to[1]]];
  return ringsOf(isSolid, [width, height]).flatMap((ring) => {
    const share = areaOf(ring) / (width * height);
    if (share < SPECK) return [];
    if (share > FULL) return [box([0, 0], [width, height])];
    // The first point is always kept, so it has to be a real corner.
    const first = ring.reduce((best, [x, y], index) => (x + y < ring[best][0] + ring[best][1] ? index : best), 0);
    const corners = simplified([...ring.slice(first), ...ring.slice(0, first + 1)], roughness).map(
      ([x, y]): Vec2 => [toEdge(x, width), toEdge(y, height)],
    );
    const outline = withoutBends(withEvenSlopes(corners, [width, height], roughness), roughness / 2);
    if (outline.length >= 3) return [outline];
    // What is thinner than the roughness, such as a rope, gets the box around it.
    const [xs, ys] = [0, 1].map((axis) => ring.map((point) => point[axis]));
    return [box([Math.min(...xs), Math.min(...ys)], [Math.max(...xs), Math.max(...ys)])];
  });
}
