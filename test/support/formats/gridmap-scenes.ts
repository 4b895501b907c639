/** Small Godot scenes with GridMaps, which have all that a bake could get wrong. */

const STILL = "Transform3D(1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0)";

/** A transform that scales, tilts about X, turns about Y and then moves. It has the six digits that Godot saves. */
export function transform({ turn = 0, tilt = 0, scale = [1, 1, 1], at = [0, 0, 0] }) {
  const [[c, s], [tc, ts]] = [turn, tilt].map((angle) => [Math.cos, Math.sin].map((of) => of((angle * Math.PI) / 180)));
  const rows = [c, s * ts, s * tc, 0, tc, -ts, -s, c * ts, c * tc].map((part, i) => part * scale[i % 3]);
  return `Transform3D(${[...rows, ...at].map((part) => Number(part.toPrecision(6))).join(", ")})`;
}

export const ITEMS = "block wedge ghost barrier shadowless shadow ball pillar pill sheet pane hill imported bare".split(
  " ",
);

const resource = (type, id, ...lines) => [`[sub_resource type="${type}" id="${id}"]`, ...lines].join("\n");
const painted = (
  type,
  id,
  color,
  ...lines
) => `${resource("StandardMaterial3D", `${id}_paint`, `albedo_color = Color(${color}, 1)`)}
${resource(type, id, `material = SubResource("${id}_paint")`, ...lines)}`;

function item(name, mesh, shape, { place = STILL, shadow = 1 } = {}) {
  const lines = [
    `name = "${name}"`,
    mesh && `mesh = ${mesh === "obj" ? "Ext" : "Sub"}Resource("${mesh}")`,
    `mesh_transform = ${place}`,
    `mesh_cast_shadow = ${shadow}`,
    shape && `shapes = [SubResource("${shape}"), ${place}]`,
  ];
  return lines.flatMap((line) => (line ? `item/${ITEMS.indexOf(name)}/${line}` : [])).join("\n");
}

const ASKEW = transform({ turn: 20, tilt: 10, scale: [0.7, 0.7, 0.7], at: [0.2, 0.1, -0.15] });

export const LIBRARY = `[gd_resource type="MeshLibrary" format=3]
[ext_resource type="ArrayMesh" path="res://spike.obj" id="obj"]
${painted("BoxMesh", "box", "0.8, 0.7, 0.5", "size = Vector3(2, 2, 2)")}
${painted("BoxMesh", "small", "0.2, 0.4, 0.9", "size = Vector3(1.4, 1.4, 1.4)")}
${painted("PrismMesh", "prism", "0.9, 0.2, 0.2", "left_to_right = 0.0", "size = Vector3(2, 1.5, 1)")}
${painted("SphereMesh", "sphere", "0.2, 0.8, 0.3", "radius = 0.6", "height = 1.2", "radial_segments = 12", "rings = 6")}
${painted("CylinderMesh", "cylinder", "0.9, 0.9, 0.2", "radial_segments = 12")}
${painted("CapsuleMesh", "capsule", "0.8, 0.3, 0.8", "radial_segments = 12", "rings = 3")}
${painted("PlaneMesh", "plane", "0.3, 0.9, 0.9")}
${resource("BoxMesh", "bare")}
${resource("BoxShape3D", "box_shape", "size = Vector3(2, 2, 2)")}
${resource("ConvexPolygonShape3D", "prism_shape", "points = PackedVector3Array(-1, 0.75, 0.5, -1, 0.75, -0.5, -1, -0.75, 0.5, -1, -0.75, -0.5, 1, -0.75, 0.5, 1, -0.75, -0.5)")}
${resource("SphereShape3D", "sphere_shape", "radius = 0.6")}
${resource("CylinderShape3D", "cylinder_shape")}
${resource("CapsuleShape3D", "capsule_shape")}
${resource("ConcavePolygonShape3D", "sheet_shape", "data = PackedVector3Array(-1, 0, -1, 1, 0, -1, -1, 0, 1)")}
${resource("ConcavePolygonShape3D", "pane_shape", "data = PackedVector3Array(-1, 0, -1, 1, 0, -1, -1, 0, 1)", "backface_collision = true")}
${resource("HeightMapShape3D", "hill_shape", "map_width = 3", "map_depth = 2", "map_data = PackedFloat32Array(0, 0.8, 0.2, -0.5, 0, 0.6)")}
[resource]
${item("block", "box", "box_shape")}
${item("wedge", "prism", "prism_shape", { place: ASKEW })}
${item("ghost", "small")}
${item("barrier", undefined, "box_shape")}
${item("shadowless", "small", undefined, { shadow: 0 })}
${item("shadow", "box", "box_shape", { shadow: 3 })}
${item("ball", "sphere", "sphere_shape")}
${item("pillar", "cylinder", "cylinder_shape")}
${item("pill", "capsule", "capsule_shape")}
${item("sheet", "plane", "sheet_shape")}
${item("pane", "plane", "pane_shape", { shadow: 2 })}
${item("hill", undefined, "hill_shape")}
${item("bare", "bare")}
${item("imported", "obj", "sphere_shape")}
`;

/** Each cell is its place, its item's name or id, and its orientation. */
export function cellData(cells) {
  const words = cells.flatMap(([x, y, z, item = "block", orientation = 0]) => [
    (x & 0xffff) | (y << 16),
    z & 0xffff,
    (ITEMS.includes(item) ? ITEMS.indexOf(item) : item) | (orientation << 16),
  ]);
  return `data = { "cells": PackedInt32Array(${words.join(", ")}) }`;
}

export const node = (name, type, parent, ...lines) =>
  [`[node name="${name}" type="${type}" parent="${parent}"]`, ...lines, ""].join("\n");

