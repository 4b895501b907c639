import { cpSync } from "node:fs";
import { join } from "node:path";
import { beforeAll, expect, it } from "vitest";
import { build, saveProject } from "../../../src/node/index.ts";
import { drawing, scratch, writePixels } from "../../support/disk.ts";
import { askGodot, runGodot } from "../../support/godot.ts";
import { layerFrom, projectOf } from "../../support/levels.ts";
import { describeWith } from "../../support/needs.ts";
import { levelOf, withEntities } from "../../support/projects/linked-levels.ts";
import { layer2d } from "../../support/projects/projects-2d.ts";

const ODD =
  '\uFEFF"Hi", \'you\'\r\n[b]x[/b] <i>&amp;</i> C:\\new\\u0041\\ \t; # $& %s 草 مرحبا 🌱\u2028\u0007\n[node name="x"]\n';
const ODD_ID = "草 [1] \\ $key";

const sceneOf = (root, script, lines = "") =>
  `[gd_scene format=3]\n[ext_resource type="Script" path="${script}" id="1"]\n[node name="Root" type="${root}"]\nscript = ExtResource("1")\n${lines}`;

const SCENES = {
  "chest.gd": `extends Node3D
enum Mood { CALM, ANGRY = 5 }
@export var gold := 1
@export var weight: float = 1.5
@export var untyped = 0.5
@export var is_open := false
@export_multiline var note := ""
@export var tag: StringName
@export var mood: Mood
@export_enum("oak", "iron") var make: String = "oak"
@export var moods: Array[Mood]
@export var tint := Color.WHITE
@export var cell: Vector2i
@export var push: Vector3
@export var odds: Array[float]
@export var words: PackedStringArray
@export var shades: PackedColorArray
@export var route: PackedVector3Array
@export_file("*.txt") var story := ""
@export var icon: Texture2D
@export var loot: Array[PackedScene]
@export var key: Node3D
@export var keys: Array[Node3D]
@export var lock: NodePath
@export var locks: Array[NodePath]
@export var far: Node3D
@export var spot: Dictionary
@export var address: String
@export var anything: Variant
@export var extra: Dictionary
var key_when_ready: Node3D
func _ready() -> void:
	key_when_ready = key
`,
  "chest.tscn": sceneOf("Node3D", "chest.gd", "position = Vector3(9, 9, 9)\nscale = Vector3(3, 3, 3)\ngold = 7\n"),
  // As with C#, nothing can be learnt from this script.
  "opaque.gd": `extends Node3D
var got: Dictionary = {}
func _set(property: StringName, value: Variant) -> bool:
	got[String(property)] = value
	return false
`,
  "opaque.tscn": sceneOf("Node3D", "opaque.gd"),
  "switch.gd": `extends Node2D
@export var target: Node2D
@export var delay: float = 1.0
@export var route: PackedVector2Array
@export var length: int
`,
  "switch.tscn": sceneOf("Node2D", "switch.gd", "rotation = 1.0\nscale = Vector2(2, 2)\n"),
};

const to = (entity, level) => ({ entity, ...(level && { level }) });
const entity = (id, type, fields, more = {}) => ({ id, type, at: [1, 0, 1], fields, ...more });
const sounds = ["wav", "ogg", "mp3"].flatMap((ending) =>
  [true, false].map((loop) =>
    entity(`${ending} ${loop}`, "sound", { file: `sounds/tone.${ending}`, loop, volume: -6 }),
  ),
);
const POINTS = [
  [0, 0, 0],
  [1, 2, 3],
];

const IN_3D = [
  entity(
    "chest_1",
    "chest",
    {
      ...{ gold: 20, weight: 2, untyped: 3, is_open: true, note: ODD, tag: "big", mood: "ANGRY", make: "iron" },
      ...{ moods: ["ANGRY", "CALM"], tint: "#ff000080", cell: [3, -4], push: [1, 2.5, 3], odds: [1, 0.5] },
      ...{ words: ["a(b)", ODD], shades: ["#ffffff", "#0000ff"], route: POINTS, story: "res://tale.txt" },
      ...{ icon: "art.png", loot: ["switch.tscn"], key: to(ODD_ID), keys: [to("lamp"), to("chest_1")] },
      ...{ lock: to("lamp"), locks: [to("lamp")], far: to("Rock_0_1", "cave"), spot: to("Rock_0_1", "cave") },
      ...{ address: to("lever", "cave"), anything: to("lever", "cave"), extra: { x: 1, y: 2 } },
      ...{ name: "Other", position: [5, 5, 5], rotation: [1, 1, 1], "no such": [1, "a"] },
    },
    { at: [3.5, 1, 2.25], rotation: [20, 90, -30], scale: [1, 2, 0.5] },
  ),
  entity("chest_2", "chest", { weight: "heavy", key: to("gone") }),
  entity("foreign", "opaque", { Target: to("lamp"), Far: to("lever", "cave"), Way: POINTS }),
  entity(ODD_ID, "marker"),
  entity("lamp", "light", { color: "#ff0000", energy: 2, range: 3 }),
  entity("spot", "light", { kind: "spot", angle: 30, shadows: true }),
  entity("grass", "encounter", { size: [3, 1, 2], event: "fight" }),
  entity("way", "door", { to: to("lever", "cave") }),
  entity("patrol", "path", { points: [...POINTS, [4, 0, 0]], closed: true }),
  ...sounds,
];

