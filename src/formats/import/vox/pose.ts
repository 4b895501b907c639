import { mapVec3, type Vec3 } from "../../../base/space.ts";
import { dot, type Point } from "../../../geometry/vector.ts";

/** One of the 48 ways to turn or mirror a cube, then a move by whole voxels. */
export interface Pose {
  rows: readonly Vec3[];
  offset: Vec3;
}

const rowOf = (column: number, sign = 1): Vec3 => mapVec3((axis) => (axis === column ? sign : 0));

export const UNMOVED: Pose = { rows: [rowOf(0), rowOf(1), rowOf(2)], offset: [0, 0, 0] };

/** Parses an animation frame's `_r` and `_t` attributes. It returns undefined if either is malformed. */
export function poseFrom(rotation = "4", translation = "0 0 0"): Pose | undefined {
  if (!/^\d{1,3}$/.test(rotation.trim()) || !/^(-?\d{1,10} +){3}$/.test(`${translation.trim()} `)) return undefined;
  // Bits 0-1 and 2-3 are the columns that the first two rows use; bits 4, 5 and 6 negate a row each.
  const bits = Number(rotation);
  const [first, second] = [bits & 3, (bits >> 2) & 3];
  if (first === second || first === 3 || second === 3) return undefined;
  const [x, y, z] = translation.trim().split(/ +/).map(Number);
  const rows = [first, second, 3 - first - second].map((column, row) => rowOf(column, bits & (16 << row) ? -1 : 1));
  return { rows, offset: [x, y, z] };
}

export function applyPose({ rows, offset }: Pose, point: Point): Vec3 {
  return mapVec3((axis) => dot(rows[axis], point) + offset[axis]);
}

/** Returns the pose that applies `inner` first, and then `outer`. */
export function composePoses(outer: Pose, inner: Pose): Pose {
  const columns = [0, 1, 2].map((axis) => inner.rows.map((row) => row[axis]));
  return {
    rows: outer.rows.map((row) => mapVec3((axis) => dot(row, columns[axis]))),
    offset: applyPose(outer, inner.offset),
  };
}
