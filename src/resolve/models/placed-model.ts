import type { LoadedFamily } from "../../assets/kits/families.ts";
import type { PackModel } from "../../assets/packs/pack-model.ts";
import type { Vec3 } from "../../base/space.ts";

/** A prop, or a piece of a room, at its place in a level. */
export interface PlacedModel {
  /** It is unique in its level. A prop's is its id, and a piece is named by its place. */
  name: string;
  model: PackModel;
  /** The family that gives it its materials and its collision. */
  family: LoadedFamily;
  /** In metres. The model is scaled, then rotated, and then moved here. */
  at: Vec3;
  /** Godot's `rotation_degrees`. */
  rotation: Vec3;
  scale: Vec3;
  /** For a piece of a room, the cell that it belongs to. */
  cell?: Vec3;
}

export const isProp = ({ cell }: PlacedModel): boolean => cell === undefined;
