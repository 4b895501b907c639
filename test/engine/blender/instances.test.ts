import { spawnSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { buildGlb } from "../../../src/index.ts";
import { scratch } from "../../support/disk.ts";
import { grove } from "../../support/levels.ts";
import { describeWith } from "../../support/needs.ts";

const DESCRIBE_TREES = `import bpy, json, sys
folder = sys.argv[-1]
answer = {}
for name in ("instances", "copies"):
    bpy.ops.wm.read_factory_settings(use_empty=True)
    bpy.ops.import_scene.gltf(filepath=f"{folder}/{name}.glb")
    bpy.context.view_layer.update()
    trees = [each for each in bpy.data.objects if each.type == "MESH" and each.data.name.startswith("tree")]
    points = [each.matrix_world @ each.data.vertices[loop.vertex_index].co for each in trees for loop in each.data.loops]
    spread = [sum(point[axis] ** 2 for point in points) / len(points) for axis in range(3)]
    answer[name] = {"objects": len(trees), "corners": len(points), "spread": spread}
json.dump(answer, open(folder + "/answer.json", "w"))
`;

describeWith("blender", "a GLB with instanced plants", (blender) => {
  it("gives Blender an object for each plant, where the file without instances has that plant", () => {
    const folder = scratch({ "describe.py": DESCRIBE_TREES });
    writeFileSync(join(folder, "instances.glb"), buildGlb(grove()).glb);
    writeFileSync(join(folder, "copies.glb"), buildGlb(grove(), { instancing: false }).glb);
    spawnSync(blender, ["-b", "--factory-startup", "-P", join(folder, "describe.py"), "--", folder], {
      timeout: 90_000,
    });
    const { instances, copies } = JSON.parse(readFileSync(join(folder, "answer.json"), "utf8"));
    expect(instances).toEqual({
      objects: 9,
      corners: copies.corners,
      spread: copies.spread.map((each) => expect.closeTo(each, 3)),
    });
  });
});
