import { hexColor, WHITE } from "../../geometry/color.ts";
import type { Material } from "../../geometry/material.ts";
import { block, extrude } from "../../geometry/primitives.ts";
import { SLOPE_SIDE, slopeCollider } from "../kits/colliders.ts";
import type { Kit, Shape } from "../kits/kit.ts";

const plain = (name: string, hex: string, alpha = 1): Material => ({
  name,
  color: hexColor(hex, alpha),
  roughness: 0.9,
  metallic: 0,
});

function cube(material: Material): Shape {
  return { name: "cube", mesh: () => block(material, WHITE, [0, 0, 0], [1, 1, 1]) };
}

function blocks(material: Material): Kit {
  return { role: "ground", collision: "solid", hasFlatSlopes: true, shapes: [cube(material)] };
}

function wedges(material: Material): Kit {
  const wedge: Shape = { name: "wedge", mesh: () => extrude(material, WHITE, SLOPE_SIDE), collider: slopeCollider };
  return { role: "slope", collision: "solid", shapes: [wedge, { ...cube(material), tier: "covered" }] };
}

/** Plain blocks for grey-boxing. Slopes are wedges, so that a level stays walkable. The first kit is the default. */
export const CUBE: Record<string, () => Kit> = {
  block: () => blocks(plain("block", "#c9ccd1")),
  grass: () => blocks(plain("grass", "#86c252")),
  sand: () => blocks(plain("sand", "#ecd9a0")),
  water: () => ({ ...blocks(plain("water", "#3db4de", 0.7)), role: "scenery", collision: "area" }),
  stairs: () => wedges(plain("stairs", "#c9bfae")),
  ramp: () => wedges(plain("ramp", "#d2ad70")),
  bridge: () => blocks(plain("bridge", "#b5814a")),
  tree: () => ({ ...blocks(plain("tree", "#3f9147")), role: "scenery" }),
  path: () => {
    const mat = plain("path", "#d9b97c");
    return {
      role: "scenery",
      collision: "none",
      shapes: [{ name: "mat", mesh: () => block(mat, WHITE, [0, 0, 0], [1, 1 / 32, 1]) }],
    };
  },
  "tall-grass": () => {
    const mat = plain("tall grass", "#3f9f4a", 0.7);
    return {
      role: "scenery",
      collision: "area",
      blocksNavigation: false,
      shapes: [{ name: "slab", mesh: () => block(mat, WHITE, [0, 0, 0], [1, 0.5, 1]) }],
    };
  },
};
