import { readFileSync } from "node:fs";
import { join } from "node:path";
import { NodeIO } from "@gltf-transform/core";
import { expect, it } from "vitest";
import { buildGlb, load } from "../../../src/index.ts";
import { build, diskFiles } from "../../../src/node/index.ts";
import { runCommand } from "../../support/command.ts";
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

it("several levels in one GLB get a note, and {level} in its name gives a file each", async () => {
  const level = (name) => ({ format: 1, name, layers: [{ name: "Ground", cells: [[0, 0, 0, 1, "rock"]] }] });
  const folder = scratch({
    "tilewright.json": { format: 1, families: [{ name: "rock", kit: "cube" }], levels: ["a.json", "b.json"] },
    "a.json": level("one"),
    "b.json": level("two"),
  });
  const whole = await runCommand(["build", folder, "-o", join(folder, "all.glb"), "--strict"]);
  expect([whole.status, whole.stdout]).toEqual([0, expect.stringContaining("Godot and Unity import only the first")]);
  const each = await runCommand(["build", folder, "-o", join(folder, "{level}.glb")]);
  expect(each.stdout).toMatch(/one\.glb, .*two\.glb/);
  expect(each.stdout).not.toContain("Note");
  const scenes = (await new NodeIO().read(join(folder, "two.glb"))).getRoot().listScenes();
  expect(scenes.map((scene) => scene.getName())).toEqual(["two"]);
});
