import type { Affine } from "../../../../assets/kits/tile-model.ts";
import { mapVec3, type Vec3 } from "../../../../base/space.ts";
import { type Quaternion, quaternionOf, rotate, toDegrees, toRadians } from "../../../../geometry/rotation.ts";
import { type Fields, IDENTITY } from "../fields.ts";

/** Godot saves a 3D node's transform in one piece, but a scene that was written by hand may give its parts. */
export function transform3D(node: Fields): Affine {
  const [x, y, z, origin] = node.transform("transform");
  const position = node.vec3("position", origin);
  if (!["rotation", "rotation_degrees", "quaternion", "scale"].some((key) => node.has(key))) return [x, y, z, position];
  const radians = node.vec3("rotation", [0, 0, 0]);
  const degrees = node.vec3(
    "rotation_degrees",
    mapVec3((axis) => toDegrees(radians[axis])),
  );
  const rotation = node.numbers("quaternion", quaternionOf(degrees)) as Quaternion;
  const scale = node.vec3("scale", [1, 1, 1]);
  const column = (axis: number): Vec3 =>
    rotate(
      mapVec3((each) => IDENTITY[axis][each] * scale[axis]),
      rotation,
    );
  return [column(0), column(1), column(2), position];
}

/** A 2D node's transform, in the plane of X and Y. */
export function transform2D(node: Fields): Affine {
  const [[x, y], [width, height]] = [node.vec2("position", [0, 0]), node.vec2("scale", [1, 1])];
  const angle = node.number("rotation", toRadians(node.number("rotation_degrees", 0)));
  const skewed = angle + node.number("skew", 0);
  return [
    [Math.cos(angle) * width, Math.sin(angle) * width, 0],
    [-Math.sin(skewed) * height, Math.cos(skewed) * height, 0],
    IDENTITY[2],
    [x, y, 0],
  ];
}
