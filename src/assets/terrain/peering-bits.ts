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
