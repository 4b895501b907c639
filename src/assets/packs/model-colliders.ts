/** What bodies collide with, for the models of a pack. A few boxes stand in for hundreds of triangles. */

import quickHull from "quickhull3d/dist/quickhull3d.js";
import type { Box, Vec3 } from "../../base/space.ts";
import { WHITE } from "../../geometry/color.ts";
import { flatFace } from "../../geometry/primitives.ts";
import type { Mesh } from "../../geometry/triangle.ts";
import { cross, dot, type Point, subtract } from "../../geometry/vector.ts";
import type { ModelCollider, ModelRole } from "../../model/settings/pack-settings.ts";
import { boxCollider, COLLIDER, slopeCollider } from "../kits/colliders.ts";
import { outOfCell } from "../kits/tile-model.ts";
import { FLOOR_LIFT, openingOf, riseOf } from "./piece-sizes.ts";

/** A model that lies as its role asks, in the pack's own metres. */
interface Solid {
  mesh: Mesh;
  bounds: Box;
  /** The size of the pack's cells. */
  cell: Vec3;
}

/** The directions from the middle of a cube to its faces, edges and corners. */
const DIRECTIONS = Array.from(
  { length: 27 },
  (_, i): Vec3 => [(i % 3) - 1, (Math.floor(i / 3) % 3) - 1, Math.floor(i / 9) - 1],
).filter((direction) => direction.some((step) => step !== 0));

const sizeOf = ({ min, max }: Box): Vec3 => subtract(max, min);
const box = ({ bounds }: Solid): Mesh => boxCollider(bounds.min, bounds.max);

/** The convex hull of the model's farthest points in 26 directions, which has at most 48 triangles. */
function hull(solid: Solid): Mesh {
  const size = sizeOf(solid.bounds);
  const corners = solid.mesh.flatMap(({ corners }): readonly Point[] => corners);
  const farthest = DIRECTIONS.map((direction) => {
    const toward = direction.map((step, axis) => step / (size[axis] || 1));
    return corners.reduce((best, corner) => (dot(corner, toward) > dot(best, toward) ? corner : best));
  });
  const points = [
    ...new Map(farthest.map(([x, y, z]) => [String([x, y, z]), [x, y, z] as [number, number, number]])).values(),
  ];
  // A flat model has no hull.
  if (points.length < 4 || size.includes(0)) return box(solid);
  return quickHull(points).flatMap((face: number[]) =>
    flatFace(
      COLLIDER,
      WHITE,
      face.map((index) => points[index]),
    ),
  );
}

const volumeOf = (mesh: Mesh): number => mesh.reduce((sum, { corners: [a, b, c] }) => sum + dot(a, cross(b, c)) / 6, 0);

/** In cells: a prop that is lower than `flat`, or both narrower than `narrow` and lower than `low`, is walked through. */
const CLUTTER = { flat: 0.05, narrow: 0.17, low: 0.3 };
/** A prop whose hull fills this share of its box collides as that box. */
const BOXY = 0.8;

function prop(solid: Solid): Mesh {
  const [width, height, depth] = sizeOf(solid.bounds);
  const [across, up] = [Math.max(width, depth) / solid.cell[0], height / solid.cell[1]];
  if (up < CLUTTER.flat || (across < CLUTTER.narrow && up < CLUTTER.low)) return [];
  const convex = hull(solid);
  return volumeOf(convex) > BOXY * width * height * depth ? box(solid) : convex;
}

function doorway(solid: Solid): Mesh {
  const { min, max } = solid.bounds;
  const opening = openingOf(solid.mesh, solid.bounds);
  if (!opening) return box(solid);
  const { west, east, top } = opening;
  return [
    ...boxCollider(min, [west, max[1], max[2]]),
    ...boxCollider([east, min[1], min[2]], max),
    ...boxCollider([west, top, min[2]], [east, max[1], max[2]]),
  ];
}

/** A box along each axis. Both are as thick as the tip of the eastern arm, which every such piece has. */
function arms({ mesh, bounds: { min, max } }: Solid): Mesh {
  const tip = mesh.flatMap(({ corners }) => corners.filter(([x]) => x > max[0] * 0.9));
  const half = tip.reduce((most, [, , z]) => Math.max(most, Math.abs(z)), 0);
  return [
    ...boxCollider([min[0], min[1], -half], [max[0], max[1], half]),
    ...boxCollider([-half, min[1], min[2]], [half, max[1], max[2]]),
  ];
}

function ramp({ mesh, bounds }: Solid): Mesh {
  const [width, , depth] = sizeOf(bounds);
  return outOfCell(slopeCollider(), {
    min: [bounds.min[0], 0, bounds.min[2]],
    size: [width, riseOf(mesh, bounds), depth],
  });
}

/** A floor has only a top and an underside, since a body would catch on the sides between two floors. */
function slab({ bounds: { min, max }, cell }: Solid): Mesh {
  const top = -FLOOR_LIFT * cell[1];
  const solid = boxCollider([min[0], Math.min(min[1], 2 * top), min[2]], [max[0], top, max[2]]);
  return solid.filter(({ corners: [a, b, c] }) => a[1] === b[1] && a[1] === c[1]);
}

const BY_ROLE: Record<ModelRole, (solid: Solid) => Mesh> = {
  floor: slab,
  wall: box,
  doorway,
  window: box,
  corner: arms,
  junction: arms,
  crossing: arms,
  post: box,
  stairs: ramp,
  prop,
};

const CHOSEN: Record<ModelCollider, (solid: Solid) => Mesh> = { box, hull, mesh: ({ mesh }) => mesh, none: () => [] };

export const colliderOf = (solid: Solid, role: ModelRole, chosen: ModelCollider | undefined): Mesh =>
  (chosen ? CHOSEN[chosen] : BY_ROLE[role])(solid);
