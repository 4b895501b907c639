import { lazy } from "../../../../base/collections.ts";
import type { Vec3 } from "../../../../base/space.ts";
import type { Material } from "../../../../geometry/material.ts";
import type { Mesh } from "../../../../geometry/triangle.ts";
import type { Kit, Shape } from "../../../kits/kit.ts";
import { BLADES } from "../materials.ts";
import { type MeadowPalette, shade } from "../palettes.ts";
import { aside, chance, loft, loop, lump, softened, tip } from "../sculpt.ts";
import { blade, litFromAbove, stalk, swaying } from "./parts.ts";

/** Five petals around a heart, on a stalk. It nods the way that it leans. */
export function flower(
  material: Material,
  palette: MeadowPalette,
  root: Vec3,
  head: Vec3,
  radius: number,
  petal: string,
): Mesh {
  const lean = [head[0] - root[0], head[2] - root[2]].map((part) => part / (head[1] - root[1]));
  const { points } = loop(head, 10, petal, (i) => [radius * (i % 2 ? 0.7 : 1), radius * (i % 2 ? 0.1 : 0.3)], root[0]);
  const nodding = points.map(
    ([x, y, z]): Vec3 => [x, y - ((x - head[0]) * lean[0] + (z - head[2]) * lean[1]) * 1.8, z],
  );
  const [stem, heart] = [palette.tallGrass, palette.pollen];
  const petals = loft(material, [
    tip(aside(head, 0, 0, -radius * 0.45), petal),
    { points: nodding, hex: petal },
    tip(head, shade(petal, -0.12)),
  ]);
  const [eye, eyeTop] = [0.12, 0.45].map((share) => aside(head, 0, 0, radius * share));
  return [
    ...stalk(material, root, head, 0.014, [shade(stem, -0.3), stem]),
    ...softened(petals, 0.35, () => [0, 1, 0]),
    ...stalk(material, eye, eyeTop, radius * 0.4, [heart, heart]),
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
      [5, 1],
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
        : flower(BLADES, palette, root, head, 0.085, palette[bloom])),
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
