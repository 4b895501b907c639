/** Boxes, prisms, planes and ribbons, with the vertices and the UVs that Godot gives them. */

import { mapVec3, type Vec2, type Vec3 } from "../../../../base/space.ts";
import { areaVector, dot, normalize } from "../../../../geometry/vector.ts";
import { type GridTriangle, grid } from "./grids.ts";

/** A face is given by the directions in which its U and V run. */
type Face = readonly [u: Vec3, v: Vec3];

/**
 * The faces are in the order of Godot's UV layout for a box, which is three wide and two high: +Z, +X, -Z, -X, +Y, -Y.
 */
const BOX_FACES: readonly Face[] = [
  [
    [1, 0, 0],
    [0, -1, 0],
  ],
  [
    [0, 0, -1],
    [0, -1, 0],
  ],
  [
    [-1, 0, 0],
    [0, -1, 0],
  ],
  [
    [0, 0, 1],
    [0, -1, 0],
  ],
  [
    [-1, 0, 0],
    [0, 0, -1],
  ],
  [
    [1, 0, 0],
    [0, 0, -1],
  ],
];
/** The face for each `PlaneMesh.Orientation`, which faces X, Y or Z. */
export const PLANE_FACES: readonly Face[] = [
  BOX_FACES[1],
  [
    [1, 0, 0],
    [0, 0, 1],
  ],
  BOX_FACES[0],
];

const normalOf = ([u, v]: Face): Vec3 => areaVector([0, 0, 0], v, u);

/**
 * Builds a box with `steps` faces along each axis. With `ridge` it is a prism, which is a box whose top is pinched to a
 * ridge at that fraction of its width from the middle.
 */
export function box(steps: Vec3, size: Vec3, ridge?: number): GridTriangle[] {
  return BOX_FACES.flatMap(([u, v], face) => {
    const outward = normalOf([u, v]);
    const pointAt = (across: number, down: number): Vec3 => {
      const [x, y, z] = mapVec3((i) => outward[i] / 2 + u[i] * (across - 0.5) + v[i] * (down - 0.5));
      return [ridge === undefined ? x : ridge + (x - ridge) * (0.5 - y), y, z];
    };
    const scaled = (point: Vec3): Vec3 => mapVec3((i) => point[i] * size[i]);
    const normal = normalize(areaVector(scaled(pointAt(0, 0)), scaled(pointAt(0, 1)), scaled(pointAt(1, 1))));
    return grid(Math.abs(dot(steps, u)), Math.abs(dot(steps, v)), (across, down) => {
      const point = pointAt(across, down);
      const uv = [((face % 3) + dot(point, u) + 0.5) / 3, (Math.floor(face / 3) + dot(point, v) + 0.5) / 2];
      return { position: scaled(point), normal, tangent: u, uv };
    });
  });
}

export function plane(steps: Vec2, [width, depth]: Vec2, [u, v]: Face, middle: Vec3 = [0, 0, 0]): GridTriangle[] {
  return grid(steps[0], steps[1], (across, down) => ({
    position: mapVec3((i) => middle[i] + u[i] * (across - 0.5) * width + v[i] * (down - 0.5) * depth),
    normal: normalOf([u, v]),
    tangent: u,
    uv: [across, down],
  }));
}

/** Godot's second ribbon, which crosses the first, is seen from -X although its normals point along +X. */
export function ribbon(steps: number, size: Vec2, isCross: boolean): GridTriangle[] {
  const [front, side] = [BOX_FACES[0], BOX_FACES[3]].map((face) => plane([1, steps], size, face));
  const crossing = side.map((triangle) => triangle.map((corner) => ({ ...corner, normal: [1, 0, 0] })));
  return isCross ? [...front, ...crossing] : front;
}
