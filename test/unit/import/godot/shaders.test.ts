import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { GamePaths } from "../../../../src/formats/import/godot/game-paths.ts";
import { shaderNeedsModel } from "../../../../src/formats/import/godot/materials/needs-model.ts";
import { ShaderCode } from "../../../../src/formats/import/godot/materials/shader-code.ts";
import { subResourceText } from "../../../../src/formats/import/godot/materials/sub-resources.ts";
import { isOpaque } from "../../../../src/geometry/material.ts";
import { MaterialReader } from "../../../../src/load/assets/materials.ts";
import { build, diskFiles } from "../../../../src/node/index.ts";
import { scratch, writePixels } from "../../../support/disk.ts";
import { boxGame, shaderMaterial } from "../../../support/projects/material-game.ts";

async function read(files, path = "res://m.tres") {
  const game = scratch({ "project.godot": "", ...files });
  await writePixels(join(game, "t.png"), [[[1, 2, 3]]]);
  const reader = new MaterialReader(new GamePaths(diskFiles, game, [game]), join(game, "tilewright.json"));
  const { material, problems } = await reader.read(path);
  return { ...material, messages: problems.map(({ message }) => message) };
}

const likenessOf = (code, parameters = "", more = {}) =>
  read({
    "s.gdshader": `shader_type spatial;\n${code}`,
    "m.tres": shaderMaterial("s.gdshader", parameters).replace(
      "[resource]",
      '[ext_resource type="Texture2D" path="t.png" id="t"]\n[resource]',
    ),
    ...more,
  });

const near = (numbers) => numbers.map((number) => expect.closeTo(number, 2));
const WORLD = "(MODEL_MATRIX * vec4(VERTEX, 1.0)).xyz";

describe("a shader", () => {
  it.each([
    "void fragment() { ALBEDO = VERTEX + NORMAL; }",
    "void vertex() { UV = UV * 2.0 + sin(TIME); }",
    `void vertex() { at = ${WORLD}; uv = at.xz * size; up = normalize(MODEL_NORMAL_MATRIX * NORMAL); }`,
    "render_mode world_vertex_coords; void vertex() { at = VERTEX; up = abs(NORMAL); }",
    "void unused(inout vec3 VERTEX) { VERTEX.y += 1.0; } void vertex() { UV *= 2.0; }",
  ])("looks the same when merged: %s", (code) => expect(shaderNeedsModel(new ShaderCode(code))).toBe(false));

  it.each([
    "void vertex() { VERTEX.y += sin(TIME); }",
    "void vertex() { height = VERTEX.y; }",
    "void vertex() { up = NORMAL.y; }",
    "void vertex() { POSITION = vec4(0.0); }",
    "void fragment() { ALBEDO = fract(NODE_POSITION_WORLD); }",
    "void vertex() { MODELVIEW_MATRIX = VIEW_MATRIX; }",
    "#define BEND VERTEX.x += 1.0\nvoid vertex() { BEND; }",
    `void vertex() { vec3 at = ${WORLD}; COLOR.r = noise(at); }`,
    `void vertex() { vec3 at = ${WORLD}; if (at.y > 2.0) { COLOR.r = 0.0; } }`,
    "render_mode world_vertex_coords; void vertex() { VERTEX.y += 0.1; }",
    "render_mode world_vertex_coords; void bend(inout vec3 at) { at.y = 0.0; } void vertex() { bend(VERTEX); }",
    "render_mode vertex_lighting;",
  ])("needs each model's own vertices: %s", (code) => expect(shaderNeedsModel(new ShaderCode(code))).toBe(true));

  it("is read with its includes, and without its comments", async () => {
    const code = '// VERTEX.y += 1.0;\n#include "res://a.gdshaderinc"\n/* void vertex() { VERTEX = vec3(0); } */';
    const still = { "a.gdshaderinc": '#include "a.gdshaderinc"\nvoid fragment() { ALBEDO = vec3(0.25); }' };
    expect(await likenessOf(code, "", still)).toMatchObject({
      color: [0.25, 0.25, 0.25, 1],
      original: { needsModel: false },
    });
    const moving = { "a.gdshaderinc": "void vertex() { VERTEX.y += 1.0; }" };
    expect((await likenessOf(code, "", moving)).original.needsModel).toBe(true);
  });
});

it("a shader that reads an attribute that built meshes lack is warned of", async () => {
  const { messages } = await likenessOf("void vertex() { UV = CUSTOM0.xy + CUSTOM2.xy; }");
  expect(messages).toEqual([expect.stringContaining('the CUSTOM2 of material "m"')]);
});

it("a baked GridMap drops the faces between opaque boxes, and keeps those between see-through ones", async () => {
  const trianglesOf = async (code) => (await build(join(boxGame(code), "a.tscn"), scratch())).triangles;
  const shade = "void fragment() { ALBEDO = vec3(UV, 0.0); }";
  expect([await trianglesOf(shade), await trianglesOf(`render_mode blend_add; ${shade}`)]).toEqual([20, 24]);
});

