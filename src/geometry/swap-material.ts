/** Fits triangles to a material of the game, in place of the one that they were made with. */

import { getOrInsert } from "../base/collections.ts";
import { mapVec3, type Vec3 } from "../base/space.ts";
import { WHITE } from "./color.ts";
import type { Material } from "./material.ts";
import { PROJECTIONS, projectionFor } from "./projection.ts";
import { normalOf, type Triangle } from "./triangle.ts";
import { cross, dot, normalize, type Point, subtract } from "./vector.ts";
import { COLOR, NORMAL, PROJECTION, TANGENT, UV, type Vertex } from "./vertex.ts";

/** Applies to one number of the first UV map what a material's original would do to it. */
export const likenessUv = ({ original }: Material, value: number, axis: number): number =>
  original ? value * original.uvScale[axis] + original.uvOffset[axis] : value;

/** Undoes `likenessUv`. A scale of zero makes all UVs look alike, so any will do. */
export const originalUv = ({ original }: Material, value: number, axis: number): number =>
  original ? (value - original.uvOffset[axis]) / (original.uvScale[axis] || 1) : value;

/** A surface is projected wholly or not at all, so the projected faces of a material get a copy of it. */
const projectedCopies = new WeakMap<Material, Material>();

/**
 * Gives a triangle another material, with the colours, UVs and tangents that this needs. If a `scale` is given, which
 * makes its positions metres, a triangle that has no UVs gets them by projection, with one repeat a metre.
 */
export function withMaterial(triangle: Triangle, material: Material, scale?: Vec3): Triangle {
  const { corners, material: own } = triangle;
  const { vertexColors = "linear", uvScale = [1, 1], needsTangents } = material.original ?? {};
  const hasUvs = corners.every((corner) => corner.length >= UV + 2);
  if (!hasUvs && !scale) {
    const [a, b, c] = vertexColors === "unused" ? corners.map((row) => row.toSpliced(COLOR, 4, ...WHITE)) : corners;
    return { material, corners: [a, b, c] };
  }
  const projection = projectionFor(normalize(normalOf(triangle).map((part, axis) => part / (scale?.[axis] ?? 1))));
  const { u, v } = hasUvs ? uvDirections(triangle) : PROJECTIONS[projection];
  const [a, b, c] = corners.map((corner): Vertex => {
    const row = Array.from({ length: hasUvs ? corner.length : PROJECTION + 1 }, (_, slot) => corner[slot] ?? 0);
    if (vertexColors === "unused") row.splice(COLOR, 4, ...WHITE);
    for (const axis of [0, 1])
      row[UV + axis] = hasUvs ? likenessUv(material, originalUv(own, row[UV + axis], axis), axis) : uvScale[axis];
    if (!hasUvs) row[PROJECTION] = projection;
    if (needsTangents && (!hasUvs || row[TANGENT + 3] === 0)) row.splice(TANGENT, 4, ...tangentAt(corner, u, v));
    return row.map((value, slot) => (slot < NORMAL ? value : Math.fround(value) + 0));
  });
  return {
    material: hasUvs ? material : getOrInsert(projectedCopies, material, () => ({ ...material })),
    corners: [a, b, c],
  };
}

/** Returns the directions in which U and V grow on a triangle. */
function uvDirections({ corners: [a, b, c] }: Triangle): { u: Point; v: Point } {
  const [first, second] = [subtract(b, a), subtract(c, a)];
  const [u1, v1, u2, v2] = [b[UV] - a[UV], b[UV + 1] - a[UV + 1], c[UV] - a[UV], c[UV + 1] - a[UV + 1]];
  const sign = Math.sign(u1 * v2 - u2 * v1);
  return {
    u: mapVec3((axis) => (first[axis] * v2 - second[axis] * v1) * sign),
    v: mapVec3((axis) => (second[axis] * u1 - first[axis] * u2) * sign),
  };
}

/** A tangent runs along U, and its sign makes normal x tangent point up the image. UVs with no area give none. */
function tangentAt(corner: Vertex, u: Point, v: Point): number[] {
  const normal = corner.slice(NORMAL, NORMAL + 3);
  const tangent = normalize(cross(cross(normal, u), normal));
  return tangent.some(Boolean) ? [...tangent, dot(cross(normal, tangent), v) > 0 ? -1 : 1] : [0, 0, 0, 0];
}
