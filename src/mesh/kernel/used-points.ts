import { lowestBit } from "../../base/bits.ts";
import type { Box } from "../../base/space.ts";
import type { Tiling } from "../../resolve/3d/autotiler.ts";
import { CellKeyMap, zeroed } from "./int-buffers.ts";

/**
 * Each cell has a word of marks. It starts with a bit for each carry, which says that a cell of another chunk lies one
 * step back along the carry's axes, and so touches the points that are zero on those axes. The next bits stand for one
 * point each. All further points share the last bit, and are looked up in a map.
 */
const CARRIES = 8;
const OWN_BITS = 22;
const SHARED = 1 << (CARRIES + OWN_BITS);

const markOf = (point: number): number => (point < OWN_BITS ? 1 << (CARRIES + point) : SHARED);

/**
 * Returns the bits of a cell's marks that can make a point count as used, given its number and its position in the
 * cell.
 */
export function marksOf(point: number, place: readonly number[]): number {
  const zeros = Number(place[0] === 0) | (Number(place[1] === 0) << 1) | (Number(place[2] === 0) << 2);
  let marks = markOf(point);
  for (let carry = 0; carry < CARRIES; carry++) if ((carry & ~zeros) === 0) marks |= 1 << carry;
  return marks;
}

/**
 * Records the points at which some triangle has a corner, or at which a cell of another chunk might have one. Merging
 * keeps a vertex at each of them, so neither a chunk nor the seam between two chunks gets a T-junction.
 */
export class UsedPoints {
  private marks = new Int32Array(0);
  private readonly overflow = new CellKeyMap();

  /**
   * Forgets all points, and marks those that the cells around the box touch. `carries` comes from the `MeshBuilder`.
   */
  start({ indexer, placed }: Tiling, { min, max }: Box, carries: Int32Array): void {
    this.marks = zeroed(this.marks, indexer.length);
    this.overflow.clear(indexer.length);
    for (let z = min[2] - 1; z <= max[2]; z++) {
      const step = z < min[2] || z === max[2] ? 1 : max[0] - min[0] + 1;
      for (let x = min[0] - 1; x <= max[0]; x += step) {
        const first = indexer.column(x, z) * indexer.words;
        for (let word = first; word < first + indexer.words; word++) {
          for (let layer = 0; layer < placed.length; layer++)
            this.markOutsideCells(indexer.firstIndexOf(word), placed[layer][word], carries);
        }
      }
    }
  }

  add(cell: number, point: number): void {
    this.marks[cell] |= markOf(point);
    if (point < OWN_BITS) return;
    this.overflow.reserve(1);
    this.overflow.keep(cell, point, 0);
  }

  /** Whether a point of a cell is used. `marks` is what {@link marksOf} gives for the point. */
  has(cell: number, point: number, marks: number): boolean {
    const found = this.marks[cell] & marks;
    return found !== 0 && (found !== SHARED || this.overflow.has(cell, point));
  }

  private markOutsideCells(firstIndex: number, cells: number, carries: Int32Array): void {
    const { marks } = this;
    for (let left = cells; left !== 0; left &= left - 1) {
      const cell = firstIndex + lowestBit(left);
      for (let carry = 0; carry < CARRIES; carry++) marks[cell + carries[carry]] |= 1 << carry;
    }
  }
}
