/** Batches a chunk's props and the pieces of its rooms, so that they cost a draw call a material, and not one each. */

import type { LoadedFamily } from "../../assets/kits/families.ts";
import { bodyOf } from "../../assets/kits/family-body.ts";
import { asGhost, drawingOf, type Viewer } from "../../assets/kits/family-material.ts";
import { getOrInsert } from "../../base/collections.ts";
import { type Mesh, mapVertices } from "../../geometry/triangle.ts";
import { vertex } from "../../geometry/vertex.ts";
import type { PlacedModel } from "../../resolve/models/placed-model.ts";
import { type Collider, joinByBody } from "../passes/collider.ts";
import type { Instances } from "../passes/instances.ts";
import { joinByMaterial, joinGeometry } from "../regroup.ts";
import type { FamilyMesh, Geometry } from "../surface.ts";
import { surfacesOfMesh } from "../whole-mesh.ts";
import { surfacesIn } from "./model-surfaces.ts";
import { affineOf, transformGeometry, transformSurface } from "./transform.ts";

const ghosts = new WeakMap<Mesh, Mesh>();
const geometryByMesh = new WeakMap<Mesh, Geometry>();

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
export function batchedMeshes(models: readonly PlacedModel[], partsApart: boolean, viewer: Viewer): FamilyMesh[] {
  const drawn = models.filter(({ family }) => drawingOf(family, viewer) !== "nothing");
  return Array.from(byFamily(drawn), ([family, own]) => {
    const isGhost = drawingOf(family, viewer) === "ghost";
    const copies = own.flatMap((placed) => {
      const affine = affineOf(placed);
      const mesh = partsApart ? placed.model.fixed() : placed.model.whole();
      const shown = isGhost ? getOrInsert(ghosts, mesh, () => asGhost(mesh)) : mesh;
      return surfacesIn(family, shown).map((surface) => transformSurface(surface, affine));
    });
    return { family: family.name, surfaces: joinByMaterial(copies) };
  }).filter(({ surfaces }) => surfaces.length > 0);
}

/** Lists the places of each model. */
export function instancesOf(instanced: readonly PlacedModel[]): Instances[] {
  return [...byFamily(instanced)].flatMap(([family, own]) =>
    [...new Set(own.map(({ model }) => model))].map((model) => ({
      family: family.name,
      model: model.name,
      transforms: own.filter((placed) => placed.model === model).map(affineOf),
    })),
  );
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
