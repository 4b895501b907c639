import type { GameScene } from "../../../../assets/game-scene.ts";
import type { Affine } from "../../../../assets/kits/tile-model.ts";
import { mapVec3, type Vec3 } from "../../../../base/space.ts";
import {
  degreesOfAxes,
  type Quaternion,
  quaternionOf,
  rotate,
  toDegrees,
  toRadians,
} from "../../../../geometry/rotation.ts";
import { cross, dot, magnitude, normalize } from "../../../../geometry/vector.ts";
import type { LevelKind } from "../../../../model/level.ts";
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

const PLACING = ["transform", "rotation", "rotation_degrees", "quaternion", "scale"];

/** The rotation and the scale of a scene's root. `settings` are those of the scene, and then of each that it inherits from. */
export function poseOf(kind: LevelKind | undefined, settings: readonly Fields[]): GameScene["pose"] {
  const node = settings.find((each) => PLACING.some((key) => each.has(key)));
  if (!node || !kind) return undefined;
  const [x, y, z] = kind === "3d" ? transform3D(node) : transform2D(node);
  // A mirrored root is taken to be mirrored along its X.
  const sign = Math.sign(dot(cross(x, y), z)) || 1;
  const ownX = normalize(mapVec3((axis) => x[axis] * sign));
  const [rotation, scale]: Vec3[] =
    kind === "3d"
      ? [degreesOfAxes(ownX, normalize(y), normalize(z)), [sign * magnitude(x), magnitude(y), magnitude(z)]]
      : [
          [0, -toDegrees(Math.atan2(ownX[1], ownX[0])), 0],
          [sign * magnitude(x), 1, magnitude(y)],
        ];
  // Godot keeps only six digits, so 90 degrees may come back as 89.99999.
  const tidy = (vector: Vec3, digits: number): Vec3 => mapVec3((axis) => Number(vector[axis].toFixed(digits)) + 0);
  return { rotation: tidy(rotation, 2), scale: tidy(scale, 4) };
}
