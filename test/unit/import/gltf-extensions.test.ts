import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { validateBytes } from "gltf-validator";
import { describe, expect, it } from "vitest";
import { layOutKit } from "../../../src/assets/kits/modelling-sheet.ts";
import { writeKitSheet, writeObjects } from "../../../src/formats/export/gltf/write.ts";
import { materialText } from "../../../src/formats/export/godot/materials/material.ts";
import { readObjects } from "../../../src/formats/import/gltf/read-objects.ts";
import { boundsOf } from "../../../src/geometry/triangle.ts";
import { TANGENT, UV } from "../../../src/geometry/vertex.ts";
import { buildGlb, load } from "../../../src/index.ts";
import { readModels } from "../../../src/load/assets/models.ts";
import { diskFiles } from "../../../src/node/index.ts";
import { Look } from "../../../src/render/three/look.ts";
import { scratch, writeHeights } from "../../support/disk.ts";
import {
  COMPRESSIONS,
  compressed,
  gltfOf,
  paintedSquare,
  readFile,
  readInFolder,
  SQUARE,
  unlitWebpSquare,
} from "../../support/formats/gltf-files.ts";
import { found, masksOf, open, sample } from "../../support/kits.ts";

const requiring = (...names) => ({ extensionsUsed: names, extensionsRequired: names });
const heights = ({ models }) => Object.fromEntries(models.map(({ name, mesh }) => [name, boundsOf(mesh).max[1]]));

async function expectValid(pieces) {
  const { issues } = await validateBytes(new Uint8Array(Buffer.concat(pieces)));
  expect(issues.messages.filter(({ severity }) => severity < 2)).toEqual([]);
}

describe.each(Object.entries(COMPRESSIONS))("%s compression", (_, extension) => {
  it.each(["blob47.glb", "unnamed15.glb"])("gives the masks and the cell of %s", async (name) => {
    const [plain, packed] = [await open(sample(name)), await open(await compressed(sample(name), extension))];
    expect([masksOf(packed), packed.kit.cellSize, packed.problems]).toEqual([masksOf(plain), plain.kit.cellSize, []]);
  });

  it("leaves tiles meeting exactly, so that they merge as before", async () => {
    const image = await writeHeights(join(scratch(), "a.png"), 4, 4, (x, z) => 1 + Number(x > z));
    const trianglesWith = async (kit) => buildGlb((await load(diskFiles, image, { kit })).project, { kit }).triangles;
    const plain = sample("rotations15.glb");
    expect(await trianglesWith(await compressed(plain, extension))).toBe(await trianglesWith(plain));
  });

  it("gives a whole model that is valid when written again, from a .gltf file too", async () => {
    const path = await compressed(sample("rotations15.glb"), extension, "kit.gltf");
    const { objects } = await readObjects(diskFiles, path, readFileSync(path));
    expect(objects).toHaveLength(15);
    await expectValid(writeObjects("kit", objects));
  });

  it("is called damaged if its data is", async () => {
    const path = await compressed(sample("rotations15.glb"), extension, "kit.gltf");
    const data = path.replace(/gltf$/, "bin");
    writeFileSync(data, readFileSync(data).fill(7));
    expect((await readModels(diskFiles, path)).problems).toMatchObject([{ code: "damaged-file" }]);
  });
});

it("meshopt is read by its newer name too, without the file that it would fall back on", async () => {
  const path = await compressed(sample("rotations15.glb"), COMPRESSIONS.meshopt, "kit.gltf");
  const json = JSON.parse(readFileSync(path, "utf8"));
  json.buffers.find(({ extensions }) => extensions).uri = "kit.fallback.bin";
  writeFileSync(path, JSON.stringify(json).replaceAll("EXT_meshopt", "KHR_meshopt"));
  const { models, problems } = await readModels(diskFiles, path);
  expect([models.length, problems]).toEqual([15, []]);
});

