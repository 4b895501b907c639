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

// The way to a point from the middle of the nearest cluster of leaves, and a random number for that cluster.
vec4 cluster_at(vec3 point) {
	vec3 corner = floor(point - 0.5);
	vec4 nearest = vec4(9.0);
	for (int i = 0; i < 8; i++) {
		vec3 cube = corner + mod(floor(float(i) * vec3(1.0, 0.5, 0.25)), 2.0);
		float chance = random_at(cube.xz + cube.y * vec2(37.0, 17.0));
		vec3 away = point - cube - 0.2 - fract(chance * vec3(17.0, 59.0, 113.0)) * 0.6;
		// A higher cluster hangs over a lower one, so each has a round lower edge.
		if (dot(away, away) + away.y * 0.5 < dot(nearest.xyz, nearest.xyz) + nearest.y * 0.5) {
			nearest = vec4(away, chance);
		}
	}
	return nearest;
}`,
  vertex: WIND_VERTEX,
  fragment: `
float pixel = length(fwidth(position));
if (color.a > ${(ROOTED + 1) / 2}) {
	albedo *= 1.0 + (value_noise_3d(position * vec3(26.0, 3.0, 26.0)) - 0.5) * 0.6 * visible(0.07, pixel);
} else {
	float strength = leafiness * visible(0.2, pixel);
	if (strength > 0.0) {
		vec4 cluster = cluster_at(position * 8.5);
		albedo *= 1.0 + ((cluster.w - 0.5) * vec3(0.55, 0.36, 0.2) + 0.14 - smoothstep(0.35, 0.85, length(cluster.xyz + vec3(0.0, 0.22, 0.0))) * vec3(0.34, 0.26, 0.18)) * strength;
		normal = normalize(normal + cluster.xyz * vec3(0.3, 0.0, 0.3) * strength);
	}
	albedo *= 1.0 + (value_noise(position.xz * 0.45) - 0.5) * vec3(0.45, 0.2, 0.0) * variety;
}`,
};
