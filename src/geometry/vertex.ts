import type { Turn } from "../base/space.ts";
import { type Color, WHITE } from "./color.ts";
import type { Point } from "./vector.ts";

/**
 * A vertex is one row of numbers: position, normal, colour, tangent, and then up to four UV maps. The row ends after
 * the last attribute that the vertex has, and a tangent of zeros means that it has none. Positions are in cells, so the
 * cell is the cube from 0 to 1.
 */
export type Vertex = readonly number[];

export const NORMAL = 3;
export const COLOR = 6;
export const TANGENT = 10;
export const UV = 14;
/**
 * If a row is long enough to have this slot, it holds an index into `PROJECTIONS`. The third UV map is then the
 * vertex's projected world position, multiplied by the values that the row has for that map. With a material that has
 * no atlas, that is true of the first UV map, and there is no other.
 */
export const PROJECTION = UV + 8;
export const VERTEX_LENGTH = PROJECTION + 1;

/** Positions are snapped to this many steps per cell. That makes quarter turns exact, and touching points equal. */
const LATTICE = 2 ** 16;
/** A coordinate this close to a side of the cell is moved onto it, which undoes a modelling program's rounding. */
const SNAP_TO_SIDE = 1e-4;

function snap(value: number): number {
  const side = Math.round(value);
  return (Math.abs(value - side) < SNAP_TO_SIDE ? side : Math.round(value * LATTICE) / LATTICE) + 0;
}

export function vertex(position: Point, normal: Point, color: Color = WHITE, tangent?: Point, uvs?: Point): Vertex {
  const row = [
    snap(position[0]),
    snap(position[1]),
    snap(position[2]),
    normal[0],
    normal[1],
    normal[2],
    color[0],
    color[1],
    color[2],
    color[3],
  ];
  if (tangent || uvs) row.push(...(tangent ?? [0, 0, 0, 0]), ...(uvs ?? []));
  // Attributes are rounded to 32-bit floats, as they will be written, so that tiny arithmetic differences disappear.
  for (let slot = NORMAL; slot < row.length; slot++) row[slot] = Math.fround(row[slot]) + 0;
  return row;
}

const isNear = (value: number): boolean => value >= -0.5 && value < 1.5;

/**
 * Returns a key that is equal for equal positions. Within half a cell of the cell it is a 51-bit number, and further
 * out it is a string.
 */
export function positionKey(point: Point): number | string {
  if (!isNear(point[0]) || !isNear(point[1]) || !isNear(point[2])) return `${point[0]},${point[1]},${point[2]}`;
  return (((point[0] + 0.5) * 2 * LATTICE + point[1] + 0.5) * 2 * LATTICE + point[2] + 0.5) * LATTICE;
}

/** This tolerance is far less than one step of an 8-bit colour, or one texel of a 16k texture. */
const ATTRIBUTE_TOLERANCE = 2e-5;

/** Whether every number of `actual` after its position is close to what `expected` returns for that slot. */
export function hasAttributes(actual: Vertex, expected: (slot: number) => number): boolean {
  for (let slot = NORMAL; slot < actual.length; slot++) {
    if (!(Math.abs(actual[slot] - expected(slot)) <= ATTRIBUTE_TOLERANCE)) return false;
  }
  return true;
}

export function sameAttributes(a: Vertex, b: Vertex): boolean {
  return a === b || (a.length === b.length && hasAttributes(a, (slot) => b[slot]));
}

/** Rotates a vertex about the middle of the cell. Its normal and tangent rotate too, while its colour and UVs stay. */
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
