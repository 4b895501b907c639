import type { Vec3 } from "../../../base/space.ts";
import { hexColor } from "../../../geometry/color.ts";
import type { Material } from "../../../geometry/material.ts";
import { flatFace } from "../../../geometry/primitives.ts";
import type { Mesh } from "../../../geometry/triangle.ts";
import type { Quarter, Quarters } from "../../kits/quarters.ts";
import { arc, type Knot, type ProfileCurve, type Station, sweep } from "./profile.ts";

/** A piece of ground or building, given by the side view of its open edges. */
export interface Slab {
  material: Material;
  /** From the bottom up, each starting where the last ends. */
  strokes: readonly ProfileCurve[];
  /** The top's colour, where it is not the last knot's. The edge then meets the top in a crease. */
  top?: string;
  /** Mitred corners, for what is built rather than grown. */
  square?: boolean;
}

const northEdge = (from: (inset: number) => number, to: (inset: number) => number): Station[] =>
  [from, to].map((x) => ({ at: (inset) => [x(inset), inset], out: [0, -1] }));
const westEdge = (from: (inset: number) => number, to: (inset: number) => number): Station[] =>
  [from, to].map((z) => ({ at: (inset) => [inset, z(inset)], out: [-1, 0] }));
const [SIDE, SEAM, CORNER] = [() => 0, () => 0.5, (inset: number) => inset];

/** The open edge of each quarter, as smooth runs. */
const ROUND: Record<Quarter, Station[][]> = {
  outer: [arc(0.5, 0.5, 0.5, 0, 0.25, 3)],
  north: [northEdge(SIDE, SEAM)],
  west: [westEdge(SEAM, SIDE)],
  inner: [arc(0, 0, 0, 0.25, 0, 2)],
  fill: [],
};
const SQUARE: Record<Quarter, Station[][]> = {
  ...ROUND,
  outer: [westEdge(SEAM, CORNER), northEdge(CORNER, SEAM)],
  inner: [northEdge(SIDE, CORNER), westEdge(CORNER, SIDE)],
};

/** Quarters that are open only along their seams, so that any four make a closed solid. */
export function slabQuarters({ material, strokes, top, square }: Slab): Quarters {
  const [foot] = strokes[0];
  const head = strokes[strokes.length - 1].at(-1) as Knot;
  return (quarter) => {
    const runs = (square ? SQUARE : ROUND)[quarter];
    const joinsNorth = quarter !== "outer" && quarter !== "north";
    const joinsWest = quarter !== "outer" && quarter !== "west";

    /** From the middle of the cell, clockwise. */
    const level = ([y, inset]: Knot): Vec3[] => {
      const edge = quarter === "fill" ? [[0, 0]] : runs.flat().map((station) => station.at(inset));
      const outline = [[0.5, 0.5], ...(joinsWest ? [[0, 0.5]] : []), ...edge, ...(joinsNorth ? [[0.5, 0]] : [])];
      return outline.map(([x, z]) => [x, y, z]);
    };
    const [middle, ...rim] = level(head);

    /** The flat face toward a joining neighbour, in one colour a stroke. `place` lays it on its side. */
    const cut = (place: (across: number, y: number) => Vec3, mirrored: boolean): Mesh =>
      strokes.flatMap((stroke) =>
        stroke.slice(1).flatMap((upper, i) => {
          const [lower, color] = [stroke[i], hexColor(stroke[stroke.length >> 1][2])];
          const edge = ([y, inset]: Knot): Vec3 => place(quarter === "fill" ? 0 : inset, y);
          const band = [place(0.5, lower[0]), edge(lower), edge(upper), place(0.5, upper[0])];
          return flatFace(material, color, mirrored ? band.reverse() : band);
        }),
      );

    return [
      ...runs.flatMap((run) =>
        strokes.flatMap((stroke, i) => sweep(material, stroke, run, !top && i === strokes.length - 1)),
      ),
      ...flatFace(material, hexColor(top ?? head[2]), [middle, ...rim.reverse()]),
      ...flatFace(material, hexColor(foot[2]), level(foot)),
      ...(joinsNorth ? cut((across, y) => [across, y, 0], false) : []),
      ...(joinsWest ? cut((across, y) => [0, y, across], true) : []),
    ];
  };
}
