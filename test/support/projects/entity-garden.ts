import { AssetStore } from "../../../src/assets/store.ts";
import { WHITE } from "../../../src/geometry/color.ts";
import { PLAIN } from "../../../src/geometry/material.ts";
import { block } from "../../../src/geometry/primitives.ts";
import { Layer } from "../../../src/index.ts";
import { giveAssets } from "../../../src/library/project.ts";
import { layerFrom, projectOf } from "../levels.ts";

export const AWKWARD_TEXT = 'She said "hi" \\ [b]<i>&amp;</i>[/b]\r\n\tこんにちは مرحبا 🙂 %s $x';

/** A Godot scene of a red box, two metres high. */
export const RED_POST = `[gd_scene format=3]

[sub_resource type="StandardMaterial3D" id="red"]
albedo_color = Color(1, 0, 0, 1)

[sub_resource type="BoxMesh" id="box"]
material = SubResource("red")
size = Vector3(0.6, 2, 0.6)

[node name="Post" type="Node3D"]

[node name="Mesh" type="MeshInstance3D" parent="."]
transform = Transform3D(1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 1, 0)
mesh = SubResource("box")
`;

const LAMP = {
  kind: "3d",
  fields: [
    { name: "text", type: "long-text", default: "..." },
    { name: "fuel", type: "float", default: 2.5 },
  ],
  otherProperties: [],
  look: {
    mesh: block(PLAIN, WHITE, [-0.25, 0, -0.25], [0.25, 3, 0.25]),
    sprites: [],
    lights: [
      {
        position: [0, 3, 0],
        color: [1, 0.5, 0, 1],
        energy: 2,
        range: 9,
        spot: { direction: [0.6, -0.8, 0], angle: 30 },
      },
    ],
  },
};

/** A level with cells of 2 x 1 x 2 metres, a pond, and an entity of each sort. Its lamp's scene has a mesh and a spot. */
export function entityGarden() {
  const things = new Layer("Things");
  for (const entity of [
    { id: "lamp_1", type: "lamp", at: [0.5, 1, 1.25], rotation: [0, 90, 0], fields: { text: AWKWARD_TEXT } },
    { id: "lamp-col", type: "lamp", at: [1, 1, 0], scale: [2, 1, 1] },
    { id: "light_0", type: "light", at: [2, 3, 1], fields: { color: "#ff0000", energy: 3, range: 1.5, shadows: true } },
    { id: "light_1", type: "light", at: [1, 3, 1], rotation: [-90, 0, 0], fields: { kind: "spot" } },
    { id: "way out", type: "door", at: [3, 1, 0], fields: { to: { entity: "lamp_1" }, size: [1, 2, 0.5] } },
    { id: "patrol", type: "path", at: [0, 1, 0] },
  ])
    things.entities.set(entity);
  const project = projectOf([layerFrom("##~~ ####"), things], {
    cellSize: [2, 1, 2],
    entities: [{ name: "lamp", scene: "lamp.tscn" }],
    levelFields: [
      { name: "music", type: "text" },
      { name: "danger", type: "int", default: 1 },
    ],
  });
  project.families = project.families.map((family) =>
    family.name === "water" ? { ...family, data: { depth: 2 } } : family,
  );
  Object.assign(project.levels[0], {
    spawn: [1, 1, 1],
    place: [10, 0, -5],
    fields: { music: "calm" },
    environment: { sky: false },
  });
  return giveAssets(project, new AssetStore({ scenes: new Map([["lamp.tscn", LAMP]]) }));
}
