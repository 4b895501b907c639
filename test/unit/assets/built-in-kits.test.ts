import { describe, expect, it } from "vitest";
import { COLLIDER } from "../../../src/assets/kits/colliders.ts";
import { KIT_NAMES, loadedFamily } from "../../../src/assets/kits/families.ts";
import { assemble } from "../../../src/assets/kits/quarters.ts";
import { ShapeTable } from "../../../src/assets/kits/shape-table.ts";
import { block } from "../../../src/geometry/primitives.ts";
import { solidsOf } from "../../../src/geometry/solids.ts";
import { areaOf, normalOf } from "../../../src/geometry/triangle.ts";
import { dot } from "../../../src/geometry/vector.ts";
import { BLOB_MASKS } from "../../../src/model/mask.ts";
import { hitsOf } from "../../support/triangles.ts";

const kitOf = (kit) => loadedFamily({ name: "f", kit, joins: [] }).kit;

describe.each(KIT_NAMES)("%s", (name) => {
  const { shapes } = kitOf(name);

  it("is made of closed solids, with normals that face out", () => {
    for (const mesh of shapes.map((shape) => shape.mesh())) {
      expect(solidsOf(mesh)).toHaveLength(mesh.length);
      expect(mesh.filter((triangle) => areaOf(triangle) === 0)).toEqual([]);
    }
    const inward = (triangle) => triangle.corners.every((corner) => dot(corner.slice(3), normalOf(triangle)) < 0);
    expect(shapes.filter((shape) => !shape.ornament && shape.mesh().some(inward)).map((shape) => shape.name)).toEqual(
      [],
    );
  });

  it("has a shape for every mask on every tier", () => {
    const table = new ShapeTable(kitOf(name));
    expect(BLOB_MASKS.filter((mask) => [0, 1, 2, 3].some((tier) => table.choice(mask, tier).missing))).toEqual([]);
  });
});

it.each(["meadow/grass", "meadow/sand", "meadow/bridge", "cube/block"])(
  "%s is level with the cell's top at its centre",
  (name) => {
    for (const shape of kitOf(name).shapes) {
      const triangles = shape.mesh().map(({ corners }) => ({ points: corners, attributes: [[], [], []] }));
      expect(hitsOf(triangles, [0.5001, 3, 0.5002], [0, -1, 0])[0].distance, shape.name).toBeCloseTo(2, 6);
    }
  },
);

it("four closed quarters become one block of twelve triangles", () => {
  expect(assemble(() => block(COLLIDER, [1, 1, 1, 1], [0, 0, 0], [0.5, 1, 0.5]), 255)).toHaveLength(12);
});

it("--kit keeps each family's part: cube water is still water", () => {
  expect(loadedFamily({ name: "lake", kit: "meadow/water", joins: [] }, undefined, "cube")).toMatchObject({
    collision: "area",
    kit: kitOf("cube/water"),
  });
});
