import { type Color, hexColor, mixColors, WHITE, withAlpha } from "../../../geometry/color.ts";
import type { Material } from "../../../geometry/material.ts";
import type { BuiltInShader } from "../../../geometry/shaders/shader.ts";
import type { MeadowPalette } from "../meadow/palettes.ts";
import { FALL_SHADER, MIST_SHADER, OPACITY, WATER_SHADER } from "./shaders.ts";

/** What water is made of, in one palette. */
export interface WaterLook {
  shallow: Color;
  deep: Color;
  foam: Color;
  /** The vertex colours of the surface, which are all that shows where no shader runs. */
  open: Color;
  shore: Color;
  rim: Color;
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
    open: withAlpha(mixColors(shallow, deep, 0.8), OPACITY.open),
    shore: withAlpha(mixColors(shallow, deep, 0.15), OPACITY.shore),
    rim: withAlpha(mixColors(shallow, foam, 0.65), OPACITY.shore),
    surface: { ...material(WATER_SHADER, 0.25), blend: true, doubleSided: true, displacesSea: true },
    fall: material(FALL_SHADER, 0.6),
    mist: { ...material(MIST_SHADER, 1), blend: true },
  };
}
