import { IntList } from "../kernel/int-buffers.ts";
import type { DensityGrid } from "./density-grid.ts";
import type { VoxelStamp } from "./voxelize.ts";

/** Lists stamps with their places, so that the grid which takes them need be no higher than they are. */
export class Solids {
  /** The heights between which they lie, in voxels. */
  bottom = Infinity;
  top = -Infinity;
  private readonly stamps: VoxelStamp[] = [];
  private readonly places = new IntList();

  /** The arguments are those of `DensityGrid.add`. */
  add(stamp: VoxelStamp, x: number, y: number, z: number, count: number): void {
    if (stamp.densities.length === 0) return;
    const { corner, size } = stamp;
    this.bottom = Math.min(this.bottom, y + corner[1]);
    this.top = Math.max(this.top, y + corner[1] + size[1] * count);
    this.stamps.push(stamp);
    const at = this.places.extend(4);
    const { values } = this.places;
    values[at] = x;
    values[at + 1] = y;
    values[at + 2] = z;
    values[at + 3] = count;
  }

  addTo(grid: DensityGrid): void {
    const { stamps } = this;
    const places = this.places.values;
    for (let i = 0; i < stamps.length; i++)
      grid.add(stamps[i], places[i * 4], places[i * 4 + 1], places[i * 4 + 2], places[i * 4 + 3]);
  }
}
