import type { Turn } from "../base/space.ts";
import { type Color, WHITE } from "./color.ts";
import type { Point } from "./vector.ts";

/**
 * One row of numbers: position, normal, colour, tangent, then up to four UV maps. The row ends after the last
 * attribute that the vertex has, and a tangent of zeros is none. The cell is the cube from 0 to 1.
 */
export type Vertex = readonly number[];

export const NORMAL = 3;
export const COLOR = 6;
export const TANGENT = 10;
export const UV = 14;
/** Where a row goes on to here, this is one of `PROJECTIONS`, and the third UV map is its place in the world times the row's. */
export const PROJECTION = UV + 8;
export const VERTEX_LENGTH = PROJECTION + 1;

/** Positions lie on a lattice of this many steps a cell. Turning is then exact, and touching points are equal. */
const LATTICE = 2 ** 16;
/** A modelling program's rounding leaves a point this far, at most, from the side that it was meant to lie on. */
const SNAP_TO_SIDE = 1e-4;

function snap(value: number): number {
  const side = Math.round(value);
  return (Math.abs(value - side) < SNAP_TO_SIDE ? side : Math.round(value * LATTICE) / LATTICE) + 0;
}

export function vertex(position: Point, normal: Point, color: Color = WHITE, tangent?: Point, uvs?: Point): Vertex {
  const attributes = [normal[0], normal[1], normal[2], ...color];
  if (tangent || uvs) attributes.push(...(tangent ?? [0, 0, 0, 0]), ...(uvs ?? []));
  // Rounded as they will be written, so that values which differ only by arithmetic are equal.
  return [
    snap(position[0]),
    snap(position[1]),
    snap(position[2]),
    ...attributes.map((value) => Math.fround(value) + 0),
  ];
}

/** Equal for equal positions: a number within half a cell of the cell, where 51 bits hold it, and a string beyond. */
export function positionKey(point: Point): number | string {
  const near = (value: number): boolean => value >= -0.5 && value < 1.5;
  if (!near(point[0]) || !near(point[1]) || !near(point[2])) return `${point[0]},${point[1]},${point[2]}`;
  return (((point[0] + 0.5) * 2 * LATTICE + point[1] + 0.5) * 2 * LATTICE + point[2] + 0.5) * LATTICE;
}

/** Far less than an eight-bit colour's step, or a texel of a 16k texture. */
const ATTRIBUTE_TOLERANCE = 2e-5;

/** Whether all but the position of `actual` is what `expected` gives for each place in the row. */
export function hasAttributes(actual: Vertex, expected: (slot: number) => number): boolean {
  for (let slot = NORMAL; slot < actual.length; slot++) {
    if (!(Math.abs(actual[slot] - expected(slot)) <= ATTRIBUTE_TOLERANCE)) return false;
  }
  return true;
}

export function sameAttributes(a: Vertex, b: Vertex): boolean {
  return a === b || (a.length === b.length && hasAttributes(a, (slot) => b[slot]));
}

/** Turns about the middle of the cell. Normals and tangents turn with it; colours and UVs stay. */
export function turnVertex(from: Vertex, turn: Turn): Vertex {
  if (turn === 0) return from;
  const row = from.slice();
  for (let quarter = 0; quarter < turn; quarter++) {
    turnDirection(row, 0);
    row[0] += 1;
    turnDirection(row, NORMAL);
    if (row.length > TANGENT) turnDirection(row, TANGENT);
  }
  return row;
}

function turnDirection(row: number[], at: number): void {
  const x = row[at];
  row[at] = 0 - row[at + 2];
  row[at + 2] = x;
}
