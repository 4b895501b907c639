/** Samples what a model looks like from above and from each side of its cell, so that tiles can be compared. */

import { lazy, median } from "../../../../base/collections.ts";
import type { Mesh, Triangle } from "../../../../geometry/triangle.ts";
import { E, N, NE, NW, S, SE, SW, W } from "../../../../model/mask.ts";
import { paintAt } from "./paint.ts";

/** The square that a model's cell covers, and the height that its others are measured from. All are in metres. */
export interface Square {
  west: number;
  north: number;
  width: number;
  depth: number;
  floor: number;
}

/** A height or a colour. Two looks of one kind are compared by {@link distance}. */
export type Appearance = readonly number[];

const FIRST_HALF = [0.004, 0.0153, 0.0303, ...Array.from({ length: 23 }, (_, i) => 0.0503 + i * 0.02)];

/**
 * Where samples are taken across a cell, from 0 to 1. They are closer at its edge, the same from either end, and off
 * the round numbers at which models have their edges.
 */
export const STOPS = [...FIRST_HALF, 0.5, ...FIRST_HALF.map((stop) => 1 - stop).reverse()];
export const LAST = STOPS.length - 1;
export const MIDDLE = LAST / 2;

/** The indices of the stops that lie between two places. */
export const stopsWithin = (from: number, to: number): number[] =>
  STOPS.flatMap((stop, index) => (stop >= from && stop <= to ? index : []));

export const stopAt = (place: number): number => STOPS.findIndex((stop) => stop >= place);

/** Sides are counted clockwise from the north, and each starts at the corner of the same number, as in `CORNERS`. */
export const FOUR = [0, 1, 2, 3];
export const SIDE_BITS = [N, E, S, W];
export const CORNER_BITS = [NW, NE, SE, SW];

/** The sample that lies so many stops clockwise along a side, and so many in from it. */
export function sampleAt(side: number, along: number, inward: number): number {
  const x = [along, LAST - inward, LAST - along, inward][side];
  const z = [inward, along, LAST - inward, LAST - along][side];
  return z * STOPS.length + x;
}

/** From a side, a face counts only if it is no farther into the cell than this. */
const SIDE_REACH = 0.45;
const LEVELS = Array.from({ length: 16 }, (_, i) => (i + 0.47) / 16);
const NO_PAINT: Appearance = [-0.5, -0.5, -0.5];

/** A side is seen over the model's own height, or over the height that the compared tiles share. */
export type Heights = "own" | "shared";

/** What is seen of one model. Lengths are in cell widths. */
export interface TileSurvey {
  hasSurface(sample: number): boolean;
  /** The height of the top surface. Where there is none, it is well below the lowest of the tiles. */
  height(sample: number): Appearance;
  /** The sRGB colour of the top surface. */
  paint(sample: number): Appearance;
  /** How far out of the cell the nearest face stands at each of several heights, or -Infinity where there is none. */
  elevation(heights: Heights, side: number, along: number): number[];
}

/** `span` is the range of heights, in cell widths, that the tiles which are compared have in common. */
export function survey(mesh: Mesh, square: Square, span: readonly [bottom: number, top: number]): TileSurvey {
  const [x, y, z] = [
    coordinates(mesh, 0, square.west, square.width),
    coordinates(mesh, 1, square.floor, square.width),
    coordinates(mesh, 2, square.north, square.depth),
  ];
  const top = draw(mesh, x, z, y, STOPS);
  const fromSides = ([bottom, summit]: readonly number[]): Float32Array[] => {
    const levels = LEVELS.map((share) => bottom + share * (summit - bottom));
    // For each side, how far each corner lies out of it. Places along a side run toward the next one.
    const out = [z.map((at) => -at), x.map((at) => at - 1), z.map((at) => at - 1), x.map((at) => -at)];
    const along = FOUR.map((side) => out[(side + 1) % 4].map((at) => at + 1));
    return FOUR.map((side) => draw(mesh, along[side], y, out[side], levels).nearness);
  };
  const elevations = {
    own: lazy(() => fromSides([Math.min, Math.max].map((end) => y.reduce((a, b) => end(a, b))))),
    shared: lazy(() => fromSides(span)),
  };
  const paints: Appearance[] = [];
  return {
    hasSurface: (sample) => top.nearness[sample] > -Infinity,
    height: (sample) => [Math.max(top.nearness[sample], span[0] - 0.25)],
    paint: (sample) => {
      const face = top.faces[sample];
      paints[sample] ??= face
        ? paintAt(face, top.shares[2 * sample], top.shares[2 * sample + 1]).slice(0, 3)
        : NO_PAINT;
      return paints[sample];
    },
    elevation: (heights, side, along) =>
      LEVELS.map((_, level) => {
        const nearness = elevations[heights]()[side][level * STOPS.length + along];
        return nearness < -SIDE_REACH ? -Infinity : nearness;
      }),
  };
}

