import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { E, N, W } from "../../../../src/model/mask.ts";
import { base64, FORMS, HEAD, node, OTHERS, STORED, scenesUnder } from "../../../support/formats/godot-tile-maps.ts";
import {
  containing,
  expectToSurviveDamage,
  filesOf,
  listCells,
  messages,
  readScene,
  refusal,
} from "../../../support/formats/tile-maps.ts";
import { describePublicFiles } from "../../../support/needs.ts";

const read = (scene, others = {}) => readScene("level.tscn", filesOf({ ...OTHERS, "level.tscn": scene, ...others }));
const CELLS = ["-3,-2 0/0,0 flip 5", "1,0 0/1,0", "2,0 0/0,1/1 flip 1", "3,0 0/0,1/1 flip 2", "4,0 3/0,0/1"];
const ONE = [[0, 0, 0, 0, 0, 0]];

describe("Godot 4", () => {
  it.each(Object.keys(FORMS))("cells are read from %s", async (form) => {
    const { maps } = await read(HEAD + FORMS[form]);
    expect(maps).toMatchObject([{ name: "Map", gridName: "square", layers: [{ name: "Map", tileSize: [16, 16] }] }]);
    expect(listCells(maps[0].layers[0])).toEqual(CELLS);
  });

  it("tiles are pieces of an atlas, or scenes", async () => {
    const { maps, artProblems } = await read(HEAD + FORMS.base64);
    const [, wide, , , door] = maps[0].layers[0].cells.map(({ tile }) => tile);
    expect(wide).toMatchObject({
      at: [1, 0],
      picture: { image: "icons.png", region: [20, 2, 35, 16], spacing: [3, 4] },
    });
    expect(door).toMatchObject({ name: "3/0,0/1", sheet: { name: "source 3" }, id: 1, label: "door" });
    expect([door.inTileset.tileset.tiles, artProblems]).toEqual([[{ tile: [1, 0], scene: "door.tscn" }], []]);
  });

  it("a TileMap's layers are in the order that they are drawn in", async () => {
    const lines = `format = 2\nlayer_1/name = "Back"\nlayer_1/z_index = -1\nlayer_2/enabled = false\nlayer_2/modulate = Color(1, 1, 1, 0.5)`;
    const [{ layers }] = (await read(HEAD + node("Map", "TileMap", lines))).maps;
    expect(layers.map(({ name, visible, opacity }) => `${name} ${visible} ${opacity}`)).toEqual([
      "Back true 1",
      "Layer0 true 1",
      "Layer2 false 0.5",
    ]);
  });

  it("a node has its parents' transform and visibility", async () => {
    const parent = node("Up", "Node2D", "position = Vector2(1, 2)\nvisible = false\nscale = Vector2(2, 2)");
    const file = await read(
      HEAD + parent + node("Map", "TileMapLayer", "position = Vector2(10, 20)", { parent: "Up" }),
    );
    expect(file.maps[0].layers).toMatchObject([{ offset: [21, 42], style: { scale: [2, 2] }, visible: false }]);
    expect(file.artProblems).toEqual([]);
  });

  it.each([
    ["Node2D", "skew = 0.5", "skew is not carried over"],
    ["Node2D", "modulate = Color(2, 1, 1, 1)", "brighter than white"],
    ["Parallax2D", "repeat_size = Vector2(64, 0)", "tiles are not repeated"],
  ])("a map under a %s with %s is warned of", async (type, line, warning) => {
    const { artProblems } = await read(
      HEAD + node("Up", type, line) + node("Map", "TileMapLayer", "", { parent: "Up" }),
    );
    expect(messages(artProblems)).toEqual(containing(warning));
  });

  it("a texture's normal map is warned of", async () => {
    const lit =
      '[sub_resource type="CanvasTexture" id="lit"]\ndiffuse_texture = ExtResource("png")\nnormal_texture = ExtResource("png")\n';
    const head = HEAD.replace('texture = ExtResource("png")', 'texture = SubResource("lit")').replace(
      "[sub_resource",
      `${lit}$&`,
    );
    const { tilesets, artProblems } = await read(head + FORMS.base64);
    expect([tilesets[0].sheet, messages(artProblems)]).toEqual(["icons.png", containing("normal maps")]);
  });

  it.each([
    [0, ["right", "top", "left"]],
    [1, ["bottom_right", "top_right", "top_left"]],
  ])("a terrain set of the tile shape %i becomes terrain of its tiles", async (shape, [east, north, west]) => {
    const marks = (tile, ...sides) =>
      ["terrain_set", "terrain", ...sides.map((side) => `terrains_peering_bit/${side}_side`)]
        .map((key) => `${tile}/0/${key} = 0\n`)
        .join("");
    const head = HEAD.replace("0:1/1 = 1", `${marks("0:0", east)}${marks("0:1", north, west)}$&`).replace(
      "sources/0",
      `tile_shape = ${shape}\nterrain_set_0/mode = 2\nterrain_set_0/terrain_0/name = "Road"\n$&`,
    );
    const [{ tiles, ...terrain }] = (await read(head + FORMS.base64)).terrain;
    expect(terrain).toMatchObject({ name: "Road", tileset: "icons", matching: "sides" });
    expect(tiles.map(({ tile, mask }) => [...tile, mask])).toEqual([
      [0, 0, E],
      [0, 1, N | W],
    ]);
  });

  it("tiles of a second TileSet have the name of its first node where they would clash", async () => {
    const layer = (name, set) => node(name, "TileMapLayer", base64(ONE), { set: `SubResource("${set}")` });
    const { maps } = await read(HEAD + layer("A", "set") + layer("B", "other") + layer("C", "other"));
    expect(maps.map(({ gridName, layers }) => `${gridName} ${listCells(layers[0])}`)).toEqual([
      "square 0,0 0/0,0",
      "isometric 0,0 B/0/0,0",
      "isometric 0,0 B/0/0,0",
    ]);
  });

  it("cells are read whatever is missing", async () => {
    const gone = await read(HEAD + node("Map", "TileMapLayer", base64(ONE), { set: 'ExtResource("gone")' }));
    expect(gone.maps[0]).toMatchObject({ gridName: "square", layers: [{ cells: [{ tile: { at: [0, 0] } }] }] });
    expect(messages(gone.artProblems)).toEqual(containing("taken as squares of 16 pixels"));
    const blind = await read(HEAD.replace("icons.png", "gone.png") + FORMS.base64);
    expect(listCells(blind.maps[0].layers[0])).toEqual(CELLS);
    expect(messages(blind.artProblems)[0]).toContain("res://gone.png is not there");
  });

  it("a scene that inherits has its own cells and its base's TileSet", async () => {
    const base = HEAD + node("Map", "TileMapLayer", "position = Vector2(3, 4)") + node("Sky", "TileMapLayer", "");
    const scene = `[gd_scene format=3]\n[ext_resource path="base.tscn" id="1"]\n[node name="Level" instance=ExtResource("1")]\n`;
    const painted = `${scene}[node name="Map" parent="." index="0"]\n${base64(STORED)}`;
    const { maps, problems } = await read(painted, { "base.tscn": base });
    expect([listCells(maps[0].layers[0]), maps[0].layers[0].offset]).toEqual([CELLS, [3, 4]]);
    expect([maps.map(({ name }) => name), problems]).toEqual([["Map", "Sky"], []]);
    expect((await read(scene, { "base.tscn": base })).maps).toHaveLength(2);
    expect(await refusal(read(scene, { "base.tscn": scene }))).toContain("the scene contains itself");
    expect((await read(painted, { "base.tscn": scene })).maps[0].layers[0].cells).toHaveLength(5);
  });

  it("the icon levels are read, and the bridges with their collision and custom data", async () => {
    const icons = await readScene("test/fixtures/godot/icons.tscn");
    const expected = JSON.parse(readFileSync("test/fixtures/godot/icons.expected.json", "utf8"));
    expect(icons.maps.map(({ name, layers: [{ visible, cells }] }) => [name, visible, cells.length])).toEqual(
      Object.entries(expected).map(([name, parts], i) => [
        name,
        i === 0,
        parts.reduce((sum, { length }) => sum + length, 0),
      ]),
    );
    expect(icons.artProblems).toEqual([]);
    const { tilesets, artProblems } = await readScene("test/fixtures/godot/bridges.tscn");
    expect(artProblems).toEqual([]);
    const tiles = tilesets.flatMap((each) => each.tiles);
    expect(tiles.flatMap(({ collision = [] }) => collision.map(({ layers }) => layers))).toContain(128);
    expect(tiles.filter(({ data }) => data?.on_bridge)).not.toEqual([]);
  });
});

