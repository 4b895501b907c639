import { FLIP_H, FLIP_V, type Flip, TRANSPOSE } from "../../model/image-region.ts";
import { E, type Mask, N, NE, NW, S, SE, SW, W } from "../../model/mask.ts";
import type { TerrainShape } from "../../model/settings/terrain.ts";

/** A cell's sides and corners, clockwise from the side that faces the row before. Tiled's Wang ids have this order. */
export const CLOCKWISE: readonly Mask[] = [N, NE, E, SE, S, SW, W, NW];

/** Godot's names for those sides and corners. On an isometric grid, the row before lies at the top right. */
export const PEERING_BITS: Record<TerrainShape, readonly string[]> = {
  square: [
    "top_side",
    "top_right_corner",
    "right_side",
    "bottom_right_corner",
    "bottom_side",
    "bottom_left_corner",
    "left_side",
    "top_left_corner",
  ],
  isometric: [
    "top_right_side",
    "right_corner",
    "bottom_right_side",
    "bottom_corner",
    "bottom_left_side",
    "left_corner",
    "top_left_side",
    "top_corner",
  ],
};

/** For each flip, the sum of a place in `CLOCKWISE` and the place that the flip takes it to. */
const MIRRORS: Record<TerrainShape, [flip: Flip, sum: number][]> = {
  square: [
    [TRANSPOSE, 6],
    [FLIP_H, 0],
    [FLIP_V, 4],
  ],
  isometric: [
    [FLIP_H, 6],
    [FLIP_V, 2],
  ],
};

/** The mask of a tile once its picture is flipped. */
export function flipMask(mask: Mask, flip: Flip, shape: TerrainShape): Mask {
  const mirror = (from: Mask, sum: number): Mask =>
    CLOCKWISE.reduce((to, bit, index) => (from & bit ? to | CLOCKWISE[(sum + 8 - index) % 8] : to), 0);
  return MIRRORS[shape].reduce((flipped, [bit, sum]) => (flip & bit ? mirror(flipped, sum) : flipped), mask);
}
