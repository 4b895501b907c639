/**
 * Sorts walkable triangles into kinds, which Recast calls areas. No polygon spans two kinds, so each lies close to the
 * ground under it. That spares the bake Recast's detail mesh, whose slivers Godot fails to join.
 */

import type { Vec3 } from "../../base/space.ts";
import { areaVector } from "../../geometry/vector.ts";
import type { VoxelGrid } from "./agent.ts";

export const NOT_WALKABLE = 0;
/** Recast has 63 kinds. Where two triangles share a voxel the higher kind wins, so a bevel does not split a floor. */
const [FIRST_SLOPE, FIRST_FLAT, FLAT_KINDS] = [1, 32, 31];
/** Ground is flat up to this share of the steepest gradient. Above that, there are three classes of steepness. */
const FLAT_SHARE = 0.1;

export function triangleAt(triangles: Float32Array, index: number): [Vec3, Vec3, Vec3] {
  const corner = (at: number): Vec3 => [triangles[at], triangles[at + 1], triangles[at + 2]];
  return [corner(index * 9), corner(index * 9 + 3), corner(index * 9 + 6)];
}

/** Returns the kind of each triangle. Flat ground is sorted by its height, and slopes by their direction and steepness. */
export function groundKinds(triangles: Float32Array, { gradient, headroom, cellHeight }: VoxelGrid): Uint8Array {
  // The top of each cell lies in the middle of a band, so an uneven floor stays in one.
  const band = cellHeight / Math.ceil((4 * cellHeight) / headroom);
  return Uint8Array.from({ length: triangles.length / 9 }, (_, index) => {
    const [a, b, c] = triangleAt(triangles, index);
    const [x, up, z] = areaVector(a, b, c);
    const share = Math.sqrt(x * x + z * z) / (up * gradient);
    if (!(up > 0 && share <= 1)) return NOT_WALKABLE;
    if (share > FLAT_SHARE) return FIRST_SLOPE + directionOf(x, z) * 3 + Math.min(Math.floor(share * 3), 2);
    const level = Math.round((a[1] + b[1] + c[1]) / 3 / band);
    return FIRST_FLAT + (((level % FLAT_KINDS) + FLAT_KINDS) % FLAT_KINDS);
  });
}

/** Numbers the eight points of the compass, from 0 to 8 without 4. */
function directionOf(x: number, z: number): number {
  const sign = (along: number, across: number): number =>
    Math.abs(along) * 2.4 > Math.abs(across) ? Math.sign(along) : 0;
  return (sign(x, z) + 1) * 3 + sign(z, x) + 1;
}
