/** What grows in the desert, in place of trees and bushes. */

import type { Vec3 } from "../../../../base/space.ts";
import type { Mesh } from "../../../../geometry/triangle.ts";
import { BLADES } from "../materials.ts";
import { type MeadowPalette, shade } from "../palettes.ts";
import { aside, chance, loft, loop, lump, stained, tip } from "../sculpt.ts";
import { blade, leafSection, swaying } from "./parts.ts";

export function palm({ bark, leaves }: MeadowPalette): Mesh {
  const at = (share: number): Vec3 => [0.5 + share * share * 0.26, share * 1.95 - 0.05, 0.5];
  const rings = Array.from({ length: 8 }, (_, row) =>
    loop(at(row / 7), 6, shade(bark, row % 2 ? 0.12 : -0.2), () => [
      (row % 2 ? 0.115 : 0.1) - row * 0.005 + (row ? 0 : 0.07),
    ]),
  );
  const top = at(1);
  const frond = (angle: number, reach: number, rise: number): Mesh =>
    loft(BLADES, [
      tip(top, shade(leaves, -0.4)),
      leafSection(aside(top, angle, reach * 0.36, 0.2 + rise * 0.6), angle, 0.3, shade(leaves, -0.1)),
      leafSection(aside(top, angle, reach * 0.72, 0.13 + rise), angle, 0.3, shade(leaves, 0.1)),
      tip(aside(top, angle, reach, rise - 0.22), shade(leaves, 0.3)),
    ]);
  const fronds = Array.from({ length: 11 }, (_, i) =>
    i < 7 ? frond(i / 7, 1, chance(4, i) * 0.2 - 0.2) : frond(i / 4 + 0.06, 0.72, 0.3),
  );
  return [
    ...loft(BLADES, [tip(at(-0.08), bark), ...rings, tip(at(1.04), bark)]),
    ...[0, 1, 2].flatMap((i) => lump(BLADES, aside(top, i / 3, 0.11, -0.07), [0.075, 0.08], [5, 2], shade(bark, -0.3))),
    ...swaying(fronds.flat(), 0.3, 2.4),
  ];
}

/** A ribbed, round-headed limb through the given points. It is too stiff for the wind. */
function limb(hex: string, radius: number, path: readonly Vec3[]): Mesh {
  const ribs = (middle: Vec3, scale: number, light: number) =>
    loop(middle, 10, shade(hex, light), (i) => [radius * scale * (i % 2 ? 0.82 : 1)]);
  const head = path[path.length - 1];
  return loft(BLADES, [
    tip(aside(path[0], 0, 0, -radius * 0.7), shade(hex, -0.3)),
    ...path.map((middle, i) => ribs(middle, 1, i === 0 ? -0.25 : 0)),
    ribs(aside(head, 0, 0, radius * 0.7), 0.7, 0.15),
    tip(aside(head, 0, 0, radius), shade(hex, 0.3)),
  ]);
}

export function saguaro({ needles }: MeadowPalette): Mesh {
  const arm = (angle: number, y: number, length: number): Mesh => {
    const at = (distance: number, rise: number): Vec3 => aside([0.5, y, 0.5], angle, distance, rise);
    return limb(needles, 0.105, [at(0.1, -0.06), at(0.3, 0.06), at(0.37, 0.22), at(0.37, length)]);
  };
  return [
    ...limb(needles, 0.17, [
      [0.5, -0.05, 0.5],
      [0.5, 1.5, 0.5],
    ]),
    ...arm(0.05, 0.55, 0.55),
    ...arm(0.52, 0.8, 0.48),
  ];
}

/** A clump of short cacti, each with a flower. */
export function floweringCactus({ needles, blossom }: MeadowPalette): Mesh {
  return [0.95, 0.6, 0.35].flatMap((height, i) => {
    const foot = aside([0.5, -0.05, 0.5], i / 3, 0.14);
    const head = aside(foot, i / 3, 0.08, height);
    return [
      ...limb(needles, 0.15, [foot, head]),
      ...lump(BLADES, aside(head, 0, 0, 0.17), [0.08, 0.05], [6, 2], blossom, i, 0.5),
    ];
  });
}

export function agave({ needles, tallGrass }: MeadowPalette): Mesh {
  const leaves = Array.from({ length: 17 }, (_, i) => {
    const outward = i / 16;
    const leaf = {
      root: [0.5, 0.04, 0.5] as const,
      angle: i * 0.382,
      reach: 0.1 + outward * 0.45,
      height: 0.62 - outward * 0.36,
      width: 0.17,
    };
    return blade(BLADES, leaf, needles);
  });
  return swaying(
    stained(leaves.flat(), tallGrass, ([, y]) => y - 0.3),
    0,
    1.4,
  );
}
