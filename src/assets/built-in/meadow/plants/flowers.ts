import { lazy } from "../../../../base/collections.ts";
import { mapVec3, type Vec3 } from "../../../../base/space.ts";
import type { Material } from "../../../../geometry/material.ts";
import type { Mesh } from "../../../../geometry/triangle.ts";
import type { Kit, Shape } from "../../../kits/kit.ts";
import { BLADES } from "../materials.ts";
import { type MeadowPalette, shade } from "../palettes.ts";
import { aside, type CrossSection, chance, loft, loop, lump, softened, tip } from "../sculpt.ts";
import { blade, litFromAbove, stalk, swaying } from "./parts.ts";

export interface Flower {
  root: Vec3;
  head: Vec3;
  radius: number;
  petal: string;
  /** How far out each point of a petal's outline is, as a share of the radius. More points make it rounder. */
  outline: readonly number[];
}

const ROUND_PETAL = [0.5, 0.93, 1.05, 0.93];

/** Five petals around a heart, on a stalk. It nods the way that it leans. */
export function flower(material: Material, { tallGrass, pollen }: MeadowPalette, plant: Flower): Mesh {
  const { root, head, radius, petal, outline } = plant;
  const [east, south] = [0, 2].map((axis) => (1.8 * (head[axis] - root[axis])) / (head[1] - root[1]));
  const above = (share: number): Vec3 => mapVec3((axis) => head[axis] + [east, 1, south][axis] * radius * share);
  const ring = (height: number, count: number, hex: string, reach: (index: number) => number): CrossSection => {
    const middle = above(height);
    const { points } = loop(middle, count, hex, (i) => [radius * reach(i)], root[0]);
    return { hex, points: points.map(([x, y, z]) => [x, y - (x - middle[0]) * east - (z - middle[2]) * south, z]) };
  };
  const rim = ring(0.2, outline.length * 5, petal, (i) => outline[i % outline.length]);
  const petals = loft(material, [tip(above(-0.35), petal), rim, tip(head, shade(petal, -0.12))]);
  const heart = ring(0.16, outline.length + 2, pollen, () => 0.33);
  return [
    ...stalk(material, root, head, 0.014, [shade(tallGrass, -0.3), tallGrass]),
    ...softened(petals, 0.25, () => [0, 1, 0]),
    ...loft(material, [tip(above(0.02), pollen), heart, tip(above(0.4), pollen)]),
  ];
}

/** A spike of small bells. */
const bells = (palette: MeadowPalette, root: Vec3, head: Vec3): Mesh => [
  ...stalk(BLADES, root, head, 0.014, [shade(palette.tallGrass, -0.3), palette.tallGrass]),
  ...[0, 1, 2].flatMap((i) =>
    lump(
      BLADES,
      aside(head, 0, 0, i * 0.05 - 0.04),
      [0.048 - i * 0.012, 0.04],
      [6, 1],
      shade(palette.bluebell, i * 0.1),
      i,
    ),
  ),
];

type Bloom = "daisy" | "poppy" | "bluebell";

const BEDS: Record<string, Bloom[]> = {
  daisies: ["daisy", "daisy", "daisy", "daisy", "daisy", "daisy"],
  poppies: ["poppy", "poppy", "poppy", "poppy", "poppy"],
  bluebells: ["bluebell", "bluebell", "bluebell", "bluebell", "bluebell"],
  mixed: ["poppy", "daisy", "bluebell", "daisy", "poppy", "daisy"],
};

function bed(palette: MeadowPalette, blooms: readonly Bloom[], seed: number): Mesh {
  const plants = blooms.flatMap((bloom, i) => {
    const angle = i * 0.382 + chance(seed, i) * 0.1;
    const root = aside([0.5, -0.03, 0.5], angle, 0.1 + (0.28 * i) / blooms.length);
    const head = aside(root, angle, 0.07, 0.2 + chance(seed, i + 9) * 0.14);
    const leaves = [0.2, 0.65].flatMap((turn) =>
      blade(BLADES, { root, angle: angle + turn, reach: 0.15, height: 0.17, width: 0.08 }, palette.tallGrass),
    );
    return [
      ...litFromAbove(leaves),
      ...(bloom === "bluebell"
        ? bells(palette, root, head)
        : flower(BLADES, palette, { root, head, radius: 0.075, petal: palette[bloom], outline: ROUND_PETAL })),
    ];
  });
  return swaying(plants, 0, 0.45);
}

/** Beds of flowers that bodies pass through. They are painted in the cell above the ground. */
export function flowers(palette: MeadowPalette): Kit {
  const shapes = Object.entries(BEDS).map(
    ([name, blooms], seed): Shape => ({ name, spin: true, mesh: lazy(() => bed(palette, blooms, seed)) }),
  );
  return { role: "scenery", collision: "none", topOnly: true, shapes };
}
