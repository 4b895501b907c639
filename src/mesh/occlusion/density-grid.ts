import type { Box } from "../../base/space.ts";
import type { VoxelStamp } from "./voxelize.ts";

/** A word holds this many voxels of a column. A grid's height is a multiple of it. */
export const VOXELS_PER_WORD = 4;
/** A grid is read at whole numbers of this many parts of a voxel, since integers are quicker to pass and to weigh. */
export const PARTS = 256;
/** What is read inside a solid. In the air it is 0. */
export const SOLID = 255 * PARTS * PARTS;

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
  /** These are three views of the same memory. The last reads a word that starts at any voxel. */
  private readonly voxels: Uint8Array;
  private readonly words: Int32Array;
  private readonly runs: DataView;

  /** It starts empty. Pass a grid that is no longer needed as `recycled`: reusing its memory is faster than getting more. */
  constructor(box: Box, recycled?: DensityGrid) {
    const { min, max } = box;
    this.box = box;
    // Each is made an integer by itself, so that hot loops stay in integer arithmetic.
    this.west = min[0] | 0;
    this.bottom = min[1] | 0;
    this.north = min[2] | 0;
    this.width = (max[0] - min[0]) | 0;
    this.height = (max[1] - min[1]) | 0;
    this.depth = (max[2] - min[2]) | 0;
    // The spare word lets a run be read from the last voxel.
    const length = this.width * this.height * this.depth + VOXELS_PER_WORD;
    const kept = recycled?.voxels.buffer;
    this.voxels = kept && kept.byteLength >= length ? new Uint8Array(kept, 0, length).fill(0) : new Uint8Array(length);
    this.words = new Int32Array(this.voxels.buffer, 0, length / VOXELS_PER_WORD);
    this.runs = new DataView(this.voxels.buffer);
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
    if (low >= high) return;
    const lastRow = Math.min(size[2], depth - back);
    const lastColumn = Math.min(across, width - left);
    for (let k = Math.max(0, 0 - back); k < lastRow; k++) {
      for (let i = Math.max(0, 0 - left); i < lastColumn; i++) {
        const from = (k * across + i) * up;
        const to = ((back + k) * width + left + i) * height + foot;
        if (isSolid) this.fill(to + low, to + high - 1);
        else for (let j = low; j < high; j++) voxels[to + j] = Math.min(255, voxels[to + j] + densities[from + j]);
      }
    }
  }

  /** Makes the voxels from `first` to `last` solid, a word at a time. */
  private fill(first: number, last: number): void {
    const { words } = this;
    let bits = -1 << ((first & 3) * 8);
    for (let word = first >> 2; word < last >> 2; word++, bits = -1) words[word] |= bits;
    words[last >> 2] |= bits & (-1 >>> (24 - (last & 3) * 8));
  }

  /** Returns a grid of voxels twice as large. This grid's corners must be even, and its height two words or a multiple. */
  halved(recycled?: DensityGrid): DensityGrid {
    const { words, west, bottom, north, width, height, depth } = this;
    const half = new DensityGrid(
      { min: [west / 2, bottom / 2, north / 2], max: [(west + width) / 2, (bottom + height) / 2, (north + depth) / 2] },
      recycled,
    );
    const east = height >> 2;
    for (let z = 0; z < depth; z += 2) halveRows(words, z * east * width, east, east * width, half.words);
    return half;
  }

  /** Blurs by the weights 1, 2, 1 along each axis. The grid's outermost voxels then hold nothing of use. */
  blur(): this {
    blurColumns(this.words);
    this.filterLines(blurLine);
    return this;
  }

  /**
   * Returns a copy in which each voxel is a weighted mean of the square of 8 x 8 that is centred on its north-west edge. Those
   * within four of a side hold nothing of use.
   */
  spread(recycled?: DensityGrid): DensityGrid {
    const copy = new DensityGrid(this.box, recycled);
    copy.words.set(this.words);
    copy.filterLines(spreadLine);
    return copy;
  }

  /** Runs a filter along each line of words from west to east, and then along each from north to south. */
  private filterLines(filter: typeof blurLine): void {
    const { words } = this;
    const east = this.height >> 2;
    const south = east * this.width;
    const end = south * this.depth;
    for (let row = 0; row < end; row += south)
      for (let first = row; first < row + east; first++) filter(words, first, east, row + south);
    for (let first = 0; first < south; first++) filter(words, first, south, end);
  }

  /** The density at a point that is given in `PARTS`. Above and below the grid it is 0, and to the sides it goes on as it ends. */
  at(x: number, y: number, z: number): number {
    const { runs, height, width } = this;
    const v = (y - (this.bottom << 8) - 128) | 0;
    if (v < 0 || v >> 8 >= height - 1) return 0;
    const u = Math.max(PARTS, Math.min((x - (this.west << 8) - 128) | 0, (width - 2) << 8));
    const w = Math.max(PARTS, Math.min((z - (this.north << 8) - 128) | 0, (this.depth - 2) << 8));
    const nw = ((w >> 8) * width + (u >> 8)) * height + (v >> 8);
    const sw = nw + width * height;
    const a = runs.getUint16(nw, true);
    const b = runs.getUint16(nw + height, true);
    const c = runs.getUint16(sw, true);
    const d = runs.getUint16(sw + height, true);
    const east = u & 255;
    const south = w & 255;
    const lower = between(between(a & 255, b & 255, east), between(c & 255, d & 255, east), south);
    const upper = between(between(a >> 8, b >> 8, east), between(c >> 8, d >> 8, east), south);
    return between(lower >> 8, upper >> 8, v & 255);
  }

  /** As `at`, but a smooth mean of the 27 nearest voxels. Where few points are read, that is quicker than a blur. */
  around(x: number, y: number, z: number): number {
    const { runs, height, width } = this;
    const v = (y - (this.bottom << 8)) | 0;
    if (v < PARTS || v >> 8 >= height - 1) return 0;
    const u = Math.max(PARTS, Math.min((x - (this.west << 8)) | 0, (width - 2) << 8));
    const w = Math.max(PARTS, Math.min((z - (this.north << 8)) | 0, (this.depth - 2) << 8));
    // The middle voxel along each axis has the weight that the outer two leave.
    const west = SPLINE[PARTS - (u & 255)];
    const east = SPLINE[u & 255];
    const north = SPLINE[PARTS - (w & 255)];
    const south = SPLINE[w & 255];
    const below = SPLINE[PARTS - (v & 255)];
    const above = SPLINE[v & 255];
    const middle = PARTS - west - east;
    let sum = 0;
    let at = (((w >> 8) - 1) * width + (u >> 8)) * height + (v >> 8) - 1;
    for (let row = 0; row < 3; row++, at += width * height) {
      const a = runs.getInt32(at - height, true);
      const b = runs.getInt32(at, true);
      const c = runs.getInt32(at + height, true);
      // The lowest and the highest of the three voxels are weighed at once, each in its own half of a word.
      const ends = Math.imul(a & ENDS, west) + Math.imul(b & ENDS, middle) + Math.imul(c & ENDS, east);
      const level = ((a >> 8) & 255) * west + ((b >> 8) & 255) * middle + ((c >> 8) & 255) * east;
      const column = (ends & 0xffff) * below + level * (PARTS - below - above) + (ends >>> 16) * above;
      sum += (column >> 8) * (row === 0 ? north : row === 2 ? south : PARTS - north - south);
    }
    return sum;
  }
}

