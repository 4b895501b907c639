/**
 * Crags are the rocks that stand out of a cliff. Each is a closed solid that is set into the flat wall, so the wall still
 * merges behind it, and a cell with any crags fits any neighbour.
 */

import { getOrInsert, lazy } from "../../../base/collections.ts";
import type { Vec2, Vec3 } from "../../../base/space.ts";
import { hexColor } from "../../../geometry/color.ts";
import type { Material } from "../../../geometry/material.ts";
import { flatFace } from "../../../geometry/primitives.ts";
import type { Mesh } from "../../../geometry/triangle.ts";
import { E, type Mask, N, NE, NW, W } from "../../../model/mask.ts";
import type { Shape } from "../../kits/kit.ts";
import type { Reliefs } from "../../kits/shape-rules.ts";
import { type CliffWall, cliffWallsOf } from "./cliff-walls.ts";
import { blend, type MeadowPalette } from "./palettes.ts";
import { chance, stained, withAlpha } from "./sculpt.ts";
import { CRAG } from "./shaders/ground.ts";

/** How far in the back of a crag is, which is behind even the flat sides of a rounded corner. */
const ROOT_INSET = 0.13;

/** The part of a wall that a crag covers. `from` and `to` are shares of the wall's length. */
type Crag = readonly [from: number, to: number, bottom: number, top: number];

const straightWall: CliffWall = (along, inset) => [along, 1 - inset];

/** It runs along the south side, round the corner and up the east side. */
const cornerWall: CliffWall = (along, inset) => {
  const [x, z] = [Math.min(along * 2, 1), Math.min(2 - along * 2, 1)];
  const [east, south] = [Math.max(x - 0.5, 0), Math.max(z - 0.5, 0)];
  const share = (0.5 - inset) / Math.sqrt(east * east + south * south);
  return [Math.min(x, 0.5) + east * share, Math.min(z, 0.5) + south * share];
};

/** The variants for one tier and mask, each as its crags. Against two chances for each, the wall has `bare` chances of none. */
interface CragSet {
  tier: "top" | "covered";
  mask: Mask;
  wall: CliffWall;
  bare: number;
  variants: Crag[][];
}

const [STRAIGHT, CORNER] = [NW | N | NE | W | E, NW | N | W];

/** Hills have very many top cells, so those get few crags, and none that reach the turf. */
const CRAG_SETS: CragSet[] = [
  {
    tier: "top",
    mask: STRAIGHT,
    wall: straightWall,
    bare: 8,
    variants: [
      [[0, 1, 0, 0.56]],
      [[0.02, 0.72, 0, 0.4]],
      [[0.14, 1, 0.26, 0.66]],
      [[0.34, 0.98, 0, 0.66]],
      [[0, 0.9, 0.16, 0.5]],
    ],
  },
  {
    tier: "top",
    mask: CORNER,
    wall: cornerWall,
    bare: 16,
    variants: [[[0, 0.46, 0, 0.56]], [[0.54, 1, 0.14, 0.62]]],
  },
  {
    tier: "covered",
    mask: STRAIGHT,
    wall: straightWall,
    bare: 2,
    variants: [
      [[0, 1, 0, 0.94]],
      [
        [0, 0.96, 0, 0.5],
        [0.3, 1, 0.56, 1],
      ],
      [
        [0, 0.62, 0, 1],
        [0.6, 1, 0, 0.42],
      ],
      [[0, 1, 0.44, 1]],
      [[0.04, 1, 0, 0.68]],
      [
        [0, 0.5, 0, 0.36],
        [0.36, 1, 0.22, 1],
      ],
      [
        [0, 0.8, 0.52, 0.98],
        [0.24, 1, 0, 0.46],
      ],
    ],
  },
  {
    tier: "covered",
    mask: CORNER,
    wall: cornerWall,
    bare: 0,
    variants: [
      [
        [0, 0.48, 0, 0.9],
        [0.52, 1, 0.4, 1],
      ],
      [[0.32, 0.68, 0, 0.72]],
      [
        [0, 0.46, 0.44, 1],
        [0.5, 1, 0, 0.62],
      ],
    ],
  },
];

