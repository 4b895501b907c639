import type { BuiltInShader } from "../../../../geometry/shaders/shader.ts";
import { DABS, FADE, PIXEL } from "./patterns.ts";
import { ROOTED, WIND_FUNCTIONS, WIND_VERTEX } from "./wind.ts";

/** Turf has an alpha of 1. On rock, it hangs down in a ragged fringe from the second of these alphas toward the first. */
export const [BARE_ROCK, FRINGE_TOP] = [0.6, 0.8];
/** The alpha of turf at the brink of a cliff. */
export const BRINK = 0.9;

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

// The tone of turf. It swings with height, so that no terrace has the tone of the next.
float turf_tone(vec3 place, float pixel, float strength) {
	vec2 point = place.xz + place.y * 0.6;
	float tufts = (value_noise(mat2(vec2(6.4, 4.8), vec2(-4.8, 6.4)) * point) - 0.5) * visible(0.25, pixel);
	float clumps = (value_noise(point * 1.7) - 0.5) * visible(1.0, pixel);
	float field = value_noise(mat2(vec2(0.24, 0.13), vec2(-0.13, 0.24)) * point) + clumps * 0.2 + tufts * 0.13 * strength;
	float patches = smoothstep(0.58, 0.64, field) + smoothstep(0.3, 0.38, field) - 1.0;
	float broad = value_noise(place.xz * 0.045) - 0.5;
	float strokes = 0.0;
	if (pixel < 0.12) {
		strokes = dabs(point * 4.3, 0.7, 2.2, pixel * 4.3) * visible(0.12, pixel);
		strokes += dabs(point.yx * 8.9 + 0.37, 0.7, 3.0, pixel * 8.9) * visible(0.06, pixel) * 0.8;
	}
	float height = cos(place.y * 1.5707963);
	return 0.06 + height * 0.44 + broad * 0.36 + patches * 0.16 + clumps * 0.16 + (tufts * 0.24 + strokes * 0.36) * strength;
}`,
  vertex: WIND_VERTEX,
  fragment: `
float pixel = ${PIXEL};
float brink = (1.0 - color.a) / ${(1 - BRINK).toFixed(2)};
float width = clamp(fwidth(brink) * 2.0, 0.25, 0.6);
float turf = (color.a - ${BARE_ROCK}) / ${(FRINGE_TOP - BARE_ROCK).toFixed(2)};
if (color.a > ${(FRINGE_TOP + BRINK) / 2}) {
	// Where the turf curls over an edge, it is combed into blades.
	float combed = (value_noise(position.xz * 19.0) - 0.5) * (1.0 - smoothstep(0.3, 0.7, normal.y)) * visible(0.08, pixel);
	albedo *= toward(grass_dark, grass_light, turf_tone(position, pixel, marks) + combed * marks * 0.8);
	// A brink that faces away hides its cliff, so a dark line outside its pale rim sets it off from the ground below.
	float away = smoothstep(-0.03, 0.08, dot(normal.xz, normalize(position.xz - eye.xz)));
	albedo *= mix(vec3(1.0), grass_dark * 0.5, away * smoothstep(0.9 - width, 1.0 - width * 0.4, brink));
} else if (color.a > ${(ROOTED + BARE_ROCK) / 2}) {
	// Strata of uneven thickness rise and fall along the cliff, and each is broken into blocks of its own.
	float rough = value_noise_3d(position * vec3(2.3, 3.1, 2.3)) - 0.5;
	float depth = position.y * 2.1 + sin(position.y * 3.7) * 0.3 + value_noise(position.xz * 0.37) * 1.5 + rough * 0.22;
	float stratum = floor(depth);
	float up = depth - stratum;
	float chance = random_at(vec2(stratum, 3.0));
	vec2 plan = mat2(vec2(0.89, 0.45), vec2(-0.45, 0.89)) * position.xz * (0.4 + chance * 0.5);
	plan += chance * 17.0 + up * (chance - 0.5) * 0.25 + rough * 0.05;
	vec2 within = fract(plan) - 0.5;
	float stone = random_at(floor(plan) + stratum * 13.0);
	float joint = (0.5 - max(abs(within.x), abs(within.y))) * 4.5;
	float bed = min(up, 1.0 - up);
	float edge = min(joint, bed) - 0.012 / (0.1 + max(joint, bed));
	float near = visible(0.4, pixel);
	float crack = (1.0 - smoothstep(-0.01, 0.05 + pixel * 2.0, edge)) * near * smoothstep(0.25, 0.6, value_noise(plan * 1.9 + 5.0) + rough * 0.6);
	float grain = (value_noise_3d(position * vec3(7.0, 23.0, 7.0)) - 0.5) * visible(0.08, pixel);
	float tone = ((stone - 0.5) * 0.8 + (chance - 0.5) * 0.8) * visible(1.2, pixel) + rough * 0.4 + grain * 0.3;
	tone += (smoothstep(0.72, 0.92, up) * 0.4 + (smoothstep(0.0, 0.4, up) - 1.0) * 0.35) * near;
	// Blocks meet in one tone and one plane, so that their outlines are never jagged.
	float inside = mix(1.0, smoothstep(0.0, pixel * 4.0, min(joint, bed)), near);
	vec3 rock = toward(cliff_dark, cliff_light, mix(tone * inside, -1.1, crack * 0.85));

	float ragged = value_noise(position.xz * 7.0) * visible(0.2, pixel) * 0.4 + value_noise(position.xz * 1.6) * 0.5;
	float over = turf - 0.95 + ragged;
	float covered = smoothstep(0.0, 0.02 + pixel * 2.0, over);
	albedo *= mix(rock * (1.0 - smoothstep(-0.3, 0.0, over) * min(turf * 8.0, 1.0) * 0.4), fringe, covered);

	// Each block bulges a little, and faces its own way.
	vec3 tilt = vec3(stone, up, fract(stone * 7.0)) - 0.5;
	normal = normalize(normal + tilt * vec3(0.45, 0.6, 0.45) * near * inside * (1.0 - covered) + vec3(0.0, covered * 0.4, 0.0));
}`,
};
