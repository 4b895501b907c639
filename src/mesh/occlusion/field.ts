import { type Box, mapVec3, type Vec3 } from "../../base/space.ts";
import { DensityGrid, PARTS, SOLID, VOXELS_PER_WORD } from "./density-grid.ts";
import type { Solids } from "./solids.ts";

/** How far in front of a face the density is read, in the voxels of each grid. The face's own solid ends just there. */
const NEAR = 1.25 * PARTS;
const OFFSET = 1.5 * PARTS;
/** A face that looks up reads the large voxels this much higher, to find bridges and the crowns of trees. */
const OVERHEAD = 0.5 * PARTS;
/** How many voxels away a solid can be and still shade a point. It is what `DensityGrid.spread` reaches. */
export const FIELD_REACH = 8;

/** The blur spreads a slanting face this much into what it reads itself. Leaving that out keeps open slopes clean. */
const OWN_DENSITY = 0.03;

/**
 * How each grid's density becomes occlusion. That rises towards `most`, and is half of it at the density `half`, so a thin
 * deck or a small crown shades nearly as much as a thick one.
 */
const CONTACT = { most: 1, half: 0.8 };
const BESIDE = { most: 0.4, half: 0.25 };
const ABOVE = { most: 0.55, half: 0.1 };
const FAR = { most: 0.5, half: 0.4 };

/** A face is a wall if its normal rises less than the first, and ground if it rises more than the second. */
const WALL = 0.3;
const GROUND = 0.7;

/** The share of the light that is left. */
const lightLeft = (density: number, { most, half }: typeof FAR): number =>
  density > 0 ? 1 - (most * density) / (density + half) : 1;

/** The solids around the heights from `bottom` to `top`, which are in voxels. */
interface Slab {
  bottom: number;
  top: number;
  /** These give the shade right at a corner, the shade under and between things, and the long fade from a cliff's foot. */
  fine: DensityGrid;
  coarse: DensityGrid;
  wide: DensityGrid;
}

/**
 * Says how shut in any point of a chunk is. It reads three blurred grids of the solids nearby, which is far quicker than
 * casting rays, and has no noise. The answer depends only on the point and on the solids within reach, so chunks agree
 * where they meet.
 */
export class OcclusionField {
  /** The size of a voxel, in metres. */
  readonly voxel: Vec3;
  /** The height in metres of the lowest solid. Nothing shades a face that looks down from there. */
  floor = Infinity;
  private readonly partsPerMetre: Float64Array;
  private readonly slabs: Slab[] = [];
  private readonly spare: readonly Slab[];

  /** It takes over the memory of `recycled`, which must not be read again. */
  constructor(voxel: Vec3, recycled?: OcclusionField) {
    this.voxel = voxel;
    this.partsPerMetre = Float64Array.from(voxel, (size) => PARTS / size);
    this.spare = recycled?.slabs ?? [];
  }

  /** Adds a box of voxels above those that it has, with the solids in and around it. */
  add({ min, max }: Box, solids: Solids): void {
    // Two large voxels of air above and below keep the blur of one column out of the next.
    const bottom = 2 * Math.floor(Math.max(solids.bottom, min[1] - FIELD_REACH) / 2) - 4;
    const top = Math.min(solids.top, max[1] + FIELD_REACH) + 4;
    if (top <= bottom) return;
    const height = Math.ceil((top - bottom) / (2 * VOXELS_PER_WORD)) * 2 * VOXELS_PER_WORD;
    const spare = this.spare.at(this.slabs.length);
    const box: Box = {
      min: mapVec3((axis) => (axis === 1 ? bottom : min[axis] - FIELD_REACH - 2)),
      max: mapVec3((axis) => (axis === 1 ? bottom + height : max[axis] + FIELD_REACH + 2)),
    };
    const fine = new DensityGrid(box, spare?.fine);
    solids.addTo(fine);
    const coarse = fine.halved(spare?.coarse);
    const wide = coarse.spread(spare?.wide);
    this.slabs.push({ bottom: min[1], top: max[1], fine, coarse: coarse.blur(), wide });
    this.floor = Math.min(this.floor, solids.bottom * this.voxel[1]);
  }

  /**
   * The occlusion of a face at a point in metres, from 0 in the open to 1. The point and the face's normal, whose length is 1,
   * are the three numbers from `at` on in each array.
   */
  at(positions: Float32Array, normals: Float32Array, at: number): number {
    const { slabs, partsPerMetre } = this;
    if (slabs.length === 0) return 0;
    const u = positions[at] * partsPerMetre[0];
    const v = positions[at + 1] * partsPerMetre[1];
    const w = positions[at + 2] * partsPerMetre[2];
    const nx = normals[at];
    const ny = normals[at + 1];
    const nz = normals[at + 2];
    let index = 0;
    while (index + 1 < slabs.length && 2 * v > (slabs[index].top + slabs[index + 1].bottom) * PARTS) index++;
    const { fine, coarse, wide } = slabs[index];
    const up = (ny + Math.abs(ny)) / 2;
    const near = fine.around((u + nx * NEAR) | 0, (v + ny * NEAR) | 0, (w + nz * NEAR) | 0) * (1 / SOLID);
    const height = (v / 2 + ny * OFFSET + up * OVERHEAD) | 0;
    const around = coarse.at((u / 2 + nx * OFFSET) | 0, height, (w / 2 + nz * OFFSET) | 0) * (1 / SOLID);
    let light = up < GROUND ? lightLeft(around - OWN_DENSITY, BESIDE) : 0;
    if (up > WALL) {
      const far = wide.at(((u + PARTS) / 2) | 0, (v / 2 + PARTS) | 0, ((w + PARTS) / 2) | 0) * (1 / SOLID);
      const ofGround = lightLeft(around - OWN_DENSITY * (1 - up * up), ABOVE) * lightLeft(far, FAR);
      // A slope is shaded as the ground is, so that no line shows at its foot.
      light += (ofGround - light) * (up < GROUND ? (up - WALL) / (GROUND - WALL) : 1);
    }
    return 1 - lightLeft(near - OWN_DENSITY, CONTACT) * light;
  }
}
