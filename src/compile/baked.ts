import type { Box, Vec3 } from "../base/space.ts";
import type { ItemSet } from "../formats/export/godot/gridmap/item-set.ts";
import type { FamilyArea, FamilyMesh } from "../mesh/mesher.ts";
import type { Geometry, Surface } from "../mesh/surface.ts";
import type { Chunk } from "../model/chunks.ts";
import type { Mask } from "../model/mask.ts";
import type { Properties } from "../model/properties.ts";

export interface BakedChunk {
  chunk: Chunk;
  meshes: FamilyMesh[];
  collider?: Geometry;
  areas: FamilyArea[];
}

/** A level as a GridMap a layer. */
export interface BakedGrid {
  items: ItemSet;
  /** `cells` is as Godot stores it. */
  layers: { name: string; cells: Int32Array }[];
  /** In cells. */
  bounds: Box;
}

export interface MaskLabel {
  /** In cells: a point in the open, just above the cell or beside it. */
  at: Vec3;
  mask: Mask;
  /** The kit has no shape for the mask. */
  missing: boolean;
}

/** What the writers are given. */
export interface BakedLevel {
  name: string;
  /** All of the project's, and then its atlases, so that the names made from them do not depend on which are painted. */
  families: readonly string[];
  /** By family, for those that have custom data. */
  data: ReadonlyMap<string, Properties>;
  cellSize: Vec3;
  /** In metres, at the player's feet. */
  spawn(): Vec3;
  /** In cells: the corners of stairs and ramps that navigation must keep clear of. */
  slopeFeet: Vec3[];
  /** With a `grid` they hold only areas, which a GridMap cannot. */
  chunks: BakedChunk[];
  grid?: BakedGrid;
  labels?: MaskLabel[];
}

export function surfacesIn(chunks: readonly BakedChunk[]): Surface[] {
  return chunks.flatMap(({ meshes }) => meshes.flatMap(({ surfaces }) => surfaces));
}

/** What it takes to draw something once. */
export interface Cost {
  triangles: number;
  drawCalls: number;
}

export function costOf(surfaces: readonly Surface[]): Cost {
  return { triangles: surfaces.reduce((sum, { indices }) => sum + indices.length / 3, 0), drawCalls: surfaces.length };
}
