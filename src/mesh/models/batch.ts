/** Batches a chunk's props and the pieces of its rooms, so that they cost a draw call a material, and not one each. */

import type { LoadedFamily } from "../../assets/kits/families.ts";
import { bodyOf } from "../../assets/kits/family-body.ts";
import { familyMaterial } from "../../assets/kits/family-material.ts";
import { getOrInsert } from "../../base/collections.ts";
import { type Mesh, mapVertices } from "../../geometry/triangle.ts";
import { vertex } from "../../geometry/vertex.ts";
import type { PlacedModel } from "../../resolve/models/placed-model.ts";
import { type Collider, joinByBody } from "../passes/collider.ts";
import { joinByMaterial, joinGeometry } from "../regroup.ts";
import type { FamilyMesh, Geometry, Surface } from "../surface.ts";
import { surfacesOfMesh } from "../whole-mesh.ts";
import { affineOf, transformGeometry, transformSurface } from "./transform.ts";

const surfacesByMesh = new WeakMap<Mesh, Surface[]>();
const geometryByMesh = new WeakMap<Mesh, Geometry>();

/** The surfaces of a model's mesh, or of a part's, with the materials that a family gives them. */
export function surfacesIn(family: LoadedFamily, mesh: Mesh): Surface[] {
  return getOrInsert(surfacesByMesh, mesh, () => surfacesOfMesh(mesh)).map((surface) => ({
    ...surface,
    material: familyMaterial(family, surface.material),
  }));
}

/** Without their normals, the corners of a collider's faces are shared. */
const geometryOf = (mesh: Mesh): Geometry =>
  getOrInsert(geometryByMesh, mesh, () =>
    joinGeometry(surfacesOfMesh(mapVertices(mesh, (at) => vertex(at, [0, 1, 0])))),
  );

function byFamily(models: readonly PlacedModel[]): Map<LoadedFamily, PlacedModel[]> {
  const groups = new Map<LoadedFamily, PlacedModel[]>();
  for (const placed of models) getOrInsert(groups, placed.family, () => []).push(placed);
  return groups;
}

/** Makes one mesh for each family. With `partsApart`, the moving parts are left out, since they get nodes of their own. */
export function batchedMeshes(models: readonly PlacedModel[], partsApart: boolean): FamilyMesh[] {
  return Array.from(byFamily(models), ([family, own]) => {
    const copies = own.flatMap((placed) => {
      const affine = affineOf(placed);
      const mesh = partsApart ? placed.model.fixed() : placed.model.whole();
      return surfacesIn(family, mesh).map((surface) => transformSurface(surface, affine));
    });
    return { family: family.name, surfaces: joinByMaterial(copies) };
  }).filter(({ surfaces }) => surfaces.length > 0);
}

/** Makes one collider for each body. */
export function batchedColliders(models: readonly PlacedModel[]): Collider[] {
  const solid = models.filter(({ family, model }) => family.collision === "solid" && model.collider().length > 0);
  return joinByBody(
    Array.from(byFamily(solid), ([family, own]) => ({
      ...joinGeometry(own.map((placed) => transformGeometry(geometryOf(placed.model.collider()), affineOf(placed)))),
      body: bodyOf(family),
    })),
  );
}