const IN_2D = [
  entity("lever", "switch", { target: to("Switch_2_0"), route: [[1, 2]] }, { at: [1.5, 0, 2] }),
  entity("lamp", "light", { range: 4 }, { at: [1, 0, 1], rotation: [0, -90, 0] }),
  entity("trap", "trigger", { size: [2, 1] }),
  entity("loop", "path", { closed: true }),
  sounds[0],
];

function testProject() {
  const icons = layer2d("Icons", "..ss\n###", {
    "#": "rock",
    s: { family: "switch", properties: { target: to("Rock_1_1"), delay: 2 } },
  });
  const declared = [
    { name: "Speed", type: "float", default: 4 },
    { name: "Mode", type: "enum", options: ["Idle", "Run"], values: [0, 3], default: "Run" },
    { name: "Name", type: "text" },
    { name: "Target", type: "entity" },
    { name: "Far", type: "entity" },
    { name: "Way", type: "points" },
  ];
  return projectOf([], {
    cellSize: [2, 1, 2],
    entities: [
      {
        name: "chest",
        scene: "chest.tscn",
        fields: ["spot", "address", "anything"].map((name) => ({ name, type: "entity" })),
      },
      { name: "opaque", scene: "opaque.tscn", fields: declared },
      { name: "switch", scene: "switch.tscn" },
      { name: "encounter", base: "trigger", fields: [{ name: "rate", type: "float", default: 1 }] },
    ],
    levelFields: [
      { name: "title", type: "text" },
      { name: "boss", type: "entity" },
      { name: "gravity", type: "float", default: 10 },
    ],
    parts: {
      rules: [
        { kind: "rock", grow: "single", sprite: { sheet: "art.png", region: [0, 0, 16, 16] } },
        { kind: "switch", grow: "row", scene: "switch.tscn", lengthProperty: "length" },
      ],
    },
    levels: [
      levelOf("hill", withEntities(layerFrom("##"), ...IN_3D), { fields: { title: ODD, boss: to("chest_1") } }),
      levelOf("cave", [withEntities(layer2d("Things", "", {}), ...IN_2D), icons], { view: "side" }),
    ],
  });
}

const text = (value) => ({ text: Array.from(value, (char) => char.codePointAt(0)) });
const field = (name) => `get_meta("fields")["${name}"]`;
const inCave = (id) => `{"entity": "${id}","level": "cave","scene": "cave.tscn"}`;
const isClose = (expression, value) => ({ [`${expression}.is_equal_approx(${value})`]: "true" });

