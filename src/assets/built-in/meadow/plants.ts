import { lazy } from "../../../base/collections.ts";
import { hexColor } from "../../../geometry/color.ts";
import { fan } from "../../../geometry/primitives.ts";
import type { Mesh } from "../../../geometry/triangle.ts";
import { normalize } from "../../../geometry/vector.ts";
import { vertex } from "../../../geometry/vertex.ts";
import { boxCollider } from "../../kits/colliders.ts";
import type { Kit, Shape } from "../../kits/kit.ts";
import { MATTE } from "./pieces.ts";
import { lathe, type ProfileCurve } from "./profile.ts";

/** A blade of grass on top of a cell: a leaning tetrahedron, lit nearly like the ground so that it stays soft. */
function blade(x: number, z: number, leanX: number, leanZ: number, height: number): Mesh {
  const tip = vertex([x + leanX, 1 + height, z + leanZ], [0, 1, 0], hexColor("#74bb3c"));
  const [a, b, c] = [
    [0, -1],
    [-0.87, 0.5],
    [0.87, 0.5],
  ].map(([dx, dz]) => vertex([x + dx * 0.05, 0.99, z + dz * 0.05], normalize([dx, 2, dz]), hexColor("#4e9a33")));
  return [
    [a, b, tip],
    [b, c, tip],
    [c, a, tip],
    [a, c, b],
  ].flatMap((corners) => fan(MATTE, corners));
}

// Decorations on the ground keep clear of the middle of the cell, so that the surface there is level with the cell's
// top.

export const TUFTS = (): Mesh => [
  ...blade(0.22, 0.3, -0.08, 0.02, 0.15),
  ...blade(0.29, 0.27, 0, -0.03, 0.22),
  ...blade(0.35, 0.31, 0.07, 0.03, 0.14),
];

export const FLOWERS = (petal: string, heart: string) => (): Mesh => {
  const flower = (x: number, z: number, y: number): Mesh => {
    const cup: ProfileCurve = [
      [0.99, 0, "#4e9a33"],
      [y, 0.095, petal],
    ];
    const face: ProfileCurve = [cup[1], [y + 0.012, 0.036, petal]];
    const middle: ProfileCurve = [
      [y + 0.012, 0.036, heart],
      [y + 0.035, 0, heart],
    ];
    return lathe(MATTE, x, z, [cup, face, middle], 5);
  };
  return [...flower(0.25, 0.28, 1.09), ...flower(0.7, 0.74, 1.07)];
};

/** An ellipsoid that darkens toward its underside, through the given shades from the bottom up. */
function blob(x: number, y: number, z: number, radius: number, half: number, shades: string[], segments: number): Mesh {
  const points = shades.map((hex, i): ProfileCurve[number] => {
    const angle = (Math.PI * i) / (shades.length - 1);
    return [y - half * Math.cos(angle), i % (shades.length - 1) === 0 ? 0 : radius * Math.sin(angle), hex];
  });
  return lathe(MATTE, x, z, [points], segments);
}

export const PEBBLES = (): Mesh => [
  ...blob(0.28, 1.01, 0.3, 0.1, 0.06, ["#b8a888", "#cfc1a2", "#e9e0c9"], 5),
  ...blob(0.72, 1.01, 0.66, 0.06, 0.04, ["#d99c8a", "#f2b8a5", "#ffe1d4"], 5),
];

function trunk(height: number): Mesh {
  const foot: ProfileCurve = [
    [0, 0, "#6d4629"],
    [0, 0.21, "#6d4629"],
  ];
  const bark: ProfileCurve = [foot[1], [0.14, 0.135, "#8c5c35"], [height, 0.11, "#6d4629"]];
  return lathe(MATTE, 0.5, 0.5, [foot, bark, [bark[2], [height, 0, "#6d4629"]]], 7);
}

function leafy(shades: string[]): Mesh {
  return [
    ...trunk(0.9),
    ...blob(0.5, 1.5, 0.5, 0.56, 0.52, shades, 10),
    ...blob(0.2, 1.05, 0.36, 0.44, 0.38, shades, 8),
    ...blob(0.8, 1.1, 0.34, 0.43, 0.38, shades, 8),
    ...blob(0.52, 1.02, 0.83, 0.45, 0.38, shades, 8),
  ];
}

function pine(): Mesh {
  const skirt = (y: number, radius: number, height: number): Mesh => {
    const under: ProfileCurve = [
      [y + 0.06, 0, "#1c5638"],
      [y, radius - 0.09, "#1c5638"],
    ];
    const over: ProfileCurve = [
      under[1],
      [y + 0.08, radius, "#2c7f4c"],
      [y + height - 0.07, 0.09, "#57b163"],
      [y + height, 0, "#63bb69"],
    ];
    return lathe(MATTE, 0.5, 0.5, [under, over], 9);
  };
  return [...trunk(0.7), ...skirt(0.5, 0.68, 0.9), ...skirt(0.98, 0.54, 0.8), ...skirt(1.45, 0.39, 0.75)];
}

const LEAVES = ["#22632f", "#297334", "#3a8f3b", "#52a943", "#6cbd4b", "#7cc750"];
const BLOSSOM = ["#b85f83", "#cc7295", "#e78fae", "#f7aac2", "#ffc3d4", "#ffd0dd"];

export function tree(): Kit {
  const collider = (): Mesh => boxCollider([0.34, 0, 0.34], [0.66, 1, 0.66]);
  const variants: [name: string, weight: number, mesh: () => Mesh][] = [
    ["oak", 5, () => leafy(LEAVES)],
    ["pine", 3, pine],
    ["cherry", 1, () => leafy(BLOSSOM)],
  ];
  const shapes = variants.map(
    ([name, weight, mesh]): Shape => ({ name, weight, spin: true, mesh: lazy(mesh), collider }),
  );
  return { role: "scenery", collision: "solid", topOnly: true, shapes };
}

export function bush(): Kit {
  const mesh = lazy(() => [
    ...blob(0.45, 0.24, 0.45, 0.38, 0.34, LEAVES, 8),
    ...blob(0.72, 0.15, 0.66, 0.25, 0.23, LEAVES, 7),
  ]);
  const collider = (): Mesh => boxCollider([0.2, 0, 0.2], [0.8, 0.5, 0.8]);
  return {
    role: "scenery",
    collision: "solid",
    topOnly: true,
    shapes: [{ name: "bush", spin: true, mesh, collider }],
  };
}
