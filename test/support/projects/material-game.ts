/** A small Godot game with materials of every kind, and Tilewright projects that use them. */

import { join } from "node:path";
import { drawing, scratch, writePixels } from "../disk.ts";

export const shaderMaterial = (shader, parameters = "") => `[gd_resource type="ShaderMaterial" format=3]
[ext_resource type="Shader" path="${shader}" id="s"]
[resource]
shader = ExtResource("s")
${parameters}
`;

export const BRICK_IMPORT = `[remap]

importer="texture"
type="CompressedTexture2D"
uid="uid://b6k2l7xq0wdn1"

[deps]

source_file="res://art/brick.png"

[params]

compress/mode=0
mipmaps/generate=true
process/hdr_as_srgb=false
process/size_limit=8
detect_3d/compress_to=0
`;

const FILES = {
  "project.godot": "config_version=5\n",
  "art/brick.png.import": BRICK_IMPORT,
  "shaders/wind.gdshaderinc": "vec3 bent(vec3 at, float lean) {\n\treturn at + vec3(lean * at.y, 0.0, 0.0);\n}\n",
  // It leans each model from its own origin, and shades it by its own space.
  "shaders/sway.gdshader": `shader_type spatial;
render_mode unshaded;
#include "res://shaders/wind.gdshaderinc"
uniform vec3 leaf : source_color = vec3(0.1, 0.6, 0.2);
uniform float lean = 0.1;
varying vec3 own;
void vertex() {
	own = VERTEX;
	VERTEX = bent(VERTEX, lean);
}
void fragment() {
	ALBEDO = leaf * (0.8 + 0.4 * own.y) + vec3(0.3, 0.0, 0.0) * own.x;
}
`,
  "shaders/toon.gdshader": `shader_type spatial;
uniform vec4 paint : source_color;
varying vec3 world;
void vertex() {
	world = (MODEL_MATRIX * vec4(VERTEX, 1.0)).xyz;
}
void fragment() {
	ALBEDO = paint.rgb * (0.75 + 0.25 * step(0.5, fract(world.y + 0.25)));
}
`,
  "sway.tres": shaderMaterial("res://shaders/sway.gdshader", "shader_parameter/lean = 0.4"),
  "toon.tres": shaderMaterial("res://shaders/toon.gdshader", "shader_parameter/paint = Color(1, 0, 1, 1)"),
  "brick.tres": `[gd_resource type="StandardMaterial3D" format=3]
[ext_resource type="Texture2D" path="res://art/brick.png" id="t"]
[resource]
albedo_texture = ExtResource("t")
uv1_scale = Vector3(0.5, 0.5, 1)
uv1_offset = Vector3(0.125, 0, 0)
texture_filter = 2
`,
  "ice.tres": '[gd_resource type="PhysicsMaterial" format=3]\n[resource]\nfriction = 0.05\n',
};

/** Each item of the library, with the sub-resources that make its material `m<index>`. */
const ITEMS = {
  sway: undefined,
  toon: undefined,
  brick: undefined,
  inline: `[sub_resource type="Shader" id="code"]
code = "shader_type spatial;
uniform sampler2D ramp : source_color;
uniform float repeats;
void fragment() {
	ALBEDO = texture(ramp, UV * repeats).rgb;
}
"
[sub_resource type="Gradient" id="colours"]
colors = PackedColorArray(1, 0.5, 0, 1, 0, 0.3, 1, 1)
[sub_resource type="GradientTexture1D" id="ramp"]
gradient = SubResource("colours")
[sub_resource type="ShaderMaterial" id="inline"]
shader = SubResource("code")
shader_parameter/ramp = SubResource("ramp")
shader_parameter/repeats = 3.0`,
  triplanar: `[sub_resource type="StandardMaterial3D" id="triplanar"]
albedo_texture = ExtResource("png")
uv1_triplanar = true
uv1_scale = Vector3(0.3, 0.3, 0.3)`,
  outlined: `[sub_resource type="StandardMaterial3D" id="outline"]
cull_mode = 1
shading_mode = 0
albedo_color = Color(1, 1, 0, 1)
grow = true
grow_amount = 0.15
[sub_resource type="StandardMaterial3D" id="outlined"]
next_pass = SubResource("outline")
albedo_color = Color(0.1, 0.1, 0.1, 1)
emission_enabled = true
emission = Color(0.5, 0, 0.5, 1)
emission_energy_multiplier = 1.5`,
};

