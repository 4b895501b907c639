/**
 * @internal Functions that every built-in shader has. Each returns a number from 0 to 1. They use no sine, which differs
 * from one graphics card to the next.
 */
export const NOISE = `
// A number that has nothing to do with those of the whole-numbered points around it.
float random_at(vec2 point) {
	vec2 mixed = fract(point * vec2(0.1379, 0.1733) + vec2(0.31, 0.67)) * 23.0;
	return fract((mixed.x + 7.3) * (mixed.y + 11.9) * (mixed.x + mixed.y + 1.7) * 0.173);
}

// Smooth noise, with about one hill or hollow in each unit square.
float value_noise(vec2 point) {
	vec2 corner = floor(point);
	vec2 within = point - corner;
	vec2 blend = within * within * (3.0 - 2.0 * within);
	float north = mix(random_at(corner), random_at(corner + vec2(1.0, 0.0)), blend.x);
	float south = mix(random_at(corner + vec2(0.0, 1.0)), random_at(corner + vec2(1.0, 1.0)), blend.x);
	return mix(north, south, blend.y);
}

// The same in space, at twice the cost.
float value_noise_3d(vec3 point) {
	float storey = floor(point.y);
	vec2 below = point.xz + storey * vec2(37.0, 17.0);
	return mix(value_noise(below), value_noise(below + vec2(37.0, 17.0)), smoothstep(0.0, 1.0, point.y - storey));
}
`;
