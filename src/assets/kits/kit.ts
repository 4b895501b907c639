import type { Vec3 } from "../../base/space.ts";
import type { Material } from "../../geometry/material.ts";
import { type Mesh, materialsOf } from "../../geometry/triangle.ts";
import type { Collision } from "../../model/project.ts";
import type { SceneLight } from "../game-scene.ts";
import type { RoomPieces } from "../packs/room-pieces.ts";
import type { KitRules, ShapeRule } from "./shape-rules.ts";
import type { OwnSpace } from "./tile-model.ts";

/** A mesh made for one cell. Its meshes are asked for only when a level needs them. */
export interface Shape extends ShapeRule {
  mesh(): Mesh;
  /** A simpler mesh to collide with. */
  collider?(): Mesh;
  /** @internal Faces that close the mesh, but are not drawn, because the shapes beside it always lie against them. */
  seams?(): Mesh;
  /** @internal The same for the collider. */
  colliderSeams?(): Mesh;
  /** Their places and ranges are in cells. */
  lights?: readonly SceneLight[];
  /** The mesh as its file has it, and the transform from there into the cell. It is left out if there is no such file. */
  own?(): OwnSpace;
}

/** A family's set of shapes. */
export interface Kit extends KitRules<Shape> {
  collision: Collision;
  /** Whether navigation goes around its cells where they are areas. It does unless this is false. */
  blocksNavigation?: boolean;
  /** The cell size that the kit was modelled for, in metres. The built-in kits have none, and take the project's. */
  cellSize?: Vec3;
  /**
   * No mask could be worked out for any shape. The shapes are then all used at random, and every mask counts as
   * missing.
   */
  hasNoMasks?: boolean;
  /**
   * Cells of this kit are not meant to be stacked, as trees are not. A heightmap then paints only the top of each
   * column.
   */
  topOnly?: boolean;
  /** Its see-through faces stay where two of its cells meet, as they do in a GridMap. */
  keepsInnerFaces?: boolean;
  /** The materials of the models that it was made from, so that they are known before any shape has been made. */
  materials?: ReadonlySet<Material>;
  /** The kit of a pack has these pieces in place of shapes. */
  rooms?: RoomPieces;
}

export const materialsIn = ({ materials, shapes }: Kit): ReadonlySet<Material> =>
  materials ?? materialsOf(shapes.map((shape) => shape.mesh()));
