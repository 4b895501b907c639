import type { Vec2 } from "../../base/space.ts";
import type { Properties } from "../properties.ts";

export const LAYOUT_NAMES = [
  "blob-12x4",
  "boxes-12x4",
  "boxes-11x5",
  "sides-4x4",
  "boxes-4x4",
  "corners-4x4",
  "strip-5x1",
  "single",
] as const;
export type LayoutName = (typeof LAYOUT_NAMES)[number];

/**
 * `ground` lies at its layer's height, and a `ramp` is ground that joins any heights. A `deck` is walked both on and
 * under. `decoration` leaves the ground beneath it as it is.
 */
export const TERRAIN_ROLES = ["ground", "ramp", "deck", "decoration"] as const;
export type TerrainRole = (typeof TERRAIN_ROLES)[number];

/** An alternative tile for one mask. Naming the layout's own tile changes that tile's weight, which is otherwise 1. */
export interface TerrainVariant {
  /** Its column and row in the image. */
  tile: Vec2;
  /** The mask that the tile is for. By default it is the mask of the tile that joins on all sides. */
  mask?: number;
  weight?: number;
}

/** An autotiled family of 2D levels. */
export interface Terrain {
  name: string;
  /** An image, relative to the project's folder. */
  sheet: string;
  /** The layout is worked out from the image when this is left out. */
  layout?: LayoutName;
  /** The column and row at which the layout starts, in an image that holds more. */
  origin?: Vec2;
  variants?: readonly TerrainVariant[];
  /** The other terrain that counts as a neighbour in this one's masks. */
  joins?: readonly string[];
  /** The role is `ground` by default. */
  role?: TerrainRole;
  /** `solid` terrain blocks bodies, as water or a wall does. */
  collision?: "solid" | "none";
  /** It is written as the tiles' custom data in Godot. */
  data?: Properties;
}

/** The custom data that Tilewright itself gives to decks. */
export const ENTERING_BRIDGE = "entering_bridge";
export const ON_BRIDGE = "on_bridge";

/** The collision layer of the lowest decks' rails. Each further height takes the next. */
export const DEFAULT_RAIL_LAYER = 8;
export const COLLISION_LAYERS = 32;
