import { WHITE } from "../../../geometry/color.ts";
import type { Material } from "../../../geometry/material.ts";

/** All colour is in the vertices, so a family takes one draw call per chunk however many colours it has. */
export const MATTE: Material = { name: "meadow", color: WHITE, roughness: 0.9, metallic: 0 };

export const WATER: Material = { name: "water", color: [1, 1, 1, 0.84], roughness: 0.25, metallic: 0 };
