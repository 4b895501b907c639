import type { Affine } from "../../assets/kits/tile-model.ts";
import type { Vec3 } from "../../base/space.ts";

export { applyBasis, within } from "../../assets/kits/tile-model.ts";

/** Reads a 4 x 4 matrix that is listed column by column. */
export function fromMatrix(matrix: ArrayLike<number>): Affine {
  const column = (at: number): Vec3 => [matrix[at], matrix[at + 1], matrix[at + 2]];
  return [column(0), column(4), column(8), column(12)];
}
