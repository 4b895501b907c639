/** Finds the islands of a navigation mesh: the parts within which an agent can go anywhere, and which it cannot leave. */

import { getOrInsert } from "../../base/collections.ts";
import { type Box, mapVec3, type Vec3 } from "../../base/space.ts";
import { DisjointSets, edgeKey } from "../../geometry/connectivity.ts";
import { areaVector, dot, magnitude, subtract } from "../../geometry/vector.ts";
import { extentOf, type Geometry } from "../surface.ts";

/** Lengths are in metres. */
export interface Island {
  /** The largest comes first. */
  triangles: number[];
  area: number;
  perimeter: number;
}

export function cornersOf({ positions, indices }: Geometry, triangle: number): [Vec3, Vec3, Vec3] {
  const corner = (index: number): Vec3 => mapVec3((axis) => positions[indices[triangle * 3 + index] * 3 + axis]);
  return [corner(0), corner(1), corner(2)];
}

export function centreOf(mesh: Geometry, triangle: number): Vec3 {
  const [a, b, c] = cornersOf(mesh, triangle);
  return mapVec3((axis) => (a[axis] + b[axis] + c[axis]) / 3);
}

/** Returns the islands, the largest first. As in Godot, triangles are joined by edges and not by corners. */
export function islandsOf(mesh: Geometry): Island[] {
  const { positions, indices } = mesh;
  const all = Array.from({ length: indices.length / 3 }, (_, triangle) => triangle);
  const keyOf = (from: number, to: number): number => edgeKey(indices[from], indices[to], positions.length / 3);
  const after = (corner: number): number => (corner % 3 === 2 ? corner - 2 : corner + 1);
  const byEdge = new Map(Array.from(indices, (_, corner) => [keyOf(corner, after(corner)), Math.floor(corner / 3)]));
  const sets = new DisjointSets(all);
  const measures = all.map((triangle) => {
    const corners = cornersOf(mesh, triangle);
    let border = 0;
    for (let side = 0; side < 3; side++) {
      const beyond = byEdge.get(keyOf(after(triangle * 3 + side), triangle * 3 + side));
      if (beyond === undefined) border += magnitude(subtract(corners[side], corners[(side + 1) % 3]));
      else sets.join(triangle, beyond);
    }
    return { area: areaVector(...corners)[1] / 2, border };
  });
  const islands = sets.groups().map((triangles) => ({
    triangles: triangles.sort((a, b) => measures[b].area - measures[a].area),
    area: triangles.reduce((sum, triangle) => sum + measures[triangle].area, 0),
    perimeter: triangles.reduce((sum, triangle) => sum + measures[triangle].border, 0),
  }));
  return islands.sort((a, b) => b.area - a.area);
}

/** Returns the height of a triangle straight above or below a point, or nothing if it is not there. */
function heightOver([a, b, c]: [Vec3, Vec3, Vec3], point: Vec3): number | undefined {
  const whole = areaVector(a, b, c)[1];
  const shares = [areaVector(point, b, c), areaVector(a, point, c), areaVector(a, b, point)].map(([, y]) => y / whole);
  return whole !== 0 && shares.every((share) => share >= 0) ? dot(shares, [a[1], b[1], c[1]]) : undefined;
}

function distanceToEdge(point: Vec3, from: Vec3, to: Vec3): number {
  const [edge, offset] = [subtract(to, from), subtract(point, from)];
  const along = Math.min(Math.max(dot(offset, edge) / dot(edge, edge), 0), 1);
  return magnitude(mapVec3((axis) => offset[axis] - along * edge[axis]));
}

/** Returns the island that is nearest to a point, if one is within `reach` of it. */
export function islandNear(mesh: Geometry, islands: readonly Island[], point: Vec3, reach: number): Island | undefined {
  let [nearest, least]: [Island | undefined, number] = [undefined, reach];
  for (const island of islands) {
    for (const triangle of island.triangles) {
      const corners = cornersOf(mesh, triangle);
      const height = heightOver(corners, point);
      const distance =
        height === undefined
          ? Math.min(...corners.map((corner, side) => distanceToEdge(point, corner, corners[(side + 1) % 3])))
          : Math.abs(height - point[1]);
      if (distance < least) [nearest, least] = [island, distance];
    }
  }
  return nearest;
}

const extents = new WeakMap<Geometry, Box>();

/**
 * Whether the first face above a point is seen from behind. A collider is hollow, so Recast finds ground inside a large
 * crate, and under a ramp.
 */
export function isInsideSolid(colliders: readonly Geometry[], point: Vec3): boolean {
  let [lowest, isInside] = [Infinity, false];
  for (const collider of colliders) {
    const { min, max } = getOrInsert(extents, collider, () => extentOf(collider.positions));
    if ([0, 2].some((axis) => point[axis] < min[axis] || point[axis] > max[axis])) continue;
    const { positions, indices } = collider;
    const isEast = (corner: number): boolean => positions[indices[corner] * 3] > point[0];
    for (let first = 0; first < indices.length; first += 3) {
      if (isEast(first) === isEast(first + 1) && isEast(first) === isEast(first + 2)) continue;
      const corners = cornersOf(collider, first / 3);
      const height = heightOver(corners, point) ?? Infinity;
      if (height > point[1] && height < lowest) [lowest, isInside] = [height, areaVector(...corners)[1] > 0];
    }
  }
  return isInside;
}