describe("the likeness of a ShaderMaterial", () => {
  it("has the colour, the texture and the numbers that its outputs are made of", async () => {
    const code = `render_mode cull_disabled;
      uniform vec4 rim : source_color = vec4(0.0, 1.0, 0.0, 1.0);
      uniform vec3 paint : source_color = vec3(1.0);
      uniform sampler2D noise;
      uniform sampler2D picture : source_color, filter_nearest;
      uniform float rough : hint_range(0, 1) = 0.3;
      vec3 shaded(vec2 at) { return texture(picture, at).rgb * paint; }
      void fragment() {
        vec3 base = shaded(UV) * texture(noise, UV).r;
        ALBEDO = base; ROUGHNESS = rough; METALLIC = 0.5; EMISSION = rim.rgb * dot(NORMAL, VIEW);
      }`;
    const parameters = 'shader_parameter/paint = Color(0.5, 0, 1, 1)\nshader_parameter/picture = ExtResource("t")';
    const likeness = await likenessOf(code, parameters);
    expect(likeness).toMatchObject({
      color: near([0.214, 0, 1, 1]),
      roughness: 0.3,
      metallic: 0.5,
      doubleSided: true,
      textures: { color: { name: "t", nearest: true } },
      messages: [],
    });
    expect(likeness.emissive).toBeUndefined();
  });

  it.each([
    ["void fragment() { ALBEDO = vec3(1.0); }", true],
    ["void fragment() { ALPHA = 0.5; }", false],
    ["void fragment() { if (UV.x > 0.5) discard; }", false],
    ["void fragment() { ALPHA = UV.x; ALPHA_SCISSOR_THRESHOLD = 0.2; }", false],
    ["render_mode blend_add;", false],
    ["render_mode cull_front;", false],
    ["uniform sampler2D behind : hint_screen_texture;", false],
  ])("hides what is behind it only if the shader does: %s", async (code, opaque) =>
    expect(isOpaque(await likenessOf(code))).toBe(opaque),
  );

  it.each([
    ["void fragment() { ALBEDO = COLOR.rgb; }", "linear"],
    ["void vertex() { VERTEX.x += COLOR.r; }", "data"],
    ["", "unused"],
  ])("shows vertex colours only if the shader does: %s", async (code, vertexColors) =>
    expect((await likenessOf(code)).original).toMatchObject({ vertexColors }),
  );

  it("follows a VisualShader's graph", async () => {
    const graph = `[gd_resource type="ShaderMaterial" format=3]
[sub_resource type="VisualShaderNodeColorParameter" id="paint"]
parameter_name = "paint"
[sub_resource type="VisualShaderNodeInput" id="time"]
input_name = "time"
[sub_resource type="VisualShader" id="s"]
flags/unshaded = true
nodes/vertex/2/node = SubResource("time")
nodes/vertex/connections = PackedInt32Array(2, 0, 0, 0)
nodes/fragment/2/node = SubResource("paint")
nodes/fragment/connections = PackedInt32Array(2, 0, 0, 0)
[resource]
shader = SubResource("s")
shader_parameter/paint = Color(1, 0, 0, 1)`;
    expect(await read({ "m.tres": graph })).toMatchObject({
      color: [1, 0, 0, 1],
      unlit: true,
      original: { needsModel: true },
    });
  });
});

it.each([
  [{}, "res://m.tres", "res://m.tres is not there"],
  [{ "m.tres": '[gd_resource type="Theme" format=3]\n[resource]' }, "m.tres", "it is a Theme"],
  [{ "s.gdshader": "shader_type spatial;" }, "s.gdshader", "Save a ShaderMaterial"],
  [{ "m.tres": shaderMaterial("s.gdshader") }, "m.tres", "s.gdshader is not there"],
  [{ "m.tres": shaderMaterial("s.gdshader"), "s.gdshader": "shader_type canvas_item;" }, "m.tres", "canvas_item"],
  [{ "m.tres": shaderMaterial("s.gdshader"), "s.gdshader": '#include "gone.gdshaderinc"' }, "m.tres", "includes gone"],
])("what cannot be a family's material says why (%#)", async (files, path, reason) =>
  expect(await read(files, path)).toEqual({ messages: [expect.stringContaining(reason)] }),
);

it("a sub-resource is cut out with what it needs and no more, as it is written", () => {
  const text = `[gd_scene format=3 uid="uid://a"]
[ext_resource type="Texture2D" path="res://other.png" id="other"]
[ext_resource type="Texture2D" path="res://t.png" id="t"]
[sub_resource type="Shader" id="s"]
code = "uniform float a[2];
[resource]
"
[sub_resource type="BoxMesh" id="box"]
[sub_resource type="ShaderMaterial" id="m"]
shader = SubResource("s")
shader_parameter/a = [1.0, ExtResource("t")]
[node name="a" type="Node3D"]`;
  expect(
    subResourceText("a.tscn", text.replaceAll("\n", "\r\n"), "m"),
  ).toBe(`[gd_resource type="ShaderMaterial" format=3]

[ext_resource type="Texture2D" path="res://t.png" id="t"]

[sub_resource type="Shader" id="s"]
code = "uniform float a[2];
[resource]
"

[resource]
shader = SubResource("s")
shader_parameter/a = [1.0, ExtResource("t")]
`);
});
