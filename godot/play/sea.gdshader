shader_type spatial;
render_mode unshaded;

uniform vec3 water : source_color = vec3(0.13, 0.7, 0.9);
uniform vec3 tint : source_color = vec3(0.42, 1.0, 1.0);
uniform vec3 crest : source_color = vec3(0.86, 0.97, 1.0);
uniform vec3 daylight : source_color = vec3(1.0);
uniform sampler2D below : hint_screen_texture, filter_linear;

varying vec2 place;

void vertex() {
	place = (MODEL_MATRIX * vec4(VERTEX, 1.0)).xz;
}

// Each patch of the sea has one short, wavy crest that swells and fades in its own time.
void fragment() {
	vec2 spaced = place / vec2(3.6, 2.4);
	spaced.x += floor(spaced.y) * 0.37;
	float luck = fract(sin(dot(floor(spaced), vec2(41.3, 17.7))) * 913.7);
	vec2 offset = fract(spaced) - vec2(0.3 + 0.4 * luck, 0.2 + 0.6 * fract(luck * 7.0));
	float swell = max(sin(TIME * 0.7 + luck * 40.0), 0.0);
	float line = abs(offset.y + 0.022 * sin(offset.x * 34.0));
	float thickness = 0.028 * swell * (1.0 - offset.x * offset.x / 0.045);
	float blur = fwidth(place.y) / 2.4;
	float shown = smoothstep(0.0, blur, thickness - line);
	vec3 sea = mix(texture(below, SCREEN_UV).rgb * tint, water * daylight, 0.55);
	ALBEDO = mix(sea, crest * daylight, shown * 0.85);
}
