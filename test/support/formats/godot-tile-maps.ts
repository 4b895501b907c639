import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join, relative } from "node:path";
import { pathsUnder } from "./tile-maps.ts";

export const HEAD = `[gd_scene format=3]
[ext_resource type="Texture2D" path="res://icons.png" id="png"]
[ext_resource type="PackedScene" path="res://door.tscn" id="door"]
[sub_resource type="TileSetAtlasSource" id="atlas"]
texture = ExtResource("png")
margins = Vector2i(1, 2)
separation = Vector2i(3, 4)
0:0/0 = 0
1:0/size_in_atlas = Vector2i(2, 1)
1:0/0 = 0
0:1/0 = 0
0:1/1 = 1
0:1/1/flip_h = true
[sub_resource type="TileSetScenesCollectionSource" id="scenes"]
scenes/1/scene = ExtResource("door")
[sub_resource type="TileSet" id="set"]
sources/0 = SubResource("atlas")
sources/3 = SubResource("scenes")
[sub_resource type="TileSet" id="other"]
tile_shape = 1
tile_size = Vector2i(32, 16)
[node name="Level" type="Node2D"]
`;
export const OTHERS = { "icons.png": "", "door.tscn": '[gd_scene format=3]\n[node name="Door" type="Node2D"]' };

/** Cells of x, y, source, column, row and alternative. */
const shorts = (cells) => Int16Array.from(cells.flat()).buffer;
const bytes = (cells) => Buffer.from(shorts([[0], ...cells]));
export const base64 = (cells) => `tile_map_data = PackedByteArray("${bytes(cells).toString("base64")}")`;
const words = (cells) => `PackedInt32Array(${new Int32Array(shorts(cells))})`;
export const node = (name, type, lines, { parent = ".", set = 'SubResource("set")' } = {}) =>
  `[node name="${name}" type="${type}" parent="${parent}"]\ntile_set = ${set}\n${lines}\n`;

export const STORED = [
  [-3, -2, 0, 0, 0, 4096 + 16384],
  [1, 0, 0, 0, 0, 0],
  [1, 0, 0, 1, 0, 0],
  [2, 0, 0, 0, 1, 1],
  [3, 0, 0, 0, 1, 1 + 4096 + 8192],
  [4, 0, 3, 0, 0, 1],
  [5, 0, -1, -1, -1, 0],
];
export const FORMS = {
  base64: node("Map", "TileMapLayer", base64(STORED)),
  "listed bytes": node("Map", "TileMapLayer", `tile_map_data = PackedByteArray(${[...bytes(STORED)]})`),
  "a TileMap": node("Map", "TileMap", `format = 2\nlayer_0/tile_data = ${words(STORED)}`),
};

export const scenesUnder = (folder) =>
  pathsUnder(folder, /\.tscn$/).filter((path) => /type="TileMap(Layer)?"/.test(readFileSync(path, "utf8")));

/** Copies the public projects that have Godot 4's tile maps into one game, each into a folder of its own. */
export function copyGodot4Demos(folder, game) {
  const root = /^(godot42?-demos\/\w+\/\w+|godot-terrain-docs\/starter_project|tilemapdual)/;
  for (const each of new Set(scenesUnder(folder).flatMap((path) => root.exec(relative(folder, path))?.[0] ?? []))) {
    const moved = (text) => text.replaceAll("res://", `res://${each}/`).replace(/ uid="[^"]*"/g, "");
    for (const path of pathsUnder(join(folder, each), /\.\w+$/)) {
      const copy = join(game, relative(folder, path));
      mkdirSync(dirname(copy), { recursive: true });
      writeFileSync(copy, /\.(tscn|tres)$/.test(path) ? moved(readFileSync(path, "utf8")) : readFileSync(path));
    }
  }
  // This shader of an add-on is not among the public files.
  writeFileSync(join(game, "tilemapdual/addons/TileMapDual/ghost.gdshader"), "shader_type canvas_item;");
}
