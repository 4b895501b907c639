/** Wind, for the shaders of ground and of plants. A vertex's alpha says how far it bends. */

/** The alpha of a plant's vertex that stays still. From there down to 0 it bends more and more. */
export const ROOTED = 0.5;

export const WIND_FUNCTIONS = `
// How far the wind takes the tip of a plant. Gusts roll over the land, and each plant trembles within them. Every rate
// is a whole number of turns an hour, so nothing jumps when the clock starts again.
vec3 wind_at(vec3 place, float seconds) {
	float turn = seconds * 6.2831853;
	float downwind = place.x * 0.8 + place.z * 0.45;
	float gust = sin(downwind * 0.7 - turn * 0.25 + sin(place.z * 0.4 - place.x * 0.23) * 1.5);
	float tremble = sin(turn * 0.7 + place.x * 3.1 + place.y * 2.3 + place.z * 1.7);
	float sideways = sin(turn * 0.45 + place.x * 1.3 - place.z * 2.9);
	return vec3(0.87, 0.0, 0.49) * (0.25 + gust * 0.6 + tremble * 0.2) + vec3(-0.49, 0.0, 0.87) * sideways * 0.25;
}`;

/** It needs the parameter `wind`: how many cells a vertex with an alpha of 0 moves. */
export const WIND_VERTEX = `offset = wind_at(position, time) * wind * max(0.0, 1.0 - color.a / ${ROOTED});`;
