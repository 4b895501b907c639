import { describe, expect, it } from "vitest";
import { writeMeshLibrary } from "../../../src/formats/export/godot/gridmap/mesh-library.ts";
import { buildGodot } from "../../../src/index.ts";
import { BLOB_MASKS } from "../../../src/model/mask.ts";
import { DOT, insetKit, insetShape, kitOf, layerOf, projectWith, square } from "../../support/gridmaps.ts";
import { layerFrom, projectOf } from "../../support/levels.ts";

function idsOf(kits) {
  const named = Object.entries(kits).map(([name, kit]) => ({ name, kit }));
  const { content } = writeMeshLibrary(named, { stem: "tiles", cellSize: [1, 1, 1] }).at(-1);
  return Object.fromEntries([...content.matchAll(/^item\/(\d+)\/name = "(.*)"$/gm)].map(([, id, name]) => [name, +id]));
}

describe("a MeshLibrary", () => {
  it("has an item for each mask, whose id is the mask", () => {
    expect(idsOf({ dot: insetKit() })).toEqual(Object.fromEntries(BLOB_MASKS.map((mask) => [mask, mask])));
    const road = { ...insetKit([0, 2, 18, 66, 26, 90]), sidesOnly: true };
    expect(Object.keys(idsOf({ road }))).toHaveLength(16);
  });

  it("keeps every id when a kit gains variants, tiers and other shapes", () => {
    const statue = { ...insetShape(0), name: "statue", mask: undefined, weight: 0 };
    const before = kitOf([...insetKit().shapes, statue]);
    const after = kitOf([
      { ...statue, name: "arch" },
      insetShape(255, { tier: "covered" }),
      ...before.shapes,
      insetShape(255),
    ]);
    expect(idsOf({ a: after })).toMatchObject({ ...idsOf({ a: before }), "255_covered": 511, "255.001": 1279 });
    const other = insetKit();
    expect(idsOf({ a: after, b: other })).toMatchObject({ ...idsOf({ a: before, b: other }), b_22: 1046 });
  });
});

describe("a GridMap build", () => {
  it("counts every cell's triangles, and a draw call for each item in each octant", () => {
    const project = projectWith({ dot: insetKit() }, layerFrom(square(10, 1), DOT));
    // The west end and the middle in one octant; the middle and the east end in the next.
    expect(buildGodot(project, { gridmap: true })).toMatchObject({ cells: 10, triangles: 120, drawCalls: 4 });
  });

  it("refuses a cell that 16 bits cannot hold", () => {
    const project = projectWith({ dot: insetKit() }, layerOf([{ x: 0, y: 0, z: 32768 }]));
    expect(() => buildGodot(project, { gridmap: true })).toThrow(
      /test.level.json: cell \(0, 0, 32768\).*merged chunks/,
    );
  });

  it("says so when there are too many cells to label", () => {
    const { problems } = buildGodot(projectOf(layerFrom(square(80, 80))), { annotate: true, kit: "cube" });
    expect(problems.map(({ message }) => message)).toEqual([expect.stringMatching(/6400 cells to label.*only 5000/)]);
  });
});
