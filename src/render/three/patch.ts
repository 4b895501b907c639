import { Box3, Mesh, Sphere, Vector3 } from "three";
import type { Material } from "../../geometry/material.ts";
import { sharedAtlas } from "../../mesh/share-atlases.ts";
import type { FamilyMesh } from "../../mesh/surface.ts";
import { extentOf } from "../../mesh/surface.ts";
import type { Chunk } from "../../model/chunks.ts";
import { BRICK } from "../../model/storage/brick.ts";
import type { MissingShape } from "../../resolve/3d/missing-shapes.ts";
import { type Materials, toGeometry } from "./convert.ts";

/**
 * A live level is meshed in patches, which are squares smaller than an exported chunk, so that an edit costs little.
 */
export const PATCH_SIZE = BRICK;

export interface Patch {
  chunk: Chunk;
  /** A mesh for each surface, named after its family. */
  meshes: Mesh[];
  /**
   * An entry for each surface, for counting draw calls. An export draws a chunk's surfaces in one call if they have the
   * same family and material. A surface in an atlas's shared mesh has no family.
   */
  calls: { family?: string; material: Material }[];
  bounds: Box3;
  triangles: number;
  missing: MissingShape[];
}

export function makePatch(
  chunk: Chunk,
  families: readonly FamilyMesh[],
  missing: MissingShape[],
  materials: Materials,
): Patch {
  const patch: Patch = { chunk, meshes: [], calls: [], bounds: new Box3(), triangles: 0, missing };
  for (const { family, surfaces } of families) {
    for (const surface of surfaces) {
      const { min, max } = extentOf(surface.positions);
      const bounds = new Box3(new Vector3(...min), new Vector3(...max));
      const mesh = new Mesh(toGeometry(surface), materials.of(surface));
      mesh.geometry.boundingBox = bounds;
      mesh.geometry.boundingSphere = bounds.getBoundingSphere(new Sphere());
      mesh.name = family;
      mesh.castShadow = !mesh.material.transparent;
      Object.assign(mesh, materials.shadowsOf(surface));
      mesh.receiveShadow = true;
      mesh.matrixAutoUpdate = false;
      patch.meshes.push(mesh);
      patch.calls.push({ family: sharedAtlas(surface) ? undefined : family, material: surface.material });
      patch.bounds.union(bounds);
      patch.triangles += surface.indices.length / 3;
    }
  }
  return patch;
}
