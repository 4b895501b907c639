import { readFileSync } from "node:fs";
import { NodeIO } from "@gltf-transform/core";
import { validateBytes } from "gltf-validator";
import { describe, expect, it } from "vitest";
import { GltfWriter, packGlb, writeKitSheet, writeObjects } from "../../../src/formats/export/gltf/write.ts";
import { WHITE } from "../../../src/geometry/color.ts";
import { PLAIN } from "../../../src/geometry/material.ts";
import { block } from "../../../src/geometry/primitives.ts";
import { buildGlb, Layer, load } from "../../../src/index.ts";
import { diskFiles } from "../../../src/node/index.ts";
import { ISLAND_64 } from "../../support/disk.ts";
import { layerFrom, projectOf } from "../../support/levels.ts";

const open = async (path) => (await load(diskFiles, path)).project;

async function complaints(glb) {
  const { issues } = await validateBytes(glb, { maxIssues: 20 });
  return issues.messages.filter(({ severity }) => severity <= 1);
}

it.each([
  ["the island example", "examples/island", {}],
  ["the island example with colliders", "examples/island", { colliders: true }],
  ["the island example in cubes, not optimised", "examples/island", { kit: "cube", optimize: false }],
  [
    "the textured island with ambient occlusion and a lightmap",
    "examples/island-textured",
    { ao: true, lightmap: true },
  ],
  ["a heightmap", ISLAND_64, {}],
  ["a chunk of more than 65,535 vertices", "bench/terrains/static-64.png", {}],
])("the Khronos validator has no error or warning for %s", async (_, input, options) => {
  expect(await complaints(buildGlb(await open(input), options).glb)).toEqual([]);
});

it("another kit is not expected to have the example's pinned shapes", async () => {
  expect(buildGlb(await open("examples/island"), { kit: "cube" }).problems).toEqual([]);
});

it("has a scene a level, and in it a mesh for each chunk and family, with colliders only on request", async () => {
  const project = projectOf(layerFrom(`#~${".".repeat(62)}s`), { cellSize: [2, 0.5, 2] });
  project.levels = [...project.levels, { name: "empty é", file: "e.json", seed: 0, layers: [new Layer("Ground")] }];
  const meshNodes = async (options) => {
    const { glb, triangles, drawCalls } = buildGlb(project, options);
    expect(await complaints(glb)).toEqual([]);
    const root = (await new NodeIO().readBinary(glb)).getRoot();
    const drawn = root
      .listMeshes()
      .flatMap((mesh) => mesh.listPrimitives().filter((primitive) => primitive.getMaterial()));
    expect([drawn.length, drawn.reduce((sum, primitive) => sum + primitive.getIndices().getCount() / 3, 0)]).toEqual([
      drawCalls,
      triangles,
    ]);
    expect(root.listScenes().map((scene) => scene.getName())).toEqual(["test", "empty é"]);
    expect(drawn[1].getAttribute("POSITION").getMax([])).toEqual([4, 0.3125, 2]);
    return root.listNodes().flatMap((node) => (node.getMesh() ? node.getName() : []));
  };
  expect(await meshNodes({})).toEqual(["grass_0_0", "water_0_0", "sand_1_0"]);
  expect(await meshNodes({ colliders: true })).toEqual([
    "grass_0_0",
    "water_0_0",
    "Collision_0_0-colonly",
    "sand_1_0",
    "Collision_1_0-colonly",
  ]);
});

it("keeps the strength of a material's emission and of its normal map", async () => {
  const bytes = readFileSync("test/fixtures/uv-tiling/atlas.png");
  const textures = { normal: { name: "bumps", mimeType: "image/png", bytes, uvMap: 0, wrap: "repeat" } };
  const material = {
    name: "lava",
    color: WHITE,
    roughness: 1,
    metallic: 0,
    emissive: [4, 2, 0, 1],
    normalScale: 0.25,
    textures,
  };
  const glb = Buffer.concat(
    writeKitSheet([{ name: "a", mesh: block(material, WHITE, [0, 0, 0], [1, 1, 1]), place: [0, 0, 0] }]),
  );
  const { json } = await new NodeIO().binaryToJSON(glb);
  expect([json.extensionsUsed, json.materials[0]]).toMatchObject([
    ["KHR_materials_emissive_strength"],
    {
      emissiveFactor: [1, 0.5, 0],
      extensions: { KHR_materials_emissive_strength: { emissiveStrength: 4 } },
      normalTexture: { scale: 0.25 },
    },
  ]);
});

describe("the Khronos validator has no error or warning for", () => {
  const emptyLevel = (writer) => packGlb(writer, [{ nodes: [writer.group("a", [])] }]);
  const sheetOf = (material) =>
    writeKitSheet([
      { name: "a", mesh: block({ ...PLAIN, ...material }, WHITE, [0, 0, 0], [1, 1, 1]), place: [0, 0, 0] },
    ]);
  const bytes = readFileSync("test/fixtures/uv-tiling/atlas.png");
  const texture = { name: "stone", mimeType: "image/png", bytes, uvMap: 1, wrap: "repeat" };

  it.each([
    ["a level with no triangles", () => emptyLevel(new GltfWriter())],
    ["a model with no objects", () => writeObjects("a", [])],
    ["a tile with no faces", () => writeKitSheet([{ name: "255", mesh: [], collider: [], place: [0, 0, 0] }])],
    ["a colour brighter than white, as Godot allows", () => sheetOf({ color: [2, 1, 0.5, 1] })],
    ["a texture on a mesh that lacks its UV map", () => sheetOf({ textures: { color: texture } })],
  ])("%s", async (_, write) => expect(await complaints(Buffer.concat(write()))).toEqual([]));
});
