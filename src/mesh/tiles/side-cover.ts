import { isCovered, type Polygon, polygonsOf, UNIT_SQUARE } from "../../geometry/coverage.ts";
import { areaOf, liesIn, type Mesh, normalOf, type Triangle } from "../../geometry/triangle.ts";

/** A cell's sides are numbered `axis * 2`, plus 1 for the far one. So `side ^ 1` is the side that touches it. */
export const CELL_SIDES = [0, 1, 2, 3, 4, 5];
export const INNER = 6;

/** Returns the side of the cell that a triangle lies in and faces out of, or `INNER` if there is none. */
export function sideOf(triangle: Triangle): number {
  for (let side = 0; side < 6; side++) {
    if (liesIn(triangle, side >> 1, side & 1) && normalOf(triangle)[side >> 1] * ((side & 1) - 0.5) > 0) return side;
  }
  return INNER;
}

/** A region of a cell's side. */
export interface Cover {
  polygons: Polygon[];
  area: number;
  /** A cache of {@link covers}: for each region that this one has been compared with, whether that region covers it. */
  coveredBy: Map<Cover, boolean>;
}

export function coverOf(triangles: Mesh, side: number): Cover {
  const area = triangles.reduce((sum, triangle) => sum + areaOf(triangle), 0);
  return { polygons: polygonsOf(triangles, side >> 1), area, coveredBy: new Map() };
}

/** A tolerance for comparing areas, which is larger than any rounding error. */
const AREA_SLACK = 1e-6;

export function covers(cover: Cover, patch: Cover): boolean {
  if (cover.area < patch.area - AREA_SLACK) return false;
  let covered = patch.coveredBy.get(cover);
  if (covered === undefined) {
    covered = isCovered(patch.polygons, cover.polygons);
    patch.coveredBy.set(cover, covered);
  }
  return covered;
}

export const wholeSide = (): Cover => ({ polygons: [UNIT_SQUARE], area: 1, coveredBy: new Map() });
