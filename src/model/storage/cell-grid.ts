import { bitsBetween, lowestBit } from "../../base/bits.ts";
import { type Box, MAX_COORDINATE, type Vec3 } from "../../base/space.ts";
import type { BitColumns } from "./bit-columns.ts";
import { BRICK, Brick, columnOf } from "./brick.ts";

/** The bricks above one 16 x 16 patch of ground, by their height. */
interface Pillar {
  x: number;
  z: number;
  bricks: Map<number, Brick>;
}

const pillarKey = (x: number, z: number): number => x * 2 ** 20 + z;
const boxOfBrick = (x: number, y: number, z: number): Box => ({
  min: [x * BRICK, y * BRICK, z * BRICK],
  max: [(x + 1) * BRICK, (y + 1) * BRICK, (z + 1) * BRICK],
});

/** A sparse, unbounded grid of 16-bit codes. Zero is empty, and a brick of zeros is never kept. */
export class CellGrid {
  private readonly pillars = new Map<number, Pillar>();
  private recent: Pillar | undefined;
  count = 0;

  get(x: number, y: number, z: number): number {
    return (
      this.pillar(x >> 4, z >> 4)
        ?.bricks.get(y >> 4)
        ?.get(columnOf(x, z), y & 15) ?? 0
    );
  }

  set(x: number, y: number, z: number, code: number): void {
    const brick = this.brick(x, y, z);
    this.count += brick.put(columnOf(x, z), 1 << (y & 15), code);
    if (brick.count === 0) this.pillar(x >> 4, z >> 4)?.bricks.delete(y >> 4);
  }

  /**
   * Writes codes into the empty cells of a row of columns that goes east from (x, z). Column i reaches from
   * `y + bottoms[i]` up to but not including `y + tops[i]`.
   */
  fillGaps(
    x: number,
    y: number,
    z: number,
    bottoms: Uint16Array,
    tops: Uint16Array,
    codeOf: (i: number) => number,
  ): void {
    let brick: Brick | undefined;
    let floor = 0;
    for (let i = 0; i < tops.length; i++) {
      const [column, top] = [columnOf(x + i, z), y + tops[i]];
      if ((column & 15) === 0) brick = undefined;
      for (let up = y + bottoms[i]; up < top; up = floor + BRICK) {
        if (brick === undefined || floor !== (up & ~15)) brick = this.brick(x + i, up, z);
        floor = up & ~15;
        this.count += brick.put(
          column,
          bitsBetween(up - floor, Math.min(top - floor, BRICK)) & ~brick.filled[column],
          codeOf(i),
        );
      }
    }
  }

  /** The brick that holds a cell, if any cell of it is not empty. */
  brickAt([x, y, z]: Vec3): Brick | undefined {
    return this.pillar(x >> 4, z >> 4)?.bricks.get(y >> 4);
  }

  /** Replaces the brick that holds a cell, or empties it. */
  setBrick([x, y, z]: Vec3, brick: Brick | undefined): void {
    this.count += (brick?.count ?? 0) - this.brick(x, y, z).count;
    const { bricks } = this.pillar(x >> 4, z >> 4) as Pillar;
    if (brick) bricks.set(y >> 4, brick);
    else bricks.delete(y >> 4);
  }

  /** Copies this grid's cells over those of `target`. An empty cell changes nothing, and the code `blank` erases. */
  copyTo(target: BitColumns, blank: number): void {
    const { min, max } = target.indexer.box;
    for (const { x, z, bricks } of this.pillarsIn(target.indexer.box)) {
      for (const [y, brick] of bricks) {
        if (y * BRICK < max[1] && (y + 1) * BRICK > min[1])
          copyBrick(brick, x * BRICK, y * BRICK, z * BRICK, target, blank);
      }
    }
  }

  /** The boxes of the bricks that hold anything, in no set order. `within` limits x and z only. */
  *bricks(within?: Box): Generator<Box> {
    for (const { x, z, bricks } of within ? this.pillarsIn(within) : this.pillars.values()) {
      for (const y of bricks.keys()) yield boxOfBrick(x, y, z);
    }
  }

  /** The boxes of the bricks that the other grid lacks, or has with different cells. See {@link Brick.equals}. */
  *differingBricks(other: CellGrid, recode: Int32Array): Generator<Box> {
    for (const { x, z, bricks } of this.pillars.values()) {
      for (const [y, brick] of bricks) {
        const counterpart = other.pillar(x, z)?.bricks.get(y);
        if (!counterpart || !brick.equals(counterpart, recode)) yield boxOfBrick(x, y, z);
      }
    }
  }

