import fc from "fast-check";
import { loadedFamily, STARTER_FAMILIES } from "../../../src/assets/kits/families.ts";

const DIAGONAL = ["grass", "sand", "path", "fence"];

export const withDiagonals = (families) =>
  families.map((family) => (DIAGONAL.includes(family.name) ? { ...family, diagonals: true } : family));

/** The starter families, with diagonal edges on ground, paths and fences. */
export const diagonalFamilies = (kit = undefined) =>
  withDiagonals(STARTER_FAMILIES).map((family) => loadedFamily(family, undefined, kit));

/**
 * Ground of two families in columns of random height, across the place where four chunks meet. Some tops have things on
 * them, and some slope by one of `runs`.
 */
export function randomTerraces(things = [], runs = []) {
  const column = fc.record({
    ...(runs.length > 0 && { slope: fc.constantFrom(undefined, undefined, ...runs) }),
    height: fc.integer({ min: 0, max: 3 }),
    family: fc.constantFrom("grass", "grass", "sand"),
    thing: fc.constantFrom(undefined, undefined, ...things),
  });
  return fc.array(column, { minLength: 36, maxLength: 36 }).map((columns) =>
    columns.flatMap(({ height, family, thing, slope }, i) => {
      const [x, z] = [(i % 6) - 3, Math.floor(i / 6) - 3];
      const ground = Array.from({ length: height }, (_, up) => ({
        at: [x, up, z],
        cell: { family, slope: up === height - 1 ? slope : undefined },
        layer: 0,
      }));
      return thing && height > 0 ? [...ground, { at: [x, height, z], cell: { family: thing }, layer: 1 }] : ground;
    }),
  );
}
