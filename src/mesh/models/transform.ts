/** Moves copies of meshes to their places, on the arrays that an engine draws. */

import type { Affine } from "../../assets/kits/tile-model.ts";
import { mapVec3, type Vec3 } from "../../base/space.ts";
import { quaternionOf, rotate } from "../../geometry/rotation.ts";
import { cross, dot } from "../../geometry/vector.ts";
import type { Geometry, Surface } from "../surface.ts";

/** Scales, rotates by Godot's `rotation_degrees`, and moves. Rounding makes right angles exact. */
export function affineOf({ at, rotation, scale }: Record<"at" | "rotation" | "scale", Vec3>): Affine {
  const turn = quaternionOf(rotation);
  const [x, y, z] = [0, 1, 2].map((own) => {
    const turned = rotate(
      mapVec3((axis) => Number(axis === own)),
      turn,
    );
    return mapVec3((axis) => (Math.round(turned[axis] * 1e9) / 1e9) * scale[own] + 0);
  });
  return [x, y, z, at];
}

const isMirrored = ([x, y, z]: Affine): boolean => dot(x, cross(y, z)) < 0;

/** Transforms the first three of every `stride` numbers. With `isDirection`, the results have a length of 1. */
function transformAll(
  values: Float32Array,
  stride: number,
  [a, b, c, origin]: Affine,
  isDirection: boolean,
): Float32Array<ArrayBuffer> {
  const result = values.slice();
  for (let at = 0; at < values.length; at += stride) {
    const u = values[at];
    const v = values[at + 1];
    const w = values[at + 2];
    const x = a[0] * u + b[0] * v + c[0] * w + origin[0];
    const y = a[1] * u + b[1] * v + c[1] * w + origin[1];
    const z = a[2] * u + b[2] * v + c[2] * w + origin[2];
    const length = isDirection ? Math.sqrt(x * x + y * y + z * z) || 1 : 1;
    result[at] = x / length;
    result[at + 1] = y / length;
    result[at + 2] = z / length;
  }
  return result;
}

/** If the transform mirrors the geometry, its faces still point outward. */
export function transformGeometry({ positions, indices }: Geometry, affine: Affine): Geometry {
  return {
    positions: transformAll(positions, 3, affine, false),
    indices: isMirrored(affine) ? indices.toReversed() : indices,
  };
}

export function transformSurface(surface: Surface, affine: Affine): Surface {
  const [x, y, z] = affine;
  const [still, mirrored]: [Vec3, boolean] = [[0, 0, 0], isMirrored(affine)];
  const normalTo = (a: Vec3, b: Vec3): Vec3 => (mirrored ? cross(b, a) : cross(a, b));
  const tangents = surface.tangents && transformAll(surface.tangents, 4, [x, y, z, still], true);
  for (let at = 3; mirrored && tangents && at < tangents.length; at += 4) tangents[at] *= -1;
  return {
    ...surface,
    ...transformGeometry(surface, affine),
    normals: transformAll(surface.normals, 3, [normalTo(y, z), normalTo(z, x), normalTo(x, y), still], true),
    tangents,
  };
}