const godot3 = (lines) => `[gd_scene format=2]
[ext_resource path="res://icons.png" type="Texture" id=1]
[sub_resource type="TileSet" id=1]
2/name = "icons"
2/texture = ExtResource( 1 )
2/region = Rect2( 4, 0, 60, 32 )
2/tile_mode = 2
2/autotile/tile_size = Vector2( 8, 8 )
2/autotile/spacing = 1
5/name = "lift"
5/texture = ExtResource( 1 )
[node name="Map" type="TileMap"]
tile_set = SubResource( 1 )
${lines}`;
const ATLAS = `format = 1\ntile_data = PoolIntArray( -1, ${2 + 2 ** 29}, ${3 + 2 * 65536}, 65536, ${5 - 2 ** 31}, -1200553578 )`;

describe("Godot 3", () => {
  it("cells have flips, and atlas coordinates where their tile is an atlas", async () => {
    const [layer] = (await read(godot3(`cell_size = Vector2( 8, 8 )\n${ATLAS}`))).maps[0].layers;
    expect([layer.tileSize, listCells(layer)]).toEqual([
      [8, 8],
      ["-1,-1 2/3,2 flip 1", "0,1 5/0,0 flip 4"],
    ]);
    const [atlas, single] = layer.cells.map(({ tile }) => tile);
    expect(atlas).toMatchObject({ at: [3, 2], sheet: { name: "icons" }, picture: { region: [31, 18, 8, 8] } });
    expect(single).toMatchObject({ id: 5, label: "lift", picture: { region: [0, 0, 64, 32] } });
  });

  it("a map lies where the margins of a Control above it put it", async () => {
    const parent = '[node name="Board" type="Control"]\nmargin_left = 24.0\nmargin_top = 8.0\n';
    const scene = godot3(ATLAS).replace('[node name="Map"', `${parent}[node name="Map" parent="."`);
    expect((await read(scene)).maps[0].layers[0].offset).toEqual([24, 8]);
  });

  it.each([
    ["2/autotile/z_index_map = [ ]", "cell_tile_origin = 2", [], []],
    ["2/autotile/z_index_map = [ Vector3( 3, 2, 1 ) ]", "", [{ tile: [3, 2], zIndex: 1 }], []],
    ["2/normal_map = ExtResource( 1 )", "", [], ["normal maps"]],
    ["", "cell_tile_origin = 2\ncompatibility_mode = true", [{ tile: [0, 0], offset: [0, 8] }], []],
  ])("a tile with %j in a map with %j has the settings %j and warns of %j", async (tile, map, settings, warnings) => {
    const cells = "cell_size = Vector2( 8, 8 )\nformat = 1\ntile_data = PoolIntArray( 0, 2, 0 )";
    const { tilesets, artProblems } = await read(godot3(`${cells}\n${map}`).replace("5/name", `${tile}\n5/name`));
    expect([tilesets[0].tiles, messages(artProblems)]).toEqual([settings, containing(...warnings)]);
  });

  it("format 0 has two numbers a cell", async () => {
    const [layer] = (await read(godot3(`tile_data = PoolIntArray( 1, 5, 2, ${5 + 2 ** 30} )`))).maps[0].layers;
    expect([layer.tileSize, listCells(layer)]).toEqual([
      [64, 64],
      ["1,0 5/0,0", "2,0 5/0,0 flip 2"],
    ]);
  });

  it.each([
    ["mode = 1", "isometric"],
    ["cell_half_offset = 0", "half-offset square"],
  ])("%s is the grid %s", async (line, grid) => expect((await read(godot3(line))).maps[0].gridName).toBe(grid));
});

