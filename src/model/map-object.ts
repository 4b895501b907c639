import type { Vec2 } from "../base/space.ts";
import type { Entity } from "./entities/entity.ts";
import type { FieldDefinition } from "./entities/fields.ts";
import type { Flip, ImageRegion } from "./image-region.ts";
import type { Properties } from "./properties.ts";

/** A Tiled object or an LDtk entity, as its own editor has it. Lengths are in pixels of its layer. */
export interface SourceObject {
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

/** @internal Ties an entity to the object that it was read from, which says how it is drawn and what its node is called. */
export interface MapObject extends SourceObject {
  /** The entity as it was read. Its layer has it as it is now. */
  entity: Entity;
  /** This differs from the entity's id only if another layer has the same name, or if no id can be written so. */
  nodeName: string;
  /** The types that its editor gave to its fields. */
  fieldTypes: readonly FieldDefinition[];
}
