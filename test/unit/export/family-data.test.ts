import { NodeIO } from "@gltf-transform/core";
import { expect, it } from "vitest";
import { buildGlb, serializeProject } from "../../../src/index.ts";
import { BY_FAMILY, GRASS, projectWithData, WATER } from "../../support/projects/family-data.ts";

it("a family's data is saved as it was given, and must be an object", async () => {
  const { families } = JSON.parse(serializeProject(await projectWithData()).at(-1).content);
  expect(families.map(({ data }) => data)).toEqual([GRASS, WATER, undefined]);
  await expect(projectWithData([1])).rejects.toThrow(/families.*data/);
});

it("glTF has it in the extras of the level and of the family's meshes", async () => {
  const nodes = (await new NodeIO().readBinary(buildGlb(await projectWithData()).glb)).getRoot().listNodes();
  expect(Object.fromEntries(nodes.map((node) => [node.getName(), node.getExtras()]))).toEqual({
    a: { families: BY_FAMILY },
    Chunk_0_0: {},
    grass_0_0: { family: "grass", data: GRASS },
    water_0_0: { family: "water", data: WATER },
    sand_0_0: {},
  });
});
