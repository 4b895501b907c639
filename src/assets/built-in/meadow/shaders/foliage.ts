import type { BuiltInShader } from "../../../../geometry/shaders/shader.ts";
import { FADE } from "./patterns.ts";
import { ROOTED, WIND_FUNCTIONS, WIND_VERTEX } from "./wind.ts";

/**
 * Plants. What has an alpha of 1 is bark, and the rest bends in the wind. `leafiness` is the strength of the clusters of
 * leaves that are painted on it.
 */
export const FOLIAGE_SHADER: BuiltInShader = {
  name: "meadow_foliage",
  functions: `${FADE}\n${WIND_FUNCTIONS}

// The brightness of round clusters of leaves, from -1 to 1. A higher one hangs over a lower one, as a tile does, and each
// grows lighter toward its lower edge.
float clusters_at(vec3 point, float blur) {
	vec3 corner = floor(point - 0.5);
	float tone = -0.8;
	for (int i = 0; i < 8; i++) {
		vec3 cube = corner + mod(floor(float(i) * vec3(1.0, 0.25, 0.5)), 2.0);
		float chance = random_at(cube.xz + cube.y * vec2(37.0, 17.0));
		vec3 away = point - cube - 0.25 - fract(chance * vec3(17.0, 59.0, 113.0)) * 0.5;
		tone = mix((chance - 0.5) * 0.9 - away.y * 0.9, tone, smoothstep(0.72 - blur, 0.75, length(away)));
	}
	return tone;
}`,
  vertex: WIND_VERTEX,
  fragment: `
float pixel = length(fwidth(position));
if (color.a > ${(ROOTED + 1) / 2}) {
	albedo *= 1.0 + (value_noise_3d(position * vec3(26.0, 3.0, 26.0)) - 0.5) * 0.6 * visible(0.07, pixel);
} else {
	float strength = leafiness * visible(0.2, pixel);
	if (strength > 0.0) {
		albedo *= 1.0 + clusters_at(position * 10.0, pixel * 8.0) * vec3(0.45, 0.32, 0.2) * strength;
	}
	albedo *= 1.0 + (value_noise(position.xz * 0.45) - 0.5) * vec3(0.45, 0.2, 0.0) * variety;
}`,
};
