import type { DensityGrid } from "./density-grid.ts";
import type { VoxelStamp } from "./voxelize.ts";

/** Lists stamps with their places, so that the grid which takes them need be no higher than they are. */
export class Solids {
  /** The heights between which they lie, in voxels. */
  bottom = Infinity;
  top = -Infinity;
  private readonly stamps: VoxelStamp[] = [];
  private readonly places: number[] = [];

  /** The arguments are those of `DensityGrid.add`. */
  add(stamp: VoxelStamp, x: number, y: number, z: number, count: number): void {
    if (stamp.densities.length === 0) return;
    const { min, max } = stamp.box;
    this.bottom = Math.min(this.bottom, y + min[1]);
    this.top = Math.max(this.top, y + min[1] + (max[1] - min[1]) * count);
    this.stamps.push(stamp);
    this.places.push(x, y, z, count);
  }

  addTo(grid: DensityGrid): void {
    const { stamps, places } = this;
    for (let i = 0; i < stamps.length; i++)
      grid.add(stamps[i], places[i * 4], places[i * 4 + 1], places[i * 4 + 2], places[i * 4 + 3]);
  }
}
