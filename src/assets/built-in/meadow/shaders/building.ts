import type { BuiltInShader } from "../../../../geometry/shaders/shader.ts";
import { DABS, FADE, SOIL } from "./patterns.ts";

/** What a face of a building is made of, as the alpha of its vertices. */
export const FINISH = {
  smooth: 1,
  plaster: 0.9,
  rough: 0.8,
  masonry: 0.7,
  paving: 0.6,
  tiles: 0.5,
  earth: 0.4,
  rock: 0.3,
} as const;
export type Finish = keyof typeof FINISH;

const is = (finish: Finish): string => `abs(color.a - ${FINISH[finish]}) < 0.05`;

/** Houses, fences, bridges, stairs and rocks. Its patterns follow the world, so no two cells look the same. */
export const BUILDING_SHADER: BuiltInShader = {
  name: "meadow_building",
  functions: `${FADE}\n${DABS}\n${SOIL}

// The brightness of stones that are laid in courses, each of this size.
float coursed(vec2 point, vec2 size, float pixel) {
	float row = floor(point.y / size.y);
	vec2 place = point / size + vec2(row * 0.5 + random_at(vec2(row, 5.0)) * 0.3, 0.0);
	vec2 inward = (0.5 - abs(fract(place) - 0.5)) * size;
	float edge = min(inward.x, inward.y) - 0.0003 / (0.005 + max(inward.x, inward.y));
	float joint = 1.0 - smoothstep(0.002, 0.012 + pixel * 0.5, edge);
	return 1.0 + (random_at(floor(place)) - 0.5) * 0.3 * visible(size.x, pixel) - joint * 0.36 * visible(0.1, pixel);
}`,
  fragment: `
float pixel = length(fwidth(position));
float along = abs(normal.x) > abs(normal.z) ? position.z : position.x;
vec2 point = abs(normal.y) > 0.95 ? position.xz : vec2(along, position.y);
float mottle = value_noise(point * 3.1) - 0.5 + (value_noise(point * 17.0) - 0.5) * 0.6 * visible(0.1, pixel);
float tone = 1.0;
if (${is("plaster")}) {
	tone += mottle * 0.13;
} else if (${is("rough")}) {
	tone += mottle * 0.26;
} else if (${is("masonry")}) {
	tone = coursed(point + mottle * 0.012, vec2(0.31, 0.16667), pixel) + mottle * 0.16;
} else if (${is("paving")}) {
	// The slabs of one step share a course, whichever way the stairs face.
	float course = floor(position.y * 4.0 - 0.1) + 0.5;
	tone = coursed(vec2(position.x + position.z, course), vec2(0.62, 1.0), pixel * 4.0 + 0.02) + mottle * 0.2;
} else if (${is("tiles")}) {
	float row = floor(abs(normal.y) > 0.95 ? position.z * 5.0 : fract(position.y) * 9.09);
	float across = point.x * 6.0 + row * 0.5;
	float roll = 1.0 - pow(abs(fract(across) - 0.5) * 2.0, 3.0);
	tone -= abs(normal.y) > 0.95 ? fract(-position.z * 5.0) * 0.3 * visible(0.2, pixel) : 0.0;
	tone += ((roll - 0.75) * 0.4 + (random_at(vec2(floor(across), row)) - 0.5) * 0.26) * visible(0.16, pixel) + mottle * 0.1;
} else if (${is("rock")}) {
	float layers = value_noise_3d(position * vec3(2.6, 7.0, 2.6)) + mottle * 0.08;
	tone += (smoothstep(0.5, 0.56, layers) - 0.5) * 0.2 + mottle * 0.22;
} else if (${is("earth")}) {
	// A ramp's earth is darker in the lee of each log, and trodden pale above it.
	float lee = mix(0.4, fract(position.y * 4.0 - 0.5), visible(0.25, pixel) * step(normal.y, 0.95));
	tone = soil_tone(position.xz, pixel) * (1.05 - lee * lee * (0.5 + mottle * 0.5));
}
albedo *= tone;`,
};
