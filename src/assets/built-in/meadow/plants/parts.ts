/** The parts that several plants have. */

import type { Vec3 } from "../../../../base/space.ts";
import { hexColor, unit } from "../../../../geometry/color.ts";
import type { Material } from "../../../../geometry/material.ts";
import { flatFace } from "../../../../geometry/primitives.ts";
import type { Mesh } from "../../../../geometry/triangle.ts";
import { subtract } from "../../../../geometry/vector.ts";
import { LEAVES, SNOWY_LEAVES } from "../materials.ts";
import { type MeadowPalette, shade } from "../palettes.ts";
import { aside, type CrossSection, loft, loop, lump, snowedOn, softened, stained, tip, withAlpha } from "../sculpt.ts";
import { ROOTED } from "../shaders/wind.ts";

/** Lets the wind bend a mesh: not at all at the height `root` and below, and fully at `top`. */
export const swaying = (mesh: Mesh, root: number, top: number): Mesh =>
  withAlpha(mesh, ([, y]) => ROOTED * (1 - unit((y - root) / (top - root)) ** 2));

/** Lights thin leaves nearly as the ground is lit, so that a field of them looks soft. */
export const litFromAbove = (mesh: Mesh): Mesh => softened(mesh, 0.48, () => [0, 1, 0]);

export const leafMaterial = ({ climate }: MeadowPalette): Material => (climate === "snow" ? SNOWY_LEAVES : LEAVES);

export interface Leaf {
  root: Vec3;
  /** The way that it leans, in whole turns. */
  angle: number;
  /** How far from its root its tip is, outward and upward. */
  reach: number;
  height: number;
  width: number;
}

/** The cross-section of a leaf: a shallow V that opens toward its upper side. */
export const leafSection = (middle: Vec3, angle: number, width: number, hex: string): CrossSection => ({
  points: [
    aside(middle, angle, width * 0.2, -width * 0.2),
    aside(middle, angle + 0.25, width / 2),
    aside(middle, angle - 0.25, width / 2),
  ],
  hex,
});

/** An arching blade of six triangles, which is dark at its root and light at its tip. */
export function blade(material: Material, { root, angle, reach, height, width }: Leaf, hex: string): Mesh {
  return loft(material, [
    tip(aside(root, angle, 0, -height * 0.45), shade(hex, -0.45)),
    leafSection(aside(root, angle, reach * 0.2, height * 0.45), angle, width, hex),
    tip(aside(root, angle, reach, height), shade(hex, 0.5)),
  ]);
}

/** A straight stalk of four triangles. */
export function stalk(material: Material, root: Vec3, top: Vec3, radius: number, [low, high]: [string, string]): Mesh {
  const foot = loop(root, 3, low, () => [radius]);
  return [...loft(material, [foot, tip(top, high)]), ...flatFace(material, hexColor(low), foot.points)];
}

/** A round mass of leaves: its middle, and its radius. */
export type Bough = readonly [x: number, y: number, z: number, radius: number];

/** Boughs that are coloured and lit as one crown: dark beneath and within, and sunlit on top. */
export function crown(palette: MeadowPalette, boughs: readonly Bough[], hex: string): Mesh {
  const [bottom, top] = [
    Math.min(...boughs.map(([, y, , r]) => y - r)),
    Math.max(...boughs.map(([, y, , r]) => y + r)),
  ];
  const middle: Vec3 = [0.5, bottom + (top - bottom) * 0.35, 0.5];
  const mesh = boughs.flatMap(([x, y, z, radius], index) => {
    const ball = lump(
      leafMaterial(palette),
      [x, y, z],
      [radius, radius * 0.86],
      radius > 0.3 ? [8, 4] : [7, 3],
      hex,
      index,
    );
    return snowedOn(
      stained(
        stained(ball, shade(hex, -0.27), (row) => (y - row[1]) / radius + 0.25),
        shade(hex, 0.3),
        (row) => ((row[1] - y) / radius) * ((row[1] - bottom) / (top - bottom)) * 1.3,
      ),
      palette,
    );
  });
  return softened(mesh, 0.45, (row) => subtract(row, middle));
}
