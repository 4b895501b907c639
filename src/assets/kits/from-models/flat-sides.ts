/** A lone tile is measured by its bounds, which take in whatever sticks out of it. Its flat sides give a second opinion. */

import { mapVec3, type Vec3 } from "../../../base/space.ts";
import { areaOf, boundsOf, type Mesh, normalOf } from "../../../geometry/triangle.ts";
import { NEAR, OVERHANG, roundLength } from "./measure-cell.ts";

/** Faces in one plane are a side if they cover this share of the tile's bounds there. */
const LEAST_SIDE = 0.5;

/**
 * Returns the size between a tile's flat sides, if something sticks out a little beyond them on the horizontal axes. An
 * axis that has no such sides keeps the `measured` size.
 */
export function sizeBetweenFlatSides(mesh: Mesh, measured: Vec3): Vec3 | undefined {
  const { min, max } = boundsOf(mesh);
  const extent = mapVec3((axis) => max[axis] - min[axis]);
  const sideAt = (axis: number, way: 1 | -1): number | undefined => {
    const areas = new Map<number, number>();
    for (const triangle of mesh.filter((each) => normalOf(each)[axis] * way > 0.9999)) {
      const at = roundLength(triangle.corners[0][axis]);
      areas.set(at, (areas.get(at) ?? 0) + areaOf(triangle));
    }
    const least = LEAST_SIDE * extent[(axis + 1) % 3] * extent[(axis + 2) % 3];
    return [...areas].flatMap(([at, area]) => (area >= least ? at : [])).sort((a, b) => (b - a) * way)[0];
  };
  const size = mapVec3((axis) => {
    const [low, high] = [sideAt(axis, -1), sideAt(axis, 1)];
    if (low === undefined || high === undefined) return measured[axis];
    const excess = measured[axis] / (high - low) - 1;
    return excess > NEAR && excess <= 2 * OVERHANG ? roundLength(high - low) : measured[axis];
  });
  return size[0] !== measured[0] && size[2] !== measured[2] ? size : undefined;
}
