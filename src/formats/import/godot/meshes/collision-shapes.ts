import { boxCollider, COLLIDER } from "../../../../assets/kits/colliders.ts";
import { errorIn } from "../../../../base/problem.ts";
import { mapVec3 } from "../../../../base/space.ts";
import { WHITE } from "../../../../geometry/color.ts";
import { flatFace } from "../../../../geometry/primitives.ts";
import type { Mesh } from "../../../../geometry/triangle.ts";
import type { Point } from "../../../../geometry/vector.ts";
import type { Resource } from "../resources.ts";
import { convexHull } from "./convex-hull.ts";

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
