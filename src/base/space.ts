import { bitsBetween } from "./bits.ts";

/** Y is up, north is -Z and east is +X. */
export type Vec3 = readonly [x: number, y: number, z: number];

/** In 2D, x is right and y is down. */
export type Vec2 = readonly [x: number, y: number];

/** A 2D level is stored as one floor of a 3D one, seen from above. */
export const to3D = ([x, y]: Vec2): Vec3 => [x, 0, y];
export const to2D = ([x, , z]: Vec3): Vec2 => [x, z];

/** One number for a 2D cell, which sorts as text is read: across, then down. */
export const cellKey = (x: number, y: number): number => y * 2 ** 24 + x;

export function cellOfKey(key: number): Vec2 {
  const y = Math.round(key / 2 ** 24) + 0;
  return [key - y * 2 ** 24, y];
}

/** Quarter turns clockwise, seen from above. A shape that faces north faces east at turn 1. */
export type Turn = 0 | 1 | 2 | 3;

export const TURNS: readonly Turn[] = [0, 1, 2, 3];

/** From `min` up to, but not including, `max`. */
export interface Box {
  min: Vec3;
  max: Vec3;
}

export const MAX_COORDINATE = 4_000_000;

export function mapVec3(make: (axis: number) => number): Vec3 {
  return [make(0), make(1), make(2)];
}

export function growBox({ min, max }: Box, by: number): Box {
  return { min: [min[0] - by, min[1] - by, min[2] - by], max: [max[0] + by, max[1] + by, max[2] + by] };
}

export function joinBoxes(a: Box | undefined, b: Box): Box {
  if (!a) return b;
  return {
    min: [Math.min(a.min[0], b.min[0]), Math.min(a.min[1], b.min[1]), Math.min(a.min[2], b.min[2])],
    max: [Math.max(a.max[0], b.max[0]), Math.max(a.max[1], b.max[1]), Math.max(a.max[2], b.max[2])],
  };
}

export function contains({ min, max }: Box, at: Vec3): boolean {
  return at.every((value, axis) => value >= min[axis] && value < max[axis]);
}

export function addVec3(a: Vec3, b: Vec3): Vec3 {
  return [a[0] + b[0], a[1] + b[1], a[2] + b[2]];
}

export function boxOfCell(at: Vec3): Box {
  return { min: at, max: mapVec3((axis) => at[axis] + 1) };
}

/** Numbers the cells of a box for a flat array: up each column first, then east, then south. */
export class BoxIndexer {
  readonly box: Box;
  readonly length: number;
  readonly width: number;
  readonly columns: number;
  /** How far the index moves for one step along x, y and z. */
  readonly strides: Int32Array;
  /** Where cells are bits: how many 32-bit words a column takes. Column c starts at word `c * words`, lowest cell first. */
  readonly words: number;
  /** The box's lowest corner. Typed, like the strides, so that hot loops stay in integer arithmetic. */
  private readonly origin: Int32Array;

  constructor(box: Box) {
    const [width, height, depth] = mapVec3((axis) => box.max[axis] - box.min[axis]);
    this.box = box;
    this.length = (width * height * depth) | 0;
    this.width = width | 0;
    this.columns = (width * depth) | 0;
    this.strides = Int32Array.of(height, 1, width * height);
    this.words = (height + 31) >> 5;
    this.origin = Int32Array.from(box.min);
  }

  index(x: number, y: number, z: number): number {
    const { origin, strides } = this;
    return ((x - origin[0]) * strides[0] + (y - origin[1]) + (z - origin[2]) * strides[2]) | 0;
  }

  /** Columns are numbered east, then south. */
  column(x: number, z: number): number {
    return (x - this.origin[0] + (z - this.origin[2]) * this.width) | 0;
  }

  /** The bits of a column's `storey`th word whose cells are at heights from `bottom` up to but not including `top`. */
  wordWithin(wordInColumn: number, bottom: number, top: number): number {
    const floor = this.origin[1] + wordInColumn * 32;
    return bitsBetween(bottom - floor, top - floor);
  }

  /** The index of a word's lowest cell. */
  footOf(word: number): number {
    return ((word / this.words) | 0) * this.strides[0] + (word % this.words) * 32;
  }

  x(index: number): number {
    return this.origin[0] + (((index % this.strides[2]) / this.strides[0]) | 0);
  }

  y(index: number): number {
    return this.origin[1] + (index % this.strides[0]);
  }

  z(index: number): number {
    return this.origin[2] + ((index / this.strides[2]) | 0);
  }

  position(index: number): Vec3 {
    return [this.x(index), this.y(index), this.z(index)];
  }
}
