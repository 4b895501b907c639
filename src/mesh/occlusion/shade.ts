/**
 * Bakes ambient occlusion into the vertex colours of a chunk's meshes.
 *
 * A texture would add no triangles, but laying the faces out on it takes longer than all the rest of a build, before any
 * texel is filled. Each chunk would need materials of its own, the lightmap would lose its UV map, and glTF's occlusion
 * texture does not dim sunlight. Vertex colours show alike in every renderer, and need only the few more vertices that
 * `Refiner` adds.
 */

import { isTransparent, type Material } from "../../geometry/material.ts";
import type { Chunk } from "../../model/chunks.ts";
import type { PassContext } from "../passes/pass.ts";
import { costOf, type FamilyMesh, type Surface } from "../surface.ts";
import type { OcclusionField } from "./field.ts";
import { LargeTriangles, type OccludedSurface } from "./large-triangles.ts";
import { Refiner, shortEdgeOf } from "./refine.ts";

/** The share of red, green and blue that full occlusion takes away. The sky makes shade a little blue. */
const DIMMING = [0.9, 0.89, 0.85];
/** Light bounces about in a corner, so a colour's strongest channel loses this much less. That keeps shade from greying. */
const BOUNCE = 0.18;
/** A chunk's triangles may grow by this share. */
const MORE_TRIANGLES = 0.28;
/** Shade would smear over a chunk that has hardly any. It may grow to this many for each cell of its width. */
const FEW_TRIANGLES = 32;

/** One of the game's own materials shows shade only if it multiplies its colour by the vertices'. */
export const ignoresShade = ({ original }: Material): boolean =>
  original?.vertexColors === "unused" || original?.vertexColors === "data";

/**
 * Returns the meshes with their shade. Water and transparent surfaces are left as they are. So are the families that are
 * not merged, whose instances could show none.
 */
export function shadeMeshes(
  meshes: FamilyMesh[],
  fieldOf: () => OcclusionField,
  chunk: Chunk,
  { families, cellSize }: PassContext,
): FamilyMesh[] {
  const leftAlone = families.flatMap(({ name, merge, kit }) => (merge === false || kit.water ? name : []));
  const merged = meshes.filter(({ family }) => !leftAlone.includes(family));
  // Those that ignore shade are refined with the rest, since an edge that is split on one side only would crack.
  const opaque = merged.flatMap(({ surfaces }) => surfaces).filter(({ material }) => !isTransparent(material));
  const isShaded = opaque.map(({ material }) => !ignoresShade(material));
  if (!isShaded.includes(true)) return meshes;
  const field = fieldOf();
  const large = new LargeTriangles(
    opaque.map((surface) => ({ surface, occlusion: occlusionOf(surface, field) })),
    shortEdgeOf(field),
  );
  const { triangles } = costOf(opaque);
  const budget = Math.max(MORE_TRIANGLES * triangles, FEW_TRIANGLES * chunk.size - triangles);
  new Refiner(large.mesh, field, chunk, cellSize).refine(budget, (triangle) => isShaded[large.surfaceOf(triangle)]);
  const shaded = new Map(large.putBack().map((each, i) => [opaque[i], isShaded[i] ? dimmed(each) : each.surface]));
  return meshes.map((mesh) => ({ ...mesh, surfaces: mesh.surfaces.map((surface) => shaded.get(surface) ?? surface) }));
}

function occlusionOf({ positions, normals }: Surface, field: OcclusionField): Float32Array {
  const occlusion = new Float32Array(positions.length / 3);
  for (let vertex = 0; vertex < occlusion.length; vertex++)
    occlusion[vertex] = field.at(positions, normals, vertex * 3);
  return occlusion;
}

function dimmed({ surface, occlusion }: OccludedSurface): Surface {
  const colors = surface.colors?.slice() ?? new Uint16Array(occlusion.length * 4).fill(0xffff);
  for (let vertex = 0, at = 0; vertex < occlusion.length; vertex++, at += 4) {
    if (occlusion[vertex] === 0) continue;
    const bounce = BOUNCE / (Math.max(colors[at], colors[at + 1], colors[at + 2]) || 1);
    for (let channel = 0; channel < 3; channel++)
      colors[at + channel] *= 1 - (DIMMING[channel] - bounce * colors[at + channel]) * occlusion[vertex];
  }
  return { ...surface, colors };
}
