import { beforeAll, describe, expect, it } from "vitest";
import { TIERS } from "../../../../src/assets/kits/shape-rules.ts";
import { ShapeTable } from "../../../../src/assets/kits/shape-table.ts";
import { writeMeshLibrary } from "../../../../src/formats/export/godot/gridmap/mesh-library.ts";
import { BLOB_MASKS } from "../../../../src/model/mask.ts";
import { installAddon } from "../../../../src/node/commands/addon.ts";
import { askGodot } from "../../../support/godot.ts";
import { gameWith, insetKit, insetShape, kitOf } from "../../../support/gridmaps.ts";
import { describeWith } from "../../../support/needs.ts";
import { CASES, kitOfCase } from "../../../support/projects/autotiling-cases.ts";

const KITS = CASES.kits.map((each) => [each.name, each]);
/** An item's name cannot say that it has no weight, nor that it serves both floating and hanging cells. */
const BEYOND_NAMES = ["variants, one with no weight", "only the tiers covered and hanging"];
const EVERY_CELL = TIERS.flatMap((tier) => BLOB_MASKS.map((mask) => ({ mask, tier })));
const onTop = (...masks) => masks.map((mask) => ({ mask, tier: "top" }));

const libraryOf = (stem, kits) =>
  writeMeshLibrary(
    Object.entries(kits).map(([name, kit]) => ({ name, kit })),
    { stem, cellSize: [1, 1, 1] },
  );

const ROAD = { ...insetKit([0, 10, 66, 26, 90]), sidesOnly: true };
/** A shape with no weight is only ever pinned. Nothing but the table says so, since its name is that of a variant. */
const PINNED = kitOf([...insetKit().shapes, insetShape(255, { name: "255.001", weight: 0 })]);
const UNMASKED = kitOf([{ ...insetShape(0), name: "boulder", mask: undefined }]);

/** What is done to a library that we wrote, and the choices that the addon must then make. */
const EDITS = {
  "takes the table, also after Godot has saved the library": [
    { path: "pinned.tres", cells: onTop(255) },
    [{ shapes: { 255: 0 }, missing: false }],
  ],
  "takes the table of the family whose prefix is set": [
    { path: "families.tres", prefix: "草_", cells: onTop(22, 2) },
    [
      { shapes: { 草_18: 0 }, missing: false },
      { shapes: { 草_2: 0 }, missing: true },
    ],
  ],
  "takes the table for a family whose shapes have no mask": [
    { path: "families.tres", prefix: "rock_", cells: onTop(22) },
    [{ shapes: { rock_boulder: 0 }, missing: false }],
  ],
  "turns an added item in place of the stand-ins for its mask": [
    { path: "road.tres", add: ["2.001"], cells: onTop(2, 16) },
    [
      { shapes: { "2.001": 0 }, missing: false },
      { shapes: { "2.001": 1 }, missing: false },
    ],
  ],
  "does without an item that was removed": [
    { path: "road.tres", remove: ["24"], cells: onTop(24) },
    [{ shapes: { 66: 1 }, missing: false }],
  ],
  "goes by the new name of an item that was renamed": [
    { path: "road.tres", rename: { 66: "old" }, cells: onTop(66) },
    [{ shapes: { 24: 1 }, missing: false }],
  ],
};

describeWith("godot", "the addon", (godot) => {
  let answer = null;

  beforeAll(async () => {
    const game = gameWith([
      ...CASES.kits.flatMap((each, index) => libraryOf(`kit${index}`, { a: kitOfCase(each) })),
      ...libraryOf("road", { a: ROAD }),
      ...libraryOf("pinned", { a: PINNED }),
      ...libraryOf("families", { ground: insetKit(), 草: ROAD, rock: UNMASKED }),
    ]);
    await installAddon(game);
    const libraries = Object.fromEntries([
      ...KITS.flatMap(([name], index) => [
        [name, { path: `kit${index}.tres`, cells: EVERY_CELL }],
        [`${name} with no table`, { path: `kit${index}.tres`, cells: EVERY_CELL, forget: ["item_table"] }],
      ]),
      ...Object.entries(EDITS).map(([name, [request]]) => [name, request]),
    ]);
    answer = askGodot(godot, game, "addon/autotiling.gd", { cases: CASES, libraries });
  });

  describe("on the cases that it shares with the compiler", () => {
    it("reduces, turns and compares masks", () => {
      expect({ ...answer.cases, kits: [] }).toEqual({ ...CASES, kits: [] });
    });

    it.each(KITS)("chooses from a hand-made library of %s", (name, kitCase) => {
      expect(answer.cases.kits.find((each) => each.name === name)).toEqual(kitCase);
    });
  });

  describe("with a library that we wrote", () => {
    it.each(KITS)("has the compiler's variants and gaps for every mask and tier of %s", (name, kitCase) => {
      const table = new ShapeTable(kitOfCase(kitCase));
      const wanted = EVERY_CELL.map(({ mask, tier }) => table.choice(mask, TIERS.indexOf(tier)));
      // Our items are turned already.
      expect(answer.libraries[name].map(({ shapes, missing }) => [Object.values(shapes), missing])).toEqual(
        wanted.map(({ variants, missing }) => [variants.map(() => 0), missing]),
      );
    });

    it.each(KITS.filter(([name]) => !BEYOND_NAMES.includes(name)))(
      "finds the same items with no table, as in a library of release 0.1, for %s",
      (name) => {
        expect(answer.libraries[`${name} with no table`]).toEqual(answer.libraries[name]);
      },
    );

    it.each(Object.entries(EDITS))("%s", (name, [, choices]) => {
      expect(answer.libraries[name]).toEqual(choices);
    });
  });
});
