/** Cuts a surface into charts: patches that face nearly one way, and so can be laid flat with little stretch. */

import type { Vec3 } from "../../base/space.ts";
import { cross, magnitude, normalize } from "../../geometry/vector.ts";
import type { Geometry } from "../surface.ts";
import { type Faces, facesOfSurface } from "./faces.ts";
import { overlapping, turnOf } from "./overlaps.ts";

/** Triangles laid flat, of which none covers another. Lengths are in metres. */
export interface Chart {
  triangles: number[];
  /** Six numbers for each triangle: u and v of its corners, from 0 to `width` and `height`. */
  corners: number[];
  width: number;
  /** This is never more than the width. */
  height: number;
  area: number;
}

/** The least cosine between a triangle and its chart. It takes in a bevel of 45 degrees. */
const LEAST_COSINE = 0.7;
/** A chart that fills this share of its rectangle is never split. */
const WELL_FILLED = 0.8;
/** A split adds a seam, so the parts must need less than this share of the room that the whole does. */
const WORTH_A_SEAM = 0.9;

/** `gutter` is the space that will be left between charts. A triangle with no area is in no chart. */
export function chartsOf(surface: Geometry, gutter: number): Chart[] {
  const faces = facesOfSurface(surface);
  const { areas } = faces;
  const isTaken = Uint8Array.from(areas, (area) => Number(area === 0));
  const charts: Chart[] = [];
  // The largest triangles start charts, so that a bevel joins the face beside it and not the other way round.
  const seeds = Array.from(areas.keys()).sort((a, b) => areas[b] - areas[a]);
  for (const seed of seeds) {
    if (isTaken[seed]) continue;
    const grown = grow(faces, seed, isTaken);
    const corners = flatten(faces, grown, seed);
    const covering = new Set(grown.length > 2 ? overlapping(corners) : []);
    const kept = grown.map((_, index) => index).filter((index) => !covering.has(index));
    const parts = [kept, ...Array.from(covering, (index) => [index])];
    for (const part of parts) for (const chart of split(fitted(grown, corners, part), gutter)) charts.push(chart);
  }
  return charts;
}

function grow({ normals, neighbours }: Faces, seed: number, isTaken: Uint8Array): number[] {
  const [x, y, z] = normals.subarray(seed * 3, seed * 3 + 3);
  const triangles = [seed];
  isTaken[seed] = 1;
  for (const triangle of triangles) {
    for (let corner = triangle * 3; corner < triangle * 3 + 3; corner++) {
      const next = neighbours[corner];
      if (next < 0 || isTaken[next]) continue;
      if (normals[next * 3] * x + normals[next * 3 + 1] * y + normals[next * 3 + 2] * z < LEAST_COSINE) continue;
      isTaken[next] = 1;
      triangles.push(next);
    }
  }
  return triangles;
}

/** Projects triangles onto the seed's plane, and enlarges them together until they have their true area. */
function flatten({ positions, indices, normals, areas }: Faces, triangles: number[], seed: number): number[] {
  const normal: Vec3 = [normals[seed * 3], normals[seed * 3 + 1], normals[seed * 3 + 2]];
  const u = normalize(cross(Math.abs(normal[1]) < 0.9 ? [0, 1, 0] : [0, 0, 1], normal));
  const v = cross(normal, u);
  const origin = indices[seed * 3] * 3;
  const corners: number[] = [];
  let [area, flatArea] = [0, 0];
  for (const triangle of triangles) {
    for (let corner = triangle * 3; corner < triangle * 3 + 3; corner++) {
      const at = indices[corner] * 3;
      const x = positions[at] - positions[origin];
      const y = positions[at + 1] - positions[origin + 1];
      const z = positions[at + 2] - positions[origin + 2];
      corners.push(x * u[0] + y * u[1] + z * u[2], x * v[0] + y * v[1] + z * v[2]);
    }
    area += areas[triangle];
    flatArea += areaAt(corners, corners.length - 6);
  }
  const scale = flatArea > 0 ? Math.sqrt(area / flatArea) : 1;
  return corners.map((value) => value * scale);
}

const areaAt = (corners: number[], at: number): number => Math.abs(turnOf(corners, at, at + 2, at + 4)) / 2;

