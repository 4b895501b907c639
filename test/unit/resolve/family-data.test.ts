import { NodeIO } from "@gltf-transform/core";
import { expect, it } from "vitest";
import { buildGlb, buildGodot, load, serializeProject } from "../../../src/index.ts";
import { diskFiles } from "../../../src/node/index.ts";
import { scratch } from "../../support/disk.ts";
import { askGodot } from "../../support/godot.ts";
import { gameWith } from "../../support/gridmaps.ts";
import { describeWith } from "../../support/needs.ts";

const GRASS = { speed: 1.5, "foot step": 'soft"]\n[node', tags: ["wet", 2, null], loot: { rare: true } };
const WATER = { x: 1, y: 2 };
const BY_FAMILY = { grass: GRASS, water: WATER };

async function open(data = GRASS) {
  const families = [{ name: "grass", data }, { name: "water", data: WATER }, { name: "sand" }];
  const cells = families.map(({ name }, x) => [x, 0, 0, 1, name]);
  const folder = scratch({
    "tilewright.json": { format: 1, families, levels: ["a.level.json"] },
    "a.level.json": { format: 1, name: "a", layers: [{ name: "Ground", cells }] },
  });
  return (await load(diskFiles, folder)).project;
}

it("a family's data is saved as it was given, and must be an object", async () => {
  const { families } = JSON.parse(serializeProject(await open()).at(-1).content);
  expect(families.map(({ data }) => data)).toEqual([GRASS, WATER, undefined]);
  await expect(open([1])).rejects.toThrow(/families.*data/);
});

it("glTF has it in the extras of the level and of the family's meshes", async () => {
  const nodes = (await new NodeIO().readBinary(buildGlb(await open()).glb)).getRoot().listNodes();
  expect(Object.fromEntries(nodes.map((node) => [node.getName(), node.getExtras()]))).toEqual({
    a: { families: BY_FAMILY },
    Chunk_0_0: {},
    grass_0_0: { family: "grass", data: GRASS },
    water_0_0: { family: "water", data: WATER },
    sand_0_0: {},
  });
});

describeWith("godot", "a family's data in real Godot", (godot) => {
  it.each([false, true])("is metadata of the level, and of its meshes and areas (gridmap: %s)", async (gridmap) => {
    const game = gameWith(buildGodot(await open(), { gridmap }).scenes[0].files);
    const { metadata, nodes } = askGodot(godot, game, "describe.gd", { scene: "a.tscn" });
    expect(metadata.families).toEqual(BY_FAMILY);
    expect(nodes["Chunk_0_0/Areas/water"].metadata).toEqual({ family: "water", data: WATER });
    expect([nodes["Chunk_0_0/grass"]?.metadata, nodes["Chunk_0_0/sand"]?.metadata]).toEqual(
      gridmap ? [undefined, undefined] : [{ family: "grass", data: GRASS }, {}],
    );
  });
});
