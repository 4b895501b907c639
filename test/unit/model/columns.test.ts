import fc from "fast-check";
import { expect, it } from "vitest";
import { TIERS } from "../../../src/assets/kits/shape-rules.ts";
import { BoxIndexer } from "../../../src/base/box-indexer.ts";
import { Layer } from "../../../src/index.ts";
import { reduceMask } from "../../../src/model/mask.ts";
import { CellGrid } from "../../../src/model/storage/cell-grid.ts";
import { Autotiler } from "../../../src/resolve/3d/autotiler.ts";

const KIT = { role: "ground", shapes: TIERS.map((tier) => ({ name: tier, tier })) };
const FAMILIES = [
  { name: "a", joins: ["b"], kit: KIT },
  { name: "b", joins: [], kit: KIT },
];

/** Upright runs, which cross the borders of bricks and of words. */
const runs = fc.array(
  fc.record({
    x: fc.integer({ min: -2, max: 1 }),
    z: fc.integer({ min: -2, max: 1 }),
    y: fc.integer({ min: -40, max: 50 }),
    length: fc.integer({ min: 1, max: 60 }),
    family: fc.constantFrom("a", "a", "b", undefined),
  }),
  { maxLength: 60, size: "max" },
);

it("columns of bits give the cells, masks and tiers that looking at each cell does: seed 3", () => {
  const property = fc.property(runs, runs, fc.integer({ min: -45, max: 0 }), (linked, edited, bottom) => {
    const [layer, grid, plain] = [new Layer("Ground"), new CellGrid(), new Map()];
    const paint = (all, set) => {
      for (const { x, y, z, length, family } of all) {
        for (let up = y; up < y + length; up++) {
          set([x, up, z], family && { family });
          plain.set(String([x, up, z]), family);
        }
      }
    };
    paint(linked, (at, cell) => grid.set(...at, cell ? layer.codeOf(cell) : 0));
    layer.setGenerated(grid);
    paint(edited, (at, cell) => layer.set(at, cell));
    expect(layer.count).toBe([...plain.values()].filter(Boolean).length);

    const box = { min: [-2, bottom, -2], max: [2, 70, 2] };
    const autotiler = new Autotiler(FAMILIES);
    const { indexer, placements, masks } = autotiler.resolve([layer], box, 0);
    const inner = new BoxIndexer(box);
    const cells = Array.from({ length: inner.length }, (_, index) => inner.position(index));
    const wanted = cells.map(([x, y, z]) => {
      const at = (east, up, south) => plain.get(String([x + east, y + up, z + south]));
      const family = at(0, 0, 0);
      const joins = (...step) => at(...step) === family || (family === "a" && at(...step) === "b");
      const around = [0, 1, 2, 3, 5, 6, 7, 8].reduce(
        (mask, i, bit) => mask | (joins((i % 3) - 1, 0, Math.floor(i / 3) - 1) << bit),
        0,
      );
      return family && `${family} ${reduceMask(around)} ${TIERS[joins(0, 1, 0) + (y > 0 && !at(0, -1, 0) ? 2 : 0)]}`;
    });
    const found = cells.map((at) => {
      const placed = autotiler.placements[placements[0][indexer.index(...at)]];
      return placed && `${placed.family.name} ${masks[0][indexer.index(...at)]} ${placed.shape.name}`;
    });
    expect(found.join()).toBe(wanted.join());
    expect(Array.from(layer.read(inner), (code) => layer.palette[code]?.family).join()).toBe(
      cells.map((at) => plain.get(String(at))).join(),
    );
  });
  fc.assert(property, { seed: 3, numRuns: 60 });
});
