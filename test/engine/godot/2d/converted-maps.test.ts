import { join } from "node:path";
import { beforeAll, expect, it } from "vitest";
import { runCommand } from "../../../support/command.ts";
import { drawing, pixelsOf, scratch, writePixels } from "../../../support/disk.ts";
import { askGodot, runGodot } from "../../../support/godot.ts";
import { describeWith } from "../../../support/needs.ts";
import { layer2d, project2d, savedWithSheets, TERRAIN } from "../../../support/projects/projects-2d.ts";

const FLIPS = [0, 1, 2, 3, 4, 5, 6, 7];
const flags = (flip) =>
  ["flip_h", "flip_v", "transpose"].map((key, bit) => `0:0/${flip + 1}/${key} = ${Boolean((flip >> bit) & 1)}`);
const cells = drawing(8, 8, (x, y) => [x, y, 0, 0, 0, (y + 1) | (x << 12)]).flat(2);
/** Across, the flips of the cell; down, those of the alternative tile. */
const FLIPPED_TWICE = `[gd_scene format=4]
[ext_resource type="Texture2D" path="art.png" id="art"]
[sub_resource type="TileSetAtlasSource" id="source"]
texture = ExtResource("art")
0:0/0 = 0
${FLIPS.flatMap((flip) => [`0:0/${flip + 1} = ${flip + 1}`, ...flags(flip)]).join("\n")}
[sub_resource type="TileSet" id="set"]
physics_layer_0/collision_layer = 1
sources/0 = SubResource("source")
[node name="Root" type="Node2D"]
texture_filter = 1
[node name="Tiles" type="TileMapLayer" parent="."]
tile_map_data = PackedByteArray("${Buffer.from(Int16Array.of(0, ...cells).buffer).toString("base64")}")
tile_set = SubResource("set")
`;

const ON_FIFTH_LAYER = `<tile id="0"><objectgroup><object width="16" height="16">
  <properties><property name="layers" type="int" value="16"/></properties></object></objectgroup></tile>`;
const tmx = (body, tiles = "") => `<map tilewidth="16" tileheight="16">
  <tileset firstgid="1" name="art" tilewidth="16" tileheight="16"><image source="art.png"/>${tiles}</tileset>${body}</map>`;
const overlapping = (order, x) => `<objectgroup name="${order}" draworder="${order}">
  <object id="${x + 1}" name="tree" gid="1" x="${x}" y="24"/><object id="${x + 2}" name="tree" gid="2" x="${x}" y="16"/>
  </objectgroup>`;
const thing = (name, properties) =>
  `<object name="${name}" type="thing"><properties>${Object.entries(properties)
    .map(([key, value]) => `<property name="${key}" type="float" value="${value}"/>`)
    .join("")}</properties></object>`;

const DATA = [
  { push: { x: 1, y: -2 }, drops: ["a", 1], loot: { gold: 2 }, cost: 3, none: null },
  { cost: null, drops: [] },
];

describeWith("godot", "what Godot makes of our files", (godot) => {
  let game = "";
  const ask = (scene, request = {}, options = {}) =>
    askGodot(godot, game, "2d/describe.gd", { scene: `res://${scene}.tscn`, ...request }, options);
  const pictureOf = (scene) =>
    pixelsOf(join(ask(scene, { picture: [128, 128] }, { display: true }).folder, "picture.png"));

  beforeAll(async () => {
    game = scratch({
      "project.godot": "config_version=5\n",
      "twice.tscn": FLIPPED_TWICE,
      "order.tmx": tmx(overlapping("topdown", 0) + overlapping("index", 32)),
      "fifth.tmx": tmx('<layer width="2" height="2"><data encoding="csv">0,0,1,1</data></layer>', ON_FIFTH_LAYER),
      "things.tmx": tmx(
        `<objectgroup name="All">${thing("Point", { x: 1, y: 2 })}${thing("Big", { scale: 2, far: 1e20 })}</objectgroup>`,
      ),
      "thing.tscn": '[gd_scene format=3]\n[node name="Thing" type="Node2D"]\n',
      "rules.json": { rules: [{ kind: "thing", scene: "thing.tscn" }] },
    });
    await writePixels(
      join(game, "art.png"),
      drawing(32, 16, (x, y) => [x * 8, y * 16, x >> 4]),
    );
    const terrain = DATA.map((data, index) => ({ ...TERRAIN[index], data }));
    const ground = layer2d("Ground", "gw", { g: "grass", w: "water" });
    for (const input of [
      ["twice.tscn"],
      ["order.tmx"],
      ["things.tmx", "--parts", "rules.json"],
      [await savedWithSheets(project2d([ground], { view: "side", terrain }))],
    ])
      expect((await runCommand(["build", ...input, "-o", "out", "--strict"], game)).stderr).toBe("");
    runGodot(godot, game, ["--import"]);
  });

  it("a flipped cell of a flipped alternative tile is drawn as in its own scene", async () => {
    const [before, after] = [await pictureOf("twice"), await pictureOf("out/twice")];
    const corners = (pixel) => drawing(8, 8, (x, y) => String([pixel(x * 16, y * 16), pixel(x * 16 + 15, y * 16)]));
    expect(new Set(corners(before).flat()).size).toBe(8);
    expect(corners(after)).toEqual(corners(before));
  });

  it("Tiled's objects overlap in their layer's draw order, and are named in the order that they were made", async () => {
    const pixel = await pictureOf("out/order");
    expect([pixel(4, 12)[2], pixel(36, 12)[2]]).toEqual([0, 1]);
    const { nodes } = ask("out/order");
    expect([nodes["topdownParts/tree"].at, nodes["topdownParts/tree-2"].at]).toEqual([
      [0, 8],
      [0, 0],
    ]);
  });

  it("the player of a new game stands on a map whose tiles are on another collision layer", async () => {
    const folder = scratch();
    await runCommand(["build", "fifth.tmx", "--view", "side", "-o", folder], game);
    runGodot(godot, folder, ["--import"]);
    const request = { scene: "res://play/fifth.tscn", from: [8, 16], action: "move_right", frames: 5 };
    expect(askGodot(godot, folder, "2d/hold_key.gd", request)).toMatchObject({ spawn: [8, 16], framesInAir: 0 });
  });

  it("custom data of any kind is kept", () => {
    const { Ground } = ask("out/map").tiles;
    expect([Ground["0,0"], Ground["1,0"]]).toMatchObject([
      { ...DATA[0], push: "(1.0, -2.0)" },
      { cost: 0, drops: [] },
    ]);
  });

  it("an object's fields stay a Dictionary, and a number called scale does not shrink it away", () => {
    const { nodes } = ask("out/things", { properties: ["metadata/properties", "scale"] });
    expect(nodes["AllParts/Point"]["metadata/properties"]).toBe('{"x": 1.0,"y": 2.0}');
    expect(nodes["AllParts/Big"]).toMatchObject({
      scale: "Vector2(1, 1)",
      "metadata/properties": '{"far": 1e+20,"scale": 2.0}',
    });
  });
});
