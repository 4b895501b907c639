import type { Box } from "../../base/space.ts";
import type { VoxelStamp } from "./voxelize.ts";

/** A word holds this many voxels of a column. A grid's height is a multiple of it. */
export const VOXELS_PER_WORD = 4;

/** Returns the mean of each of the four pairs of bytes in two words, rounded down. */
const mean = (a: number, b: number): number => ((a & b) + (((a ^ b) >>> 1) & 0x7f7f7f7f)) | 0;

/** How solid each voxel of a box is, from 0 to 255. Voxels run up each column first, then east, then south. */
export class DensityGrid {
  private readonly box: Box;
  private readonly west: number;
  private readonly bottom: number;
  private readonly north: number;
  private readonly width: number;
  private readonly height: number;
  private readonly depth: number;
  private readonly voxels: Uint8Array;
  private readonly words: Int32Array;

  constructor(box: Box) {
    const { min, max } = box;
    this.box = box;
    // Each is made an integer by itself, so that hot loops stay in integer arithmetic.
    this.west = min[0] | 0;
    this.bottom = min[1] | 0;
    this.north = min[2] | 0;
    this.width = (max[0] - min[0]) | 0;
    this.height = (max[1] - min[1]) | 0;
    this.depth = (max[2] - min[2]) | 0;
    this.voxels = new Uint8Array(this.width * this.height * this.depth);
    this.words = new Int32Array(this.voxels.buffer);
  }

  /** Adds a stamp that is moved by (x, y, z). A solid one may be stacked `count` times. What falls outside is left out. */
  add({ corner, size, densities, isSolid }: VoxelStamp, x: number, y: number, z: number, count = 1): void {
    const { voxels, width, height, depth } = this;
    const across = size[0];
    const up = size[1];
    const left = x + corner[0] - this.west;
    const foot = y + corner[1] - this.bottom;
    const back = z + corner[2] - this.north;
    const low = Math.max(0, 0 - foot);
    const high = Math.min(up * count, height - foot);
    const lastRow = Math.min(size[2], depth - back);
    const lastColumn = Math.min(across, width - left);
    for (let k = Math.max(0, 0 - back); k < lastRow; k++) {
      for (let i = Math.max(0, 0 - left); i < lastColumn; i++) {
        const from = (k * across + i) * up;
        const to = ((back + k) * width + left + i) * height + foot;
        if (isSolid) for (let at = to + low; at < to + high; at++) voxels[at] = 255;
        else for (let j = low; j < high; j++) voxels[to + j] = Math.min(255, voxels[to + j] + densities[from + j]);
      }
    }
  }

  /** Returns a grid of voxels twice as large. This grid's corners must be even, and its height two words or a multiple. */
  halved(): DensityGrid {
    const { words, west, bottom, north, width, height, depth } = this;
    const half = new DensityGrid({
      min: [west / 2, bottom / 2, north / 2],
      max: [(west + width) / 2, (bottom + height) / 2, (north + depth) / 2],
    });
    const { voxels } = half;
    const east = height / VOXELS_PER_WORD;
    const south = east * width;
    for (let z = 0, to = 0; z < depth; z += 2) {
      for (let x = 0; x < width; x += 2) {
        for (let at = z * south + x * east, end = at + east; at < end; at++) {
          const four = mean(mean(words[at], words[at + east]), mean(words[at + south], words[at + south + east]));
          const pairs = mean(four, four >>> 8);
          voxels[to++] = pairs;
          voxels[to++] = pairs >>> 16;
        }
      }
    }
    return half;
  }

  /** Blurs by the weights 1, 2, 1 along each axis. The grid's outermost voxels then hold nothing of use. */
  blur(): this {
    const { words } = this;
    blurColumns(words);
    const east = this.height / VOXELS_PER_WORD;
    for (const stride of [east, east * this.width]) {
      meanWithLater(words, stride);
      meanWithEarlier(words, stride);
    }
    return this;
  }

