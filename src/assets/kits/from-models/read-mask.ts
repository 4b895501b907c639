import type { Mesh } from "../../../geometry/triangle.ts";
import { E, type Mask, N, NE, NW, reduceMask, S, SE, SIDES, SW, W } from "../../../model/mask.ts";

/** In cells: how far inside the cell's outline the surface is felt for, and where the middle is, just within the north-west quarter. */
const [EDGE, ASIDE] = [0.004, 0.4987];
const PROBES: [bit: number, name: string, x: number, z: number][] = [
  [N, "north side", ASIDE, EDGE],
  [E, "east side", 1 - EDGE, ASIDE],
  [S, "south side", ASIDE, 1 - EDGE],
  [W, "west side", EDGE, ASIDE],
  [NW, "north-west corner", EDGE, EDGE * 1.1],
  [NE, "north-east corner", 1 - EDGE, EDGE * 1.1],
  [SE, "south-east corner", 1 - EDGE, 1 - EDGE * 1.1],
  [SW, "south-west corner", EDGE, 1 - EDGE * 1.1],
];

/** In cells: a surface that is within the first of the middle's height goes on, and one beyond the second has ended. */
const [LEVEL, STEP] = [0.02, 0.06];

/** The height of the highest face over a point, or -Infinity. */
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

/** A shape joins a neighbour where its top runs level to the edge of the cell. Gives the mask, or why it is in doubt. */
export function readMask(mesh: Mesh): Mask | string {
  const middle = heightAt(mesh, ASIDE, 0.4993);
  if (middle === -Infinity) return "nothing is in the middle of its cell";
  let mask = 0;
  for (const [bit, name, x, z] of PROBES) {
    if (!(bit & SIDES) && !(reduceMask(mask | bit) & bit)) continue;
    const rise = heightAt(mesh, x, z) - middle;
    const overhangs = bit & SIDES && heightAt(mesh, x + (x - 0.5) * 0.06, z + (z - 0.5) * 0.06) > -Infinity;
    if (Math.abs(rise) <= LEVEL && overhangs) return `its ${name} reaches past the cell`;
    if (Math.abs(rise) <= LEVEL) mask |= bit;
    else if (rise > -STEP) return `its ${name} is neither level with its middle nor clearly lower`;
  }
  return mask;
}
