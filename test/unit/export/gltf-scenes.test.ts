import { readFileSync } from "node:fs";
import { join } from "node:path";
import { NodeIO } from "@gltf-transform/core";
import { expect, it } from "vitest";
import { buildGlb, load } from "../../../src/index.ts";
import { build, diskFiles } from "../../../src/node/index.ts";
import { scratch } from "../../support/disk.ts";
import { RED_POST } from "../../support/projects/entity-garden.ts";

it("a GLB has the meshes and lights of a Godot scene, from a build as from the library", async () => {
  const entities = [{ id: "post_1", type: "post", at: [1, 0, 2] }];
  const folder = scratch({
    "post.tscn": `${RED_POST}\n[node name="Glow" type="OmniLight3D" parent="."]\nomni_range = 7.0\n`,
    "tilewright.json": { format: 2, entities: [{ name: "post", scene: "post.tscn" }], levels: ["a.level.json"] },
    "a.level.json": { format: 2, name: "a", layers: [{ name: "Things", entities }] },
  });
  const { glb } = buildGlb((await load(diskFiles, folder)).project);
  const { json } = await new NodeIO().binaryToJSON(glb);
  expect(json.materials[json.meshes[0].primitives[0].material].pbrMetallicRoughness.baseColorFactor).toEqual([
    1, 0, 0, 1,
  ]);
  expect(json.extensions.KHR_lights_punctual.lights).toMatchObject([{ type: "point", range: 7 }]);
  await build(folder, join(folder, "a.glb"));
  expect(readFileSync(join(folder, "a.glb")).equals(glb)).toBe(true);
});
