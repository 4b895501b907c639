import type { Turn, Vec3 } from "../../base/space.ts";

/**
 * What a pack's model is used for. All but props are the pieces of rooms. After its `turn`, each lies as follows.
 *
 * - A `floor` has its pivot at the middle of the surface that is walked on.
 * - A `wall`, a `doorway` or a `window` runs from west to east, with its pivot at the middle of its foot.
 * - A `corner` has arms to the east and the south, a `junction` also to the west, and a `crossing` all four. The pivot is
 *   at the foot, where the arms' centre lines cross.
 * - A `post` stands where walls meet or end, with its pivot at the middle of its foot.
 * - `stairs` rise to the north, with their pivot at the middle of their footprint, level with the lower floor.
 */
export const MODEL_ROLES = [
  "floor",
  "wall",
  "doorway",
  "window",
  "corner",
  "junction",
  "crossing",
  "post",
  "stairs",
  "prop",
] as const;
export type ModelRole = (typeof MODEL_ROLES)[number];

/** What the models of each role are called, as a heading. */
export const ROLE_TITLES: Record<ModelRole, string> = {
  floor: "Floors",
  wall: "Walls",
  doorway: "Doorways",
  window: "Windows",
  corner: "Corners",
  junction: "Junctions",
  crossing: "Crossings",
  post: "Posts",
  stairs: "Stairs",
  prop: "Props",
};

/** What bodies collide with: the model's box, its convex hull, its own triangles, or nothing. */
export const MODEL_COLLIDERS = ["box", "hull", "mesh", "none"] as const;
export type ModelCollider = (typeof MODEL_COLLIDERS)[number];

/** A project's settings for one of a pack's models. */
export interface ModelSettings {
  name: string;
  role: ModelRole;
  /** Quarter turns clockwise, seen from above, that make the model lie as its role asks. */
  turn?: Turn;
  /** The point that is put in place, in metres in the model's own space, before its turn. */
  pivot?: Vec3;
  /** How often it is chosen among the pieces of its role: 1 by default. With 0 it is used only where it is picked. */
  weight?: number;
  /** One that suits the role and the model's shape is used when this is left out. */
  collider?: ModelCollider;
  /** The names of the model's parts, such as a door or a lid, that stay nodes of their own. */
  moving?: readonly string[];
  /** A light to add to those that the model has, as for a torch that has none. */
  light?: ModelLight;
}

export interface ModelLight {
  /** It is written as `#rrggbb`. */
  color: string;
  energy: number;
  /** How many cells far it shines. */
  range: number;
}

/** A folder or a file of models that are used as they are, for rooms and as props. */
export interface PackSettings {
  /** A family whose `kit` is this name paints the pack's rooms. */
  name: string;
  /** A model file or a folder of them, relative to the project's folder. */
  path: string;
  /** The grid that the models were made for, in metres: a wall's length, a storey's height, and that length again. */
  cellSize: Vec3;
  /** A model that is not listed is a prop. */
  models: readonly ModelSettings[];
}