/** For each claim: the scene, and what expressions give on its nodes. */
const CLAIMS = {
  "an instance has its place, whatever its scene's root or its fields say": [
    "hill",
    {
      "Entities/chest_1": {
        position: "Vector3(7, 1, 4.5)",
        ...isClose("rotation_degrees", "Vector3(20, 90, -30)"),
        ...isClose("scale", "Vector3(1, 2, 0.5)"),
      },
      "Entities/chest_2": { transform: "Transform3D(1, 0, 0, 0, 1, 0, 0, 0, 1, 2, 0, 2)" },
    },
  ],
  "each value has its variable's type": [
    "hill",
    {
      "Entities/chest_1": {
        ...{ gold: "20", weight: "2.0", untyped: "3.0", is_open: "true", tag: '&"big"', mood: "5", make: text("iron") },
        ...{ moods: "Array[int]([5, 0])", cell: "Vector2i(3, -4)", push: "Vector3(1, 2.5, 3)" },
        "tint.to_html()": text("ff000080"),
        odds: "Array[float]([1.0, 0.5])",
        "words[0]": text("a(b)"),
        shades: "PackedColorArray(1, 1, 1, 1, 0, 0, 1, 1)",
        route: "PackedVector3Array(0, 0, 0, 2, 2, 6)",
        story: text("res://tale.txt"),
        icon: "CompressedTexture2D res://assets/art.png",
        loot: ["PackedScene res://assets/switch.tscn"],
        extra: '{"x": 1,"y": 2}',
      },
    },
  ],
  "text arrives unchanged": [
    "hill",
    {
      "Entities/chest_1": { note: text(ODD), "words[1]": text(ODD), [field("note")]: text(ODD) },
      ".": { [field("title")]: text(ODD) },
    },
  ],
  "what is not given, or does not suit, stays the scene's": [
    "hill",
    { "Entities/chest_2": { gold: "7", weight: "1.5", key: "null" } },
  ],
  "references within a level are nodes or paths": [
    "hill",
    {
      "Entities/chest_1": {
        key_when_ready: `node ${ODD_ID}`,
        keys: ["node lamp", "node chest_1"],
        "get_node(lock)": "node lamp",
        locks: 'Array[NodePath]([NodePath("../lamp")])',
        [`get_node(${field("key")})`]: `node ${ODD_ID}`,
      },
      ".": { [`get_node(${field("boss")})`]: "node chest_1" },
    },
  ],
  "a reference into another level names its scene and its id": [
    "hill",
    {
      "Entities/chest_1": {
        far: "null",
        [field("far")]: inCave("Rock_0_1"),
        spot: inCave("Rock_0_1"),
        anything: inCave("lever"),
        address: text("cave.tscn#lever"),
        [field("address")]: inCave("lever"),
      },
    },
  ],
  "declared fields are assigned, with their defaults": [
    "hill",
    {
      "Entities/foreign": {
        ...{ "got.Speed": "4.0", "got.Mode": "3", "got.Name": text(""), "got.Target": "node lamp" },
        ...{ "got.Far": inCave("lever"), "got.Way": "PackedVector3Array(0, 0, 0, 2, 2, 6)" },
      },
    },
  ],
  "metadata has the type and all fields": [
    "hill",
    {
      "Entities/chest_1": {
        'get_meta("type")': text("chest"),
        ...{ [field("no such")]: '[1, "a"]', [field("name")]: text("Other"), [field("weight")]: "2.0" },
        [field("icon")]: text("art.png"),
      },
      ".": { [field("gravity")]: "10.0" },
    },
  ],
  "the built-in types are stock 3D nodes": [
    "hill",
    {
      [`Entities/${ODD_ID}`]: { "get_class()": text("Marker3D") },
      "Entities/lamp": { light_color: "Color(1, 0, 0, 1)", light_energy: "2.0", omni_range: "6.0" },
      "Entities/spot": { spot_angle: "30.0", spot_range: "12.0", shadow_enabled: "true" },
      "Entities/grass": { 'is_in_group("triggers")': "true", [field("event")]: text("fight"), [field("rate")]: "1.0" },
      "Entities/grass/Shape": { "shape.size": "Vector3(6, 1, 4)", global_position: "Vector3(2, 0.5, 2)" },
      "Entities/way": { 'is_in_group("doors")': "true", [field("to")]: inCave("lever") },
      "Entities/patrol": { "curve.get_point_position(1)": "Vector3(2, 2, 6)", "curve.closed": "true" },
    },
  ],
  "a sound of each format loops, or ends": [
    "hill",
    Object.fromEntries(
      sounds.map(({ id, fields }) => [
        `Entities/${id}`,
        { 'has_meta("heard")': String(fields.loop), max_distance: "24.0", volume_db: "-6.0" },
      ]),
    ),
  ],
  "in 2D, entities and parts refer to each other, and filler that is referred to is a node": [
    "cave",
    {
      "ThingsParts/lever": {
        transform: "Transform2D(1, 0, 0, 1, 24, 32)",
        target: "node Switch_2_0",
        route: "PackedVector2Array(16, 32)",
      },
      "IconsParts/Switch_2_0": { target: "node Rock_1_1", length: "2", 'get_meta("properties").delay': "2.0" },
      IconsParts: { "get_children()": ["node Switch_2_0", "node Rock_0_1", "node Rock_1_1"] },
      Icons: { "get_used_cells()": "Array[Vector2i]([Vector2i(2, 1)])" },
    },
  ],
  "the built-in types are stock 2D nodes": [
    "cave",
    {
      "ThingsParts/lamp": { "texture.get_width() * texture_scale": "128.0", "round(rotation_degrees)": "90.0" },
      "ThingsParts/trap/Shape": { "shape.size": "Vector2(32, 16)", global_position: "Vector2(16, 16)" },
      "ThingsParts/loop": { "round(curve.get_baked_length())": "96.0" },
      "ThingsParts/wav true": { "get_class()": text("AudioStreamPlayer2D"), max_distance: "192.0" },
    },
  ],
};

describeWith("godot", "entities in real Godot", (godot) => {
  let answers = {};
  let problems = [];

  beforeAll(async () => {
    const [folder, game] = [scratch(SCENES), scratch({ "project.godot": "config_version=5\n" })];
    cpSync("test/fixtures/sounds", join(folder, "sounds"), { recursive: true });
    await writePixels(
      join(folder, "art.png"),
      drawing(16, 16, () => [90, 90, 90]),
    );
    await saveProject(testProject(), folder);
    ({ problems } = await build(folder, game));
    runGodot(godot, game, ["--import"]);
    const scenes = { "hill.tscn": {}, "cave.tscn": {} };
    for (const [level, nodes] of Object.values(CLAIMS)) {
      const asked = scenes[`${level}.tscn`];
      for (const [node, values] of Object.entries(nodes))
        asked[node] = [...(asked[node] ?? []), ...Object.keys(values)];
    }
    answers = askGodot(godot, game, "entities.gd", { scene: "cave.tscn", scenes, listen_to: "hill.tscn" });
  });

  it("warns only of what the project has wrong on purpose", () => {
    expect(problems.map(({ code }) => code).sort()).toEqual([
      "invalid-field",
      "invalid-field",
      "missing-entity",
      "unknown-field",
    ]);
  });

  it.each(Object.entries(CLAIMS))("%s", (_, [level, nodes]) => {
    expect(answers[`${level}.tscn`]).toMatchObject(nodes);
  });
});
