import { getOrInsert } from "../base/collections.ts";
import type { Atlas } from "./atlas.ts";
import { WHITE } from "./color.ts";
import { type Material, PLAIN } from "./material.ts";

export interface AtlasLook {
  /** Leave holes where the atlas's alpha is under a half. */
  cutout?: boolean;
  blend?: boolean;
  doubleSided?: boolean;
  /** Unless the atlas has its own. */
  roughness?: number;
}

const made = new WeakMap<Atlas, Map<string, Material>>();

/** The very same material for the same look, so that whatever shares both can be one surface. */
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
