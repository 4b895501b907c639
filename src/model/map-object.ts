import type { Vec2 } from "../base/space.ts";
import type { Flip, ImageRegion } from "./image-region.ts";
import type { Properties } from "./properties.ts";

/** Something placed freely, off the grid: a Tiled object or an LDtk entity. Lengths are in pixels of the level. */
export interface MapObject {
  kind: string;
  /** Unique in its level, and the same after any edit to the map. */
  id: string;
  /** The name that the designer gave it, if any. */
  name?: string;
  /** The top left corner of the object's box, which is also the point that it rotates about. */
  position: Vec2;
  /** The size is zero for a point. */
  size: Vec2;
  /** The rotation is in degrees, clockwise. */
  rotation?: number;
  /** The points of a polygon or a line, relative to `position`. */
  points?: Vec2[];
  /** The image that the object shows, stretched to fill its box. */
  picture?: ImageRegion;
  flip?: Flip;
  properties: Properties;
}
