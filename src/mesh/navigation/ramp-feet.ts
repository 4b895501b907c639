import type { Vec3 } from "../../base/space.ts";
import { areaVector, magnitude, subtract } from "../../geometry/vector.ts";
import type { VoxelGrid } from "./agent.ts";
import { triangleAt } from "./ground-kinds.ts";

/** A face is upright if its normal rises or falls by less than this. */
const UPRIGHT = 0.05;

/**
 * Finds the corners at the foot of stairs and ramps, in voxels. The side of a ramp is so low there that it looks like a
 * step, but a body cannot climb it, so paths must go round. Such a corner is the lower end of an upright face's sloping
 * edge. That also finds corners of walls, where no path goes anyway.
 */
export function rampFeet(triangles: Float32Array, { climb, gradient }: VoxelGrid): Vec3[] {
  const feet = new Map<string, { foot: Vec3; facing: number[] }>();
  for (let index = 0; index < triangles.length / 9; index++) {
    const corners = triangleAt(triangles, index);
    const normal = areaVector(...corners);
    const size = magnitude(normal);
    if (Math.abs(normal[1]) >= UPRIGHT * size) continue;
    const [head, ...lower] = corners.sort((a, b) => b[1] - a[1]);
    const foot = lower.find((corner) => {
      const [x, rise, z] = subtract(head, corner);
      return rise > 2 * climb && rise <= gradient * Math.sqrt(x * x + z * z);
    });
    if (!foot) continue;
    const key = String(foot.map((value) => Math.round(value * 4)));
    const facing = normal.map((value, axis) => value / size + (feet.get(key)?.facing[axis] ?? 0));
    feet.set(key, { foot, facing });
  }
  // Where two ramps lie side by side, their sides face each other, and nothing is in the way.
  return [...feet.values()].flatMap(({ foot, facing }) => (magnitude(facing) > 0.1 ? [foot] : []));
}
