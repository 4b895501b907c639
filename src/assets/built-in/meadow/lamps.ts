import { lazy } from "../../../base/collections.ts";
import type { Vec3 } from "../../../base/space.ts";
import { hexColor } from "../../../geometry/color.ts";
import type { Material } from "../../../geometry/material.ts";
import type { Mesh } from "../../../geometry/triangle.ts";
import { boxCollider } from "../../kits/colliders.ts";
import type { Kit, Shape } from "../../kits/kit.ts";
import { BUILDING, glowMaterial } from "./materials.ts";
import { type MeadowPalette, shade } from "./palettes.ts";
import { piece } from "./pieces.ts";
import { lathe } from "./profile.ts";
import { aside, snowedOn } from "./sculpt.ts";

/** Turns a side view about the vertical through a point. It lists a height and a radius for each of its corners. */
function turned(material: Material, [x, y, z]: Vec3, hex: string, side: readonly number[]): Mesh {
  const corners = Array.from({ length: side.length / 2 }, (_, i) => [y + side[i * 2], side[i * 2 + 1], hex] as const);
  const closed = [[corners[0][0], 0, hex] as const, ...corners, [corners[corners.length - 1][0], 0, hex] as const];
  return lathe(
    material,
    x,
    z,
    closed.slice(1).map((corner, i) => [closed[i], corner]),
    6,
  );
}

/** The glass, with its base and its cap, around a flame. */
const lantern = (palette: MeadowPalette, glow: Material, flame: Vec3): Mesh => [
  ...turned(BUILDING, flame, palette.metal, [-0.15, 0.03, -0.1, 0.085]),
  ...turned(glow, flame, palette.lamplight, [-0.105, 0.07, 0.1, 0.11]),
  ...snowedOn(turned(BUILDING, flame, palette.metal, [0.09, 0.15, 0.19, 0.03, 0.24, 0.012]), palette),
];

const FOOT: Vec3 = [0.5, 0, 0.5];

interface Lamp {
  flame: Vec3;
  range: number;
  /** The height and half the width of what bodies meet. */
  body: [height: number, half: number];
  stand(palette: MeadowPalette): Mesh;
}

const LAMPS: Record<string, Lamp> = {
  street: {
    flame: [0.5, 1.3, 0.5],
    range: 4,
    body: [1.5, 0.08],
    stand: ({ metal }) =>
      turned(BUILDING, FOOT, metal, [-0.1, 0.11, 0.07, 0.11, 0.12, 0.06, 0.34, 0.05, 0.38, 0.03, 1.16, 0.024]),
  },
  hanging: {
    flame: [0.5, 1.04, 0.17],
    range: 4,
    body: [1.4, 0.06],
    stand: ({ timber }) => [
      ...piece(timber, [0.45, -0.1, 0.45], [0.55, 1.42, 0.55]),
      ...piece(shade(timber, 0.15), [0.47, 1.27, 0.1], [0.53, 1.34, 0.62]),
    ],
  },
  garden: {
    flame: aside(FOOT, 0, 0, 0.44),
    range: 2.5,
    body: [0.6, 0.13],
    stand: ({ stone }) => turned(BUILDING, FOOT, stone, [-0.1, 0.17, 0.06, 0.17, 0.1, 0.1, 0.24, 0.09, 0.31, 0.14]),
  },
};

/** Lamps that glow and give light. A street has one sort, so all but the first appear only where they are pinned. */
export function lamp(palette: MeadowPalette): Kit {
  const glow = glowMaterial(palette);
  const shapes = Object.entries(LAMPS).map(
    (
      [
        name,
        {
          flame,
          range,
          body: [height, half],
          stand,
        },
      ],
      index,
    ): Shape => ({
      name,
      weight: index === 0 ? 1 : 0,
      mesh: lazy(() => [...stand(palette), ...lantern(palette, glow, flame)]),
      collider: () => boxCollider([0.5 - half, 0, 0.5 - half], [0.5 + half, height, 0.5 + half]),
      lights: [{ position: flame, color: hexColor(palette.lamplight), energy: 0.35, range }],
    }),
  );
  return { role: "scenery", collision: "solid", topOnly: true, shapes };
}
