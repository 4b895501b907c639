import { lazy } from "../../../../base/collections.ts";
import type { Mesh } from "../../../../geometry/triangle.ts";
import { boxCollider } from "../../../kits/colliders.ts";
import type { Kit, Shape } from "../../../kits/kit.ts";
import { type MeadowPalette, shade } from "../palettes.ts";
import { aside, chance, loft, loop, tip } from "../sculpt.ts";
import { agave, floweringCactus, palm, saguaro } from "./desert.ts";
import { type Bough, crown, leafMaterial, swaying } from "./parts.ts";

/** Its roots spread, and reach below the cell so that it can stand on a slope. */
function trunk(palette: MeadowPalette, height: number, radius: number): Mesh {
  const [bark, dark] = [palette.bark, shade(palette.bark, -0.3)];
  return loft(leafMaterial(palette), [
    tip([0.5, -0.2, 0.5], dark),
    loop([0.5, -0.04, 0.5], 8, dark, (i) => [radius * (i % 2 ? 1.4 : 2.3)]),
    loop([0.5, 0.15, 0.5], 8, bark, (i) => [radius * (i % 2 ? 1 : 1.2)]),
    loop([0.52, height * 0.7, 0.49], 8, shade(bark, -0.1), () => [radius * 0.85]),
    tip([0.5, height * 1.5, 0.5], dark),
  ]);
}

/** Boughs that stand around the trunk, at about one height. */
const whorl = (count: number, y: number, distance: number, radius: number, seed: number): Bough[] =>
  Array.from({ length: count }, (_, i) => [
    ...aside([0.5, y, 0.5], seed * 0.13 + i / count, distance, (chance(seed, i) - 0.5) * 0.22),
    radius * (0.9 + chance(seed, i + count) * 0.2),
  ]);

const broadleaf = (palette: MeadowPalette, boughs: Bough[], hex: string): Mesh => [
  ...trunk(palette, 0.95, 0.115),
  ...swaying(crown(palette, boughs, hex), 0.2, 2),
];

const oak = (palette: MeadowPalette): Mesh =>
  broadleaf(
    palette,
    [...whorl(4, 1.14, 0.37, 0.44, 1), ...whorl(2, 1.58, 0.24, 0.42, 2), [0.47, 1.84, 0.54, 0.37]],
    palette.leaves,
  );

const cherry = (palette: MeadowPalette): Mesh =>
  broadleaf(palette, [...whorl(5, 1.16, 0.46, 0.38, 3), [0.5, 1.52, 0.5, 0.52]], palette.blossom);

function pine(palette: MeadowPalette): Mesh {
  const { needles, snow, climate } = palette;
  /** A skirt of branches, whose tips droop. Snow lies on all but the tips. */
  const skirt = (y: number, radius: number, height: number, turn: number): Mesh => {
    const rim =
      (scale: number) =>
      (i: number): [number, number] =>
        i % 2 ? [radius * scale * 0.8, 0.05] : [radius * scale, -0.04];
    const upper =
      climate === "snow"
        ? [
            loop([0.5, y + height * 0.16, 0.5], 14, needles, rim(0.8), turn),
            loop([0.5, y + height * 0.22, 0.5], 14, snow, rim(0.82), turn),
          ]
        : [loop([0.5, y + height * 0.36, 0.5], 14, needles, () => [radius * 0.5], turn)];
    return loft(leafMaterial(palette), [
      tip([0.5, y + 0.12, 0.5], shade(needles, -0.6)),
      loop([0.5, y, 0.5], 14, shade(needles, climate === "snow" ? -0.1 : 0.25), rim(1), turn),
      ...upper,
      tip([0.5, y + height, 0.5], climate === "snow" ? snow : shade(needles, y > 1.5 ? 0.3 : -0.5)),
    ]);
  };
  const skirts = [0, 1, 2, 3].flatMap((row) =>
    skirt(0.52 + row * 0.39, 0.74 - row * 0.135, 0.85 - row * 0.05, row * 0.11),
  );
  return [...trunk(palette, 0.7, 0.1), ...swaying(skirts, 0.2, 2.3)];
}

/** Each variant keeps its name in every palette, so that a pinned one stays pinned. */
const TREES = [
  { name: "oak", weight: 5, green: oak, desert: palm },
  { name: "pine", weight: 3, green: pine, desert: saguaro },
  { name: "cherry", weight: 1, green: cherry, desert: floweringCactus },
];

export function tree(palette: MeadowPalette): Kit {
  const collider = (): Mesh => boxCollider([0.34, 0, 0.34], [0.66, 1, 0.66]);
  const shapes = TREES.map(({ name, weight, green, desert }): Shape => {
    const make = palette.climate === "desert" ? desert : green;
    return { name, weight, spin: true, mesh: lazy(() => make(palette)), collider };
  });
  return { role: "scenery", collision: "solid", topOnly: true, shapes };
}

const BUSH: Bough[] = [
  [0.47, 0.29, 0.47, 0.35],
  [0.74, 0.15, 0.62, 0.25],
  [0.27, 0.14, 0.68, 0.23],
  [0.45, 0.13, 0.23, 0.24],
];

export function bush(palette: MeadowPalette): Kit {
  const mesh = lazy(() =>
    palette.climate === "desert" ? agave(palette) : swaying(crown(palette, BUSH, palette.leaves), 0, 0.85),
  );
  const collider = (): Mesh => boxCollider([0.2, 0, 0.2], [0.8, 0.5, 0.8]);
  return { role: "scenery", collision: "solid", topOnly: true, shapes: [{ name: "bush", spin: true, mesh, collider }] };
}
