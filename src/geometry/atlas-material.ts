import { getOrInsert } from "../base/collections.ts";
import type { Atlas } from "./atlas.ts";
import { WHITE } from "./color.ts";
import { type Material, PLAIN } from "./material.ts";

export interface AtlasLook {
  /** Whether to leave holes where the atlas's alpha is under a half. */
  cutout?: boolean;
  blend?: boolean;
  doubleSided?: boolean;
  /** This is ignored if the atlas has a roughness map. */
  roughness?: number;
}

const made = new WeakMap<Atlas, Map<string, Material>>();

/**
 * Returns the material that draws an atlas. The same look always gives the same object, so its faces can share a
 * surface.
 */
export function atlasMaterial(atlas: Atlas, look: AtlasLook): Material {
  const { blend = false, cutout = false, doubleSided = false, roughness = PLAIN.roughness } = look;
  const name = [atlas.name, blend ? "blended" : cutout && "cut-out", doubleSided && "two-sided"].filter(Boolean);
  return getOrInsert(
    getOrInsert(made, atlas, () => new Map<string, Material>()),
    `${name} ${roughness}`,
    () => ({
      name: name.join(" "),
      color: WHITE,
      roughness: atlas.maps.roughness ? 1 : roughness,
      metallic: 0,
      cutout: cutout && !blend ? 0.5 : undefined,
      blend,
      doubleSided,
      atlas,
    }),
  );
}
