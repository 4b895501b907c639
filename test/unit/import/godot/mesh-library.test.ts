import { readFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { materialText } from "../../../../src/formats/export/godot/materials/material.ts";
import { readMeshLibrary } from "../../../../src/formats/import/godot/gridmaps/mesh-library.ts";
import { boundsOf, normalOf } from "../../../../src/geometry/triangle.ts";
import { COLOR, NORMAL, TANGENT, UV } from "../../../../src/geometry/vertex.ts";
import { ProblemError } from "../../../../src/index.ts";
import { diskFiles } from "../../../../src/node/index.ts";
import { scratch, writePixels } from "../../../support/disk.ts";
import { describePublicFiles } from "../../../support/needs.ts";

const SMALL = readFileSync("test/fixtures/godot/small-library.tres", "utf8");
const near = (numbers) => numbers.map((number) => expect.closeTo(number, 1));

async function read(text, images = { "stone.png": [[[1, 2, 3]]] }) {
  const folder = scratch({ "library.tres": text });
  for (const [name, rows] of Object.entries(images)) await writePixels(join(folder, name), rows);
  const { models, problems } = await readMeshLibrary(diskFiles, join(folder, "library.tres"));
  return { models, messages: problems.map(({ message }) => message), folder };
}

const boxWith = (properties, type = "StandardMaterial3D") => `[gd_resource type="MeshLibrary" format=3]
[ext_resource type="Texture2D" path="stone.png" id="png"]
[ext_resource type="Texture2D" path="stone.tiff" id="tiff"]
[sub_resource type="${type}" id="m"]
${properties}
[sub_resource type="BoxMesh" id="b"]
material = SubResource("m")
[resource]
item/0/mesh = SubResource("b")`;

describe("a Godot 3 MeshLibrary", () => {
  it("gives plain arrays counter-clockwise, with linear colours and the material's UV scale", async () => {
    const [triangle] = (await read(SMALL)).models[0].mesh;
    expect(normalOf(triangle)).toEqual(near([0, 1, 0]));
    expect(triangle.corners[0].slice(NORMAL)).toEqual(near([0, 1, 0, 0.214, 0, 1, 1, 0, 0, 0, 0, 0.5, 1]));
  });

  it("unpacks half floats and octahedral directions", async () => {
    const [a, c, b] = (await read(SMALL)).models[1].mesh[0].corners;
    expect([a, b, c].map((row) => row.slice(0, COLOR))).toEqual(
      [
        [0, 0, 0, 0, 1, 0],
        [1, 0, 0, 0, 0, -1],
        [0, 0, 1, -1, 0, 0],
      ].map(near),
    );
    expect([a, b, c].map((row) => row.slice(TANGENT, UV))).toEqual(
      [
        [1, 0, 0, -1],
        [-1, 0, 0, 1],
        [0, 1, 0, 1],
      ].map(near),
    );
    expect(a.slice(UV)).toEqual([0.5, 1]);
  });

  it("shares one material, with its texture's bytes", async () => {
    const { models, messages, folder } = await read(SMALL);
    const { material } = models[0].mesh[0];
    expect(messages).toEqual([]);
    expect(models[1].mesh[0].material).toBe(material);
    expect(material).toMatchObject({ name: "stone", roughness: 0.25, doubleSided: true, cutout: 0.98 });
    expect(material.color).toEqual(near([0.214, 1, 1, 1]));
    expect(material.textures.color.bytes).toEqual(readFileSync(join(folder, "stone.png")));
  });

  it("has Godot 3's default sizes, and colliders where their transforms put them", async () => {
    const { models } = await read(SMALL);
    expect(boundsOf(models[2].mesh)).toEqual({ min: [-1, -1, -1], max: [1, 1, 1] });
    expect(boundsOf(models[2].collider)).toEqual({ min: [-1, 0.5, -1], max: [1, 1.5, 1] });
    expect(models.map(({ collider }) => collider?.length)).toEqual([undefined, 4, 12]);
  });

  it.each([
    ['"CubeMesh"', '"TextMesh"', /the mesh of "cube": it is a TextMesh\. Use/, 2],
    ['"BoxShape"', '"RayShape"', /the collision shapes of "cube": it is a RayShape/, 3],
    ['"vertex_count": 3', '"vertex_count": 4', /line 24: "array_data" has 48 bytes, but 4 vertices/, 2],
    ["AABB( 0,", "AABB( 5,", /split_stream/, 2],
    ["IntArray( 0, 1, 2 )", "IntArray( 0, 1, 3 )", /an index beyond its 3 vertices/, 2],
    ["res://stone.png", "res://gone.png", /material "stone" as it is: res:..gone.png is not there/, 3],
    ["item/2/mesh =", "item/2/other =", /item "cube" has no mesh/, 2],
  ])("with %s as %s, warns and reads the rest", async (from, to, message, count) => {
    const { models, messages } = await read(SMALL.replace(from, to));
    expect(messages).toEqual([expect.stringMatching(message)]);
    expect(models).toHaveLength(count);
  });

  it("never fails but with a problem, whichever of its values are changed (seed 3)", async () => {
    const tokens = SMALL.split(/(\w+\( [^)]*\)|"\w*"|\b[\d.]+\b|true|null)/);
    const odd = ["-1", "0", "1.5", "1e30", "nan", "null", '"a"', "[]", "{}", "A()", "SubResource(1)", "SubResource(4)"];
    const edit = fc.tuple(fc.nat(tokens.length >> 1), fc.constantFrom(...odd, ...tokens.filter((_, i) => i % 2)));
    const property = fc.asyncProperty(fc.array(edit, { minLength: 1, maxLength: 2 }), async (edits) => {
      const changed = [...tokens];
      for (const [at, put] of edits) changed[at * 2 + 1] = put;
      const files = { read: async () => Buffer.from(changed.join("")), list: async () => [] };
      const { models } = await readMeshLibrary(files, "a.tres").catch((error) => {
        expect(error).toBeInstanceOf(ProblemError);
        return { models: [] };
      });
      expect(models.flatMap(({ mesh }) => mesh.flatMap(({ corners }) => corners.flat()))).not.toContain(Number.NaN);
    });
    await fc.assert(property, { seed: 3, numRuns: 1500 });
  });
});