describe("a quantized model keeps its pivot", () => {
  /** The square is stored from -1 to 1, and this transform brings it back to its size, 2 m above the ground. */
  const BACK = { mesh: 0, translation: [0, 2, 0], scale: [0.5, 0.5, 0.5] };
  const bytes = Buffer.from(Int16Array.from(SQUARE, (value) => value * 2 * 32767).buffer);
  const quantized = (nodes) =>
    gltfOf(nodes, {
      ...requiring("KHR_mesh_quantization"),
      buffers: [{ byteLength: 24, uri: `data:;base64,${bytes.toString("base64")}` }],
      bufferViews: [{ buffer: 0, byteLength: 24 }],
      accessors: [{ bufferView: 0, componentType: 5122, normalized: true, count: 4, type: "VEC3" }],
    });

  it.each([
    ["on its own node", [{ name: "a", ...BACK }]],
    ["on a nameless child", [{ name: "a", translation: [8, 1, 0], children: [1] }, BACK]],
  ])("with the transform %s", async (_, nodes) => {
    for (const read of [readFile, readInFolder]) {
      const { models } = await read(quantized(nodes));
      expect(models.map(({ name, mesh }) => [name, boundsOf(mesh)])).toEqual([
        ["a", { min: [-0.5, 2, -0.5], max: [0.5, 2, 0.5] }],
      ]);
    }
  });
});

describe("GPU instances", () => {
  const instanced = (attributes, rest) =>
    gltfOf([{ name: "steps", mesh: 0, scale: [1, 2, 1], extensions: { EXT_mesh_gpu_instancing: { attributes } } }], {
      ...requiring("EXT_mesh_gpu_instancing"),
      ...rest,
    });

  it("are all in one model, each moved, turned and scaled within its node", async () => {
    const rows = [
      { type: "VEC3", values: [0, 1, 0, 3, 2, 0] },
      { type: "VEC4", values: [0, 0, 0, 1, 0, Math.SQRT1_2, 0, Math.SQRT1_2] },
      { type: "VEC3", values: [1, 1, 1, 4, 1, 1] },
    ];
    const { models, problems } = await readFile(instanced({ TRANSLATION: 1, ROTATION: 2, SCALE: 3 }, { rows }));
    expect([models.map(({ name, mesh, parts }) => [name, mesh.length, parts]), problems]).toEqual([
      [["steps", 4, undefined]],
      [],
    ]);
    expect(boundsOf(models[0].mesh)).toEqual({ min: [-0.5, 2, -2], max: [3.5, 4, 2] });
  });

  it("are refused past their limit", async () => {
    const rows = [{ type: "VEC3", values: new Array(3 * 1500).fill(0) }];
    const meshes = [{ primitives: [{ attributes: { POSITION: 1 }, mode: 5 }] }];
    const { problems } = await readFile(instanced({ TRANSLATION: 1 }, { rows, meshes }));
    expect(problems).toMatchObject([{ code: "limit-exceeded" }]);
  });
});

it("every scene's tiles are read, once each, and only the default scene makes a folder's model", async () => {
  const nodes = ["0", "255", "255"].map((name) => ({ name, mesh: 0 }));
  const file = gltfOf(nodes, { scene: 1, scenes: [{ nodes: [0, 1, 2] }, { nodes: [1] }] });
  expect((await readFile(file)).models.map(({ name }) => name)).toEqual(["255", "0"]);
  expect((await readInFolder(file)).models.map(({ name, mesh }) => `${name} ${mesh.length}`)).toEqual(["a 2", "0 2"]);
  const whole = await readObjects(diskFiles, "a.gltf", Buffer.from(JSON.stringify(file)));
  expect(whole.problems).toMatchObject([{ message: expect.stringContaining("only its default scene") }]);
});