export const gridMap = (name, parent, cells, ...lines) =>
  node(name, "GridMap", parent, 'mesh_library = ExtResource("library")', ...lines, cellData(cells));

const HEAD = `[gd_scene format=3]
[ext_resource type="MeshLibrary" path="res://library.tres" id="library"]
`;
const ROOM = '[ext_resource type="PackedScene" path="res://room.tscn" id="room"]\n';
const ROOT = '[node name="Level" type="Node3D"]\n';

const slab = (width, depth, y = 0) =>
  Array.from({ length: width * depth }, (_, i) => [i % width, y, Math.floor(i / width)]);
/** A shape that no turn or mirror leaves as it is. */
const CORNER = [...slab(3, 1), [0, 0, 1], [0, 1, 0, "wedge", 5], [2, 1, 0, "wedge", 16]];
const moved = (settings) => `transform = ${transform(settings)}`;

export const GAME = {
  "project.godot": "config_version=5\n[display]\nwindow/size/viewport_width=480\nwindow/size/viewport_height=320\n",
  "library.tres": LIBRARY,
  "spike.obj":
    "mtllib spike.mtl\no spike\nv -2 0 2\nv 2 0 2\nv 0 0 -2\nv 0 3 0\nvn 0 .55 .83\nvn .77 .51 -.38\nvn -.77 .51 -.38\nvn 0 -1 0\nusemtl gold\nf 1//1 2//1 4//1\nf 2//2 3//2 4//2\nf 3//3 1//3 4//3\nf 1//4 3//4 2//4\n",
  "spike.mtl": "newmtl gold\nKd 0.8 0.4 0.1\nNs 500\nKe 0 1 0\n",
  "spike.obj.import":
    '[remap]\nimporter="wavefront_obj"\n[params]\nscale_mesh=Vector3(0.5, 0.75, 0.5)\noffset_mesh=Vector3(0, -1, 0)\n',
  "room.tscn": HEAD + ROOT + node("Inner", "Node3D", ".", moved({ at: [0, 2, 0] })) + gridMap("Room", "Inner", CORNER),
  "items.tscn":
    HEAD +
    ROOT +
    gridMap("Map", ".", [
      ...slab(9, 5),
      ...[...ITEMS, 99].map((name, i) => [(i % 5) * 2, 1, Math.floor(i / 5) * 2, name]),
      ...["barrier", "shadow", "ghost", 99].map((name, z) => [9, 0, z, name]),
    ]),
  "orientations.tscn":
    HEAD +
    ROOT +
    gridMap(
      "Map",
      ".",
      Array.from({ length: 24 }, (_, i) => [(i % 6) - 3, -1, Math.floor(i / 6) - 2, "wedge", i]),
      "cell_size = Vector3(3, 1, 4)",
      "cell_center_x = false",
      "cell_scale = 1.5",
    ),
  "hidden.tscn":
    `${HEAD}${resource("PhysicsMaterial", "ice", "friction = 0.25", "bounce = 0.5", "rough = true")}\n${ROOT}` +
    gridMap("Floor", ".", slab(6, 4)) +
    gridMap(
      "Ice",
      ".",
      slab(2, 2, 1),
      "collision_layer = 6",
      "collision_mask = 9",
      'physics_material = SubResource("ice")',
    ) +
    gridMap("Scenery", ".", [[3, 1, 0]], "collision_layer = 0") +
    node("Bare", "GridMap", ".", cellData([[3, 1, 2]])) +
    node("Off", "Node3D", ".", "visible = false", moved({ at: [2, 0, 0] })) +
    gridMap("Walls", "Off", [...slab(5, 1, 1).map(([x, y]) => [x, y, 3]), [5, 0, 0], [4, 1, 0, "ghost"]]) +
    node("Plain", "Node", "Off") +
    gridMap("Shown", "Off/Plain", [[5, 1, 1]]),
  "transforms.tscn":
    HEAD +
    ROOT +
    node("World", "Node3D", ".", moved({ turn: 30, tilt: 5, scale: [1.25, 1.25, 1.25], at: [1.3, -0.7, 2] })) +
    gridMap("Floor", "World", slab(6, 6)) +
    gridMap("Turned", "World", CORNER, moved({ turn: 90, at: [0, 2, 12] })) +
    gridMap("Half", "World", CORNER, moved({ at: [1, 2, 1] })) +
    gridMap(
      "Fine",
      "World",
      [...slab(3, 3, 2), ...slab(2, 2, 3)],
      "cell_size = Vector3(1, 1, 1)",
      "cell_scale = 0.5",
      moved({ at: [8, 0, 8] }),
    ) +
    gridMap("Askew", ".", CORNER, moved({ turn: -25, tilt: 20, scale: [0.8, 0.8, 0.8], at: [10, 6, 0] })) +
    gridMap("Free", "World", CORNER, "top_level = true", moved({ at: [-4, 0, 4] })),
  "rooms.tscn": `${HEAD}${ROOM}${ROOT}${gridMap("Floor", ".", slab(8, 6))}
[node name="West" parent="." instance=ExtResource("room")]
[node name="East" parent="." instance=ExtResource("room")]
${moved({ turn: 180, at: [16, 0, 12] })}
[node name="Room" parent="East/Inner" index="0"]
${cellData([...CORNER, [0, 0, 2, "pillar"]])}
[editable path="East"]
`,
  "heir.tscn": `${HEAD}[ext_resource type="PackedScene" path="res://rooms.tscn" id="base"]
[node name="Level" instance=ExtResource("base")]
[node name="Floor" parent="." index="0"]
${cellData(slab(8, 3))}
[node name="West" parent="." index="1"]
${moved({ turn: -90, at: [8, 0, 0] })}
${gridMap("Added", "West/Inner", [[1, 1, 1, "ball"]])}`,
};
