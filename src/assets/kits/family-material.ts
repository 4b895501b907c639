import { getOrInsert } from "../../base/collections.ts";
import { multiplyColors, WHITE } from "../../geometry/color.ts";
import type { Material } from "../../geometry/material.ts";
import type { LoadedFamily } from "./families.ts";

const made = new WeakMap<LoadedFamily, Map<Material, Material>>();

/**
 * Returns the material that a family draws in place of one of its kit's. The same two always give the same object, so
 * that their faces can share a surface.
 */
export function familyMaterial(family: LoadedFamily, own: Material): Material {
  if (family.tint === WHITE || own.atlas) return own;
  const known = getOrInsert(made, family, () => new Map<Material, Material>());
  return getOrInsert(known, own, () => ({
    ...own,
    name: `${own.name} ${family.name}`,
    color: multiplyColors(own.color, family.tint),
  }));
}
