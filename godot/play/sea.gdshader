shader_type spatial;
render_mode cull_disabled, diffuse_lambert;

// Lengths are in cells, and colours are linear.
uniform vec3 cell_size = vec3(1.0);
uniform vec4 base_color = vec4(1.0);
uniform float base_roughness : hint_range(0.0, 1.0);
uniform vec3 shallow_color = vec3(0.0782, 0.6308, 0.7454);
uniform vec3 deep_color = vec3(0.0080, 0.2789, 0.6724);
uniform vec3 foam_color = vec3(0.9047, 0.9734, 1.0000);

varying vec3 rest_position;

uniform sampler2D opaque_depth : hint_depth_texture, filter_nearest, repeat_disable;

vec3 opaque_position(vec2 screen_uv, mat4 to_view, mat4 to_world, bool is_opengl) {
	float depth = textureLod(opaque_depth, screen_uv, 0.0).r;
	depth = is_opengl ? depth * 2.0 - 1.0 : depth;
	vec4 seen = to_view * vec4(screen_uv * 2.0 - 1.0, depth, 1.0);
	return (to_world * vec4(seen.xyz / seen.w, 1.0)).xyz / cell_size;
}

#define behind(shift) opaque_position(SCREEN_UV + (shift), INV_PROJECTION_MATRIX, INV_VIEW_MATRIX, OUTPUT_IS_SRGB)

vec3 to_linear(vec3 srgb) {
	return mix(pow((srgb + 0.055) / 1.055, vec3(2.4)), srgb / 12.92, lessThan(srgb, vec3(0.04045)));
}

vec3 to_srgb(vec3 linear) {
	return max(1.055 * pow(max(linear, vec3(0.0)), vec3(1.0 / 2.4)) - 0.055, vec3(0.0));
}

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
}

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
}

void vertex() {
	rest_position = (MODEL_MATRIX * vec4(VERTEX, 1.0)).xyz / cell_size;
	COLOR.rgb = to_linear(COLOR.rgb);
}

void fragment() {
	vec3 position = rest_position;
	float time = TIME;
	vec3 normal = normalize(mat3(INV_VIEW_MATRIX) * NORMAL);
	vec4 color = COLOR;
	vec3 eye = CAMERA_POSITION_WORLD / cell_size;
	float facing = FRONT_FACING ? 1.0 : -1.0;
	vec3 albedo = COLOR.rgb;
	float alpha = 1.0;
	float roughness = base_roughness;

	vec3 to_eye = normalize(eye - position);
	float range = distance(eye, position);
	// Small things fade out before they grow smaller than a pixel.
	float detail = 1.0 - smoothstep(0.06, 0.4, length(fwidth(position.xz)));
	float is_level = step(0.5, abs(normal.y));
	vec2 flow = normal.xz * facing * is_level * cell_size.xz / (cell_size.y * 0.02);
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
	float near_bank = 1.0 - smoothstep(0.76, 0.9, color.a);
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
	normal = normalize(normal + vec3(slope.x, 0.0, slope.y));

	albedo *= base_color.rgb;
	// The Compatibility renderer takes colours as sRGB.
	ALBEDO = OUTPUT_IS_SRGB ? to_srgb(albedo) : albedo;
	NORMAL = normalize(mat3(VIEW_MATRIX) * normal);
	ROUGHNESS = roughness;
	ALPHA = alpha * base_color.a;
}
