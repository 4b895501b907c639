/** Functions that several of the meadow's shaders share. `pixel` is always the width of a pixel, in cells. */

/** A pixel covers a long strip of ground that is seen at a low angle. This lies between the strip's length and its width. */
export const PIXEL = "sqrt(length(fwidth(position)) * min(length(dFdx(position)), length(dFdy(position)))) * 1.2";

export const FADE = `
// 1 while a detail of this size is several pixels wide, and 0 before it is small enough to shimmer.
float visible(float size, float pixel) {
	return 1.0 - smoothstep(size * 0.25, size, pixel);
}`;

export const DABS = `
// Scattered dabs of a brush, one in each unit square at most. It is 0 between them, and from -1 to 1 on them.
float dabs(vec2 point, float share, float stretch, float blur) {
	vec2 square = floor(point);
	float chance = random_at(square);
	vec2 jitter = fract(vec2(chance * 37.0, chance * 91.0)) - 0.5;
	vec2 from_middle = point - square - 0.5 - jitter * 0.36;
	vec2 along = normalize(jitter.yx + vec2(0.001, 0.0));
	vec2 turned = vec2(dot(from_middle, along), (from_middle.x * along.y - from_middle.y * along.x) * stretch);
	float radius = 0.16 + 0.14 * fract(chance * 13.0);
	float inside = 1.0 - smoothstep(radius - blur * stretch, radius + 0.02, length(turned));
	return inside * step(chance, share) * (step(0.5, fract(chance * 211.0)) * 2.0 - 1.0);
}`;

/** It needs `FADE` and `DABS`. */
export const SOIL = `
// The brightness of bare earth: worn patches, grain and small stones.
float soil_tone(vec2 point, float pixel) {
	float grain = (value_noise(point * 31.0) - 0.5) * visible(0.05, pixel);
	float rough = (value_noise(point * 5.3) - 0.5) * visible(0.3, pixel);
	float worn = smoothstep(0.4, 0.6, value_noise(point * 0.9) + rough * 0.35 + grain * 0.15);
	float stones = dabs(point * 5.0, 0.22, 1.3, pixel * 5.0) * visible(0.12, pixel);
	return 0.93 + worn * 0.11 + rough * 0.06 + grain * 0.09 + stones * 0.17;
}`;
