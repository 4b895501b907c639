import type { BuiltInShader } from "../../../../geometry/shaders/shader.ts";
import { DABS, FADE, PIXEL, SOIL } from "./patterns.ts";

/**
 * Sand and paths. `ripples` is the strength of the ridges that wind leaves. A path's alpha falls toward its edge, where
 * it is worn away unevenly.
 */
export const SOIL_SHADER: BuiltInShader = {
  name: "meadow_soil",
  functions: `${FADE}\n${DABS}\n${SOIL}`,
  fragment: `
float pixel = ${PIXEL};
vec2 point = position.xz + position.y * vec2(0.8, -0.6);
float drift = value_noise(point * 0.7);
float ridge = sin(point.x * 9.0 + point.y * 15.0 + drift * 13.0) * smoothstep(0.25, 0.7, value_noise(point * 0.31 + 9.0));
float tone = mix(soil_tone(point, pixel), 1.0, ripples * 0.4) + ridge * ripples * 0.06 * visible(0.18, pixel);
// Darker earth is also warmer.
albedo *= pow(vec3(tone), vec3(0.85, 1.05, 1.4));
if (color.a < 0.99) {
	float ragged = value_noise(point * 2.1) * 0.4 + (value_noise(point * 13.0) - 0.5) * visible(0.15, pixel) * 0.2;
	alpha = color.a + 0.28 - ragged;
	albedo *= 0.78 + 0.22 * smoothstep(0.5, 0.8, alpha);
}`,
};