/** The corners of a crag as shares of its width and height, counter-clockwise. */
const OUTLINES: Vec2[][] = [
  [
    [0, 0],
    [1, 0.02],
    [0.84, 1],
    [0.1, 0.8],
  ],
  [
    [0.08, 0],
    [1, 0],
    [0.9, 0.86],
    [0, 1],
  ],
  [
    [0, 0.04],
    [0.96, 0],
    [1, 0.74],
    [0.16, 1],
  ],
  [
    [0, 0],
    [0.88, 0],
    [1, 1],
    [0.06, 0.88],
  ],
];

/** `seed` chooses the crag's outline, its tone, and which way its face leans. */
function crag(
  material: Material,
  palette: MeadowPalette,
  wall: CliffWall,
  [from, to, bottom, top]: Crag,
  seed: number,
): Mesh {
  const at = (across: number, up: number, inset: number): Vec3 => {
    const [x, z] = wall(from + (to - from) * across, inset);
    return [x, bottom + (top - bottom) * up, z];
  };
  const outline = OUTLINES[seed % OUTLINES.length];
  // The face leans from a corner that stands out to one that nearly sinks into the wall, so that the rock grows from it.
  const [lean, overhang] = [chance(seed, 0) * 2 - 1, chance(seed, 2) * 2 - 1];
  const back = outline.map(([across, up]) => at(across, up, ROOT_INSET));
  const front = outline.map(([across, up], i) => {
    const sunk = (lean < 0 ? across - 1 : across) * lean * 0.06 + (overhang < 0 ? up - 1 : up) * overhang * 0.03;
    const [aside, above] = [chance(seed, 3 + i), chance(seed, 7 + i)];
    return at(0.08 + across * 0.62 + aside * 0.22, 0.04 + up * 0.62 + above * 0.18, 0.002 + sunk);
  });
  const sides = outline.map((_, i) => {
    const next = (i + 1) % outline.length;
    return [back[i], back[next], front[next], front[i]];
  });
  const color = hexColor(blend(palette.cliff, palette.cliffLight, chance(seed, 1) * 0.6));
  const block = [front, back.toReversed(), ...sides].flatMap((face) => flatFace(material, color, face));
  const weathered = stained(block, palette.cliffDark, ([, y]) => 0.3 * (1 - (y - bottom) / (top - bottom)));
  return withAlpha(weathered, () => CRAG);
}

/** A shape that a diagonal edge has made gets this many reliefs. There are many such shapes, and each relief is a tile more. */
const DERIVED_RELIEFS = 3;

/** Returns the `reliefsOf` of a kit whose own shapes are given. */
export function cragsFor(own: readonly Shape[], material: Material, palette: MeadowPalette): (shape: Shape) => Reliefs {
  const cragsOn = (wall: CliffWall, variants: readonly Crag[][], seed: number): Mesh =>
    variants[seed % variants.length].flatMap((each, i) => crag(material, palette, wall, each, seed + i * 17));

  /** Each variant is made twice, with other facets. */
  const ofOwn = (shape: Shape): Reliefs => {
    const set = CRAG_SETS.find(({ tier, mask }) => shape.tier === tier && shape.mask === mask);
    if (!set) return [];
    const { wall, variants, bare } = set;
    return Array.from({ length: variants.length * 2 + bare }, (_, i) =>
      i < bare ? undefined : lazy(() => cragsOn(wall, variants, i - bare)),
    );
  };

  const ofDerived = (shape: Shape): Reliefs => {
    const mesh = shape.mesh();
    const walls = cliffWallsOf(mesh).flatMap(({ wall, height }) => {
      const tier = height > 0.99 ? "covered" : "top";
      const { variants } = CRAG_SETS.find((set) => set.tier === tier && set.mask === STRAIGHT) as CragSet;
      return variants.flat().every(([, , , top]) => top < height + 0.01) ? [{ wall, variants, tier }] : [];
    });
    // Shapes differ in their number of triangles, so seeding with it gives them different crags.
    const reliefs = Array.from({ length: walls.length > 0 ? DERIVED_RELIEFS : 0 }, (_, i) =>
      lazy(() => walls.flatMap(({ wall, variants }, j) => cragsOn(wall, variants, mesh.length + i * 3 + j))),
    );
    return walls.some(({ tier }) => tier === "covered") ? reliefs : reliefs.flatMap((relief) => [relief, undefined]);
  };

  const known = new WeakMap<Shape, Reliefs>();
  return (shape) => getOrInsert(known, shape, () => (own.includes(shape) ? ofOwn(shape) : ofDerived(shape)));
}
