import type { Affine } from "../../assets/kits/tile-model.ts";
import { addVec3, mapVec3, type Vec3 } from "../../base/space.ts";

/** Turns and scales a direction, which the transform's origin does not move. */
export const applyBasis = ([x, y, z]: Affine, along: Vec3): Vec3 =>
  mapVec3((axis) => x[axis] * along[0] + y[axis] * along[1] + z[axis] * along[2]);

/** Takes a child's transform from its parent's space to the space in which the parent lies. */
export function within(parent: Affine, [x, y, z, origin]: Affine): Affine {
  const turned = (along: Vec3): Vec3 => applyBasis(parent, along);
  return [turned(x), turned(y), turned(z), addVec3(turned(origin), parent[3])];
}

/** Reads a 4 x 4 matrix that is listed column by column. */
export function fromMatrix(matrix: ArrayLike<number>): Affine {
  const column = (at: number): Vec3 => [matrix[at], matrix[at + 1], matrix[at + 2]];
  return [column(0), column(4), column(8), column(12)];
}
