shader_type sky;

// A level's environment sets these colours. The haze should have the horizon's.
uniform vec3 zenith : source_color = vec3(0.227, 0.612, 0.933);
uniform vec3 horizon : source_color = vec3(0.824, 0.933, 0.984);
uniform vec3 sunshine : source_color = vec3(1.0, 0.941, 0.824);
uniform vec3 cloud : source_color = vec3(1.0, 1.0, 1.0);
uniform vec3 cloud_shade : source_color = vec3(0.706, 0.824, 0.957);
uniform vec3 stars : source_color = vec3(0.0, 0.0, 0.0);
// Leave this at half grey. It arrives darker in the renderers that work in linear colours, which tells them apart.
uniform vec3 half_grey : source_color = vec3(0.5, 0.5, 0.5);

// Tilewright's editor draws its sky with the functions from here to sky(). They work in sRGB.
vec3 as_srgb(vec3 color) {
	return half_grey.r < 0.4 ? max(1.055 * pow(color, vec3(1.0 / 2.4)) - 0.055, vec3(0.0)) : color;
}

float luck(vec2 seed) {
	vec2 mixed = fract(seed * vec2(0.1379, 0.1733) + vec2(0.31, 0.67)) * 23.0;
	return fract((mixed.x + 7.3) * (mixed.y + 11.9) * (mixed.x + mixed.y + 1.7) * 0.173);
}

// A heap of round puffs on a flat base, from -1 to 1 across. Returns how far inside it a point is, and how lit.
vec2 cumulus(vec2 at, float seed, vec2 to_sun) {
	float inside = -1.0;
	float lit = 0.0;
	for (int puff = 0; puff < 9; puff++) {
		// Five puffs make the base, and four more stand behind them.
		float upper = puff < 4 ? 1.0 : 0.0;
		float across = puff < 4 ? float(puff) * 0.27 - 0.405 : float(puff - 6) * 0.32;
		float bulk = luck(vec2(seed, float(puff)));
		float radius = (0.19 + 0.13 * bulk) * (1.15 - 0.55 * abs(across));
		vec2 middle = vec2(across + (fract(bulk * 17.0) - 0.5) * 0.1, radius * 0.3 + upper * (0.1 + 0.24 * bulk) * (1.0 - abs(across)));
		vec2 away = (at - middle) * vec2(0.88, 1.0);
		float depth = radius - length(away);
		lit = mix(lit, dot(away / radius, to_sun), smoothstep(-0.05, 0.05, max(depth, depth - inside)));
		float overlap = max(0.04 - abs(inside - depth), 0.0);
		inside = max(inside, depth) + overlap * overlap * 6.0;
	}
	float base = at.y + 0.05 - 0.06 * at.x * at.x;
	return vec2(min(inside, base * 0.6), smoothstep(-0.25, 0.75, lit * 0.4 + base * 1.9));
}

// Draws a ring of up to `count` clouds around the sky. Angles are in radians.
vec3 with_clouds(vec3 color, vec2 angles, float sun_bearing, float time, float count, float height, float size) {
	// A ring goes round a whole number of times in an hour, after which the time starts again.
	float turned = (angles.x / 6.2831853 + time / 3600.0 + height) * count;
	float seed = mod(floor(turned), count) + count * 7.0;
	float chance = luck(vec2(seed, 31.0));
	float scale = size * (0.6 + 0.4 * fract(chance * 13.0));
	vec2 at = vec2((fract(turned) - 0.5) * 2.0, (angles.y - height * (0.7 + 0.6 * fract(chance * 29.0))) * count / 3.14159 / cos(height));
	at = (at - vec2((fract(chance * 53.0) - 0.5) * 2.0 * (1.0 - scale), 0.0)) / scale;
	if (chance < 0.2 || at.y < -0.1 || at.y > 0.75 || abs(at.x) > 1.0) {
		return color;
	}
	vec2 found = cumulus(at, seed, vec2(sin(sun_bearing - angles.x) * 0.7, 0.8));
	vec3 shown = mix(as_srgb(cloud_shade), as_srgb(cloud), found.y);
	return mix(color, shown, smoothstep(0.0, 0.022, found.x) * smoothstep(-0.01, 0.13, angles.y) * (0.7 + 0.28 * found.y));
}

vec3 sky_color(vec3 sight, vec3 sun, float time) {
	if (sight.y <= 0.0) {
		return as_srgb(horizon);
	}
	vec3 color = mix(as_srgb(zenith), as_srgb(horizon), 0.6 * pow(1.0 - sight.y, 3.0) + 0.4 * pow(1.0 - sight.y, 14.0));
	vec2 angles = vec2(atan(sight.x, -sight.z), asin(min(sight.y, 1.0)));
	// The haze is of one colour all round, so nothing else reaches down to the horizon.
	float clear = smoothstep(0.0, 0.06, sight.y);

	vec2 grid = sight.xz / (1.0 + sight.y) * 46.0;
	float star = luck(floor(grid));
	float spark = smoothstep(0.0, 0.1, 0.11 * fract(star * 37.0) - length(fract(grid) - 0.2 - 0.6 * fract(star * vec2(11.0, 59.0))));
	color += as_srgb(stars) * spark * smoothstep(0.03, 0.3, sight.y);

	float off = length(sight - sun);
	float halo = (0.3 * exp(-off * 3.0) + 0.55 * exp(-off * 14.0)) * (1.0 - 0.75 * as_srgb(stars).g);
	color += (1.0 - color) * as_srgb(sunshine) * halo * clear;
	color += (1.0 - color) * min(as_srgb(sunshine) * 1.25, vec3(1.0)) * (1.0 - smoothstep(0.03, 0.036, off)) * clear;

	float sun_bearing = atan(sun.x, -sun.z);
	color = with_clouds(color, angles, sun_bearing, time, 17.0, 0.035, 1.0);
	color = with_clouds(color, angles, sun_bearing, time, 11.0, 0.15, 0.8);
	return with_clouds(color, angles, sun_bearing, time * 2.0, 7.0, 0.36, 0.55);
}

void sky() {
	// Nothing reflects the sky, so its copy for reflections need not be drawn in full.
	vec3 color = AT_CUBEMAP_PASS ? as_srgb(horizon) : sky_color(EYEDIR, LIGHT0_DIRECTION, TIME);
	COLOR = half_grey.r < 0.4 ? pow((color + 0.055) / 1.055, vec3(2.4)) : color;
}
