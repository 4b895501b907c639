/** All colour is in the vertices, so a family takes one draw call per chunk however many colours it has. */

import { hexColor, WHITE } from "../../../geometry/color.ts";
import type { Material } from "../../../geometry/material.ts";
import type { BuiltInShader, ShaderValue } from "../../../geometry/shaders/shader.ts";
import { blend, type MeadowPalette } from "./palettes.ts";
import { BUILDING_SHADER } from "./shaders/building.ts";
import { FOLIAGE_SHADER } from "./shaders/foliage.ts";
import { GROUND_SHADER } from "./shaders/ground.ts";
import { SOIL_SHADER } from "./shaders/soil.ts";

const matte = (name: string, shader: BuiltInShader, parameters?: Record<string, ShaderValue>): Material => ({
  name,
  color: WHITE,
  roughness: 0.9,
  metallic: 0,
  shading: { shader, parameters },
});

export const BUILDING = matte("meadow-building", BUILDING_SHADER);
export const SAND = matte("meadow-sand", SOIL_SHADER, { ripples: 1 });
export const PATH: Material = { ...matte("meadow-path", SOIL_SHADER, { ripples: 0 }), cutout: 0.5 };

/** The crowns of trees and bushes. */
export const LEAVES = matte("meadow-leaves", FOLIAGE_SHADER, { wind: 0.07, leafiness: 1, variety: 1 });
/** Grass, flowers and fronds, whose leaves are modelled. */
export const BLADES = matte("meadow-blades", FOLIAGE_SHADER, { wind: 0.11, leafiness: 0, variety: 1 });
/** Plants under snow, which stays white. */
export const SNOWY_LEAVES = matte("meadow-snowy-leaves", FOLIAGE_SHADER, { wind: 0.04, leafiness: 0.3, variety: 0 });

/** The factors that turn one colour into another. A channel that is nearly black counts as a dark grey. */
function factors(from: string, to: string): number[] {
  const [plain, wanted] = [hexColor(from), hexColor(to)];
  return [0, 1, 2].map((channel) => Math.fround(Math.max(wanted[channel], 0.01) / Math.max(plain[channel], 0.01)));
}

export function groundMaterial(palette: MeadowPalette): Material {
  const { grass, cliff, climate } = palette;
  return matte("meadow", GROUND_SHADER, {
    grass_light: factors(grass, palette.grassLight),
    grass_dark: factors(grass, palette.grassDark),
    cliff_light: factors(cliff, palette.cliffLight),
    cliff_dark: factors(cliff, palette.cliffDark),
    fringe: factors(cliff, blend(palette.grassDark, grass, 0.3)),
    marks: climate === "meadow" ? 1 : 0.35,
    wind: 0.05,
  });
}

export function glowMaterial({ lamplight }: MeadowPalette): Material {
  return {
    name: "lamplight",
    color: [0.25, 0.25, 0.25, 1],
    roughness: 0.9,
    metallic: 0,
    emissive: hexColor(lamplight),
  };
}
