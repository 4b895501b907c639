import { getOrInsert } from "../../base/collections.ts";
import type { Cell } from "../cell.ts";
import { copyCell, SLOPE_RUNS, sameCell, tidyCell } from "../cell.ts";
import { tileKey } from "../tiles/tileset.ts";

/** The code of a hand edit that takes away a cell of the layer's sources. No cell has this code or a higher one. */
export const ERASED = 0xffff;

/** Equal cells have equal keys. Cells with neither properties nor walls are few for each family or tile, and so can share a key. */
function keyOf(cell: Cell): string {
  if (cell.tile) return `${cell.family} ${tileKey(cell.tile)}`;
  const tidy = cell.properties || cell.room ? tidyCell(cell) : cell;
  return tidy.properties || tidy.room ? JSON.stringify(tidy) : cell.family;
}

/** Numbers the different cells of a layer, so that the layer stores a 16-bit code at each place. */
export class Palette {
  /** The cell that each code stands for. Code 0 is empty. */
  readonly cells: (Cell | undefined)[] = [undefined];
  private readonly codesByKey = new Map<string, number[]>();

  constructor(cells: readonly (Cell | undefined)[] = []) {
    for (const cell of cells) if (cell) this.add(cell);
  }

  /** Returns a cell's code, or nothing if it has none yet. */
  find(cell: Cell): number | undefined {
    return this.codesByKey.get(keyOf(cell))?.find((code) => sameCell(this.cells[code], cell));
  }

  /** Returns a cell's code, and gives a copy of the cell a new one if it has none. */
  codeOf(cell: Cell): number {
    if (cell.slope !== undefined && !SLOPE_RUNS.includes(cell.slope))
      throw new RangeError(`A cell's slope is ${JSON.stringify(cell.slope)}. Give 1, 2 or 4, or leave it out.`);
    return this.find(cell) ?? this.add(copyCell(cell));
  }

  /** Makes a code stand for another cell, and returns the one that it stood for. */
  redefine(code: number, cell: Cell): Cell {
    const before = this.cells[code] as Cell;
    const others = this.codesSharingKey(before);
    others.splice(others.indexOf(code), 1);
    this.cells[code] = cell;
    this.codesSharingKey(cell).push(code);
    return before;
  }

  private add(cell: Cell): number {
    if (this.cells.length === ERASED) throw new RangeError(`A layer holds at most ${ERASED - 1} kinds of cell.`);
    this.codesSharingKey(cell).push(this.cells.length);
    return this.cells.push(cell) - 1;
  }

  private codesSharingKey(cell: Cell): number[] {
    return getOrInsert(this.codesByKey, keyOf(cell), () => []);
  }
}
