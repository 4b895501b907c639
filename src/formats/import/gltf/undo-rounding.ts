/** Compression rounds each mesh on a grid of its own, so tiles that met exactly come out a hair apart. This mends that. */

import type { Document, Primitive } from "@gltf-transform/core";
import { normalize } from "../../../geometry/vector.ts";
import { isQuantized, rowsOf, setRows } from "./primitives.ts";

/** By default, Draco divides a mesh's longest side into this many steps. */
const POSITION_STEPS = 2 ** 14 - 1;
/** Modellers' lengths are mostly multiples of one of these parts of a metre. */
const USUAL_PARTS = [64, 100];
/** A direction that is stored in 8 bits is off by up to this much along each axis. */
const DIRECTION_ERROR = 0.008;

/** Returns the usual length that is within `error` of a value, or else the value. */
const usualNear = (value: number, error: number): number =>
  USUAL_PARTS.map((parts) => Math.round(value * parts) / parts).find((usual) => Math.abs(usual - value) <= error) ??
  value;

export function undoRounding(document: Document, primitive: Primitive): void {
  for (const semantic of ["NORMAL", "TANGENT"]) {
    const accessor = primitive.getAttribute(semantic);
    if (!accessor) continue;
    const rows = rowsOf(accessor).map((row) => [
      ...normalize(row.map((value) => (Math.abs(value) < DIRECTION_ERROR ? 0 : value))),
      ...row.slice(3).map(Math.sign),
    ]);
    setRows(document, primitive, semantic, rows);
  }
  const positions = primitive.getAttribute("POSITION");
  // Positions that are stored as integers are not in metres.
  if (!positions || isQuantized(positions)) return;
  const [min, max] = [positions.getMin([]), positions.getMax([])];
  const step = Math.max(...max.map((high, axis) => high - min[axis])) / POSITION_STEPS;
  const rows = rowsOf(positions).map((row) => row.map((value) => usualNear(value, step)));
  setRows(document, primitive, "POSITION", rows);
}
