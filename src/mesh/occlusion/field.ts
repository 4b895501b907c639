import { type Box, mapVec3, type Vec3 } from "../../base/space.ts";
import { DensityGrid, VOXELS_PER_WORD } from "./density-grid.ts";

/** How far in front of a face the density is read, in the voxels of the grid that is read. The blur ends just there. */
const OFFSET = 1.5;
/** A face that looks up also reads this many large voxels higher, to find bridges and crowns of trees. */
const OVERHEAD = 1;
/** How many voxels away a solid can be and still shade a point: to the sides, and up or down. */
export const FIELD_REACH: Vec3 = [4 * OFFSET, 4 * OFFSET + 2 * OVERHEAD, 4 * OFFSET];

/** The blur spreads a slanting face this much into what it reads itself. Leaving that out keeps open slopes clean. */
const OWN_DENSITY = 0.03;

/** Rises from 0 towards 1, and is a half at `half`. So a thin deck shades nearly as much as a thick one. */
function response(density: number, half: number): number {
  const excess = Math.max(0, density - OWN_DENSITY);
  return excess / (excess + half);
}

/** The solids around the heights from `bottom` to `top`, which are in voxels. */
interface Slab {
  bottom: number;
  top: number;
  fine: DensityGrid;
  coarse: DensityGrid;
}

/**
 * Says how shut in any point of a chunk is. It reads two blurred grids of the solids nearby, which is far quicker than
 * casting rays, and has no noise. The answer depends only on the point and on the solids within reach, so chunks agree
 * where they meet.
 */
export class OcclusionField {
  /** The size of a voxel, in metres. */
  readonly voxel: Vec3;
  private readonly perMetre: Float64Array;
  private readonly slabs: Slab[] = [];

  constructor(voxel: Vec3) {
    this.voxel = voxel;
    this.perMetre = Float64Array.from(voxel, (size) => 1 / size);
  }

  /** Adds a box of voxels above those that it has. `fill` adds the solids, which lie within `solid`'s heights. */
  add({ min, max }: Box, solid: { bottom: number; top: number }, fill: (grid: DensityGrid) => void): void {
    // Two large voxels of air above and below keep the blur of one column out of the next.
    const bottom = 2 * Math.floor(Math.max(solid.bottom, min[1] - FIELD_REACH[1]) / 2) - 4;
    const top = Math.min(solid.top, max[1] + FIELD_REACH[1]) + 4;
    if (top <= bottom) return;
    const height = Math.ceil((top - bottom) / (2 * VOXELS_PER_WORD)) * 2 * VOXELS_PER_WORD;
    const fine = new DensityGrid({
      min: mapVec3((axis) => (axis === 1 ? bottom : min[axis] - FIELD_REACH[axis])),
      max: mapVec3((axis) => (axis === 1 ? bottom + height : max[axis] + FIELD_REACH[axis])),
    });
    fill(fine);
    const coarse = fine.halved().blur();
    this.slabs.push({ bottom: min[1], top: max[1], coarse, fine: fine.blur() });
  }

  /** The occlusion of a face at a point in metres, from 0 in the open to 1. The normal's length is 1. */
  at(x: number, y: number, z: number, nx: number, ny: number, nz: number): number {
    const { slabs, perMetre } = this;
    if (slabs.length === 0) return 0;
    const u = x * perMetre[0];
    const v = y * perMetre[1];
    const w = z * perMetre[2];
    let index = 0;
    while (index + 1 < slabs.length && 2 * v > slabs[index].top + slabs[index + 1].bottom) index++;
    const { fine, coarse } = slabs[index];
    const du = nx * OFFSET;
    const dv = ny * OFFSET;
    const dw = nz * OFFSET;
    const near = response(fine.at(u + du, v + dv, w + dw), 0.6);
    const around = response(coarse.at(u / 2 + du, v / 2 + dv, w / 2 + dw), 0.3);
    const above = ny > 0 ? ny * response(coarse.at(u / 2 + du, v / 2 + dv + OVERHEAD, w / 2 + dw), 0.2) : 0;
    return 1 - Math.max(0, 1 - 1.2 * near) * (1 - 0.6 * around) * (1 - 0.5 * above);
  }
}