  /** Visits every cell that is not empty, in no set order. */
  forEach(visit: (x: number, y: number, z: number, code: number) => void): void {
    for (const { x, z, bricks } of this.pillars.values()) {
      for (const [y, brick] of bricks) {
        for (let column = 0; column < BRICK * BRICK; column++) {
          for (let bits = brick.filled[column]; bits !== 0; bits &= bits - 1) {
            const up = lowestBit(bits);
            visit(x * BRICK + (column & 15), y * BRICK + up, z * BRICK + (column >> 4), brick.get(column, up));
          }
        }
      }
    }
  }

  /** Visits the runs of equal cells that go east, in no set order. None crosses a brick's border. */
  forEachRun(visit: (x: number, y: number, z: number, length: number, code: number) => void): void {
    for (const { x, z, bricks } of this.pillars.values()) {
      for (const [y, brick] of bricks) {
        for (let row = 0; row < BRICK * BRICK; row++) {
          const [first, up] = [row & ~15, row & 15];
          for (let start = 0, end = 1; start < BRICK; start = end++) {
            const code = brick.get(first + start, up);
            while (end < BRICK && brick.get(first + end, up) === code) end++;
            if (code !== 0) visit(x * BRICK + start, y * BRICK + up, z * BRICK + (row >> 4), end - start, code);
          }
        }
      }
    }
  }

  private *pillarsIn({ min, max }: Box): Generator<Pillar> {
    for (let z = min[2] >> 4; z <= (max[2] - 1) >> 4; z++) {
      for (let x = min[0] >> 4; x <= (max[0] - 1) >> 4; x++) {
        const pillar = this.pillar(x, z);
        if (pillar) yield pillar;
      }
    }
  }

  private pillar(x: number, z: number): Pillar | undefined {
    if (this.recent?.x !== x || this.recent.z !== z) this.recent = this.pillars.get(pillarKey(x, z));
    return this.recent;
  }

  private brick(x: number, y: number, z: number): Brick {
    if (!isCoordinate(x) || !isCoordinate(y) || !isCoordinate(z)) {
      throw new RangeError(`(${x}, ${y}, ${z}) is no cell: coordinates are whole numbers within ±${MAX_COORDINATE}.`);
    }
    let pillar = this.pillar(x >> 4, z >> 4);
    if (!pillar) {
      pillar = { x: x >> 4, z: z >> 4, bricks: new Map() };
      this.pillars.set(pillarKey(x >> 4, z >> 4), pillar);
    }
    let brick = pillar.bricks.get(y >> 4);
    if (!brick) {
      brick = new Brick();
      pillar.bricks.set(y >> 4, brick);
    }
    return brick;
  }
}

/** The brick's lowest corner is at (west, floor, north). */
function copyBrick(brick: Brick, west: number, floor: number, north: number, target: BitColumns, blank: number): void {
  const { indexer } = target;
  const { min, max } = indexer.box;
  const within = bitsBetween(min[1] - floor, max[1] - floor);
  // The brick's cells lie in one word of each column, or spill into the next.
  const up = floor - min[1];
  const shift = up & 31;
  const left = Math.max(min[0], west);
  const length = (Math.min(max[0], west + BRICK) - left) | 0;
  const { filled, sharedCode } = brick;
  const { words } = indexer;
  for (let z = Math.max(min[2], north); z < Math.min(max[2], north + BRICK); z++) {
    const first = columnOf(left, z);
    for (
      let from = first, to = indexer.column(left, z) * words + (up >> 5);
      from < first + length;
      from++, to += words
    ) {
      // A column with only one code is copied in one step, and any other column cell by cell.
      for (let rest = filled[from] & within; rest !== 0; ) {
        const bits = sharedCode[from] === 0 ? rest & -rest : rest;
        const found = sharedCode[from] || brick.get(from, lowestBit(rest));
        const code = found === blank ? 0 : found;
        if (bits << shift !== 0) target.put(to, bits << shift, code);
        if (shift > 16 && bits >>> (32 - shift) !== 0) target.put(to + 1, bits >>> (32 - shift), code);
        rest ^= bits;
      }
    }
  }
}

export function isCoordinate(value: number): boolean {
  return Number.isInteger(value) && Math.abs(value) <= MAX_COORDINATE;
}