/** Makes a chart of the chosen triangles. It is turned along an edge of its largest if that makes its rectangle smaller. */
function fitted(triangles: number[], corners: number[], chosen: number[]): Chart {
  if (chosen.length === 1) return loneTriangle(triangles[chosen[0]], corners.slice(chosen[0] * 6, chosen[0] * 6 + 6));
  let area = 0;
  let largest = chosen[0] * 6;
  for (const index of chosen) {
    area += areaAt(corners, index * 6);
    if (areaAt(corners, index * 6) > areaAt(corners, largest)) largest = index * 6;
  }
  let best = rectangleAlong(1, 0, corners, chosen);
  for (let edge = 0; edge < 6 && best.width * best.height * 0.99 > area; edge += 2) {
    const from = largest + edge;
    const to = largest + ((edge + 2) % 6);
    const [u, v] = normalize([corners[to] - corners[from], corners[to + 1] - corners[from + 1], 0]);
    const turned = rectangleAlong(u, v, corners, chosen);
    if ((u !== 0 || v !== 0) && turned.width * turned.height < best.width * best.height * 0.99) best = turned;
  }
  const { u, v, left, top, width, height } =
    best.width < best.height ? rectangleAlong(-best.v, best.u, corners, chosen) : best;
  const placed: number[] = [];
  for (const index of chosen)
    for (let at = index * 6; at < index * 6 + 6; at += 2)
      placed.push(corners[at] * u + corners[at + 1] * v - left, corners[at + 1] * u - corners[at] * v - top);
  return { triangles: chosen.map((index) => triangles[index]), corners: placed, width, height, area };
}

/** Lays a triangle's longest side along the top, with its third corner nearer the left than the right. */
function loneTriangle(triangle: number, corners: number[]): Chart {
  const sideFacing = (corner: number): number => {
    const [from, to] = [((corner + 1) % 3) * 2, ((corner + 2) % 3) * 2];
    return magnitude([corners[to] - corners[from], corners[to + 1] - corners[from + 1], 0]);
  };
  const [apex, left, right] = [0, 1, 2].sort((a, b) => sideFacing(b) - sideFacing(a));
  const [width, long, short] = [apex, left, right].map(sideFacing);
  const area = areaAt(corners, 0);
  const height = (2 * area) / (width || 1);
  const placed = [0, 0, 0, 0, 0, 0];
  placed[right * 2] = width;
  placed[apex * 2] = (width * width + short * short - long * long) / (2 * width || 1);
  placed[apex * 2 + 1] = height;
  return { triangles: [triangle], corners: placed, width, height, area };
}

type TurnedRectangle = Record<"u" | "v" | "left" | "top" | "width" | "height", number>;

/** Returns the rectangle around some triangles whose width runs in the direction (u, v). */
function rectangleAlong(u: number, v: number, corners: number[], chosen: number[]): TurnedRectangle {
  let left = Infinity;
  let top = Infinity;
  let right = -Infinity;
  let bottom = -Infinity;
  for (const index of chosen) {
    for (let at = index * 6; at < index * 6 + 6; at += 2) {
      const along = corners[at] * u + corners[at + 1] * v;
      const across = corners[at + 1] * u - corners[at] * v;
      left = Math.min(left, along);
      right = Math.max(right, along);
      top = Math.min(top, across);
      bottom = Math.max(bottom, across);
    }
  }
  return { u, v, left, top, width: right - left, height: bottom - top };
}

/** Halves a chart that leaves much of its rectangle empty, such as a ring, for as long as that saves room. */
function split(chart: Chart, gutter: number): Chart[] {
  const { triangles, corners, width, height, area } = chart;
  const roomFor = (charts: Chart[]): number =>
    charts.reduce((sum, each) => sum + (each.width + gutter) * (each.height + gutter), 0);
  // Two squares with gutters of their own are the least that the halves can need.
  const leastRoom = 2 * (Math.sqrt(area / 2) + gutter) ** 2;
  const isTight = area >= WELL_FILLED * width * height || leastRoom >= WORTH_A_SEAM * roomFor([chart]);
  if (triangles.length === 1 || isTight) return [chart];
  // A triangle goes by the middle of its extent, which keeps the two halves of a quad together.
  const middles = triangles.map((_, index) => {
    const along = [corners[index * 6], corners[index * 6 + 2], corners[index * 6 + 4]];
    return (Math.min(...along) + Math.max(...along)) / 2;
  });
  const halves = [true, false].map((isLeft) =>
    middles.map((_, index) => index).filter((index) => middles[index] < width / 2 === isLeft),
  );
  if (halves.some(({ length }) => length === 0)) return [chart];
  const parts = halves.flatMap((half) => split(fitted(triangles, corners, half), gutter));
  return roomFor(parts) < WORTH_A_SEAM * roomFor([chart]) ? parts : [chart];
}
