/** Finds how the ground lies around a corner of the grid, so that a diagonal path can run on across a slope. */

import { CORNER_PLACES, gradientAt, type Incline } from "../../assets/slopes/incline.ts";
import type { SlopeField } from "../slopes/slope-field.ts";
import { around, type GridCorner, QUADRANTS } from "./grid-corner.ts";

/** The ground of one quadrant. Scenery on it is painted on `floor`, and the incline is that of the cell under that. */
export interface QuadrantGround {
  floor: number;
  incline: Incline;
}

const LEVEL: Incline = [1, 1, 1, 1];

/**
 * Returns the ground of each quadrant, if it is one unbroken surface that meets the corner at a height from just above
 * `y - 1` up to `y`. A slope that starts there from the floor has its scenery one floor up. Ramps and stairs do not count.
 */
export function unbrokenGround(corner: GridCorner, y: number): QuadrantGround[] | undefined {
  const field = corner.slopesAround(y);
  const grounds = QUADRANTS.flatMap((quadrant) => groundOf(field, corner, quadrant, y) ?? []);
  if (grounds.length < QUADRANTS.length) return undefined;
  const heightOf = (quadrant: number, cellCorner: number): number =>
    grounds[quadrant].floor + grounds[quadrant].incline[cellCorner];
  const meetsNext = (quadrant: number): boolean => {
    const next = around(quadrant, 1);
    return (
      heightOf(quadrant, around(quadrant, 2)) === heightOf(next, around(next, 2)) &&
      heightOf(quadrant, next) === heightOf(next, quadrant)
    );
  };
  return QUADRANTS.every(meetsNext) ? grounds : undefined;
}

function groundOf(field: SlopeField, corner: GridCorner, quadrant: number, y: number): QuadrantGround | undefined {
  const [x, z] = [corner.cellX(quadrant), corner.cellZ(quadrant)];
  const floor = field.bearsWeight(x, y, z) ? y + 1 : y;
  if (!field.bearsWeight(x, floor - 1, z)) return undefined;
  const slope = field.slopeIn(x, floor - 1, z);
  const incline = slope?.incline ?? LEVEL;
  const isAtFoot = incline[around(quadrant, 2)] === 0;
  return slope?.turn === undefined && isAtFoot === floor > y ? { floor, incline } : undefined;
}

/** How much more steeply the ground rises beyond one side of a cell than within it. Sides count clockwise from north. */
export function riseBeyond(own: Incline, next: Incline, side: number): number {
  const [from, to] = [CORNER_PLACES[side], CORNER_PLACES[around(side, 1)]];
  const [east, south] = [from[0] + to[0] - 1, from[1] + to[1] - 1];
  const outward = (incline: Incline, toward: number): number => {
    const [alongX, alongZ] = gradientAt(incline, 0.5 + east * toward, 0.5 + south * toward);
    return alongX * east + alongZ * south;
  };
  return outward(next, -0.4) - outward(own, 0.4);
}
