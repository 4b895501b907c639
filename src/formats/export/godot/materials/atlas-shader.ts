import type { Atlas } from "../../../../geometry/atlas.ts";
import type { Material } from "../../../../geometry/material.ts";
import { real } from "../text.ts";

/** The shader receives the scale map as `CUSTOM0.xy`, and the tile map as `CUSTOM0.zw`. */
const VERTEX = `
void vertex() {
	repeating = CUSTOM0.xy * slices;
	vec2 tile = clamp(floor(CUSTOM0.zw * slices), vec2(0.0), slices - 1.0);
	slice = tile.x + tile.y * slices.x;
	// Vertex colours are stored as sRGB, which only the Compatibility renderer works in.
	if (!OUTPUT_IS_SRGB) {
		vec3 curve = pow((COLOR.rgb + 0.055) / 1.055, vec3(2.4));
		COLOR.rgb = mix(curve, COLOR.rgb / 12.92, lessThan(COLOR.rgb, vec3(0.04045)));
	}
}`;

const NORMAL = `
	// The mesh's tangents follow its first UV map, so these are worked out from the repeating one.
	vec3 across = cross(dFdy(VERTEX), NORMAL);
	vec3 along = cross(NORMAL, dFdx(VERTEX));
	float hand = sign(dot(across, dFdx(VERTEX)));
	vec3 u = (across * dFdx(repeating.x) + along * dFdy(repeating.x)) * hand;
	vec3 v = (across * dFdx(repeating.y) + along * dFdy(repeating.y)) * hand;
	TANGENT = u / max(length(u), 1e-20);
	BINORMAL = -v / max(length(v), 1e-20);
	NORMAL_MAP = texture(normal_atlas, at).rgb;`;

/**
 * Writes the `.gdshader` that draws a material's atlas. Each slice is a separate layer of a texture array, so neither
 * mipmaps nor filtering can bleed in from its neighbours.
 */
export function atlasShader({ cutout, blend, doubleSided }: Material, { maps, nearest }: Atlas): string {
  const sampling = `${nearest ? "filter_nearest_mipmap" : "filter_linear_mipmap_anisotropic"}, repeat_enable`;
  const lines = [
    "shader_type spatial;",
    doubleSided && "render_mode cull_disabled;",
    "",
    "uniform vec2 slices;",
    `uniform sampler2DArray color_atlas : source_color, ${sampling};`,
    maps.normal && `uniform sampler2DArray normal_atlas : ${sampling};`,
    maps.roughness && `uniform sampler2DArray roughness_atlas : ${sampling};`,
    "uniform float roughness : hint_range(0.0, 1.0);",
    "",
    "varying vec2 repeating;",
    "varying flat float slice;",
    VERTEX,
    "",
    "void fragment() {",
    "\tvec3 at = vec3(repeating, slice);",
    "\tvec4 color = texture(color_atlas, at);",
    "\tALBEDO = color.rgb * COLOR.rgb;",
    `\tROUGHNESS = roughness${maps.roughness ? " * texture(roughness_atlas, at).g" : ""};`,
    (blend || cutout !== undefined) && "\tALPHA = color.a * COLOR.a;",
    cutout !== undefined && `\tALPHA_SCISSOR_THRESHOLD = ${real(cutout)};`,
    maps.normal && NORMAL,
    "}",
  ];
  return `${lines.filter((line) => typeof line === "string").join("\n")}\n`;
}