/** For each sample: the nearest face, how near it is, and the shares that its first two corners have there. */
interface View {
  nearness: Float32Array;
  faces: (Triangle | undefined)[];
  shares: Float32Array;
}

/** A sample on the edge between two faces must not slip between them. */
const ON_EDGE = -1e-7;

/** One coordinate of the three corners of every triangle, in cells. */
function coordinates(mesh: Mesh, axis: number, start: number, length: number): Float64Array {
  const all = new Float64Array(3 * mesh.length);
  for (let i = 0; i < all.length; i++) all[i] = (mesh[Math.floor(i / 3)].corners[i % 3][axis] - start) / length;
  return all;
}

/** Samples the triangles at the stops along `u` and the rows along `v`. The higher `near` is, the nearer the viewer. */
function draw(mesh: Mesh, u: Float64Array, v: Float64Array, near: Float64Array, rows: readonly number[]): View {
  const count = rows.length * STOPS.length;
  const view: View = {
    nearness: new Float32Array(count).fill(-Infinity),
    faces: new Array(count),
    shares: new Float32Array(2 * count),
  };
  for (let a = 0, b = 1, c = 2; a < u.length; a += 3, b += 3, c += 3) {
    const area = (v[b] - v[c]) * (u[a] - u[c]) + (u[c] - u[b]) * (v[a] - v[c]);
    if (Math.abs(area) < 1e-9) continue;
    const face = mesh[a / 3];
    const { cutout, blend } = face.material;
    const left = Math.min(u[a], u[b], u[c]);
    const right = Math.max(u[a], u[b], u[c]);
    const low = Math.min(v[a], v[b], v[c]);
    const high = Math.max(v[a], v[b], v[c]);
    for (let row = 0; row < rows.length && rows[row] <= high; row++) {
      if (rows[row] < low) continue;
      for (let column = 0; column <= LAST && STOPS[column] <= right; column++) {
        if (STOPS[column] < left) continue;
        const across = STOPS[column] - u[c];
        const down = rows[row] - v[c];
        const shareA = ((v[b] - v[c]) * across + (u[c] - u[b]) * down) / area;
        const shareB = ((v[c] - v[a]) * across + (u[a] - u[c]) * down) / area;
        if (shareA < ON_EDGE || shareB < ON_EDGE || 1 - shareA - shareB < ON_EDGE) continue;
        const nearness = near[c] + (near[a] - near[c]) * shareA + (near[b] - near[c]) * shareB;
        const sample = row * STOPS.length + column;
        // Of two faces in one plane the later is kept, as a marking is modelled after the ground that it lies on.
        if (nearness < view.nearness[sample] - 1e-6) continue;
        if ((cutout !== undefined || blend) && paintAt(face, shareA, shareB)[3] < (cutout ?? 0.05)) continue;
        view.nearness[sample] = nearness;
        view.faces[sample] = face;
        view.shares[2 * sample] = shareA;
        view.shares[2 * sample + 1] = shareB;
      }
    }
  }
  return view;
}

export function distance(a: Appearance, b: Appearance): number {
  let sum = 0;
  for (let i = 0; i < a.length; i++) sum += (a[i] - b[i]) ** 2;
  return Math.sqrt(sum);
}

export const nearest = (look: Appearance, others: readonly Appearance[]): number =>
  Math.min(...others.map((other) => distance(look, other)));

export const meanLook = (looks: readonly Appearance[]): Appearance =>
  looks[0].map((_, i) => looks.reduce((sum, look) => sum + look[i], 0) / looks.length);

export const medianLook = (looks: readonly Appearance[]): Appearance =>
  looks[0].map((_, i) => median(looks.map((look) => look[i])));

/** The share of the items that pass a test. It is 0 if there are none. */
export const shareOf = <T>(items: readonly T[], test: (item: T) => boolean): number =>
  items.filter(test).length / Math.max(1, items.length);
