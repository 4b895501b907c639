import type { BoxIndexer } from "../../base/box-indexer.ts";
import type { IntList } from "./int-buffers.ts";

/** Covers sets of cells with few rectangles: each is made as long as it can be, then as wide. */
export class RectangleFinder {
  /** Marks the cells that no rectangle covers yet. It is all zeros between calls. */
  private uncovered = new Uint8Array(0);

  /**
   * Prepares for the cells of an indexer's box. The box's outermost cells must be empty, so that rectangles stop there.
   */
  prepareFor({ length }: BoxIndexer): this {
    if (this.uncovered.length < length) this.uncovered = new Uint8Array(length);
    return this;
  }

  /**
   * Returns the first cell, the length and the width of each rectangle in turn.
   * `along` and `across` are two of the indexer's strides. With `across` 0, rectangles stay one cell wide.
   */
  cover(cells: IntList, along: number, across: number): number[] {
    const found: number[] = [];
    const { uncovered } = this;
    const { values } = cells;
    for (let i = 0; i < cells.length; i++) uncovered[values[i]] = 1;
    for (let i = 0; i < cells.length; i++) {
      const first = values[i];
      if (uncovered[first] === 0) continue;
      let length = 1;
      while (uncovered[first + length * along] === 1) length++;
      let width = 0;
      do {
        for (let step = 0; step < length; step++) uncovered[first + width * across + step * along] = 0;
        width++;
      } while (this.isRowUncovered(first + width * across, along, length));
      found.push(first, length, width);
    }
    return found;
  }

  private isRowUncovered(first: number, along: number, length: number): boolean {
    for (let step = 0; step < length; step++) if (this.uncovered[first + step * along] === 0) return false;
    return true;
  }
}
