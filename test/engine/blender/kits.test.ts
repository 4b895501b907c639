import { spawnSync } from "node:child_process";
import { join, resolve } from "node:path";
import { expect, it } from "vitest";
import { missingMasks } from "../../../src/assets/kits/missing-masks.ts";
import { boundsOf } from "../../../src/geometry/triangle.ts";
import { readModels } from "../../../src/load/assets/models.ts";
import { diskFiles } from "../../../src/node/index.ts";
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
      // The level tiles, the slopes, the diagonal edge and the copy.
      15 + 21 + 1 + 1,
    ]);
  });

  it("keeps instances, WebP, lights and other scenes, and names an image that is gone", async () => {
    const cwd = scratch();
    const script = resolve("test/engine/blender/awkward_kit.py");
    const args = ["-b", "--factory-startup", "--python-exit-code", "1", "-P", script, "--", cwd];
    expect(spawnSync(blender, args).status).toBe(0);
    const { models, problems } = await readModels(diskFiles, join(cwd, "kit.blend"));
    const byName = Object.fromEntries(models.map((model) => [model.name, model]));
    expect(models.map(({ name, mesh, parts }) => [name, mesh.length / 12, parts]).sort()).toEqual([
      ["gone", 1, undefined],
      ["other", 1, undefined],
      ["studded", 9, undefined],
      ["studs", 8, undefined],
      ["webp", 1, undefined],
    ]);
    expect(boundsOf(byName.studs.mesh).max[0]).toBeCloseTo(0.55);
    expect(byName.webp.mesh[0].material.textures.color.mimeType).toBe("image/webp");
    // Godot makes the same of a lamp of 10 W in a .blend file.
    expect(byName.studded.lights).toMatchObject([{ position: [0, 1, 0], energy: expect.closeTo(0.796, 2) }]);
    expect(problems).toMatchObject([{ severity: "warning", message: expect.stringMatching(/gone\.png" is missing/) }]);
  });
});