/** The first and the third voxel of a word. */
const ENDS = 0x00ff00ff;
/** The outer weight of a quadratic B-spline, for each part of the way through a voxel. */
const SPLINE = Int32Array.from({ length: PARTS + 1 }, (_, part) => Math.round((part * part) / (2 * PARTS)));

/** Blends two integers by so many `PARTS`. The result is `PARTS` times as large as they are. */
const between = (from: number, to: number, parts: number): number => ((from << 8) + Math.imul(to - from, parts)) | 0;

/** Makes one row of the halved grid from the two rows that start at `first`. */
function halveRows(words: Int32Array, first: number, east: number, south: number, into: Int32Array): void {
  for (let column = first, to = first >> 3; column < first + south; column += 2 * east) {
    for (let at = column; at < column + east; at += 2)
      into[to++] = halvedWord(words, at, east, south) | (halvedWord(words, at + 1, east, south) << 16);
  }
}

/** Returns the two large voxels that four words side by side make. */
function halvedWord(words: Int32Array, at: number, east: number, south: number): number {
  const a = words[at];
  const b = words[at + east];
  const c = words[at + south];
  const d = words[at + south + east];
  if ((a | b | c | d) === 0) return 0;
  if ((a & b & c & d) === -1) return 0xffff;
  const four = mean(mean(a, b), mean(c, d));
  const pairs = mean(four, four >> 8);
  return (pairs & 0xff) | ((pairs >> 8) & 0xff00);
}

function blurColumns(words: Int32Array): void {
  for (let at = 0, below = 0; at < words.length - 1; at++) {
    const word = words[at];
    words[at] = mean(word, mean((word << 8) | (below >>> 24), (word >>> 8) | (words[at + 1] << 24)));
    below = word;
  }
}

function blurLine(words: Int32Array, first: number, step: number, end: number): void {
  for (let at = first, word = words[first], before = word; at < end - step; at += step) {
    const next = words[at + step];
    const after = mean(word, next);
    words[at] = mean(before, after);
    before = after;
    word = next;
  }
}

/**
 * Blurs by the weights 1, 1, 3, 3, 3, 3, 1, 1, as means of means of 2, 4, 6 and 8 words. Each is the mean of the last shorter
 * one and of that from two steps ago, so a step reads only one word.
 */
function spreadLine(words: Int32Array, first: number, step: number, end: number): void {
  let last = 0;
  let twoLast = 0;
  let twoBefore = 0;
  let fourLast = 0;
  let fourBefore = 0;
  let sixLast = 0;
  let sixBefore = 0;
  for (let at = first, to = first - 3 * step; at < end; at += step, to += step) {
    const two = mean(last, words[at]);
    const four = mean(twoBefore, two);
    const six = mean(fourBefore, four);
    last = words[at];
    if (to >= first) words[to] = mean(sixBefore, six);
    twoBefore = twoLast;
    twoLast = two;
    fourBefore = fourLast;
    fourLast = four;
    sixBefore = sixLast;
    sixLast = six;
  }
}
