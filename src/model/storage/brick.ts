import { countBits, lowestBit } from "../../base/bits.ts";

/** The edge of a brick, the cube of cells that is stored as one. */
export const BRICK = 16;

const COLUMNS = BRICK * BRICK;

/** Of a cell's place in the world: its column in its brick. */
export const columnOf = (x: number, z: number): number => ((z & 15) << 4) | (x & 15);

/** A cube of 16-bit codes, in which zero is empty. A column of one code, as most are, takes four bytes. */
export class Brick {
  /** By column: a bit for each cell that is not empty. */
  readonly filled = new Uint16Array(COLUMNS);
  /** By column: the code that all of its cells have, or 0 if they are in `mixed`. */
  readonly sole = new Uint16Array(COLUMNS);
  count = 0;
  private mixed = new Uint16Array(0);

  get(column: number, up: number): number {
    return (this.filled[column] >> up) & 1 ? this.sole[column] || this.mixed[column * BRICK + up] : 0;
  }

  /** Gives some cells of a column a code, or with 0 empties them. Returns how many more cells there now are. */
  put(column: number, bits: number, code: number): number {
    const before = this.filled[column];
    const others = before & ~bits;
    if (others === 0) this.sole[column] = code;
    else if (code !== 0 && this.sole[column] !== code) this.mix(column, bits, code);
    this.filled[column] = code === 0 ? others : others | bits;
    const gain = code === 0 ? -countBits(before & bits) : countBits(bits & ~before);
    this.count += gain;
    return gain;
  }

  /** Whether each cell is the same in both. `recode` gives the other's code for each of this one's. */
  equals(other: Brick, recode: Int32Array): boolean {
    for (let column = 0; column < COLUMNS; column++) {
      if (this.filled[column] !== other.filled[column]) return false;
      if (this.sole[column] !== 0 && recode[this.sole[column]] === other.sole[column]) continue;
      for (let bits = this.filled[column]; bits !== 0; bits &= bits - 1) {
        if (recode[this.get(column, lowestBit(bits))] !== other.get(column, lowestBit(bits))) return false;
      }
    }
    return true;
  }

  private mix(column: number, bits: number, code: number): void {
    if (this.mixed.length === 0) this.mixed = new Uint16Array(COLUMNS * BRICK);
    if (this.sole[column] !== 0) this.mixed.fill(this.sole[column], column * BRICK, (column + 1) * BRICK);
    for (let left = bits; left !== 0; left &= left - 1) this.mixed[column * BRICK + lowestBit(left)] = code;
    this.sole[column] = 0;
  }
}