describe("a Godot 4 material", () => {
  const materialOf = async (...args) => {
    const { models, messages } = await read(...args);
    return { ...models[0].mesh[0].material, messages };
  };

  it("is transparent only if it says so", async () => {
    const color = "albedo_color = Color(1, 1, 1, 0.5)";
    expect((await materialOf(boxWith(color))).color[3]).toBe(1);
    expect(await materialOf(boxWith(`${color}\ntransparency = 1`))).toMatchObject({
      color: [1, 1, 1, 0.5],
      blend: true,
    });
  });

  it("gives an ORM texture to both of its slots, sampled as the material says", async () => {
    const orm = 'orm_texture = ExtResource("png")\nao_enabled = true\ntexture_filter = 0\ntexture_repeat = false';
    const { textures, metallic } = await materialOf(boxWith(orm, "ORMMaterial3D"));
    expect(textures.occlusion).toBe(textures.metallicRoughness);
    expect({ ...textures.occlusion, metallic }).toMatchObject({
      name: "stone",
      nearest: true,
      wrap: "clamp",
      metallic: 1,
    });
  });

  it("keeps the strength of its normal map, and is written with it again", async () => {
    const text = boxWith('normal_enabled = true\nnormal_scale = 0.25\nnormal_texture = ExtResource("png")');
    const material = await materialOf(text);
    expect(material).toMatchObject({ normalScale: 0.25, messages: [] });
    expect(materialText(material, () => "stone.png")).toContain("\nnormal_scale = 0.25\n");
  });

  it("keeps a roughness texture only where its green gives what Godot reads", async () => {
    const text = boxWith('roughness_texture = ExtResource("png")');
    expect((await materialOf(text)).lacks).toEqual(["metallicRoughness texture"]);
    expect((await materialOf(text, { "stone.png": [[[9, 9, 9]]] })).textures).toHaveProperty("metallicRoughness");
  });

  it.each([
    [boxWith('albedo_texture = ExtResource("tiff")'), "color texture"],
    [boxWith("uv1_triplanar = true"), "uv1_triplanar"],
    [boxWith("cull_mode = 1"), "cull_mode"],
    [boxWith("", "ShaderMaterial"), "shader"],
  ])("names its original, and what its likeness lacks (%#)", async (text, lack) => {
    const material = await materialOf(text, { "stone.tiff": [[[1, 2, 3]]] });
    expect(material).toMatchObject({ original: { id: "m" }, lacks: [lack], messages: [] });
    expect(material.textures).toBeUndefined();
  });

  it("is only a likeness if it is Godot 3's, with a warning of what that lacks", async () => {
    const text = boxWith("params_cull_mode = 1", "SpatialMaterial").replace("format=3", "format=2");
    const { original, messages } = await materialOf(text.replace("BoxMesh", "CubeMesh"));
    expect([original, messages]).toEqual([undefined, [expect.stringContaining("cannot use the cull_mode")]]);
  });
});

describePublicFiles("the MeshLibraries of Godot's demos", (folder) => {
  it("reads all 18 items of the Godot 3 platformer, with normals on the side that their winding says", async () => {
    const { models } = await readMeshLibrary(diskFiles, join(folder, "godot3-demos/3d/platformer/stage/tiles.tres"));
    expect(models.filter(({ collider }) => collider)).toHaveLength(18);
    const triangles = models.flatMap(({ mesh }) => mesh);
    const agree = triangles.filter(
      (each) => normalOf(each).reduce((sum, part, i) => sum + part * each.corners[0][NORMAL + i], 0) > 0,
    );
    expect(agree.length / triangles.length).toBeGreaterThan(0.98);
    expect(new Set(triangles.map(({ material }) => material.textures.color)).size).toBe(1);
  });

  it("says once that the files of its meshes are missing", async () => {
    await expect(
      readMeshLibrary(diskFiles, join(folder, "godot4-demos/3d/platformer/stage/tiles.tres")),
    ).rejects.toThrow(
      /^.*"CeilingCorner", "Ceiling", "WallVar" and 15 more: \S+ceiling_corner\.res is not there\..* 17 more files\..*$/,
    );
  });
});
