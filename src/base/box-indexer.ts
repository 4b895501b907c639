import { bitsBetween } from "./bits.ts";
import type { Box, Vec3 } from "./space.ts";
import { mapVec3 } from "./space.ts";

/** Gives each cell of a box its index in a plain array. Indices run up each column first, then east, then south. */
export class BoxIndexer {
  readonly box: Box;
  readonly length: number;
  readonly width: number;
  readonly columns: number;
  /** How far the index moves for one step along x, y and z. */
  readonly strides: Int32Array;
  /**
   * How many 32-bit words a column takes, in an array with one bit for each cell. Column c starts at word `c * words`.
   */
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

  /**
   * Returns the bits, in one word of a column, for the cells at heights from `bottom` up to but not including `top`.
   */
  bitsWithin(wordInColumn: number, bottom: number, top: number): number {
    const floor = this.origin[1] + wordInColumn * 32;
    return bitsBetween(bottom - floor, top - floor);
  }

  /** The index of a word's lowest cell. */
  firstIndexOf(word: number): number {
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
