import { countBits, lowestBit } from "../../base/bits.ts";

/** The edge of a brick, the cube of cells that is stored as one. */
export const BRICK = 16;

const COLUMNS = BRICK * BRICK;

/** Returns the number of the column, within its brick, that holds a cell of the level. */
export const columnOf = (x: number, z: number): number => ((z & 15) << 4) | (x & 15);

/** A cube of 16-bit codes, in which zero is empty. Most columns have only one code, and then take just four bytes. */
export class Brick {
  /** For each column, a bit for each cell that is not empty. */
  readonly filled = new Uint16Array(COLUMNS);
  /** For each column, the code that all of its cells share, or 0 if their codes are in `mixed`. */
  readonly sharedCode = new Uint16Array(COLUMNS);
  count = 0;
  private mixed = new Uint16Array(0);

  get(column: number, up: number): number {
    return (this.filled[column] >> up) & 1 ? this.sharedCode[column] || this.mixed[column * BRICK + up] : 0;
  }

  /** Sets the code of the cells in a column that `bits` selects. Code 0 empties them. Returns the change in `count`. */
  put(column: number, bits: number, code: number): number {
    const before = this.filled[column];
    const others = before & ~bits;
    if (others === 0) this.sharedCode[column] = code;
    else if (code !== 0 && this.sharedCode[column] !== code) this.mix(column, bits, code);
    this.filled[column] = code === 0 ? others : others | bits;
    const gain = code === 0 ? -countBits(before & bits) : countBits(bits & ~before);
    this.count += gain;
    return gain;
  }

  /** Whether both bricks hold the same cells. `recode` translates this brick's codes into the other's. */
  equals(other: Brick, recode: Int32Array): boolean {
    for (let column = 0; column < COLUMNS; column++) {
      if (this.filled[column] !== other.filled[column]) return false;
      if (this.sharedCode[column] !== 0 && recode[this.sharedCode[column]] === other.sharedCode[column]) continue;
      for (let bits = this.filled[column]; bits !== 0; bits &= bits - 1) {
        if (recode[this.get(column, lowestBit(bits))] !== other.get(column, lowestBit(bits))) return false;
      }
    }
    return true;
  }

  private mix(column: number, bits: number, code: number): void {
    if (this.mixed.length === 0) this.mixed = new Uint16Array(COLUMNS * BRICK);
    if (this.sharedCode[column] !== 0) this.mixed.fill(this.sharedCode[column], column * BRICK, (column + 1) * BRICK);
    for (let left = bits; left !== 0; left &= left - 1) this.mixed[column * BRICK + lowestBit(left)] = code;
    this.sharedCode[column] = 0;
  }
}
