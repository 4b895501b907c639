import type { Vec3 } from "../../../base/space.ts";
import { hexColor } from "../../../geometry/color.ts";
import type { Material } from "../../../geometry/material.ts";
import { flatFace } from "../../../geometry/primitives.ts";
import type { Mesh } from "../../../geometry/triangle.ts";
import type { Quarter, Quarters } from "../../kits/quarters.ts";
import { arc, type OutlinePoint, type ProfileCurve, type ProfilePoint, sweep } from "./profile.ts";

/** A piece of ground or building, given by the side view of its open edges. */
export interface Slab {
  material: Material;
  /** The curves of the side view, from the bottom up. Each starts where the one before it ends. */
  curves: readonly ProfileCurve[];
  /** The top's colour, if it differs from that of the last profile point. The edge then meets the top in a crease. */
  top?: string;
  /** Whether corners are mitred, as on a building, instead of rounded. */
  square?: boolean;
}

const northEdge = (from: (inset: number) => number, to: (inset: number) => number): OutlinePoint[] =>
  [from, to].map((x) => ({ at: (inset) => [x(inset), inset], out: [0, -1] }));
const westEdge = (from: (inset: number) => number, to: (inset: number) => number): OutlinePoint[] =>
  [from, to].map((z) => ({ at: (inset) => [inset, z(inset)], out: [-1, 0] }));
const [SIDE, SEAM, CORNER] = [() => 0, () => 0.5, (inset: number) => inset];

/** The outline of each quarter's open edge, split into runs that are shaded smoothly. */
const ROUND: Record<Quarter, OutlinePoint[][]> = {
  outer: [arc(0.5, 0.5, 0.5, 0, 0.25, 3)],
  north: [northEdge(SIDE, SEAM)],
  west: [westEdge(SEAM, SIDE)],
  inner: [arc(0, 0, 0, 0.25, 0, 2)],
  fill: [],
};
const SQUARE: Record<Quarter, OutlinePoint[][]> = {
  ...ROUND,
  outer: [westEdge(SEAM, CORNER), northEdge(CORNER, SEAM)],
  inner: [northEdge(SIDE, CORNER), westEdge(CORNER, SIDE)],
};

/** Makes a slab's quarters. They are open only along their seams, so any four of them make a closed solid. */
export function slabQuarters({ material, curves, top, square }: Slab): Quarters {
  const [foot] = curves[0];
  const head = curves[curves.length - 1].at(-1) as ProfilePoint;
  return (quarter) => {
    const runs = (square ? SQUARE : ROUND)[quarter];
    const joinsNorth = quarter !== "outer" && quarter !== "north";
    const joinsWest = quarter !== "outer" && quarter !== "west";

    /** Returns the quarter's horizontal outline at a profile point, clockwise from the middle of the cell. */
    const outlineAt = ([y, inset]: ProfilePoint): Vec3[] => {
      const edge = quarter === "fill" ? [[0, 0]] : runs.flat().map((point) => point.at(inset));
      const outline = [[0.5, 0.5], ...(joinsWest ? [[0, 0.5]] : []), ...edge, ...(joinsNorth ? [[0.5, 0]] : [])];
      return outline.map(([x, z]) => [x, y, z]);
    };
    const [middle, ...rim] = outlineAt(head);

    /**
     * Makes the flat face toward a joined neighbour, with one colour for each curve. `place` maps it onto its side of
     * the cell.
     */
    const cut = (place: (across: number, y: number) => Vec3, mirrored: boolean): Mesh =>
      curves.flatMap((curve) =>
        curve.slice(1).flatMap((upper, i) => {
          const [, , hex, alpha] = curve[(curve.length - 1) >> 1];
          const [lower, color] = [curve[i], hexColor(hex, alpha)];
          const edge = ([y, inset]: ProfilePoint): Vec3 => place(quarter === "fill" ? 0 : inset, y);
          const band = [place(0.5, lower[0]), edge(lower), edge(upper), place(0.5, upper[0])];
          return flatFace(material, color, mirrored ? band.reverse() : band);
        }),
      );

    return [
      ...runs.flatMap((run) =>
        curves.flatMap((curve, i) => sweep(material, curve, run, !top && i === curves.length - 1)),
      ),
      ...flatFace(material, hexColor(top ?? head[2]), [middle, ...rim.reverse()]),
      ...flatFace(material, hexColor(foot[2], foot[3]), outlineAt(foot)),
      ...(joinsNorth ? cut((across, y) => [across, y, 0], false) : []),
      ...(joinsWest ? cut((across, y) => [0, y, across], true) : []),
    ];
  };
}
