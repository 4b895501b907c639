/**
 * The pieces from which diagonal edges are put together. All are closed solids for a cell's north-west corner.
 *
 * A diagonal edge runs through the middles of the cells' sides. Where it crosses the line through a cell's middle, it has
 * the same section as a straight edge, so it meets any other quarter in a clean mitre.
 */

import { lazy } from "../../../base/collections.ts";
import type { Vec2 } from "../../../base/space.ts";
import { areaOf, type Mesh, mapVertices, turnMesh } from "../../../geometry/triangle.ts";
import { NORMAL, TANGENT, vertex } from "../../../geometry/vertex.ts";
import { withoutSeam } from "../quarters.ts";
import { flatShaded, liesInPlane, slice } from "./slice.ts";

/** One of the two sides of a cell that meet at its north-west corner. */
export type CornerSide = "north" | "west";

export interface DiagonalPieces {
  /** The quarter of an outer corner that is cut off. */
  cut(): Mesh;
  /**
   * A wing is the half of the quarter that lies along one open side, and reaches out over that side. The wings of two cells
   * together fill an inner corner. They meet in the plane where x + z is 0.
   */
  wing: Record<CornerSide, () => Mesh>;
}

const northHalf = (mesh: Mesh): Mesh => slice(mesh, [0, 0, 1], 0.5);

export const northWestQuarterOf = (mesh: Mesh): Mesh => northHalf(slice(mesh, [1, 0, 0], 0.5));

/** The part of a mesh that is on one side of the cell's diagonal from north-west to south-east. */
export const halfAlong = (mesh: Mesh, side: CornerSide): Mesh =>
  slice(mesh, side === "north" ? [-1, 0, 1] : [1, 0, -1], 0);

/** Joins the two halves of a quarter, and leaves out the faces by which they touch. */
export const joinHalves = (north: Mesh, west: Mesh): Mesh =>
  withoutSeam([...north, ...west], 0, (triangle) => liesInPlane(triangle, [1, 0, -1], 0));

export const movedBy = (mesh: Mesh, [east, south]: Vec2): Mesh =>
  mapVertices(mesh, (row) => [row[0] + east, row[1], row[2] + south, ...row.slice(NORMAL)]);

/** Turns the normal and the tangent of a vertex about the vertical, so that north becomes the direction `facing`. */
export function facedToward(row: readonly number[], facing: Vec2): number[] {
  const [east, south] = facing.map((part) => part * Math.SQRT1_2);
  const turned = [...row];
  for (const at of row.length > TANGENT ? [NORMAL, TANGENT] : [NORMAL]) {
    turned[at] = Math.fround(-south * row[at] - east * row[at + 2]) + 0;
    turned[at + 2] = Math.fround(east * row[at] - south * row[at + 2]) + 0;
  }
  return turned;
}

/** Rounds a length as positions are rounded, so that it and its negative are rounded alike. */
const snapped = (length: number): number => vertex([length, 0, 0], [0, 0, 0])[0];

/**
 * Lays half of a straight north edge along a diagonal. The end that was in the middle of the cell goes to the middle of
 * `side`, and the other end to the place that `farEnd` gives for each depth into the edge.
 */
function laid(half: Mesh, side: CornerSide, facing: Vec2, farEnd: (depth: number) => Vec2): Mesh {
  return half.flatMap((triangle) => {
    const [moved] = mapVertices([triangle], (row) => {
      const [x, y, depth] = row;
      const [near, far, along] = [side === "north" ? [0.5, depth] : [depth, 0.5], farEnd(depth), Math.abs(1 - 2 * x)];
      const [east, south] = [0, 1].map((axis) => snapped(near[axis] + (far[axis] - near[axis]) * along));
      return [east, y, south, ...facedToward(row, facing).slice(NORMAL)];
    });
    if (areaOf(moved) === 0) return [];
    const isEnd = [0, 0.5, 1].some((x) => liesInPlane(triangle, [1, 0, 0], x)) || liesInPlane(triangle, [0, 0, 1], 0.5);
    return isEnd ? flatShaded(moved) : moved;
  });
}

/** Derives the pieces from the shape of a straight edge, whose north side is open. */
export function piecesFromEdge(edge: () => Mesh): DiagonalPieces {
  const rim = lazy(() => northHalf(edge()));
  const halves = { north: lazy(() => slice(rim(), [1, 0, 0], 0.5)), west: lazy(() => slice(rim(), [-1, 0, 0], -0.5)) };
  const cutHalf = (side: CornerSide): Mesh =>
    laid(halves[side](), side, [-1, -1], (depth) => [(0.5 + depth) / 2, (0.5 + depth) / 2]);
  const wing = (side: CornerSide, east: number): (() => Mesh) =>
    lazy(() =>
      laid(halves[side](), side, [east, -east], (depth) => {
        const out = snapped((0.5 - depth) / 2);
        return [east * out, -east * out];
      }),
    );
  return {
    cut: lazy(() => joinHalves(cutHalf("north"), cutHalf("west"))),
    wing: { north: wing("north", 1), west: wing("west", -1) },
  };
}

/** Cuts the pieces out of a model of a whole cell, whose north-west corner is cut off between the middles of its sides. */
export function piecesFromModel(model: () => Mesh): DiagonalPieces {
  const wing = (side: CornerSide): (() => Mesh) =>
    lazy(() => {
      const turned = turnMesh(model(), side === "north" ? 1 : 3);
      return movedBy(halfAlong(slice(turned, [-1, 0, -1], -1), side), [-0.5, -0.5]);
    });
  return { cut: lazy(() => northWestQuarterOf(model())), wing: { north: wing("north"), west: wing("west") } };
}
