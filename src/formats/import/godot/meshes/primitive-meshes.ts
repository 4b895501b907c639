import { mapVec3, type Vec3 } from "../../../../base/space.ts";
import { areaVector, dot, magnitude, normalize, type Point } from "../../../../geometry/vector.ts";
import type { Resource } from "../resources.ts";
import type { SurfaceArrays } from "./surface.ts";

/** A face is given by the directions in which its U and V run. */
type Face = readonly [u: Vec3, v: Vec3];

interface PrimitiveVertex {
  position: Point;
  normal: Point;
  tangent: Point;
  uv: Point;
}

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
const PLANE_FACES: readonly Face[] = [
  BOX_FACES[1],
  [
    [1, 0, 0],
    [0, 0, 1],
  ],
  BOX_FACES[0],
];
/** A square's two triangles, clockwise, as U and V from its middle. */
const SQUARE = [
  [
    [-0.5, -0.5],
    [0.5, -0.5],
    [-0.5, 0.5],
  ],
  [
    [0.5, -0.5],
    [0.5, 0.5],
    [-0.5, 0.5],
  ],
];

const PRIMITIVES = new Map<string, (mesh: Resource) => PrimitiveVertex[]>([
  ["BoxMesh", (mesh) => box(mesh)],
  ["CubeMesh", (mesh) => box(mesh)],
  ["PrismMesh", (mesh) => box(mesh, mesh.properties.number("left_to_right", 0.5) - 0.5)],
  ["PlaneMesh", (mesh) => plane(mesh, 2, 1)],
  ["QuadMesh", (mesh) => plane(mesh, 1, 2)],
]);

/**
 * Builds the surface of one of Godot's primitive meshes, without subdivisions. It returns undefined for an unknown
 * type.
 */
export function primitiveSurface(mesh: Resource): SurfaceArrays | undefined {
  const corners = PRIMITIVES.get(mesh.type)?.(mesh);
  if (!corners) return undefined;
  const flipped = mesh.properties.flag("flip_faces");
  if (flipped) corners.reverse();
  return {
    count: corners.length,
    position: (i) => corners[i].position,
    normal: (i) => corners[i].normal.map((part) => (flipped ? -part : part)),
    tangent: (i) => corners[i].tangent,
    uv: (i) => corners[i].uv,
    indices: [],
    primitive: "triangles",
  };
}

/** A triangle's corners, or none if it has no area. */
function triangle(positions: Point[], uvs: Point[], u: Vec3): PrimitiveVertex[] {
  const area = areaVector(positions[0], positions[2], positions[1]);
  if (magnitude(area) === 0) return [];
  return positions.map((position, i) => ({ position, normal: normalize(area), tangent: [...u, 1], uv: uvs[i] }));
}

/**
 * Builds a box or, with `ridge`, a prism: a box whose top is pinched to a ridge at that fraction of its width from the
 * middle.
 */
function box({ properties, document }: Resource, ridge?: number): PrimitiveVertex[] {
  const size = properties.vec3("size", document.godot === 3 ? [2, 2, 2] : [1, 1, 1]);
  return BOX_FACES.flatMap(([u, v], face) => {
    const outward = areaVector([0, 0, 0], v, u);
    return SQUARE.flatMap((corners) => {
      const points = corners
        .map(([across, down]) => mapVec3((i) => outward[i] / 2 + u[i] * across + v[i] * down))
        .map(([x, y, z]) => [ridge !== undefined && y > 0 ? ridge : x, y, z]);
      return triangle(
        points.map((point) => mapVec3((i) => point[i] * size[i])),
        points.map((point) => [
          ((face % 3) + dot(point, u) + 0.5) / 3,
          (Math.floor(face / 3) + dot(point, v) + 0.5) / 2,
        ]),
        u,
      );
    });
  });
}

function plane({ properties }: Resource, side: number, orientation: number): PrimitiveVertex[] {
  const [width, depth] = properties.numbers("size", [side, side]);
  const middle = properties.vec3("center_offset", [0, 0, 0]);
  const face: Face | undefined = PLANE_FACES[properties.number("orientation", orientation)];
  if (!face) throw properties.fault('"orientation" must be 0, 1 or 2');
  const [u, v] = face;
  return SQUARE.flatMap((corners) =>
    triangle(
      corners.map(([across, down]) => mapVec3((i) => middle[i] + u[i] * across * width + v[i] * down * depth)),
      corners.map(([across, down]) => [across + 0.5, down + 0.5]),
      u,
    ),
  );
}
