/** The shaders of water. Each takes the colours `shallow_color`, `deep_color` and `foam_color`. */

import type { BuiltInShader } from "../../../geometry/shaders/shader.ts";

/** How far the normals of a river at full speed lean downstream. It is too little to show in their lighting. */
export const FLOW_LEAN = 0.02;

/** The alpha of vertices. The shaders tell the shore from open water by it, and balls of foam from a fall's sheet. */
export const OPACITY = { shore: 0.76, open: 0.9, foam: 0.5 };

const SHARED = `
// Steps from 0 to 1 where the value passes the edge, over the width of a pixel.
float crisp(float edge, float value) {
	float blur = clamp(fwidth(value) * 0.7, 0.004, 0.03);
	return smoothstep(edge - blur, edge + blur, value);
}

// Long streaks that run down, from 0 to 1.
float falling_streaks(vec3 place, float seconds) {
	float broad = value_noise_3d(place * vec3(4.3, 0.55, 4.3) + vec3(0.0, seconds * 1.5, 0.0));
	float fine = value_noise_3d(place * vec3(12.1, 1.1, 12.1) + vec3(0.0, seconds * 3.6, 0.0));
	return broad * 0.55 + fine * 0.45;
}`;

/** The surface of ponds, rivers and the sea. */
export const WATER_SHADER: BuiltInShader = {
  name: "water",
  functions: `${SHARED}

// Two sets of small waves that cross each other, from -1 to 1.
float ripples(vec2 place, float seconds) {
	vec2 first = vec2(place.x * 0.8 + place.y * 0.6, place.y * 0.8 - place.x * 0.6);
	vec2 second = vec2(place.x * 0.28 - place.y * 0.96, place.y * 0.28 + place.x * 0.96);
	return value_noise(first * 1.5 + seconds * 0.21) - value_noise(second * 2.1 + 11.0 + seconds * 0.17);
}

// Flecks that are drawn out along the flow, from -0.5 to 0.5.
float flecks(vec2 place, vec2 heading) {
	float sum = 0.0;
	for (int i = 0; i < 5; i++) {
		sum += value_noise(place * 9.0 + heading * (float(i) - 2.0) * 0.95) - 0.5;
	}
	return sum * 0.22;
}

// How much of the bed the water hides, from 0 to 1, if the bed lies that far from the surface.
float murk_of(vec3 bed) {
	return 1.0 - exp(0.7 * min(bed.y, 0.0) - 0.2 * length(bed));
}

// 1 if a point that is seen near the water belongs to its shore, which rises no higher than given.
float is_shore(vec3 offset, float highest) {
	return step(-0.02, offset.y) * step(offset.y, highest) * step(length(offset.xz), 0.62);
}`,
  fragment: `
vec3 to_eye = normalize(eye - position);
float range = distance(eye, position);
// Small things fade out before they grow smaller than a pixel.
float detail = 1.0 - smoothstep(0.06, 0.4, length(fwidth(position.xz)));
float is_level = step(0.5, abs(normal.y));
vec2 flow = normal.xz * facing * is_level * cell_size.xz / (cell_size.y * ${FLOW_LEAN});
float speed = min(length(flow), 1.0);

// The pattern is carried along by the flow in two copies, each of which starts again while the other one shows.
float wave = ripples(position.xz, time);
float fleck = 0.0;
if (speed > 0.05) {
	float phase = fract(time * 0.5);
	float share = abs(phase * 2.0 - 1.0);
	vec2 early = position.xz - flow * (phase - 0.5) * 2.2;
	vec2 late = position.xz - flow * (fract(phase + 0.5) - 0.5) * 2.2;
	wave = mix(ripples(early, time), ripples(late, time), share);
	fleck = mix(flecks(early, flow / speed), flecks(late + 3.7, flow / speed), share) / length(vec2(share, 1.0 - share));
}
float swell = value_noise(position.xz * vec2(0.11, 0.23) + time * 0.04);
float patches = value_noise(position.xz * 0.55 - time * 0.07);

// The colour deepens with the way that light travels through the water.
vec3 bed = behind(vec2(0.0)) - position;
// At the outline of something in front of the water, a pixel may have the depth of that.
bed = bed.y > 0.05 ? vec3(0.0, -0.6, 0.0) : bed;
float depth = max(-bed.y, 0.0);
// The waves bend the view, which blurs the outlines of what lies on the bed.
vec3 bent = behind(vec2(wave, 0.6 * wave + 0.3) * min(depth, 1.0) * 0.7 / range) - position;
float murk = 0.5 * (murk_of(bed) + murk_of(bent.y < 0.0 ? bent : bed));
albedo = mix(shallow_color, deep_color, smoothstep(0.12, 0.92, murk));
albedo *= 1.0 + wave * 0.1 * detail + (swell - 0.5) * 0.22;
alpha = min(0.42 + murk * 0.95, 1.0);
float grazing = pow(1.0 - abs(to_eye.y), 5.0);
albedo = mix(albedo, mix(shallow_color, foam_color, 0.3), grazing * (0.16 + 0.12 * wave * detail));

// Light lines lie where the two sets of waves meet, and a current carries flecks of foam.
float sparkle = smoothstep(0.5, 0.85, value_noise(position.xz * 1.3 + time * 0.23)) * (0.4 + patches);
float lines = (1.0 - crisp(0.07 * sparkle, abs(wave))) * min(sparkle * 2.5, 1.0) * detail * (1.0 - speed * 0.7);
lines += (1.0 - smoothstep(0.0, 0.2, abs(wave))) * 0.16 * detail * (1.0 - 0.7 * murk);
albedo = mix(albedo, mix(shallow_color, foam_color, 0.55), lines * 0.5 * (1.0 - 0.6 * murk * smoothstep(10.0, 35.0, range)));
float foam = (crisp(0.36 - 0.15 * speed, fleck) * 0.45 + smoothstep(0.0, 0.25, fleck) * 0.1) * smoothstep(0.1, 1.0, speed) * detail;

// Foam lies where the water is shallowest, and beside whatever rises out of it, such as a steep bank or a post.
float lap = sin(time * 1.1 + swell * 9.0 + patches * 3.0);
float width = 0.145 + 0.035 * lap + 0.07 * wave;
float near_bank = 1.0 - smoothstep(${OPACITY.shore}, ${OPACITY.open}, color.a);
float rim = 0.0;
if (range < 60.0 && (depth < 2.5 || near_bank > 0.0)) {
	float highest = 0.12 + 0.4 * near_bank;
	vec2 aside = vec2(0.55, abs(to_eye.y)) * width / range;
	// Antialiasing gives the outline of a nearer thing a depth in between, so two points must agree that there is a shore.
	vec2 way = vec2(1.0, 0.0);
	for (int i = 0; i < 4; i++) {
		vec2 across = vec2(-way.y, way.x);
		rim += is_shore(behind(way * aside) - position, highest) * is_shore(behind((way * 1.25 + across * 0.2) * aside) - position, highest);
		way = across;
	}
}
float shoal = sqrt(depth * min(length(bed), depth * 4.0)) + wave * 0.05;
foam = max(foam, max(min(rim, 1.0), 1.0 - crisp(width, shoal)) * 0.92);

// Lines of surf run up the shallows, and break into lace.
float surf = fract(depth * 3.4 + time * 0.175 + swell * 1.4 + wave * 0.1);
float surf_width = (1.0 - smoothstep(0.14, 0.56, depth)) * (0.1 + 0.26 * patches) * (1.0 + 1.4 * wave);
foam = max(foam, crisp(0.02, surf_width * 0.5 - abs(surf - 0.5)) * smoothstep(0.02, 0.07, surf_width) * 0.75);

// The side of a block of water runs down, and from below the surface is a bright, thin ceiling.
if (is_level < 0.5) {
	foam = smoothstep(0.58, 0.66, falling_streaks(position, time)) * 0.6;
}
if (facing < 0.0) {
	albedo = mix(shallow_color, foam_color, lines * 0.6);
	alpha = 0.6;
	foam = 0.0;
}
albedo = mix(albedo, foam_color, foam);
alpha = mix(alpha, 1.0, foam);
// Only some patches are smooth enough to glint, which breaks up the sun's reflection.
float glint = smoothstep(0.5, 0.7, patches + wave * 0.4 * detail) * (1.0 - foam) * (1.0 - smoothstep(40.0, 160.0, range));
roughness = mix(0.75, 0.25 - 0.15 * detail, glint);
vec2 slope = vec2(wave, 0.3 * sin(position.z * 3.1 + time + wave * 6.0)) * 0.2 * detail;
normal = normalize(normal + vec3(slope.x, 0.0, slope.y));`,
};

