import { boxCollider, COLLIDER } from "../../../../assets/kits/colliders.ts";
import { errorIn } from "../../../../base/problem.ts";
import { mapVec3 } from "../../../../base/space.ts";
import { WHITE } from "../../../../geometry/color.ts";
import { flatFace } from "../../../../geometry/primitives.ts";
import type { Mesh } from "../../../../geometry/triangle.ts";
import type { Point } from "../../../../geometry/vector.ts";
import { areaVector, dot, magnitude, normalize, subtract } from "../../../../geometry/vector.ts";
import type { Resource } from "../resources.ts";
import { type GridTriangle, grid } from "./grids.ts";
import { alongZ, capsule, cylinder, sphere } from "./round-meshes.ts";

const inThrees = <T>(list: readonly T[]): T[][] =>
  Array.from({ length: list.length / 3 }, (_, i) => list.slice(i * 3, i * 3 + 3));

const meshOf = (faces: Point[][]): Mesh => faces.flatMap((face) => flatFace(COLLIDER, WHITE, face));

/** The corners are reordered, since Godot's front faces run clockwise. */
const meshOfGrid = (triangles: readonly GridTriangle[]): Mesh =>
  meshOf(triangles.map(([a, b, c]) => [a.position, c.position, b.position]));

/** A round shape becomes a mesh with this many faces around it, which lie within 2% of its radius. */
const AROUND = 24;

const radiusOf = ({ properties, document }: Resource): number =>
  properties.number("radius", document.godot === 3 ? 1 : 0.5);

/** The keys are Godot 3's type names, to which Godot 4 adds "3D". */
const SHAPES = new Map<string, (shape: Resource) => Mesh>([
  ["BoxShape", box],
  ["ConvexPolygonShape", convex],
  ["ConcavePolygonShape", concave],
  ["HeightMapShape", heightMap],
  ["SphereShape", (shape) => meshOfGrid(sphere([AROUND, AROUND / 2], radiusOf(shape), 2 * radiusOf(shape)))],
  [
    "CylinderShape",
    (shape) =>
      meshOfGrid(cylinder([AROUND, 1], [radiusOf(shape), radiusOf(shape)], shape.properties.number("height", 2))),
  ],
  ["CapsuleShape", capsuleOf],
]);

export function shapeMesh(shape: Resource): Mesh {
  const read = SHAPES.get(shape.type.replace(/3D$/, ""));
  if (read) return read(shape);
  throw errorIn(
    shape.document.file,
    "unsupported-feature",
    `it is a ${shape.type}. Use a shape that is a solid or a surface.`,
  );
}

function box({ properties, document }: Resource): Mesh {
  const half =
    document.godot === 3 || properties.has("extents")
      ? properties.vec3("extents", [1, 1, 1])
      : properties.vec3("size", [1, 1, 1]).map((side) => side / 2);
  return boxCollider(
    mapVec3((axis) => -half[axis]),
    mapVec3((axis) => half[axis]),
  );
}

/** In Godot 3 a capsule lies along Z, and its height leaves out the ends. */
function capsuleOf(shape: Resource): Mesh {
  const [{ properties, document }, radius, steps] = [shape, radiusOf(shape), [AROUND, AROUND / 4] as const];
  if (document.godot === 4) return meshOfGrid(capsule(steps, radius, properties.number("height", 2)));
  return meshOfGrid(alongZ(capsule(steps, radius, properties.number("height", 1) + 2 * radius)));
}

/** Its points are a metre apart, around the origin. */
function heightMap({ properties }: Resource): Mesh {
  const [width, depth] = [properties.number("map_width", 2), properties.number("map_depth", 2)];
  const heights = properties.has("map_data") ? properties.packed("map_data", 1) : [0, 0, 0, 0];
  if (![width, depth].every((side) => Number.isInteger(side) && side > 1) || heights.length !== width * depth)
    throw properties.fault(`a height map does not have ${width} x ${depth} heights`);
  const triangles = grid(width - 1, depth - 1, (across, down) => {
    const [x, z] = [Math.round(across * (width - 1)), Math.round(down * (depth - 1))];
    const position = [x - (width - 1) / 2, heights[z * width + x], z - (depth - 1) / 2];
    return { position, normal: [0, 1, 0], tangent: [1, 0, 0], uv: [across, down] };
  });
  return meshOfGrid(triangles);
}

/** The hull of a flat shape, such as that of a floor tile, is given this much depth in metres. */
const THIN = 0.001;

function convex({ properties }: Resource): Mesh {
  const points = inThrees(properties.packed("points", 3));
  const solid = convexHull(points);
  if (solid.length > 0) return meshOf(solid);
  const thickened = (axis: number): Point[] => points.flatMap((point) => [point, point.with(axis, point[axis] - THIN)]);
  return meshOf([1, 0, 2].map((axis) => convexHull(thickened(axis))).find((faces) => faces.length > 0) ?? []);
}

/** The corners are reordered, since Godot's front faces run clockwise. */
function concave({ properties }: Resource): Mesh {
  const clockwise = inThrees(inThrees(properties.packed("data", 9)));
  const fronts = clockwise.map(([a, b, c]) => [a, c, b]);
  return meshOf(properties.flag("backface_collision") ? [...fronts, ...clockwise] : fronts);
}

type Face = readonly [number, number, number];

/** A point within this many metres of a face counts as lying in it. */
const TOLERANCE = 1e-6;

/** Returns the hull's triangles, counter-clockwise seen from outside, or none if the points enclose no volume. */
export function convexHull(points: readonly Point[]): Point[][] {
  if (points.length < 4) return [];
  const areaOf = ([a, b, c]: Face): Point => areaVector(points[a], points[b], points[c]);
  const height = (face: Face, i: number): number => dot(normalize(areaOf(face)), subtract(points[i], points[face[0]]));
  const farthest = (distance: (i: number) => number): number =>
    points.reduce((best: number, _, i) => (distance(i) > distance(best) ? i : best), 0);

  const b = farthest((i) => magnitude(subtract(points[i], points[0])));
  const c = farthest((i) => magnitude(areaOf([0, b, i])));
  const apex = farthest((i) => Math.abs(height([0, b, c], i)));
  if (Math.abs(height([0, b, c], apex)) <= TOLERANCE) return [];

  // The hull starts as both sides of one triangle. Each point then replaces the faces that it can see.
  let faces: Face[] = [
    [0, b, c],
    [0, c, b],
  ];
  for (const i of [apex, ...points.keys()]) {
    const seen = new Set(faces.filter((face) => height(face, i) > TOLERANCE));
    const edges = [...seen].flatMap((face) => face.map((from, corner) => [from, face[(corner + 1) % 3]]));
    const keys = new Set(edges.map(String));
    const horizon = edges.filter(([from, to]) => !keys.has(String([to, from])));
    faces = [...faces.filter((face) => !seen.has(face)), ...horizon.map(([from, to]): Face => [from, to, i])];
  }
  return faces.map((face) => face.map((i) => points[i]));
}
