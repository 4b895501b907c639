import { describe, expect, it } from "vitest";
import { loadInput } from "../../../src/load/load.ts";
import { diskFiles } from "../../../src/node/index.ts";
import { scratch } from "../../support/disk.ts";
import { containing, messages } from "../../support/formats/tile-maps.ts";
import { loadFirstScene, projectFiles, sceneWith, trickyProject } from "../../support/projects/game-scenes.ts";

const withScript = (script, files = {}) =>
  loadFirstScene(scratch({ ...projectFiles(["a.tscn"]), "a.tscn": sceneWith("a.gd"), "a.gd": script, ...files }));
const byName = (fields) => Object.fromEntries(fields.map(({ name, ...field }) => [name, field]));
const defaultsOf = ({ fields }) => Object.fromEntries(fields.map((field) => [field.name, field.default]));

// test/engine/godot/import/exported-variables.test.ts compares the same script's names, types and values with Godot's.
it("a script's annotations and comments give limits, options, groups and help", async () => {
  const settings = { cellSize: [2, 1, 4] };
  const { fields, kind, otherProperties } = await loadFirstScene(
    trickyProject(["res://actors/guard.tscn"], { settings }),
  );
  const field = byName(fields);
  expect(field.reach).toEqual({
    type: "float",
    godotType: "float",
    min: -1,
    step: 0.25,
    default: 0.5,
    group: "Limits",
    doc: "In m.",
  });
  expect(field).toMatchObject({
    on: { type: "bool" },
    sight: { max: Math.PI, inRadians: true, doc: "In degrees." },
    jump_height: { group: "Limits / Jump" },
    not_a_jump: { group: "Limits" },
    gait: { options: ["Slow", "Fast", "Flying"], values: [3, 4, 9], default: "Fast" },
    rival: { options: ["", "red", "blue"], default: "" },
    mood: { values: [0, 4, 5, 12], group: "Creature", doc: "How it feels at first. See lives." },
    lives: { doc: "Counted down." },
    elements: {
      type: "int",
      flags: [
        ["Fire", 1],
        ["Water", 2],
        ["All", 3],
      ],
    },
    speech: { type: "long-text", doc: "What it says." },
    script_file: { type: "file", endings: [".json", ".txt"], godotType: "String" },
    post: { type: "entity", godotType: "NodePath" },
    chief: { type: "entity", godotType: "Creature", godotClass: "node" },
    allies: { type: "list", godotType: "Array[Creature]", of: { type: "entity", godotClass: "node" } },
    cries: { of: { type: "file", godotClass: "resource", endings: expect.arrayContaining([".ogg"]) } },
    loot: { type: "file", godotClass: "resource", endings: [".tres", ".res"] },
    cell: { type: "vector", size: 2, whole: true },
    patrol: {
      type: "points",
      default: [
        [0.5, 2, 0.75],
        [0.5, 1, 0.25],
      ],
    },
    outline: { type: "list", of: { type: "vector", size: 2 } },
    scores: { of: { type: "int", max: 5 } },
    custom: { max: 4, step: 0.5 },
    box: { type: "any", godotType: "AABB" },
  });
  expect([field.on.doc, field.gait.group, field.team.values, kind]).toEqual([undefined, undefined, undefined, "3d"]);
  expect(otherProperties).toEqual(expect.arrayContaining(["stored", "hidden_count", "visible", "velocity"]));
  expect(otherProperties.filter((name) => name.includes("decoy"))).toEqual([]);
});

it.each([
  ["with a BOM and Windows' line ends", (text) => `\uFEFF${text.replaceAll("\n", "\r\n")}`],
  ["with spaces for tabs", (text) => text.replaceAll("\t", "    ")],
  ["with no end to its last line", (text) => text.trimEnd()],
])("a script reads the same %s", async (_, resave) => {
  const script = '@export var a := """1\n2"""\nclass B:\n\t@export var b := 1\n## Help.\n@export var c := \\\n\t2\n';
  const { fields } = await withScript(resave(`extends Node3D\n${script}`));
  expect(fields).toMatchObject([
    { name: "a", default: "1\n2" },
    { name: "c", default: 2, doc: "Help." },
  ]);
});

describe("a script's base", () => {
  const BASE = "class_name Base extends Node3D\n@export var size := 2\n";
  it.each([
    ["is found by its uid", 'extends "uid://abc"', { "x/b.gd": BASE, "x/b.gd.uid": "uid://abc\n" }],
    ["is found by its name in the game", "extends Base", { "game/project.godot": "", "game/x.y/b.gd": BASE }],
    ["is not a name in a comment", "extends Base", { "0.gd": "# class_name Base\n", "z.gd": BASE }],
    [
      "is not in a folder that Godot ignores",
      "extends Base",
      { "b/.gdignore": "", "b/b.gd": "class_name Base", "c/c.gd": BASE },
    ],
    [
      "may be an inner class",
      "extends Base.In",
      { "b.gd": "class_name Base\nclass In extends Node3D:\n\t@export var size := 2" },
    ],
  ])("%s", async (_, script, files) => {
    const scene = await withScript(script, files);
    expect([defaultsOf(scene), scene.problems]).toEqual([{ size: 2 }, []]);
  });
});

