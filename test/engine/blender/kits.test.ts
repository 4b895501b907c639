import { spawnSync } from "node:child_process";
import { join } from "node:path";
import { expect, it } from "vitest";
import { missingMasks } from "../../../src/assets/kits/missing-masks.ts";
import { scratch, tilewright } from "../../support/disk.ts";
import { masksOf, open, sample, surfaceOf } from "../../support/kits.ts";
import { describeWith } from "../../support/needs.ts";

describeWith("blender", "real Blender", (blender) => {
  it("exports a .blend kit that builds the same surface", async () => {
    expect(surfaceOf(await open(sample("blob47.blend")))).toEqual(surfaceOf(await open(sample("blob47.glb"))));
  });

  it("opens the template, and the file that it saves, with a copied tile, is a complete kit", async () => {
    const cwd = scratch();
    tilewright(["kit", "--template", "-o", "start.glb"], cwd);
    const script = `import bpy
bpy.ops.wm.read_factory_settings(use_empty=True)
bpy.ops.import_scene.gltf(filepath="start.glb")
bpy.context.scene.collection.objects.link(bpy.data.objects["255"].copy())
old = bpy.data.objects["255"].copy()
bpy.context.scene.collection.objects.link(old)
old.hide_set(True)
bpy.ops.wm.save_as_mainfile(filepath=r"${join(cwd, "mine.blend")}")`;
    expect(
      spawnSync(blender, ["-b", "--factory-startup", "--python-exit-code", "1", "--python-expr", script], { cwd })
        .status,
    ).toBe(0);
    const result = await open(join(cwd, "mine.blend"));
    expect([result.problems, missingMasks(result.kit), masksOf(result)["255.001"], result.kit.shapes.length]).toEqual([
      [],
      [],
      255,
      16,
    ]);
  });
});
