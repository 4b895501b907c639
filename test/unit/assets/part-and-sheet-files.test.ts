import { basename, join } from "node:path";
import { describe, expect, it } from "vitest";
import { buildParts, load } from "../../../src/index.ts";
import { build, diskFiles } from "../../../src/node/index.ts";
import { drawing, scratch, writePixels } from "../../support/disk.ts";
import { containing, messages } from "../../support/formats/tile-maps.ts";
import { savedWithSheets, TERRAIN, topDown } from "../../support/projects/projects-2d.ts";

const mapOf = (image) => `<map tilewidth="16" tileheight="16">
  <tileset firstgid="1" name="art" tilewidth="16" tileheight="16"><image source="${image}" width="16" height="16"/></tileset>
  <layer name="Ground" width="1" height="1"><data encoding="csv">1</data></layer></map>`;

const rootWith = (script, type = "Node2D") => `[gd_scene format=3]
[ext_resource type="Script" path="${script}" id="1"]
[node name="Root" type="${type}"]
script = ExtResource("1")
`;

describe("a rule's lengthProperty", () => {
  const LIFT = {
    "lift.tscn": rootWith("lift.gd"),
    "lift.gd": '@tool\nclass_name Lift extends "base.gd"\n\nfunc _ready() -> void:\n\tvar flors := 1\n',
    "base.gd": "extends Node2D\r\n@export_range(1, 9) var floors: int = 1\r\n",
  };
  const INHERITED = {
    "lift.tscn":
      '[gd_scene format=3]\n[ext_resource path="b.tscn" id="1"]\n[node name="A" instance=ExtResource("1")]\n',
    "b.tscn": LIFT["lift.tscn"],
  };
  const MISSPELT = ['the lengthProperty of "lift" is "flors", which lift.tscn does not have. Did you mean "floors"?'];

  it.each([
    ["is in a base script", "floors", {}, []],
    ["is misspelt", "flors", {}, MISSPELT],
    ["is misspelt for a scene that inherits", "flors", INHERITED, MISSPELT],
    [
      "has no script",
      "size",
      { "lift.tscn": '[gd_scene format=3]\n[node name="A" type="Area2D"]' },
      ["@export var size"],
    ],
    ["may be the node's own", "width", { "lift.tscn": rootWith("lift.gd", "Line2D") }, []],
    ["may be in a named class", "flors", { "base.gd": "extends Carrier\n" }, []],
    ["may be taken by _set", "flors", { "base.gd": "extends Node2D\nfunc _set(key, value):\n\treturn true\n" }, []],
    ["may be in another language", "Floors", { "lift.tscn": rootWith("Lift.cs"), "Lift.cs": "" }, []],
  ])("that %s", async (_, lengthProperty, files, warnings) => {
    const rules = [{ kind: "lift", icon: 0, scene: "lift.tscn", lengthProperty }];
    const folder = scratch({ ...LIFT, ...files, "rules.json": { rules }, "map.tmx": mapOf("art.png") });
    const { problems } = await load(diskFiles, join(folder, "map.tmx"), { parts: join(folder, "rules.json") });
    expect(messages(problems)).toEqual(containing(...warnings));
  });
});

it("a sheet that Godot cannot read is left out, unless a plugin there imports it", async () => {
  const buildWith = (files) => {
    const folder = scratch({ "map.tmx": mapOf("art.aseprite"), "art.aseprite": "x", "project.godot": "", ...files });
    return build(join(folder, "map.tmx"), join(folder, "out"));
  };
  const [plain, imported] = [await buildWith({}), await buildWith({ "art.aseprite.import": "" })];
  expect(messages(plain.problems)).toEqual(containing("art.aseprite: Godot cannot read this kind of image"));
  expect([plain.written, imported.written, imported.problems]).toEqual([
    ["map.tscn"],
    ["map/tiles.tres", "map.tscn"],
    [],
  ]);
});

it("a shader is copied with what its includes include", async () => {
  const folder = scratch({
    "map.tmx": mapOf("art.png"),
    "rules.json": { rules: [{ kind: "pool", icon: 0, scene: "pool.tscn" }] },
    "pool.tscn": '[gd_scene format=3]\n[ext_resource path="a.gdshader" id="1"]\n[node name="A" type="Node2D"]\n',
    "a.gdshader": '#include "b.gdshaderinc"\n',
    "b.gdshaderinc": '#include "c.gdshaderinc"\n',
    "c.gdshaderinc": "",
  });
  const { written } = await build(join(folder, "map.tmx"), scratch(), { parts: join(folder, "rules.json") });
  expect(written).toContain("assets/c.gdshaderinc");
});

it("a sheet is decoded once", async () => {
  const decodedBy = async (input) => {
    const names = [];
    const readImage = (path) => names.push(basename(path)) && diskFiles.readImage(path);
    expect((await load({ ...diskFiles, readImage }, input)).problems).toEqual([]);
    return names;
  };
  const terrain = TERRAIN.map((each) => ({ ...each, sheet: "grass.png" }));
  expect(await decodedBy(await savedWithSheets(topDown("00", {}, { terrain })))).toEqual(["grass.png"]);
  const folder = scratch({ "map.tmx": mapOf("art.png") });
  await writePixels(
    join(folder, "art.png"),
    drawing(16, 16, () => 0),
  );
  expect(await decodedBy(join(folder, "map.tmx"))).toEqual(["art.png"]);
});

it("the warning for an IntGrid value with no rule says what it is, and which rule it wants", async () => {
  const layer = { __identifier: "Walls", __type: "IntGrid", __cWid: 2, __cHei: 1, __gridSize: 8, layerDefUid: 1 };
  const folder = scratch({
    "a.ldtk": {
      defs: { layers: [{ uid: 1, identifier: "Walls", intGridValues: [{ value: 1, identifier: "dirt" }] }] },
      levels: [{ identifier: "Cave", layerInstances: [{ ...layer, intGridCsv: [1, 99] }] }],
    },
    "rules.json": { rules: [] },
  });
  const { project } = await load(diskFiles, join(folder, "a.ldtk"), { parts: join(folder, "rules.json") });
  expect(messages(buildParts(project).problems)).toEqual([
    expect.stringMatching(/IntGrid value 1 \("dirt"\) of layer "Walls" at \(0, 0\) .* Add a rule whose kind is "dirt"/),
    expect.stringMatching(/IntGrid value 99 of layer "Walls" at \(1, 0\) .* Add a rule whose icon is 99/),
  ]);
});