it("a script that was moved is found by the uid that its scene has for it", async () => {
  const scene = sceneWith('gone.gd" uid="uid://abc');
  const files = { "a.tscn": scene, "a.gd.uid": "uid://abc" };
  expect(defaultsOf(await withScript("extends Node3D\n@export var a := 1", files))).toEqual({ a: 1 });
});

it("a value that cannot be worked out gives no default, rather than a wrong one", async () => {
  const values = [
    "LOOP",
    "randi()",
    "2 if true else 3",
    "1 + Game.size",
    "len('ab') * 2",
    "1 / 0",
    "~1",
    "-".repeat(9999),
  ];
  const lines = values.map((value, index) => `@export var v${index}: int = ${value}`);
  const { fields } = await withScript(["extends Node3D", "const LOOP = LOOP + 1", ...lines].join("\n"));
  expect(fields.map((field) => [field.type, field.default])).toEqual(values.map(() => ["int", undefined]));
});

it.each([
  ["is in C#", { "a.tscn": sceneWith("A.cs"), "A.cs": "" }, []],
  ["is Godot 3's", { "a.gd": "extends Node3D\nexport var a = 1" }, []],
  [
    "has a string that is never closed",
    { "a.gd": 'extends Node3D\nvar a = "x' },
    ["a.gd: line 2: a string is never closed"],
  ],
  ["has a bracket that is never closed", { "a.gd": "var a = [1,\n\n" }, ['a.gd: line 1: a "[" is never closed']],
  ["extends a file that is gone", { "a.gd": 'extends "b.gd"' }, ["a.gd: it needs b.gd, which is not there"]],
  ["has the line ends of an old Mac", { "a.gd": "extends Node3D\r@export var a := 1\r" }, ["carriage return"]],
  ["extends itself", { "a.gd": 'extends "a.gd"' }, ["inherits from itself"]],
  ["is gone", { "a.tscn": sceneWith("b.gd") }, ["b.gd is not there"]],
])("a scene whose script %s has no fields, and takes any", async (_, files, warnings) => {
  const { fields, otherProperties, kind, problems } = await withScript("", files);
  expect([fields, otherProperties, kind]).toEqual([[], undefined, "3d"]);
  expect(messages(problems)).toEqual(containing(...warnings));
  expect(problems.filter(({ severity }) => severity === "error")).toEqual([]);
});

it("a scene that contains itself, or a mesh that cannot be read, still shows the rest", async () => {
  const scene = `[gd_scene format=3]
[ext_resource type="PackedScene" path="a.tscn" id="1"]
[ext_resource type="PackedScene" path="broken.glb" id="2"]
[sub_resource type="TextMesh" id="3"]
[node name="A" type="Node3D"]
[node name="Again" parent="." instance=ExtResource("1")]
[node name="Broken" parent="." instance=ExtResource("2")]
[node name="Text" type="MeshInstance3D" parent="."]
mesh = SubResource("3")
[node name="Box" type="CSGBox3D" parent="Broken"]
[node name="Hole" type="CSGSphere3D" parent="Broken/Box"]
operation = 2`;
  const { look, problems } = await withScript("", { "a.tscn": scene, "broken.glb": "glTF?" });
  expect([look.mesh.length, problems]).toEqual([12, []]);
});

it("an unshaded material is unlit", async () => {
  const scene = `[gd_scene format=3]
[sub_resource type="StandardMaterial3D" id="1"]
shading_mode = 0
albedo_color = Color(1, 1, 0, 1)
[node name="Flame" type="CSGBox3D"]
material = SubResource("1")`;
  const { look } = await withScript("", { "a.tscn": scene });
  expect(look.mesh[0].material).toMatchObject({ color: [1, 1, 0, 1], unlit: true });
});

it.each([
  [
    "Node3D",
    "transform = Transform3D(-8.74228e-08, 0, 2, 0, 3, 0, -2, 0, -8.74228e-08, 1, 1, 1)",
    [0, 90, 0],
    [2, 3, 2],
  ],
  ["Node2D", "rotation = 0.523599\nscale = Vector2(-2, 3)", [0, -30, 0], [-2, 1, 3]],
])("the rotation and the scale of a root %s are read", async (type, placing, rotation, scale) => {
  const files = {
    ...projectFiles(["a.tscn"]),
    "a.tscn": `[gd_scene format=3]\n[node name="A" type="${type}"]\n${placing}\n`,
  };
  const { assets } = await loadInput(diskFiles, scratch(files));
  expect(assets.scenes.get("a.tscn").pose).toEqual({ rotation, scale });
});
