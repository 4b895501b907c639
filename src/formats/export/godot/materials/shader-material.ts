/** Wraps a built-in shader in Godot's shading language, and writes the ShaderMaterial that holds it. */

import type { Vec3 } from "../../../../base/space.ts";
import { isTransparent, type Material } from "../../../../geometry/material.ts";
import {
  functionsOf,
  mentions,
  type ShaderValue,
  type Shading,
  uniformsOf,
} from "../../../../geometry/shaders/shader.ts";
import { quote, ResourceText, real } from "../text.ts";
import { untexturedProperties } from "./material.ts";

const valueText = (value: ShaderValue): string =>
  typeof value === "number" ? real(value) : `Vector${value.length}(${value.map(real).join(", ")})`;

/** The play scene's sea has the priority -1. */
const BEFORE_THE_SEA = -2;

/**
 * Writes a ShaderMaterial as a `.tres` file, with its shader inside. Its metadata has the material without the shader, for
 * when the file is read again, as with a GridMap that is baked.
 */
export function shaderMaterialText(material: Material, shading: Shading, cell: Vec3): string {
  const file = new ResourceText();
  const values = {
    cell_size: cell,
    base_color: material.color,
    base_roughness: material.roughness,
    ...shading.parameters,
  };
  return file.resource("ShaderMaterial", {
    resource_name: quote(material.name),
    render_priority: material.displacesSea ? String(BEFORE_THE_SEA) : undefined,
    shader: file.internal("Shader", "shader", { code: quote(shaderText(material, shading)) }),
    ...Object.fromEntries(
      Object.entries(values).map(([name, value]) => [`shader_parameter/${name}`, valueText(value)]),
    ),
    "metadata/likeness": file.internal("StandardMaterial3D", "likeness", untexturedProperties(material)),
  });
}

const COLOR_SPACES = `
vec3 to_linear(vec3 srgb) {
	return mix(pow((srgb + 0.055) / 1.055, vec3(2.4)), srgb / 12.92, lessThan(srgb, vec3(0.04045)));
}

vec3 to_srgb(vec3 linear) {
	return max(1.055 * pow(max(linear, vec3(0.0)), vec3(1.0 / 2.4)) - 0.055, vec3(0.0));
}`;

const BEHIND = `
uniform sampler2D opaque_depth : hint_depth_texture, filter_nearest, repeat_disable;

vec3 opaque_position(vec2 screen_uv, mat4 to_view, mat4 to_world, bool is_opengl) {
	float depth = textureLod(opaque_depth, screen_uv, 0.0).r;
	depth = is_opengl ? depth * 2.0 - 1.0 : depth;
	vec4 seen = to_view * vec4(screen_uv * 2.0 - 1.0, depth, 1.0);
	return (to_world * vec4(seen.xyz / seen.w, 1.0)).xyz / cell_size;
}

#define behind(shift) opaque_position(SCREEN_UV + (shift), INV_PROJECTION_MATRIX, INV_VIEW_MATRIX, OUTPUT_IS_SRGB)`;

type Lines = (string | false | undefined)[];

const textOf = (lines: Lines): string => lines.filter((line) => typeof line === "string").join("\n");
const functionText = (name: string, body: Lines): string =>
  `\nvoid ${name}() {\n${textOf(body).replace(/^(?=.)/gm, "\t")}\n}`;

/** Declares those of the variables that the code uses. Godot redraws all the time for a shader that reads TIME. */
const inputsOf = (code: string, variables: Record<string, string>): string[] =>
  Object.entries(variables).flatMap(([declaration, value]) =>
    mentions(code, declaration.split(" ")[1]) ? `${declaration} = ${value};` : [],
  );

const IN_BOTH_STAGES = { "vec3 position": "rest_position", "vec2 uv": "UV", "float time": "TIME" };

function vertexFunction(code: string | undefined): string {
  const inputs = { ...IN_BOTH_STAGES, "vec3 normal": "normalize(MODEL_NORMAL_MATRIX * NORMAL)", "vec4 color": "COLOR" };
  return functionText("vertex", [
    "rest_position = (MODEL_MATRIX * vec4(VERTEX, 1.0)).xyz / cell_size;",
    "COLOR.rgb = to_linear(COLOR.rgb);",
    ...(code === undefined
      ? []
      : [
          ...inputsOf(code, inputs),
          "vec3 offset = vec3(0.0);",
          `\n${code.trim()}\n`,
          "VERTEX += inverse(mat3(MODEL_MATRIX)) * (offset * cell_size);",
        ]),
  ]);
}

function fragmentFunction(code: string, material: Material): string {
  const { cutout } = material;
  const inputs = {
    ...IN_BOTH_STAGES,
    "vec3 normal": "normalize(mat3(INV_VIEW_MATRIX) * NORMAL)",
    "vec4 color": "COLOR",
    "vec3 eye": "CAMERA_POSITION_WORLD / cell_size",
    "float facing": "FRONT_FACING ? 1.0 : -1.0",
    "vec3 emission": "vec3(0.0)",
  };
  return functionText("fragment", [
    ...inputsOf(code, inputs),
    "vec3 albedo = COLOR.rgb;",
    "float alpha = 1.0;",
    "float roughness = base_roughness;",
    `\n${code.trim()}\n`,
    "albedo *= base_color.rgb;",
    "// The Compatibility renderer takes colours as sRGB.",
    "ALBEDO = OUTPUT_IS_SRGB ? to_srgb(albedo) : albedo;",
    mentions(code, "emission") && "EMISSION = OUTPUT_IS_SRGB ? to_srgb(emission) : emission;",
    mentions(code, "normal") && "NORMAL = normalize(mat3(VIEW_MATRIX) * normal);",
    "ROUGHNESS = roughness;",
    (isTransparent(material) || cutout !== undefined) && "ALPHA = alpha * base_color.a;",
    cutout !== undefined && `ALPHA_SCISSOR_THRESHOLD = ${real(cutout)};`,
  ]);
}

/** Writes the code of a material's shader. */
export function shaderText(material: Material, shading: Shading): string {
  const { shader } = shading;
  const modes = [
    material.doubleSided && "cull_disabled",
    // three.js shades by Lambert's rule too.
    material.unlit ? "unshaded" : "diffuse_lambert",
    material.displacesSea && "depth_draw_always",
  ].filter(Boolean);
  return `${textOf([
    "shader_type spatial;",
    `render_mode ${modes.join(", ")};`,
    "",
    "// Lengths are in cells, and colours are linear.",
    "uniform vec3 cell_size = vec3(1.0);",
    "uniform vec4 base_color = vec4(1.0);",
    "uniform float base_roughness : hint_range(0.0, 1.0);",
    ...uniformsOf(shading),
    "",
    "varying vec3 rest_position;",
    mentions(shader.fragment, "behind") && BEHIND,
    COLOR_SPACES,
    "",
    functionsOf(shader),
    vertexFunction(shader.vertex),
    fragmentFunction(shader.fragment ?? "", material),
  ])}\n`;
}
