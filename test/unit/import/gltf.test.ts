import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { materialText } from "../../../src/formats/export/godot/materials/material.ts";
import { readGltf } from "../../../src/formats/import/gltf/read.ts";
import { readObjects } from "../../../src/formats/import/gltf/read-objects.ts";
import { COLOR, NORMAL, TANGENT, UV } from "../../../src/geometry/vertex.ts";
import { diskFiles } from "../../../src/node/index.ts";
import { scratch, writePixels } from "../../support/disk.ts";
import { containing, messages } from "../../support/formats/tile-maps.ts";

/** Three rows each. */
const ATTRIBUTES = {
  POSITION: [0, 0, 0, 1, 0, 0, 0, 1, 0],
  NORMAL: [0, 0, 1, 0, 0, 1, 0, 0, 1],
  TEXCOORD_0: [0, 0, 0, 1, 1, 0],
  TANGENT: [1, 0, 0, 1, 1, 0, 0, 1, 1, 0, 0, 1],
  COLOR_0: [2, 0.5, -1, 1, 1, 1, 1, 1, 1],
};
const accessorOf = (semantic) => Object.keys(ATTRIBUTES).indexOf(semantic);

/** A file of one triangle, read as a kit and as a whole model. */
async function read(semantics, { material = {}, mesh = {}, targets, ...rest } = {}) {
  const arrays = Object.values(ATTRIBUTES).map((values) => Buffer.from(Float32Array.from(values).buffer));
  const attributes = Object.fromEntries(["POSITION", ...semantics].map((name) => [name, accessorOf(name)]));
  const folder = scratch({
    "a.gltf": {
      asset: { version: "2.0" },
      scenes: [{ nodes: [0] }],
      nodes: [{ name: "Tile", mesh: 0 }],
      meshes: [{ primitives: [{ attributes, targets, material: 0 }], ...mesh }],
      materials: [material],
      textures: [{ source: 0 }],
      images: [{ uri: "bumps.png" }],
      buffers: arrays.map((bytes) => ({ byteLength: bytes.length, uri: `data:;base64,${bytes.toString("base64")}` })),
      bufferViews: arrays.map(({ length }, buffer) => ({ buffer, byteLength: length })),
      accessors: arrays.map(({ length }, bufferView) => ({
        bufferView,
        componentType: 5126,
        count: 3,
        type: `VEC${length / 12}`,
      })),
      ...rest,
    },
  });
  await writePixels(join(folder, "bumps.png"), [[[128, 128, 255]]]);
  const path = join(folder, "a.gltf");
  const { models, problems } = await readGltf(diskFiles, path, readFileSync(path));
  const { objects } = await readObjects(diskFiles, path, readFileSync(path));
  return { ...models[0].mesh[0], surface: objects[0].mesh.surfaces[0], problems };
}

it("a normal map keeps its strength, and gets the tangents that it lacks", async () => {
  const material = { normalTexture: { index: 0, scale: 0.25 } };
  const lacking = await read(["NORMAL", "TEXCOORD_0"], { material });
  expect(lacking.corners[0].slice(TANGENT, UV)).toEqual([0, 1, 0, 1]);
  expect([...lacking.surface.tangents.subarray(0, 4)].map((value) => value + 0)).toEqual([0, 1, 0, 1]);
  expect(materialText(lacking.material, ({ name }) => name)).toContain("normal_scale = 0.25");
  const given = await read(["NORMAL", "TEXCOORD_0", "TANGENT"], { material });
  expect(given.corners[0].slice(TANGENT, UV)).toEqual([1, 0, 0, 1]);
});

it("tangents without normals are ignored, and vertex colours are clamped", async () => {
  const { corners, surface } = await read(["TANGENT", "COLOR_0"]);
  expect([corners[0].slice(COLOR), surface.tangents]).toEqual([[1, 0.5, 0, 1], undefined]);
});

it("shape keys are applied at their values", async () => {
  const targets = [{ POSITION: accessorOf("NORMAL") }, { POSITION: accessorOf("POSITION") }];
  const { corners, surface } = await read(["NORMAL"], { targets, mesh: { weights: [0.25, 0] } });
  expect([corners[1].slice(0, NORMAL), [...surface.positions.subarray(3, 6)]]).toEqual([
    [1, 0, 0.25],
    [1, 0, 0.25],
  ]);
});

it("emission is multiplied by its strength", async () => {
  const extensions = { KHR_materials_emissive_strength: { emissiveStrength: 4 } };
  const { material } = await read([], {
    extensionsUsed: Object.keys(extensions),
    material: { emissiveFactor: [1, 0.5, 0], extensions },
  });
  expect(material.emissive).toEqual([4, 2, 0, 1]);
});

it("a file with no scene is a library of its objects", async () => {
  const nodes = [{ mesh: 0 }, { name: "Tile", mesh: 0, children: [0] }];
  expect((await read([], { scenes: undefined, nodes })).corners).toHaveLength(3);
});

it("warns of what changes the look and is not kept", async () => {
  const extensions = { KHR_texture_transform: { scale: [2, 2] } };
  const { problems } = await read(["TEXCOORD_0"], {
    extensionsUsed: ["KHR_materials_specular", "KHR_materials_transmission", "KHR_texture_transform"],
    material: { normalTexture: { index: 0 }, emissiveTexture: { index: 0, extensions } },
  });
  expect(messages(problems)).toEqual(containing("its glass is opaque", "Give them the same mapping"));
});
