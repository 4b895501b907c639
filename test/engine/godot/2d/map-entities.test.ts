import { join } from "node:path";
import { beforeAll, expect, it } from "vitest";
import { build } from "../../../../src/node/index.ts";
import { scratch } from "../../../support/disk.ts";
import { LDTK_WORLD, tiledMap, tiledObject, tiledProperty } from "../../../support/formats/map-worlds.ts";
import { askGodot, runGodot } from "../../../support/godot.ts";
import { describeWith } from "../../../support/needs.ts";

const lever = [
  ...["node", "number"].map((name) => tiledProperty(name, "object", 2)),
  ...["untyped", "speed"].map((name) => tiledProperty(name, "float", 3)),
];

const OBJECTS = `<objectgroup name="Front">${tiledObject('id="1" name="Gate" type="lever"', ...lever)}</objectgroup>
  <objectgroup name="Back">${tiledObject('id="2" name="Gate" x="32"', tiledProperty("speed", "float", 3))}</objectgroup>`;

const SCRIPT = `extends Node2D
@export var node: Node2D
@export var number: int
var untyped = 0
var reached: String:
\tget: return str(get_path_to(node))
`;

describeWith("godot", "other editors' objects in real Godot", (godot) => {
  let game = "";
  const nodesOf = (scene, properties) =>
    askGodot(godot, game, "2d/describe.gd", { scene: `res://${scene}`, properties }).nodes;

  beforeAll(async () => {
    game = scratch({
      "project.godot": "config_version=5\n",
      "game.ldtk": LDTK_WORLD,
      "land.world": { maps: [{ fileName: "west.tmx" }, { fileName: "east.tmx", x: 64 }] },
      "west.tmx": tiledMap(OBJECTS),
      "east.tmx": tiledMap(OBJECTS),
      "rules.json": { rules: [{ kind: "lever", scene: "lever.tscn" }] },
      "lever.gd": SCRIPT,
      "lever.tscn":
        '[gd_scene format=3]\n[ext_resource type="Script" path="res://lever.gd" id="1"]\n[node name="L" type="Node2D"]\nscript = ExtResource("1")\n',
    });
    await build(join(game, "game.ldtk"), join(game, "ldtk"));
    await build(join(game, "land.world"), join(game, "tiled"), { parts: join(game, "rules.json") });
    runGodot(godot, game, ["--import"]);
  });

  it("a Tiled object's script gets the node or the number that it asks for, and floats stay floats", () => {
    const nodes = nodesOf("tiled/east.tscn", ["reached", "number", "untyped", "metadata/properties"]);
    expect(nodes["FrontParts/Gate"]).toMatchObject({ reached: '"../../BackParts/Gate"', number: "2", untyped: "3.0" });
    expect(nodes["BackParts/Gate"]).toMatchObject({ at: [32, 0], "metadata/properties": '{"speed": 3.0}' });
  });

  it("an LDtk entity has LDtk's own values, and beside them its references and points", () => {
    const node = nodesOf("ldtk/Cave.tscn", ["metadata/fields", "metadata/properties"])["ThingsParts/Lever_l1"];
    for (const text of ['"entityIid": "g1"', '"home": {"cx": 0,"cy": 0}', '"speed": 3.0'])
      expect(node["metadata/properties"]).toContain(text);
    for (const text of ['"opens": NodePath("../Gate_g1")', "PackedVector2Array(8, 8, 40, -8)", '"level": "Hill"'])
      expect(node["metadata/fields"]).toContain(text);
  });
});