const NAMES = Object.keys(ITEMS);
const LEANING = "Transform3D(0, 0, 0.8, 0, 1, 0, -0.8, 0, 0, 0.1, 0, 0)";

const LIBRARY = `[gd_resource type="MeshLibrary" format=3]
[ext_resource type="Texture2D" path="res://art/brick.png" id="png"]
${NAMES.flatMap((name) => (ITEMS[name] ? [] : `[ext_resource type="Material" path="res://${name}.tres" id="${name}"]`)).join("\n")}
${NAMES.flatMap((name) => ITEMS[name] ?? []).join("\n")}
${NAMES.map(
  (name) => `[sub_resource type="BoxMesh" id="${name}_mesh"]
material = ${ITEMS[name] ? "Sub" : "Ext"}Resource("${name}")
size = Vector3(2, 2, 2)`,
).join("\n")}
[resource]
${NAMES.map((name, id) => `item/${id}/name = "${name}"\nitem/${id}/mesh = SubResource("${name}_mesh")`).join("\n")}
item/0/mesh_transform = ${LEANING}
`;

/** Each item has a row of three cells with different orientations and one on top, and touches the next item's row. */
const CELLS = NAMES.flatMap((_, item) =>
  [0, 16, 3, 10].flatMap((orientation, at) => [item | ((at === 3 ? 3 : 2) << 16), at % 3, item | (orientation << 16)]),
);

const LEVEL = `[gd_scene format=3]
[ext_resource type="MeshLibrary" path="res://tiles.tres" id="tiles"]
[node name="level" type="Node3D"]
[node name="Map" type="GridMap" parent="."]
mesh_library = ExtResource("tiles")
data = { "cells": PackedInt32Array(${CELLS.join(", ")}) }
`;

/** Returns the folder of the game. Its `level.tscn` is a GridMap of `tiles.tres`. */
export async function materialGame(more = {}) {
  const game = scratch({ ...FILES, "tiles.tres": LIBRARY, "level.tscn": LEVEL, ...more });
  const pixel = (x, y) => (y % 8 < 2 || (x + (y & 8)) % 16 < 2 ? [230, 225, 210] : [170, 60 + x * 3, 40]);
  await writePixels(join(game, "art/brick.png"), drawing(16, 16, pixel));
  return game;
}

/** Returns the folder of a project that exports into `game`. Each family has three cells in the row of its index. */
export function projectWith(game, families, more = {}) {
  const cells = families.map(({ name }, z) => [0, 0, z, 3, name]);
  return scratch({
    "tilewright.json": { format: 2, export: { to: game }, families, levels: ["a.json"], ...more },
    "a.json": { format: 1, name: "a", layers: [{ name: "Ground", cells }] },
  });
}

/** Returns the folder of a game whose `a.tscn` is a GridMap of two boxes side by side, which are drawn by this shader. */
export const boxGame = (code, gridMapProperties = "") =>
  scratch({
    "project.godot": "config_version=5\n",
    "s.gdshader": `shader_type spatial;\n${code}`,
    "m.tres": shaderMaterial("s.gdshader"),
    "a.tscn": `[gd_scene format=3]
[ext_resource type="Material" path="res://m.tres" id="m"]
[sub_resource type="BoxMesh" id="box"]
material = ExtResource("m")
size = Vector3(2, 2, 2)
[sub_resource type="BoxShape3D" id="shape"]
size = Vector3(2, 2, 2)
[sub_resource type="MeshLibrary" id="tiles"]
item/0/name = "box"
item/0/mesh = SubResource("box")
item/0/shapes = [SubResource("shape"), Transform3D(1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0)]
[node name="a" type="Node3D"]
[node name="Map" type="GridMap" parent="."]
${gridMapProperties}
mesh_library = SubResource("tiles")
data = { "cells": PackedInt32Array(0, 0, 0, 1, 0, 0) }
`,
  });
