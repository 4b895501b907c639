import { spawnSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { readGltf } from "../../../src/formats/import/gltf/read.ts";
import { dot } from "../../../src/geometry/vector.ts";
import { TANGENT, UV } from "../../../src/geometry/vertex.ts";
import { diskFiles } from "../../../src/node/index.ts";
import { scratch, writePixels } from "../../support/disk.ts";
import { describeWith } from "../../support/needs.ts";

const EXPORT_TWICE = `import bpy, sys
folder = sys.argv[-1]
bpy.ops.object.delete()
bpy.ops.mesh.primitive_monkey_add()
bpy.ops.object.shade_smooth()
bpy.ops.object.modifier_add(type="TRIANGULATE")
bpy.ops.object.modifier_apply(modifier="Triangulate")
material = bpy.data.materials.new("Bumpy")
nodes, links = material.node_tree.nodes, material.node_tree.links
image, bumps = nodes.new("ShaderNodeTexImage"), nodes.new("ShaderNodeNormalMap")
image.image = bpy.data.images.load(folder + "/bumps.png")
links.new(image.outputs["Color"], bumps.inputs["Color"])
links.new(bumps.outputs["Normal"], nodes["Principled BSDF"].inputs["Normal"])
bpy.context.object.data.materials.append(material)
for tangents in (True, False):
    bpy.ops.export_scene.gltf(filepath=f"{folder}/{tangents}.glb", export_tangents=tangents)
`;

describeWith("blender", "the tangents that we work out", (blender) => {
  it("are within a degree of Blender's own", async () => {
    const folder = scratch();
    await writePixels(join(folder, "bumps.png"), [[[128, 128, 255]]]);
    writeFileSync(join(folder, "export.py"), EXPORT_TWICE);
    spawnSync(blender, ["-b", "--factory-startup", "-P", join(folder, "export.py"), "--", folder], { timeout: 90_000 });
    const [theirs, ours] = await Promise.all(
      ["True.glb", "False.glb"].map(async (name) => {
        const { models } = await readGltf(diskFiles, name, readFileSync(join(folder, name)));
        return models[0].mesh.flatMap(({ corners }) => corners.map((corner) => corner.slice(TANGENT, UV)));
      }),
    );
    const near = ours.filter((each, i) => each[3] === theirs[i][3] && dot(each, theirs[i]) > Math.cos(Math.PI / 180));
    expect(ours).toHaveLength(theirs.length);
    expect(near.length / ours.length).toBeGreaterThan(0.999);
  });
});
