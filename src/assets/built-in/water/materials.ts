import { type Color, hexColor, WHITE } from "../../../geometry/color.ts";
import type { Material } from "../../../geometry/material.ts";
import type { BuiltInShader } from "../../../geometry/shaders/shader.ts";
import type { MeadowPalette } from "../meadow/palettes.ts";
import { FALL_SHADER, MIST_SHADER, WATER_SHADER } from "./shaders.ts";

/** What water is made of, in one palette. */
export interface WaterLook {
  shallow: Color;
  deep: Color;
  foam: Color;
  surface: Material;
  fall: Material;
  mist: Material;
}

export function waterLook(palette: MeadowPalette): WaterLook {
  const [shallow, deep, foam] = [palette.waterShallow, palette.waterDeep, palette.foam].map((hex) => hexColor(hex));
  const parameters = { shallow_color: shallow.slice(0, 3), deep_color: deep.slice(0, 3), foam_color: foam.slice(0, 3) };
  const material = (shader: BuiltInShader, roughness: number): Material => ({
    name: shader.name,
    color: WHITE,
    roughness,
    metallic: 0,
    shading: { shader, parameters },
  });
  return {
    shallow,
    deep,
    foam,
    surface: { ...material(WATER_SHADER, 0.25), blend: true, doubleSided: true, displacesSea: true },
    fall: material(FALL_SHADER, 0.6),
    mist: { ...material(MIST_SHADER, 1), blend: true },
  };
}
