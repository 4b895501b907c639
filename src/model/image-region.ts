import type { Vec2 } from "../base/space.ts";

/** A rectangle in an image, in pixels from its top left corner. */
export type Region = readonly [x: number, y: number, width: number, height: number];

/** Bits that mirror a tile. The transposition, which swaps x and y, comes first, as in Tiled and Godot. */
export type Flip = number;
export const FLIP_H = 1;
export const FLIP_V = 2;
export const TRANSPOSE = 4;

/** A piece of an image. */
export interface ImageRegion {
  image: string;
  region: Region;
  /** The gap between the tiles of its sheet, in pixels. */
  spacing?: Vec2;
}
