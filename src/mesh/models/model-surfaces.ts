import type { LoadedFamily } from "../../assets/kits/families.ts";
import { familyMaterial, familyMesh } from "../../assets/kits/family-material.ts";
import { getOrInsert } from "../../base/collections.ts";
import type { Mesh } from "../../geometry/triangle.ts";
import type { Surface } from "../surface.ts";
import { surfacesOfMesh } from "../whole-mesh.ts";

const surfacesByMesh = new WeakMap<Mesh, Surface[]>();
const surfacesByFamily = new WeakMap<LoadedFamily, Map<Mesh, Surface[]>>();

/** The surfaces of a model's mesh, or of a part's, with the materials that a family gives them. */
export function surfacesIn(family: LoadedFamily, mesh: Mesh): Surface[] {
  const known = getOrInsert(surfacesByFamily, family, () => new Map<Mesh, Surface[]>());
  return getOrInsert(known, mesh, () => {
    const shown = familyMesh(family, mesh, [1, 1, 1]);
    return getOrInsert(surfacesByMesh, shown, () => surfacesOfMesh(shown)).map((surface) => ({
      ...surface,
      material: familyMaterial(family, surface.material),
    }));
  });
}
