/** Engines lay a lightmap out by a mesh's second UV map. This is about the meshes that have one of their own. */

import { getOrInsert } from "../../base/collections.ts";
import type { Material } from "../../geometry/material.ts";
import type { FamilyMesh, Surface } from "../surface.ts";
import { overlapping, turnOf } from "./overlaps.ts";

export const LIGHTMAP_UV = 1;

const mapsUsedBy = ({ textures = {} }: Material): number[] => Object.values(textures).map(({ uvMap }) => uvMap);

/** If a material's textures use the second UV map, returns the later one to which that moves to make way for a lightmap. */
export function spareUvMapOf(material: Material): number | undefined {
  const used = mapsUsedBy(material);
  return used.includes(LIGHTMAP_UV) ? [2, 3, 4].find((map) => !used.includes(map)) : undefined;
}

const moved = new WeakMap<Material, Material>();

/** Points an unwrapped mesh's textures at the UV map that has moved, if any has. */
export function withMovedTextures(mesh: FamilyMesh): FamilyMesh {
  if (mesh.surfaces.every(({ material }) => spareUvMapOf(material) === undefined)) return mesh;
  const surfaces = mesh.surfaces.map((surface) => {
    const { material } = surface;
    const uvMap = spareUvMapOf(material);
    if (uvMap === undefined) return surface;
    const textures = Object.entries(material.textures ?? {}).map(([slot, texture]) => [
      slot,
      texture.uvMap === LIGHTMAP_UV ? { ...texture, uvMap } : texture,
    ]);
    return {
      ...surface,
      material: getOrInsert(moved, material, () => ({ ...material, textures: Object.fromEntries(textures) })),
    };
  });
  return { ...mesh, surfaces };
}

/** Returns the share of its lightmap that an unwrapped mesh's triangles cover. */
export function coverageOf({ surfaces }: FamilyMesh): number {
  let covered = 0;
  for (const { indices, uvs } of surfaces)
    for (let at = 0; at < indices.length; at += 3)
      covered += Math.abs(turnOf(uvs[LIGHTMAP_UV], indices[at] * 2, indices[at + 1] * 2, indices[at + 2] * 2)) / 2;
  return covered;
}

/** Whether a mesh has a second UV map that looks meant for a lightmap, since no texture uses it, but that overlaps. */
export function hasOverlappingLightmapUvs({ surfaces }: FamilyMesh): boolean {
  const isUnused = ({ material, uvs }: Surface): boolean =>
    uvs.length > LIGHTMAP_UV && !material.atlas && !mapsUsedBy(material).includes(LIGHTMAP_UV);
  const corners = surfaces
    .filter(isUnused)
    .flatMap(({ indices, uvs }) =>
      Array.from({ length: indices.length * 2 }, (_, at) => uvs[LIGHTMAP_UV][indices[at >> 1] * 2 + (at & 1)]),
    );
  return !overlapping(corners).next().done;
}