describe("bad input", () => {
  it.each([
    ["TileMapLayer", "tile_map_data = PackedByteArray(0, 0, 1)", "ends within a cell"],
    ["TileMapLayer", "tile_map_data = PackedByteArray(1, 0)", "format 1, which is not known"],
    ["TileMap", "format = 3", "format 3 is not known"],
    ["TileMap", "layer_0/tile_data = PackedInt32Array(1, 2)", "groups of 3"],
    ["TileMap", 'layer_99999999/name = ""', "more than 1024 layers"],
    ["Sprite2D", "", "no TileMapLayer or TileMap"],
  ])("a %s with %s is refused with its cause", async (type, line, cause) => {
    expect(await refusal(read(HEAD + node("Map", type, line)))).toContain(cause);
  });

  it.each([
    [4, HEAD + Object.values(FORMS).join("")],
    [3, godot3(ATLAS)],
  ])("a damaged scene of Godot %i is read or is a problem (seed 7)", (_, scene) =>
    expectToSurviveDamage({ ...OTHERS, "level.tscn": scene }, (files) => readScene("level.tscn", files), 7),
  );
});

describePublicFiles("other people's tile maps", (folder) => {
  it("of Godot 3 have a cell with a picture for every three numbers", async () => {
    const paths = scenesUnder(join(folder, "godot3-demos"));
    expect(paths).toHaveLength(8);
    for (const path of paths) {
      const lists = readFileSync(path, "utf8").match(/^tile_data = .*/gm);
      const { maps } = await readScene(path);
      const counts = maps.map(({ layers }) => layers[0].cells.filter(({ tile }) => tile.picture).length);
      expect(counts, path).toEqual(lists.map((list) => list.split(",").length / 3));
    }
  });

  it("are the same as TileMaps and as TileMapLayers", async () => {
    const paths = scenesUnder(join(folder, "godot42-demos"));
    expect(paths).toHaveLength(5);
    const layersOf = async (path) => (await readScene(path)).maps.flatMap(({ layers }) => layers.map(listCells));
    for (const path of paths) {
      const layers = await layersOf(path);
      expect(layers[0].length).toBeGreaterThan(100);
      expect(layers, path).toEqual(await layersOf(path.replace("godot42", "godot4")));
    }
  });
});
