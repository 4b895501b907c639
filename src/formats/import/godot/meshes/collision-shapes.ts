import { boxCollider, COLLIDER } from "../../../../assets/kits/colliders.ts";
import { errorIn } from "../../../../base/problem.ts";
import { mapVec3 } from "../../../../base/space.ts";
import { WHITE } from "../../../../geometry/color.ts";
import { flatFace } from "../../../../geometry/primitives.ts";
import type { Mesh } from "../../../../geometry/triangle.ts";
import type { Point } from "../../../../geometry/vector.ts";
import { areaVector, dot, magnitude, normalize, subtract } from "../../../../geometry/vector.ts";
import type { Resource } from "../resources.ts";

const inThrees = <T>(list: readonly T[]): T[][] =>
  Array.from({ length: list.length / 3 }, (_, i) => list.slice(i * 3, i * 3 + 3));

const meshOf = (faces: Point[][]): Mesh => faces.flatMap((face) => flatFace(COLLIDER, WHITE, face));

/** The keys are Godot 3's type names, to which Godot 4 adds "3D". */
const SHAPES = new Map<string, (shape: Resource) => Mesh>([
  ["BoxShape", box],
  ["ConvexPolygonShape", convex],
  ["ConcavePolygonShape", concave],
]);

export function shapeMesh(shape: Resource): Mesh {
  const read = SHAPES.get(shape.type.replace(/3D$/, ""));
  if (read) return read(shape);
  throw errorIn(
    shape.document.file,
    "unsupported-feature",
    `it is a ${shape.type}. Use a box, convex or concave shape.`,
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

function convex({ properties }: Resource): Mesh {
  const faces = convexHull(inThrees(properties.packed("points", 3)));
  if (faces.length === 0) throw properties.fault("a convex shape is flat", "Give it some depth, or use a concave one.");
  return meshOf(faces);
}

/** The corners are reordered, since Godot's front faces run clockwise. */
function concave({ properties }: Resource): Mesh {
  return meshOf(inThrees(inThrees(properties.packed("data", 9))).map(([a, b, c]) => [a, c, b]));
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
