/**
 * The small things that lie on top of a cell of ground. They keep clear of the middle of the cell, so that the surface
 * there is level with the cell's top.
 */

import type { Vec3 } from "../../../../base/space.ts";
import type { Material } from "../../../../geometry/material.ts";
import type { Mesh } from "../../../../geometry/triangle.ts";
import { blend, type MeadowPalette, shade } from "../palettes.ts";
import { aside, lump } from "../sculpt.ts";
import { flower } from "./flowers.ts";
import { litFromAbove, stalk, swaying } from "./parts.ts";

const SPOTS: Vec3[] = [
  [0.27, 0.99, 0.29],
  [0.72, 0.99, 0.73],
];

export function tufts(material: Material, { climate, grass, grassLight, tallGrass }: MeadowPalette): Mesh {
  const hexes: [string, string] =
    climate === "meadow" ? [blend(grass, tallGrass, 0.7), grassLight] : [shade(tallGrass, -0.25), tallGrass];
  const blades = [0.19, 0.13, 0.15, 0.11].flatMap((height, i) => {
    const angle = i * 0.29;
    return stalk(
      material,
      aside(SPOTS[0], angle, 0.025),
      aside(SPOTS[0], angle, 0.06 + i * 0.022, height),
      0.028,
      hexes,
    );
  });
  return swaying(litFromAbove(blades), 1, 1.19);
}

export const pebbles = (material: Material, hex: string): Mesh =>
  SPOTS.flatMap((spot, i) =>
    lump(material, aside(spot, 0, 0, 0.02), [0.1 - i * 0.04, 0.06 - i * 0.02], [5, 2], shade(hex, i * 0.15), i, 0.4),
  );

/** Nothing blooms in snow or in sand, so stones lie there instead. */
export function wildflowers(material: Material, palette: MeadowPalette, petal: string): Mesh {
  if (palette.climate !== "meadow") return swaying(pebbles(material, palette.cliff), 2, 3);
  const blooms = SPOTS.flatMap((root, i) =>
    flower(material, palette, {
      root,
      head: aside(root, i * 0.4, 0.03, 0.13 - i * 0.03),
      radius: 0.07,
      petal,
      outline: [0.65, 1],
    }),
  );
  return swaying(blooms, 1, 1.2);
}