/** The sheet of a fall, and the balls of foam at its foot, which swell and sink. */
export const FALL_SHADER: BuiltInShader = {
  name: "waterfall",
  functions: SHARED,
  vertex: `
float boil = value_noise(position.xz * 3.1 + vec2(time * 2.3, position.y * 2.0 - time * 1.7));
offset = (normal * (boil - 0.5) * 0.16 + vec3(0.0, boil - 0.4, 0.0) * 0.12) * step(color.a, ${OPACITY.foam + 0.1});`,
  fragment: `
// The lip is measured from the edge that it curls round, so that a streak runs over it unbroken.
float streaks = falling_streaks(position + vec3(-0.3, 0.5 * normal.y, -0.3) * normal, time);
// The vertices say how white the water is. The more they are, the more of it the streaks cover.
float white = clamp((color.r - shallow_color.r) / (foam_color.r - shallow_color.r + 0.001), 0.0, 1.0);
albedo = mix(deep_color, shallow_color, 0.25 + 0.5 * smoothstep(0.3, 0.6, streaks));
albedo = mix(albedo, foam_color, crisp(0.58 - white * 0.3, streaks) * 0.22);
albedo = mix(albedo, foam_color, crisp(0.7 - white * white * 0.55, streaks) * 0.9);
if (color.a < ${OPACITY.foam + 0.1}) {
	// The balls churn, and share one pattern and one light, so that they run together into a single froth.
	float churn = value_noise_3d(position * 11.0 - vec3(0.0, time * 3.0, 0.0));
	albedo = mix(mix(shallow_color, foam_color, 0.5), foam_color, crisp(0.42, churn + normal.y * 0.3));
	normal *= 0.4;
}
// Light passes through falling water, so it is lit nearly as the water above it is.
normal = normalize(normal * 0.5 + vec3(0.0, 1.0, 0.0));`,
};

/** A ball of mist, which thins out toward its outline and wherever it touches something. */
export const MIST_SHADER: BuiltInShader = {
  name: "mist",
  fragment: `
float middle = smoothstep(0.35, 1.0, dot(normal, normalize(eye - position)));
float clear = smoothstep(0.0, 0.5, distance(behind(vec2(0.0)), position));
float wisps = value_noise_3d(position * 2.6 - vec3(0.0, time * 1.1, 0.0));
albedo = foam_color;
alpha = middle * clear * (0.1 + 0.65 * wisps * wisps);
normal = vec3(0.0, 1.0, 0.0);`,
};