  /**
   * Returns a copy in which each voxel is a weighted mean of the square of 8 x 8 that is centred on its north-west edge. Those
   * within four of a side hold nothing of use.
   */
  spread(): DensityGrid {
    const copy = new DensityGrid(this.box);
    const { words } = copy;
    words.set(this.words);
    const east = this.height / VOXELS_PER_WORD;
    for (const stride of [east, east * this.width]) {
      for (const step of [stride, 2 * stride]) meanWithLater(words, step);
      for (const step of [2 * stride, 2 * stride]) meanWithEarlier(words, step);
    }
    return copy;
  }

  /** The density at a point, from 0 to 1. Above and below the grid it is 0, and to the sides it goes on as it ends. */
  at(x: number, y: number, z: number): number {
    const { voxels, height, width } = this;
    const v = y - this.bottom - 0.5;
    if (!(v >= 0 && v < height - 1)) return 0;
    const u = Math.max(1, Math.min(x - this.west - 0.5, width - 2));
    const w = Math.max(1, Math.min(z - this.north - 0.5, this.depth - 2));
    const i = u | 0;
    const j = v | 0;
    const k = w | 0;
    const nw = (k * width + i) * height + j;
    const ne = nw + height;
    const sw = nw + width * height;
    const se = sw + height;
    const up = v - j;
    const a = voxels[nw] + (voxels[nw + 1] - voxels[nw]) * up;
    const b = voxels[ne] + (voxels[ne + 1] - voxels[ne]) * up;
    const c = voxels[sw] + (voxels[sw + 1] - voxels[sw]) * up;
    const d = voxels[se] + (voxels[se + 1] - voxels[se]) * up;
    const northern = a + (b - a) * (u - i);
    return (northern + (c + (d - c) * (u - i) - northern) * (w - k)) * (1 / 255);
  }

  /** As `at`, but a smooth mean of the 27 nearest voxels. Where few points are read, that is quicker than a blur. */
  around(x: number, y: number, z: number): number {
    const { voxels, height, width } = this;
    const v = y - this.bottom;
    if (!(v >= 1 && v < height - 1)) return 0;
    const u = Math.max(1, Math.min(x - this.west, width - 2));
    const w = Math.max(1, Math.min(z - this.north, this.depth - 2));
    const i = u | 0;
    const j = v | 0;
    const k = w | 0;
    // These are the weights of a quadratic B-spline. The middle voxel has what the outer two leave.
    const west = (i + 1 - u) * (i + 1 - u) * 0.5;
    const east = (u - i) * (u - i) * 0.5;
    const below = (j + 1 - v) * (j + 1 - v) * 0.5;
    const above = (v - j) * (v - j) * 0.5;
    const north = (k + 1 - w) * (k + 1 - w) * 0.5;
    const south = (w - k) * (w - k) * 0.5;
    let sum = 0;
    for (let row = -1; row <= 1; row++) {
      const at = ((k + row) * width + i) * height + j;
      const weight = row < 0 ? north : row > 0 ? south : 1 - north - south;
      for (let up = -1; up <= 1; up++) {
        const left = voxels[at + up - height];
        const middle = voxels[at + up];
        const right = voxels[at + up + height];
        if ((left | middle | right) === 0) continue;
        const along = middle + (left - middle) * west + (right - middle) * east;
        sum += along * weight * (up < 0 ? below : up > 0 ? above : 1 - below - above);
      }
    }
    return sum * (1 / 255);
  }
}

function blurColumns(words: Int32Array): void {
  for (let at = 0, below = 0; at < words.length - 1; at++) {
    const word = words[at];
    words[at] = mean(word, mean((word << 8) | (below >>> 24), (word >>> 8) | (words[at + 1] << 24)));
    below = word;
  }
}

function meanWithLater(words: Int32Array, step: number): void {
  for (let at = 0; at < words.length - step; at++) words[at] = mean(words[at], words[at + step]);
}

function meanWithEarlier(words: Int32Array, step: number): void {
  for (let at = words.length - 1; at >= step; at--) words[at] = mean(words[at], words[at - step]);
}
