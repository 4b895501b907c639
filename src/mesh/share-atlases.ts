import type { LoadedFamily } from "../assets/kits/families.ts";
import { distinctNames } from "../base/names.ts";
import type { Atlas } from "../geometry/atlas.ts";
import { isTransparent } from "../geometry/material.ts";
import { joinByMaterial } from "./regroup.ts";
import type { FamilyMesh, Surface } from "./surface.ts";

/**
 * Returns the atlas whose shared mesh draws a surface, if any. A transparent surface stays in its family's mesh, which
 * casts no shadow.
 */
export const sharedAtlas = ({ material }: Pick<Surface, "material">): Atlas | undefined =>
  isTransparent(material) ? undefined : material.atlas;

/**
 * Moves the surfaces that use an atlas out of their families' meshes, into one mesh for each atlas. `names` names those
 * meshes. The families that are kept `apart` have settings that a shared mesh could not have.
 */
export function shareAtlases(
  meshes: readonly FamilyMesh[],
  names: ReadonlyMap<Atlas, string>,
  apart: readonly string[] = [],
): FamilyMesh[] {
  const all = meshes.flatMap(({ family, surfaces }) => (apart.includes(family) ? [] : surfaces));
  return [
    ...meshes.map(({ family, surfaces }) => ({
      family,
      surfaces: surfaces.filter((one) => apart.includes(family) || !sharedAtlas(one)),
    })),
    ...[...names].map(([atlas, family]) => ({
      family,
      surfaces: joinByMaterial(all.filter((surface) => sharedAtlas(surface) === atlas)),
    })),
  ].filter(({ surfaces }) => surfaces.length > 0);
}

/** Names the mesh of each atlas that the families use. No family has any of these names. */
export function atlasMeshNames(families: readonly LoadedFamily[]): Map<Atlas, string> {
  const atlases = [...new Set(families.flatMap(({ texture }) => texture?.atlas ?? []))];
  const names = distinctNames(
    atlases.map(({ name }) => name),
    String,
    families.map(({ name }) => name),
  );
  return new Map(atlases.map((atlas, index) => [atlas, names[index]]));
}
