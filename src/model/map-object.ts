import type { Vec2 } from "../base/space.ts";
import type { Flip, ImageRegion } from "./image-region.ts";
import type { Properties } from "./properties.ts";

/** Something placed freely, off the grid: a Tiled object or an LDtk entity. Lengths are in pixels of the level. */
export interface MapObject {
  kind: string;
  /** Unique in its level, and the same after any edit to the map. */
  id: string;
  /** If the designer gave it one. */
  name?: string;
  /** The top left corner of its box, about which it turns. */
  position: Vec2;
  /** Zero for a point. */
  size: Vec2;
  /** Degrees clockwise. */
  rotation?: number;
  /** A polygon's or a line's, from `position`. */
  points?: Vec2[];
  /** What it shows, stretched to its box. */
  picture?: ImageRegion;
  flip?: Flip;
  properties: Properties;
}
