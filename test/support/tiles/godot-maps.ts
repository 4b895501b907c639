/** Godot scenes that use all that a TileSet and its layers can do. Their only image is `sheet.png`. */

import { drawing } from "../disk.ts";
import { base64 } from "../formats/godot-tile-maps.ts";

/** No two of its places look alike, and every fifth pixel is clear, so that the order of overlapping tiles shows. */
export const SHEET = drawing(128, 96, (x, y) => [(x * 37) % 256, (y * 53) % 256, x + y, (x + 2 * y) % 5 ? 255 : 0]);

const FLIPS = [0, 1, 2, 3, 4, 5, 6, 7];
const lines = (prefix, properties) =>
  Object.entries(properties)
    .map(([key, value]) => `${prefix}${key} = ${value}`)
    .join("\n");
const node = (name, type, parent, properties = {}) =>
  `[node name="${name}" type="${type}" parent="${parent}"]\n${lines("", properties)}\n`;
const layer = (name, parent, cells, properties = {}) =>
  `${node(name, "TileMapLayer", parent, { tile_set: 'SubResource("set")', ...properties })}${base64(cells)}\n`;
const tile = (id, properties = {}) => `${id} = ${id.split("/")[1]}\n${lines(`${id}/`, properties)}`;
const block = (width, height, tileAt) => drawing(width, height, (x, y) => [x, y, ...tileAt(x, y)]).flat();

const WEDGE = "PackedVector2Array(-8, -6, 7, 2, -3, 8)";
const SOLID = { "physics_layer_0/polygon_0/points": WEDGE };
const flipped = (flip) => ({ flip_h: Boolean(flip & 1), flip_v: Boolean(flip & 2), transpose: Boolean(flip & 4) });

const HEAD = `[gd_scene format=4]
[ext_resource type="Texture2D" path="res://sheet.png" id="sheet"]
[ext_resource type="PackedScene" path="res://lamp.tscn" id="lamp"]
[ext_resource type="Material" path="res://darken.tres" id="darken"]
[sub_resource type="CanvasItemMaterial" id="add"]
blend_mode = 1
[sub_resource type="PhysicsMaterial" id="ice"]
friction = 0.1
bounce = 0.5
[sub_resource type="NavigationPolygon" id="floor"]
vertices = PackedVector2Array(-8, -8, 6, -8, 6, 3, -8, 8)
polygons = Array[PackedInt32Array]([PackedInt32Array(0, 1, 2, 3)])
[sub_resource type="OccluderPolygon2D" id="wall"]
polygon = ${WEDGE}
[sub_resource type="TileSetAtlasSource" id="atlas"]
texture = ExtResource("sheet")
margins = Vector2i(3, 1)
separation = Vector2i(2, 1)
${tile("0:0/0", SOLID)}
1:0/size_in_atlas = Vector2i(2, 1)
${FLIPS.map((flip) => tile(`1:0/${flip}`, { ...flipped(flip), texture_origin: "Vector2i(3, -5)", ...SOLID })).join("\n")}
${tile("3:0/0", { modulate: "Color(1, 0.4, 0.2, 0.6)", "physics_layer_1/polygon_0/points": WEDGE })}
${tile("3:0/5", { ...SOLID, "physics_layer_0/polygon_0/one_way": true, "physics_layer_0/linear_velocity": "Vector2(40, 0)" })}
${tile("4:0/0", { "navigation_layer_0/polygon": 'SubResource("floor")', "occlusion_layer_0/polygon_0/polygon": 'SubResource("wall")' })}
${tile("5:0/0", { custom_data_0: "3.0", custom_data_1: '"moss"', custom_data_2: "Vector2(1, -2)", custom_data_3: "Color(1, 0, 0, 1)", custom_data_4: "Vector2i(4, 5)", custom_data_5: 7 })}
0:1/animation_columns = 2
0:1/animation_separation = Vector2i(1, 0)
0:1/animation_speed = 0.5
${[900, 1000, 1100].map((seconds, frame) => `0:1/animation_frame_${frame}/duration = ${seconds}.0`).join("\n")}
${tile("0:1/0")}
3:1/size_in_atlas = Vector2i(2, 2)
${tile("3:1/0")}
${tile("3:1/1", { y_sort_origin: 20, modulate: "Color(0.2, 1, 0.2, 1)" })}
${tile("3:1/2", { z_index: 1, modulate: "Color(1, 0.2, 0.2, 1)" })}
${tile("5:1/0", { material: 'SubResource("add")' })}
[sub_resource type="TileSetScenesCollectionSource" id="scenes"]
scenes/4/scene = ExtResource("lamp")
`;
const tileSet = (id, properties = {}) => `[sub_resource type="TileSet" id="${id}"]
physics_layer_0/collision_layer = 1
physics_layer_1/collision_layer = 6
physics_layer_1/physics_material = SubResource("ice")
navigation_layer_0/layers = 2
occlusion_layer_0/light_mask = 4
${[3, 4, 5, 20, 6, 2].map((type, index) => lines(`custom_data_layer_${index}/`, { name: `"data${index}"`, type })).join("\n")}
${lines("", properties)}
sources/2 = SubResource("atlas")
sources/5 = SubResource("scenes")
`;
const scene = (nodes, sets = tileSet("set")) => `${HEAD}${sets}[node name="Root" type="Node2D"]\n${nodes.join("")}`;
/** A TileSet takes its sources from any other that has them, so each gets copies. */
const ownTileSet = (id, properties) => `[sub_resource type="TileSetAtlasSource" id="${id}_atlas"]
texture = ExtResource("sheet")
texture_region_size = Vector2i(30, 22)
${tile("1:1/0", SOLID)}
${tile("2:1/0")}
[sub_resource type="TileSet" id="${id}"]
physics_layer_0/collision_layer = 1
${lines("", properties)}
sources/0 = SubResource("${id}_atlas")
`;

