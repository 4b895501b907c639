import type { OutputFile } from "../../../../base/files.ts";
import type { Atlas } from "../../../../geometry/atlas.ts";
import { ATLAS_MAPS } from "../../../../geometry/atlas.ts";
import type { Material } from "../../../../geometry/material.ts";
import { atlasPng } from "../../atlas-png.ts";
import { quote, ResourceText, real } from "../text.ts";
import { arrayImport } from "./import-settings.ts";

/** The `@` avoids clashes, since no other image's name can contain one. */
const imageName = (stem: string, map: string): string => `${stem}@${map}.png`;
const mapsOf = ({ maps }: Atlas) => ATLAS_MAPS.filter((map) => maps[map]);

/**
 * Returns an atlas's images and their import settings. The settings come first, so that a running Godot editor never
 * imports an image as a plain texture.
 */
export function atlasFiles(atlas: Atlas, stem: string): OutputFile[] {
  return mapsOf(atlas).flatMap((map) => [
    { path: `${imageName(stem, map)}.import`, content: arrayImport(atlas.grid) },
    { path: imageName(stem, map), content: [atlasPng(atlas, map)] },
  ]);
}

/** Writes a ShaderMaterial as a `.tres` file, which must lie beside its shader and the atlas's images. */
export function atlasMaterialText(material: Material, atlas: Atlas, stem: string, shader: string): string {
  const file = new ResourceText();
  const textures = mapsOf(atlas).map((map) => [
    `shader_parameter/${map}_atlas`,
    file.external("CompressedTexture2DArray", imageName(stem, map), map),
  ]);
  return file.resource("ShaderMaterial", {
    resource_name: quote(material.name),
    shader: file.external("Shader", shader, "shader"),
    "shader_parameter/slices": `Vector2(${atlas.grid.join(", ")})`,
    ...Object.fromEntries(textures),
    "shader_parameter/roughness": real(material.roughness),
  });
}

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