it("a node's own weights for shape keys override its mesh's, for that node alone", async () => {
  const file = gltfOf(
    [
      { name: "raised", mesh: 0, weights: [1] },
      { name: "flat", mesh: 0, weights: [0] },
      { name: "plain", mesh: 0 },
    ],
    {
      rows: [{ type: "VEC3", values: SQUARE.map((_, at) => Number(at % 3 === 1)) }],
      meshes: [{ primitives: [{ attributes: { POSITION: 0 }, mode: 5, targets: [{ POSITION: 1 }] }], weights: [0.25] }],
    },
  );
  const read = await readFile(file);
  expect(heights(read)).toEqual({ raised: 1, flat: 0, plain: 0.25 });
  // As a kit, the raised square is the top of its cell.
  expect(heights({ models: layOutKit(found([{ ...read.models[0], name: "255" }]).kit) })).toEqual({ 255: 1 });
});

it("a hidden node is left out, with its children", async () => {
  const hidden = { mesh: 0, translation: [0, 1, 0], extensions: { KHR_node_visibility: { visible: false } } };
  const nodes = [{ name: "a", mesh: 0, children: [1] }, { ...hidden, children: [2] }, { mesh: 0 }];
  expect(heights(await readFile(gltfOf(nodes, requiring("KHR_node_visibility"))))).toEqual({ a: 0 });
});

it("a required extension is ignored if it changes no triangle, and is otherwise named as unsupported", async () => {
  const read = (...names) => readFile(gltfOf([{ name: "a", mesh: 0 }], requiring(...names)));
  const harmless = ["KHR_materials_ior", "KHR_xmp_json_ld", "KHR_animation_pointer", "OMI_physics_body", "MSFT_lod"];
  expect(await read(...harmless, "GODOT_single_root")).toMatchObject({ models: [{ name: "a" }], problems: [] });
  const [{ code, message }] = (await read("ACME_voxels")).problems;
  expect([code, message]).toEqual([
    "unsupported-feature",
    expect.stringMatching(/ACME_voxels, which is not supported/),
  ]);
  expect(message).not.toMatch(/compress|broken/);
});

it("an unlit material with a WebP texture stays so in a GLB, in Godot and in three.js", async () => {
  const { models, problems } = await readModels(diskFiles, join(await unlitWebpSquare(), "a.gltf"));
  const written = writeKitSheet([{ ...models[0], place: [0, 0, 0] }]);
  await expectValid(written);
  const path = join(scratch(), "again.glb");
  writeFileSync(path, Buffer.concat(written));
  const [{ mesh }] = (await readModels(diskFiles, path)).models;
  expect([problems, mesh[0].material]).toMatchObject([
    [],
    { unlit: true, textures: { color: { mimeType: "image/webp" } } },
  ]);
  expect(materialText(mesh[0].material, ({ name }) => name)).toContain("shading_mode = 0");
  expect(new Look(mesh).parts[0].material.type).toBe("MeshBasicMaterial");
});

it("a specular-glossiness material keeps its colour, its texture and its gloss", async () => {
  const settings = { diffuseFactor: [1, 0.5, 0, 1], diffuseTexture: { index: 0 }, glossinessFactor: 0.75 };
  const name = "KHR_materials_pbrSpecularGlossiness";
  const folder = await paintedSquare({ extensions: { [name]: settings } }, requiring(name));
  const { models, problems } = await readModels(diskFiles, folder);
  expect([problems, models[0].mesh[0].material]).toMatchObject([
    [],
    { color: [1, 0.5, 0, 1], roughness: 0.25, metallic: 0, textures: { color: { name: "paint" } } },
  ]);
});

it("a vertex between mirrored UVs gets a tangent for each side, even where the file has no normals", async () => {
  const rows = [{ type: "VEC2", values: [0, 0, 0, 1, 1, 0, 0, 0] }];
  const { models } = await readModels(diskFiles, await paintedSquare({ normalTexture: { index: 0 } }, { rows }));
  expect(models[0].mesh.map(({ corners }) => corners.map((corner) => corner.slice(TANGENT, UV)))).toEqual([
    new Array(3).fill([1, 0, 0, 1]),
    new Array(3).fill([0, 0, -1, -1]),
  ]);
});
