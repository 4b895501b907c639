import { getOrInsert, lazy } from "../../../base/collections.ts";
import { type Box, mapVec3, type Vec3 } from "../../../base/space.ts";
import { isTransparent } from "../../../geometry/material.ts";
import { boundsOf, type Mesh } from "../../../geometry/triangle.ts";
import type { TileModel } from "../../kits/tile-model.ts";
import { wordsOf } from "./words.ts";

/** The number of samples along each side of a view. */
export const SAMPLES = 32;
export const INDICES: readonly number[] = Array.from({ length: SAMPLES }, (_, index) => index);

/** A horizontal axis: X or Z. */
export type Across = 0 | 2;
export const otherAxis = (axis: Across): Across => (axis === 0 ? 2 : 0);

/**
 * What parallel rays through a model's box meet. `low` and `high` give the coordinates of each ray's first and last
 * hit, row by row. A ray that meets nothing has `low` above `high`.
 */
export class DepthMap {
  private readonly lows = new Float64Array(SAMPLES * SAMPLES).fill(Infinity);
  private readonly highs = new Float64Array(SAMPLES * SAMPLES).fill(-Infinity);

  /** Columns follow one axis and rows another, and the rays run along the third. */
  constructor(mesh: Mesh, { min, max }: Box, columns: number, rows: number) {
    const depth = 3 - columns - rows;
    const place = (value: number, axis: number): number =>
      ((value - min[axis]) / (max[axis] - min[axis])) * SAMPLES - 0.5;
    for (const { corners } of mesh) {
      const [ax, bx, cx] = corners.map((corner) => place(corner[columns], columns));
      const [ay, by, cy] = corners.map((corner) => place(corner[rows], rows));
      const area = (bx - ax) * (cy - ay) - (cx - ax) * (by - ay);
      if (!(Math.abs(area) > 1e-9)) continue;
      for (let y = Math.max(0, Math.ceil(Math.min(ay, by, cy))); y <= Math.max(ay, by, cy) && y < SAMPLES; y++) {
        for (let x = Math.max(0, Math.ceil(Math.min(ax, bx, cx))); x <= Math.max(ax, bx, cx) && x < SAMPLES; x++) {
          const b = ((x - ax) * (cy - ay) - (cx - ax) * (y - ay)) / area;
          const c = ((bx - ax) * (y - ay) - (x - ax) * (by - ay)) / area;
          if (Math.min(b, c, 1 - b - c) < -1e-6) continue;
          const hit = corners[0][depth] * (1 - b - c) + corners[1][depth] * b + corners[2][depth] * c;
          const at = y * SAMPLES + x;
          this.lows[at] = Math.min(this.lows[at], hit);
          this.highs[at] = Math.max(this.highs[at], hit);
        }
      }
    }
  }

  low = (column: number, row: number): number => this.lows[row * SAMPLES + column];
  high = (column: number, row: number): number => this.highs[row * SAMPLES + column];
  hits = (column: number, row: number): boolean => this.low(column, row) <= this.high(column, row);

  /** The share of the rays that meet the model. */
  coverage = (): number => shareOfSamples(this.hits);
}

/** Returns the share of a view's samples that pass a test. */
export function shareOfSamples(test: (column: number, row: number) => boolean): number {
  let count = 0;
  for (const row of INDICES) for (const column of INDICES) if (test(column, row)) count++;
  return count / SAMPLES ** 2;
}

/** A model with what sorting asks of it. The views are made when they are first wanted. */
export interface Measured {
  model: TileModel;
  words: readonly string[];
  box: Box;
  size: Vec3;
  middle: Vec3;
  /** The view from above, with X in its columns and Z in its rows. */
  plan(): DepthMap;
  /** The view of the side that runs along an axis, with row 0 at the bottom. Glass does not stop its rays. */
  side(along: Across): DepthMap;
}

const measured = new WeakMap<TileModel, Measured>();

export function measure(model: TileModel): Measured {
  return getOrInsert(measured, model, () => {
    const box: Box = model.mesh.length > 0 ? boundsOf(model.mesh) : { min: [0, 0, 0], max: [0, 0, 0] };
    const sides = new Map<Across, DepthMap>();
    return {
      model,
      words: wordsOf(model.name),
      box,
      size: mapVec3((axis) => box.max[axis] - box.min[axis]),
      middle: mapVec3((axis) => (box.max[axis] + box.min[axis]) / 2),
      plan: lazy(() => new DepthMap(model.mesh, box, 0, 2)),
      side: (along) => getOrInsert(sides, along, () => sideView(model.mesh, box, along)),
    };
  });
}

export function sideView(mesh: Mesh, box: Box, along: Across): DepthMap {
  const opaque = mesh.filter(({ material }) => !isTransparent(material));
  return new DepthMap(opaque.length > 0 ? opaque : mesh, box, along, 1);
}

/** Returns the coordinate of a view's column or row. */
export const sampleAt = ({ box, size }: Measured, axis: number, index: number): number =>
  box.min[axis] + ((index + 0.5) / SAMPLES) * size[axis];

/** Returns the level that a model stands on. One that reaches a little below its origin is meant to sink that far. */
export const footOf = ({ box, size }: Measured): number =>
  box.min[1] < 0 && -box.min[1] <= 0.3 * size[1] ? 0 : box.min[1];

export const heightOf = (piece: Measured): number => piece.box.max[1] - footOf(piece);

/** Whether a value differs from a target by no more than a share of the target. */
export const isNear = (value: number, target: number, share: number): boolean =>
  Math.abs(value - target) <= share * target;

export const sum = (values: readonly number[]): number => values.reduce((total, value) => total + value, 0);

/** Returns the first of the items that have the highest score. */
export function best<T>(items: readonly T[], score: (item: T) => number): T | undefined {
  const scores = items.map(score);
  return items[scores.indexOf(Math.max(...scores))];
}
