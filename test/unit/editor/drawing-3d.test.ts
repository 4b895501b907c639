import fc from "fast-check";
import { Box3, BoxGeometry, Matrix4, MeshBasicMaterial, Vector3 } from "three";
import { expect, it } from "vitest";
import { rememberedBoundsOf } from "../../../src/compile/remembered-bounds.ts";
import { boundsOfLevel } from "../../../src/compile/world.ts";
import { patchesInStrip } from "../../../src/editor/3d/drawing/neighbours.ts";
import { Buckets } from "../../../src/editor/3d/entities/buckets.ts";
import { Marks } from "../../../src/editor/3d/entities/marks.ts";
import { Layer } from "../../../src/index.ts";

const coordinate = fc.integer({ min: -60, max: 60 });

it("marks draw exactly what was last put under each key, mirrored or not (seed 5)", () => {
  const stamp = {
    parts: [{ geometry: new BoxGeometry(), material: new MeshBasicMaterial() }],
    bounds: new Box3(new Vector3(), new Vector3(1, 1, 1)),
  };
  const put = fc.tuple(
    fc.constantFrom(..."abcde"),
    fc.array(fc.tuple(coordinate, fc.boolean()), { maxLength: 30, size: "max" }),
  );
  const property = fc.property(fc.array(put), (puts) => {
    const [marks, wanted] = [new Marks(50), new Map()];
    for (const [key, copies] of puts) {
      wanted.set(key, copies);
      const matrixOf = ([x, isMirrored]) => new Matrix4().makeScale(1, 1, isMirrored ? -1 : 1).setPosition(x, 0, 0);
      marks.put(
        key,
        copies.map((copy) => ({ stamp, matrix: matrixOf(copy) })),
      );
    }
    marks.updateMatrixWorld();
    const drawn = marks.children.flatMap(({ children: [mesh] }) => {
      expect(mesh.count).toBeGreaterThan(0);
      return Array.from({ length: mesh.count }, (_, index) => {
        const own = new Matrix4().fromArray(mesh.instanceMatrix.array, index * 16);
        expect([own.determinant(), mesh.boundingSphere.containsPoint(new Vector3().applyMatrix4(own))]).toEqual([
          1,
          true,
        ]);
        return String([own.premultiply(mesh.matrixWorld).elements[12], own.determinant() < 0]);
      });
    });
    expect(drawn.sort()).toEqual([...wanted.values()].flat().map(String).sort());
  });
  fc.assert(property, { seed: 5, numRuns: 20 });
});

it("buckets find the same nearest things as a search through all (seed 5)", () => {
  const point = fc.tuple(coordinate, coordinate, coordinate).map((at) => new Vector3(...at));
  const property = fc.property(fc.array(point, { size: "medium" }), point, (places, from) => {
    const buckets = new Buckets();
    const items = places.map((place) => ({ place, bounds: new Box3(place, place) }));
    for (const item of items) buckets.add(item);
    for (const item of items.splice(0, 3)) buckets.delete(item);
    const distances = (all) => all.map(({ place }) => place.distanceTo(from));
    expect(distances(buckets.nearest(from, 5))).toEqual(
      distances(items)
        .sort((a, b) => a - b)
        .slice(0, 5),
    );
  });
  fc.assert(property, { seed: 5, numRuns: 30 });
});

it("a level's footprint follows painting and erasing (seed 5)", () => {
  const near = fc.integer({ min: -3, max: 3 });
  const property = fc.property(fc.array(fc.tuple(near, near, fc.boolean()), { size: "medium" }), (edits) => {
    const level = { layers: [new Layer("Ground")] };
    for (const [x, z, paints] of edits) {
      level.layers[0].set([x, 0, z], paints ? { family: "grass" } : undefined);
      expect(rememberedBoundsOf(level)).toEqual(boundsOfLevel(level));
    }
  });
  fc.assert(property, { seed: 5, numRuns: 5 });
});

it("of a huge neighbour only a strip is meshed, and nothing of one that lies within the level", () => {
  const own = { min: [0, 0, 0], max: [32, 2, 32] };
  const huge = { offset: [32, 0, -512], bounds: { min: [32, 0, -512], max: [1056, 9, 512] } };
  const patches = patchesInStrip(huge, own);
  expect([patches.length, patches[0], patches.at(-1)]).toMatchObject([12, { x: 0, z: 30 }, { x: 1, z: 35 }]);
  expect(patchesInStrip({ offset: [3, 0, 3], bounds: { min: [3, 0, 3], max: [30, 1, 30] } }, own)).toEqual([]);
});
