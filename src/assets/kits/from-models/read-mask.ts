import type { Mesh } from "../../../geometry/triangle.ts";
import { E, type Mask, N, NE, NW, reduceMask, S, SE, SIDES, SW, W } from "../../../model/mask.ts";

/**
 * The surface is probed `EDGE` cells inside the cell's outline. `MIDDLE` is just short of a half, so that the probe for
 * the middle falls within the north-west quarter.
 */
const [EDGE, MIDDLE] = [0.004, 0.4987];
const PROBES: [bit: number, name: string, x: number, z: number][] = [
  [N, "north side", MIDDLE, EDGE],
  [E, "east side", 1 - EDGE, MIDDLE],
  [S, "south side", MIDDLE, 1 - EDGE],
  [W, "west side", EDGE, MIDDLE],
  [NW, "north-west corner", EDGE, EDGE * 1.1],
  [NE, "north-east corner", 1 - EDGE, EDGE * 1.1],
  [SE, "south-east corner", 1 - EDGE, 1 - EDGE * 1.1],
  [SW, "south-west corner", EDGE, 1 - EDGE * 1.1],
];

/**
 * A surface within `LEVEL` of the middle's height continues, and one more than `STEP` below it has ended. Both are in
 * cells.
 */
const [LEVEL, STEP] = [0.02, 0.06];

/** Returns the height of the highest face over a point, or -Infinity if there is none. */
export function heightAt(mesh: Mesh, x: number, z: number): number {
  let highest = -Infinity;
  for (const {
    corners: [a, b, c],
  } of mesh) {
    const area = (b[2] - c[2]) * (a[0] - c[0]) + (c[0] - b[0]) * (a[2] - c[2]);
    const shareA = ((b[2] - c[2]) * (x - c[0]) + (c[0] - b[0]) * (z - c[2])) / area;
    const shareB = ((c[2] - a[2]) * (x - c[0]) + (a[0] - c[0]) * (z - c[2])) / area;
    if (shareA >= 0 && shareB >= 0 && shareA + shareB <= 1)
      highest = Math.max(highest, a[1] * shareA + b[1] * shareB + c[1] * (1 - shareA - shareB));
  }
  return highest;
}

/**
 * Reads a shape's mask from its geometry: it joins a neighbour wherever its top runs level to the edge of the cell. If
 * that is unclear, it returns the reason as text.
 */
export function readMask(mesh: Mesh): Mask | string {
  const middle = heightAt(mesh, MIDDLE, 0.4993);
  if (middle === -Infinity) return "nothing is in the middle of its cell";
  let mask = 0;
  for (const [bit, name, x, z] of PROBES) {
    if (!(bit & SIDES) && !(reduceMask(mask | bit) & bit)) continue;
    const rise = heightAt(mesh, x, z) - middle;
    const overhangs = bit & SIDES && heightAt(mesh, x + (x - 0.5) * 0.06, z + (z - 0.5) * 0.06) > -Infinity;
    if (Math.abs(rise) <= LEVEL && overhangs) return `its ${name} reaches past the cell`;
    const within = heightAt(mesh, x + (0.5 - x) * 0.02, z + (0.5 - z) * 0.02) - middle;
    if (bit & SIDES && rise === -Infinity && Math.abs(within) <= LEVEL)
      return `its ${name} stops just short of the cell`;
    if (Math.abs(rise) <= LEVEL) mask |= bit;
    else if (rise > -STEP) return `its ${name} is neither level with its middle nor clearly lower`;
  }
  return mask;
}
