import type { BuiltInShader } from "../../../../geometry/shaders/shader.ts";
import { DABS, FADE, PIXEL } from "./patterns.ts";
import { ROOTED, WIND_FUNCTIONS, WIND_VERTEX } from "./wind.ts";

/** Turf has an alpha of 1. The rock under it goes from the first of these alphas to the second, where turf hangs over it. */
export const [BARE_ROCK, FRINGE_TOP] = [0.6, 0.8];
/** The alpha of a crag, which is rock that stands out of a cliff. */
export const CRAG = 0.56;
/** The alpha of turf at the brink of a cliff. */
export const BRINK = 0.9;
/** How far the turf of the lightest and the darkest terraces goes toward the palette's light and dark grass. */
export const HEIGHT_TONE = 0.44;

/**
 * Turf and cliffs. The vertices have the palette's plain colours, and the parameters `grass_light`, `grass_dark`,
 * `cliff_light`, `cliff_dark` and `fringe` are factors that turn those into its other ones. `marks` is the strength of the
 * brush marks. Only the alpha tells turf from rock, so a slope of any steepness stays grassy.
 */
export const GROUND_SHADER: BuiltInShader = {
  name: "meadow_ground",
  functions: `${FADE}\n${DABS}\n${WIND_FUNCTIONS}

// The colour that lies so far from the plain one: -1 is the dark one and 1 the light one.
vec3 toward(vec3 dark, vec3 light, float tone) {
	return mix(vec3(1.0), tone < 0.0 ? dark : light, min(abs(tone), 1.15));
}

// Tufts of three blades, one in each unit square at most. Each is painted on the ground behind its root, and as long as
// it takes to look upright. That length is given, along with the level direction in which the eye looks.
float painted_tufts(vec2 point, vec2 ahead, float reach, float blur) {
	vec2 square = floor(point - ahead * reach * 0.5);
	float chance = random_at(square + 71.0);
	vec2 from_root = point - square - 0.35 - fract(vec2(chance * 37.0, chance * 91.0)) * 0.3;
	float up = dot(from_root, ahead) / reach;
	float across = (from_root.x * ahead.y - from_root.y * ahead.x) / (0.04 + 0.09 * max(up, 0.0));
	float blade = clamp(floor(across + 0.5), -1.0, 1.0);
	float tall = 1.0 - abs(blade) * 0.25 - fract(chance * 53.0 + blade * 0.4) * 0.25;
	float inside = smoothstep(0.0, 0.05 + blur * 12.0, 0.65 * (1.0 - up / tall) - abs(across - blade));
	return inside * smoothstep(0.0, 0.25, up) * step(chance, 0.6) * (chance < 0.25 ? 1.0 : -1.0);
}

// The tone of turf. It swings with height, so that no terrace has the tone of the next.
float turf_tone(vec3 place, vec3 gaze, vec3 up, float pixel, float strength) {
	vec2 point = place.xz + place.y * 0.2;
	float tufts = (value_noise(mat2(vec2(6.4, 4.8), vec2(-4.8, 6.4)) * point) - 0.5) * visible(0.25, pixel);
	float clumps = (value_noise(point * 1.7) - 0.5) * visible(1.0, pixel);
	float field = value_noise(mat2(vec2(0.24, 0.13), vec2(-0.13, 0.24)) * point) + clumps * 0.2 + tufts * 0.13 * strength;
	float patches = smoothstep(0.58, 0.64, field) + smoothstep(0.3, 0.38, field) - 1.0;
	float broad = value_noise(place.xz * 0.045) - 0.5;
	float strokes = 0.0;
	if (pixel < 0.12) {
		vec2 ahead = normalize(gaze.xz + 0.0001);
		float reach = clamp(0.17 * length(gaze.xz) / (abs(dot(gaze, up)) + 0.001), 0.24, 0.62);
		strokes = painted_tufts(place.xz * 2.3, ahead, reach, pixel * 2.3) * 1.5;
		strokes += painted_tufts(place.xz * 3.7 + 0.43, ahead, reach, pixel * 3.7) * 1.2;
		strokes *= visible(0.1, pixel) * max(strength * 2.0 - 1.0, 0.0);
		strokes += dabs(point.yx * 11.3 + 0.37, 0.9, 3.0, pixel * 11.3) * visible(0.055, pixel) * 0.55;
	}
	// Snow and sand have drifts in place of brush marks.
	float drifts = sin(point.x * 4.0 + point.y * 7.0 + field * 16.0 + clumps * 3.0) * visible(0.4, pixel) * (1.0 - strength);
	float height = -cos(place.y * 1.5707963);
	return 0.06 + height * ${HEIGHT_TONE} + broad * 0.36 + patches * 0.16 + clumps * 0.16 + drifts * 0.24 + (tufts * 0.24 + strokes * 0.36) * strength;
}`,
  vertex: WIND_VERTEX,
  fragment: `
float pixel = ${PIXEL};
float brink = (1.0 - color.a) / ${(1 - BRINK).toFixed(2)};
float width = clamp(fwidth(brink) * 2.0, 0.25, 0.6);
// This goes from 0 to 1 over the top of a cliff, where the fringe of the turf may hang.
float turf = 1.0 - (${FRINGE_TOP} - color.a) * 13.0;
if (color.a > ${(FRINGE_TOP + BRINK) / 2}) {
	// Where the turf curls over an edge, it hangs in locks, which are combed into blades.
	float locks = value_noise(position.xz * 7.0) * 0.4 + value_noise(position.xz * 1.6) * 0.5;
	float hanging = (smoothstep(-0.05, 0.05, normal.y + (locks - 0.5) * 2.6) - 0.5) * visible(0.2, pixel);
	float combed = ((value_noise(position.xz * 19.0) - 0.5) * visible(0.08, pixel) + hanging * 0.9) * (1.0 - smoothstep(0.4, 0.8, normal.y));
	albedo *= toward(grass_dark, grass_light, turf_tone(position, position - eye, normal, pixel, marks) * (1.0 - brink * 0.6) + combed * marks * 0.8);
	normal = normalize(normal + vec3(0.0, (locks + 0.1) * brink * 0.6 * (1.0 - normal.y), 0.0));
	// A brink that faces away hides its cliff, so a dark line outside its pale rim sets it off from the ground below.
	float away = smoothstep(-0.03, 0.08, dot(normal.xz, normalize(position.xz - eye.xz)));
	albedo *= mix(vec3(1.0), grass_dark * 0.5, away * smoothstep(0.9 - width, 1.0 - width * 0.4, brink));
} else if (color.a > ${(ROOTED + CRAG) / 2}) {
	// Strata of uneven thickness rise and fall along the cliff, and each is split into facets of its own.
	float rough = value_noise_3d(position * vec3(2.3, 3.1, 2.3)) - 0.5;
	float depth = position.y * 1.9 + sin(position.y * 3.7) * 0.3 + value_noise(position.xz * 0.37) * 1.5 + rough * 0.3;
	float stratum = floor(depth);
	float up = depth - stratum;
	float chance = random_at(vec2(stratum, 3.0));
	vec2 plan = mat2(vec2(0.89, 0.45), vec2(-0.45, 0.89)) * position.xz * (0.8 + chance * 0.9);
	plan += chance * 17.0 + up * (chance - 0.5) * 0.7 + rough * 0.12;
	vec2 within = fract(plan) - 0.5;
	float stone = random_at(floor(plan) + stratum * 13.0);
	float joint = (0.5 - max(abs(within.x), abs(within.y))) * 2.5;
	float bed = min(up, 1.0 - up);
	// A crag has facets that are modelled, so it takes little of the painted ones.
	float near = visible(0.4, pixel) * (color.a < ${(CRAG + BARE_ROCK) / 2} ? 0.25 : 1.0);
	float ledge = smoothstep(0.3, 0.6, value_noise(plan * 0.9 + 5.0) + rough * 0.5) * near;
	float grain = (value_noise_3d(position * vec3(5.0, 21.0, 5.0)) - 0.5) * visible(0.08, pixel);
	float facet = (stone - 0.5) * 0.6 * near + (chance - 0.5) * 0.9 * visible(1.2, pixel) * (0.3 + near * 0.7);
	// Where a stratum juts out, its foot casts a shadow on the one below.
	float shelf = (1.0 - smoothstep(0.0, 0.3, up)) * 0.3 - smoothstep(0.72, 0.95, up) * 0.9;
	shelf *= ledge * smoothstep(0.0, pixel * 3.0, bed);
	// Facets meet in one tone and one plane, so that their outlines are never jagged.
	float inside = mix(1.0, smoothstep(0.0, pixel * 3.0, min(joint, bed)), near);
	vec3 rock = toward(cliff_dark, cliff_light, facet * inside + shelf + rough * 0.45 + grain * 0.4);

	float ragged = value_noise(position.xz * 7.0) * visible(0.2, pixel) * 0.4 + value_noise(position.xz * 1.6) * 0.5;
	float over = turf - 0.95 + ragged;
	float covered = smoothstep(0.0, 0.02 + pixel * 2.0, over);
	albedo *= mix(rock * (1.0 - smoothstep(-0.3, 0.0, over) * 0.4), fringe * (1.25 - 0.45 * turf), covered);

	// Each facet faces its own way. All lean toward the sky, which keeps a cliff in the shade from going dull.
	vec3 tilt = vec3(stone, fract(stone * 3.0), fract(stone * 7.0)) - 0.5;
	normal = normalize(normal + tilt * vec3(0.7, 0.35, 0.7) * near * inside * (1.0 - covered) + vec3(0.0, 0.15 + covered * 0.25, 0.0));
}`,
};
