import { join } from "node:path";
import { expect, it } from "vitest";
import { buildGodot } from "../../../../src/index.ts";
import { build } from "../../../../src/node/index.ts";
import { scratch } from "../../../support/disk.ts";
import { askGodot } from "../../../support/godot.ts";
import { gameWith } from "../../../support/gridmaps.ts";
import { describeWith } from "../../../support/needs.ts";
import { BY_FAMILY, GRASS, projectWithData, WATER } from "../../../support/projects/family-data.ts";

const PROJECT = { format: 1, families: [{ name: "grass" }], levels: ["a.json"] };
const LEVEL = { format: 1, name: "a", layers: [] };
const runs = (...cells) => ({ layers: [{ name: "G", cells }] });

describeWith("godot", "names that mean something to JavaScript or to Godot's parser", (godot) => {
  it("reach the game as text", async () => {
    const data = JSON.parse('{"__proto__": {"constructor": 1}, "toString": "a\\u0000b"}');
    const folder = scratch({
      "tilewright.json": { ...PROJECT, families: [{ name: "__proto__", kit: "cube/grass", data }] },
      "a.json": { ...LEVEL, name: "constructor", ...runs([0, 0, 0, 1, "__proto__"]) },
    });
    await build(folder, join(folder, "game"));
    const { metadata } = askGodot(godot, join(folder, "game"), "3d/describe.gd", { scene: "constructor.tscn" });
    expect(JSON.stringify(metadata.families)).toBe(
      '{"__proto__":{"__proto__":{"constructor":1},"toString":"a\uFFFDb"}}',
    );
  });
});

describeWith("godot", "a family's data in real Godot", (godot) => {
  it.each([false, true])("is metadata of the level, and of its meshes and areas (gridmap: %s)", async (gridmap) => {
    const game = gameWith(buildGodot(await projectWithData(), { gridmap }).scenes[0].files);
    const { metadata, nodes } = askGodot(godot, game, "3d/describe.gd", { scene: "a.tscn" });
    expect(metadata.families).toEqual(BY_FAMILY);
    expect(nodes["Chunk_0_0/Areas/water"].metadata).toEqual({ family: "water", data: WATER });
    expect([nodes["Chunk_0_0/grass"]?.metadata, nodes["Chunk_0_0/sand"]?.metadata]).toEqual(
      gridmap ? [undefined, undefined] : [{ family: "grass", data: GRASS }, {}],
    );
  });
});
