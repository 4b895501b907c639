import { type Color, hexColor } from "../../../geometry/color.ts";
import type { Material } from "../../../geometry/material.ts";
import { fan } from "../../../geometry/primitives.ts";
import type { Mesh } from "../../../geometry/triangle.ts";
import { normalize } from "../../../geometry/vector.ts";
import { type Vertex, vertex } from "../../../geometry/vertex.ts";

/** A point of a side view: its height, how far in from the outline it is, and its colour, whose alpha is for the shader. */
export type ProfilePoint = readonly [y: number, inset: number, hex: string, alpha?: number];

/** A curve lists its points from the bottom up, and is shaded as one smooth surface. Two curves meet in a crease. */
export type ProfileCurve = readonly ProfilePoint[];

/**
 * A point on an outline. `at` gives its position for an inset, and `out` points outward. Outlines run clockwise from
 * above.
 */
export interface OutlinePoint {
  at(inset: number): readonly [x: number, z: number];
  out: readonly [x: number, z: number];
}

/** A profile point with its normal, split into the parts that point outward and upward. */
interface Ring {
  y: number;
  inset: number;
  color: Color;
  out: number;
  up: number;
}

function ringsOf(curve: ProfileCurve, crown: boolean): Ring[] {
  const slopes = curve.slice(1).map(([y, inset], i) => normalize([y - curve[i][0], inset - curve[i][1], 0]));
  return curve.map(([y, inset, hex, alpha], i) => {
    const below = slopes[i - 1] ?? slopes[i];
    const above = slopes[i] ?? below;
    const [out, up] = crown && i === slopes.length ? [0, 1] : normalize([below[0] + above[0], below[1] + above[1], 0]);
    return { y, inset, color: hexColor(hex, alpha), out, up };
  });
}

/**
 * Sweeps a profile curve along an outline. With `crown`, the shading at its top blends smoothly into a level surface.
 */
export function sweep(material: Material, curve: ProfileCurve, outline: readonly OutlinePoint[], crown = false): Mesh {
  const rows = ringsOf(curve, crown).map(({ y, inset, color, out, up }) =>
    outline.map((point): Vertex => {
      const [x, z] = point.at(inset);
      return vertex([x, y, z], [point.out[0] * out, up, point.out[1] * out], color);
    }),
  );
  return rows
    .slice(1)
    .flatMap((upper, row) =>
      outline.slice(1).flatMap((_, i) => fan(material, [rows[row][i + 1], rows[row][i], upper[i], upper[i + 1]])),
    );
}

/**
 * Makes an outline along a circular arc of `radius - inset`. `from` and `to` are in whole turns: 0 is west and 0.25 is
 * north.
 */
export function arc(x: number, z: number, radius: number, from: number, to: number, segments: number): OutlinePoint[] {
  return Array.from({ length: segments + 1 }, (_, i) => {
    const angle = 2 * Math.PI * (from + ((to - from) * i) / segments);
    // The direction is rounded, so that an arc ends exactly where the straight edges next to it begin.
    const [outX, outZ] = [-Math.cos(angle), -Math.sin(angle)].map((part) => Math.round(part * 1e9) / 1e9 + 0);
    return { at: (inset) => [x + outX * (radius - inset), z + outZ * (radius - inset)], out: [outX, outZ] };
  });
}

/** Revolves profile curves around the vertical axis through (x, z). Their points give a radius in place of an inset. */
export function lathe(
  material: Material,
  x: number,
  z: number,
  curves: readonly ProfileCurve[],
  segments: number,
): Mesh {
  const circle = arc(x, z, 0, 0, 1, segments);
  return curves.flatMap((curve) =>
    sweep(
      material,
      curve.map(([y, radius, hex]) => [y, -radius, hex]),
      circle,
      curve.length > 2 && curve[curve.length - 1][1] === 0,
    ),
  );
}