const PLAIN = block(3, 2, () => [2, 0, 0, 0]);
const big = (alternativeAt) => block(5, 4, (x, y) => [2, 3, 1, alternativeAt(x, y)]);
const at = (x, y) => ({ position: `Vector2(${x}, ${y})` });
const SPECIAL = [
  [2, 3, 0, 0],
  [2, 3, 0, 5],
  [2, 4, 0, 0],
  [2, 5, 0, 0],
  [2, 0, 1, 0],
  [2, 5, 1, 0],
];
const GRIDS = [1, 2, 3].flatMap((tile_shape) =>
  [0, 1].flatMap((tile_offset_axis) =>
    [0, 1, 2, 3, 4, 5].map((tile_layout) => ({ tile_shape, tile_offset_axis, tile_layout })),
  ),
);

export const GODOT_MAPS = {
  tiles: scene([
    layer(
      "Flips",
      ".",
      block(8, 8, (x, y) => [2, 1, 0, y | (x << 12)]).map(([x, y, ...rest]) => [3 * x, 3 * y, ...rest]),
    ),
    layer(
      "Special",
      ".",
      block(8, 6, (x, y) => SPECIAL[y].with(3, SPECIAL[y][3] | (x << 12))),
      at(400, 0),
    ),
    layer("Scenes", ".", [[0, 0, 5, 0, 0, 4]], at(420, 140)),
    layer(
      "Overlaps",
      ".",
      big((x, y) => (x === 2 && y === 1 ? 2 : 0)),
      { ...at(420, 200), rendering_quadrant_size: 3 },
    ),
  ]),
  nodes: scene([
    node("Hills", "Parallax2D", ".", {
      scroll_scale: "Vector2(0.5, 0.25)",
      scroll_offset: "Vector2(3, 5)",
      repeat_size: "Vector2(256, 0)",
      repeat_times: 9,
    }),
    node("Far", "Sprite2D", "Hills", {
      texture: 'ExtResource("sheet")',
      scale: "Vector2(2, 1)",
      flip_h: true,
      modulate: "Color(0.4, 0.4, 1, 1)",
    }),
    node("Sky", "ParallaxBackground", "."),
    node("Slow", "ParallaxLayer", "Sky", { motion_scale: "Vector2(0.5, 0.5)", motion_offset: "Vector2(20, 100)" }),
    // A query for a point does not find the bodies of a canvas layer.
    layer("Clouds", "Sky/Slow", PLAIN, { collision_enabled: false }),
    node("Paper", "Sprite2D", ".", {
      texture: 'ExtResource("sheet")',
      ...at(200, 140),
      scale: "Vector2(2, 2)",
      region_enabled: true,
      region_rect: "Rect2(8, 4, 100, 60)",
      modulate: "Color(1, 1, 1, 0.4)",
    }),
    node("Group", "Node2D", ".", {
      ...at(40, 20),
      scale: "Vector2(2, 3)",
      modulate: "Color(1, 0.6, 1, 0.8)",
      z_index: 2,
    }),
    layer("Scaled", "Group", PLAIN, { ...at(5, 1), self_modulate: "Color(0.8, 1, 1, 1)" }),
    layer("Under", ".", PLAIN, { ...at(60, 30), z_index: 1 }),
    layer("Turned", ".", PLAIN, { ...at(260, 40), rotation: Math.PI / 2 }),
    layer("Mirrored", ".", PLAIN, { ...at(340, 40), scale: "Vector2(-1, 1)" }),
    layer("Added", ".", PLAIN, { ...at(120, 120), material: 'SubResource("add")' }),
    node("Shaded", "Node2D", ".", { material: 'ExtResource("darken")' }),
    layer("Darkened", "Shaded", PLAIN, { ...at(200, 120), use_parent_material: true }),
    layer("Smooth", ".", PLAIN, { ...at(280, 120), scale: "Vector2(2, 2)", texture_filter: 2 }),
    layer("Hidden", ".", PLAIN, { ...at(0, 220), visible: false }),
    layer("Off", ".", PLAIN, { ...at(80, 220), enabled: false }),
    layer("Ghost", ".", PLAIN, { ...at(160, 220), collision_enabled: false }),
    layer("Unwalked", ".", [[0, 0, 2, 4, 0, 0]], { ...at(240, 220), navigation_enabled: false }),
  ]),
  sorting: scene([
    layer(
      "Floor",
      ".",
      big((x) => x % 2),
      { y_sort_enabled: true, x_draw_order_reversed: true },
    ),
    node("World", "Node2D", ".", { y_sort_enabled: true, ...at(30, 10) }),
    layer(
      "Trees",
      "World",
      big((x, y) => (x + y) % 2),
      { y_sort_enabled: true },
    ),
    layer(
      "Walls",
      "World",
      big(() => 0),
      { ...at(7, 3), y_sort_enabled: true, y_sort_origin: -9, modulate: "Color(0.4, 0.4, 1, 1)" },
    ),
    layer(
      "Roofs",
      ".",
      big((_, y) => y % 2),
      { ...at(70, 50), y_sort_enabled: true },
    ),
  ]),
  grids: scene(
    GRIDS.map((_, index) =>
      layer(
        `Grid${index}`,
        ".",
        block(3, 3, (x, y) => [0, 1 + ((x + y) % 2), 1, 0]).map(([x, y, ...rest]) => [x - 1, y - 1, ...rest]),
        { ...at(140 * (index % 6), 110 * Math.floor(index / 6)), tile_set: `SubResource("grid${index}")` },
      ),
    ),
    GRIDS.map((grid, index) => ownTileSet(`grid${index}`, { ...grid, tile_size: "Vector2i(24, 16)" })).join(""),
  ),
};

export const GODOT_MAP_FILES = {
  "lamp.tscn": `[gd_scene format=3]\n[node name="Lamp" type="Polygon2D"]\npolygon = ${WEDGE}\n`,
  "darken.tres": '[gd_resource type="CanvasItemMaterial" format=3]\n[resource]\nblend_mode = 3\n',
};
