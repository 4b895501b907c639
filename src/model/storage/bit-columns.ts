import { lowestBit } from "../../base/bits.ts";
import type { BoxIndexer } from "../../base/box-indexer.ts";

/**
 * Holds the cells of a box as bits, with 32 cells of a column in each word. Nearly every word has only one code in it,
 * so a whole word can be compared with its neighbours at once.
 */
export class BitColumns {
  readonly indexer: BoxIndexer;
  /** For each word, a bit for each cell that is not empty. */
  readonly filled: Int32Array;
  /** For each word, the code that all of its cells share. It is 0 if the word is empty or its cells differ. */
  readonly sharedCode: Uint16Array;
  /** The code of each cell, by its index. It is filled in only for words whose cells differ. */
  private mixed = new Uint16Array(0);

  constructor(indexer: BoxIndexer) {
    this.indexer = indexer;
    this.filled = new Int32Array(indexer.columns * indexer.words);
    this.sharedCode = new Uint16Array(this.filled.length);
  }

  /** Sets the code of the cells in a word that `bits` selects. Code 0 empties them. */
  put(word: number, bits: number, code: number): void {
    const others = this.filled[word] & ~bits;
    if (others === 0 || this.sharedCode[word] === code) {
      if (code !== 0 || others === 0) this.sharedCode[word] = code;
    } else if (code !== 0) this.mix(word, bits, code);
    this.filled[word] = code === 0 ? others : others | bits;
  }

  set(index: number, code: number): void {
    const [column, up] = [Math.floor(index / this.indexer.strides[0]), index % this.indexer.strides[0]];
    this.put(column * this.indexer.words + (up >> 5), 1 << (up & 31), code);
  }

  at(index: number): number {
    const height = this.indexer.strides[0];
    const up = index % height;
    const word = ((index / height) | 0) * this.indexer.words + (up >> 5);
    return (this.filled[word] >>> (up & 31)) & 1 ? this.sharedCode[word] || this.mixed[index] : 0;
  }

  /** Returns a bit for each cell of a word whose code has a 1 in the table. */
  bitsInTable(word: number, table: Uint8Array): number {
    const sharedCode = this.sharedCode[word];
    if (sharedCode !== 0) return this.filled[word] & -table[sharedCode];
    return this.filled[word] === 0 ? 0 : this.mixedAmong(word, table);
  }

  /** Returns a bit for each cell of a word that has this code. */
  withCode(word: number, code: number): number {
    if (this.sharedCode[word] !== 0) return this.sharedCode[word] === code ? this.filled[word] : 0;
    const firstIndex = this.indexer.firstIndexOf(word);
    let found = 0;
    for (let bits = this.filled[word]; bits !== 0; bits &= bits - 1)
      if (this.mixed[firstIndex + lowestBit(bits)] === code) found |= bits & -bits;
    return found;
  }

  /** Does what `bitsInTable` does for every word. The result may be `filled` itself, and must not be changed. */
  allBitsInTable(table: Uint8Array): Int32Array {
    const { filled, sharedCode } = this;
    if (table.indexOf(0, 1) < 0) return filled;
    const found = new Int32Array(filled.length);
    for (let word = 0; word < found.length; word++)
      found[word] = table[sharedCode[word]] === 1 ? filled[word] : this.bitsInTable(word, table);
    return found;
  }

  /** Returns the code of every cell, by its index. */
  codes(): Uint16Array {
    const codes = new Uint16Array(this.indexer.length);
    for (let word = 0; word < this.filled.length; word++) {
      const firstIndex = this.indexer.firstIndexOf(word);
      for (let bits = this.filled[word]; bits !== 0; bits &= bits - 1) {
        const index = firstIndex + lowestBit(bits);
        codes[index] = this.sharedCode[word] || this.mixed[index];
      }
    }
    return codes;
  }

  private mixedAmong(word: number, table: Uint8Array): number {
    const firstIndex = this.indexer.firstIndexOf(word);
    let found = 0;
    for (let bits = this.filled[word]; bits !== 0; bits &= bits - 1)
      found |= bits & -bits & -table[this.mixed[firstIndex + lowestBit(bits)]];
    return found;
  }

  private mix(word: number, bits: number, code: number): void {
    if (this.mixed.length === 0) this.mixed = new Uint16Array(this.indexer.length);
    const firstIndex = this.indexer.firstIndexOf(word);
    const before = this.sharedCode[word];
    for (let left = before === 0 ? 0 : this.filled[word]; left !== 0; left &= left - 1)
      this.mixed[firstIndex + lowestBit(left)] = before;
    for (let left = bits; left !== 0; left &= left - 1) this.mixed[firstIndex + lowestBit(left)] = code;
    this.sharedCode[word] = 0;
  }
}
