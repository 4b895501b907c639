import { type Box, type BoxIndexer, boxOfCell, type Vec2, type Vec3 } from "../base/space.ts";
import { type Cell, copyCell, sameCell } from "./cell.ts";
import type { MapObject } from "./map-object.ts";
import { BitColumns } from "./storage/bit-columns.ts";
import { CellGrid, isCoordinate } from "./storage/cell-grid.ts";

/** An image, or a folder of images, that a layer takes cells from each time it is loaded. */
export interface HeightmapSource {
  /** Relative to the project's folder. */
  image: string;
  family: string;
  /** How many cells high white is. */
  heights: number;
  /** The cell at the foot of the top left pixel. */
  offset: Vec3;
  /** Red is the height, green the facing and blue the fill. */
  channels: boolean;
}

/** What a layer keeps of the one in another editor's 2D map that it was read from. */
export interface ImportedLayer {
  /** In pixels, as `offset` is. */
  tileSize: Vec2;
  offset: Vec2;
  opacity: number;
  objects: readonly MapObject[];
  objectsOnly: boolean;
}

/** All that the autotiler needs of a layer. */
export interface LayerCells {
  palette: readonly (Cell | undefined)[];
  columns(frame: BoxIndexer): BitColumns;
}

/** The code of a hand edit that takes away a heightmap's cell. */
export const ERASED = 0xffff;

function checkPlace(at: Vec3): void {
  if (at?.length === 3 && Number.isInteger(at[0]) && Number.isInteger(at[1]) && Number.isInteger(at[2])) return;
  throw new RangeError(`(${at}) is no cell: give three whole numbers, [x, y, z]. In a 2D level, give [x, 0, y].`);
}

/**
 * A sparse 3D grid of cells: those of its linked heightmaps, with hand edits on top.
 * In a 2D level, the cell (x, y) is at `[x, 0, y]`.
 *
 * ```ts
 * const layer = new Layer("Ground");
 * layer.set([0, 0, 0], { family: "grass" });
 * ```
 */
export class Layer {
  name: string;
  /** A hidden layer is left out of builds, unless they ask for it. */
  visible = true;
  /** The editor's tools leave a locked layer alone. */
  locked = false;
  /** In a 2D level seen from above: how high its ground and its decks lie. */
  height = 0;
  /** @internal */
  imported: ImportedLayer | undefined;
  /** @internal */
  heightmaps: readonly HeightmapSource[] = [];
  /** @internal The cell that each code stands for. Code 0 is empty. */
  palette: (Cell | undefined)[] = [undefined];
  /** @internal Codes placed by hand, `ERASED` among them. */
  edits = new CellGrid();
  /** @internal Told of each box in which cells may have changed. */
  readonly watchers = new Set<(box: Box) => void>();
  private linked = new CellGrid();
  private filled = 0;

  constructor(name: string) {
    this.name = name;
  }

  get count(): number {
    return this.filled;
  }

  /** Throws a `RangeError`, as `set` does, unless `at` is three whole numbers. */
  get(at: Vec3): Cell | undefined {
    checkPlace(at);
    return at.every(isCoordinate) ? this.palette[this.codeAt(at[0], at[1], at[2])] : undefined;
  }

  /** Paints a cell, or erases it when given none. */
  set(at: Vec3, cell: Cell | undefined): void {
    checkPlace(at);
    this.store(...at, this.editFor(at, cell));
  }

  /** Visits every cell, in no set order. */
  forEach(visit: (at: Vec3, cell: Cell) => void): void {
    const found = (x: number, y: number, z: number, code: number): void => {
      const cell = this.palette[code];
      if (cell) visit([x, y, z], cell);
    };
    this.linked.forEach((x, y, z, code) => {
      if (this.edits.get(x, y, z) === 0) found(x, y, z, code);
    });
    this.edits.forEach(found);
  }

  /** @internal A layer with the same settings and cells, all of which count as placed by hand. */
  unlinked(): Layer {
    const { name, visible, locked, height, palette } = this;
    const copy = Object.assign(new Layer(name), { visible, locked, height, palette });
    for (const grid of [this.linked, this.edits])
      grid.forEach((x, y, z) => {
        copy.store(x, y, z, this.codeAt(x, y, z));
      });
    return copy;
  }

  /** @internal */
  codeAt(x: number, y: number, z: number): number {
    const edit = this.edits.get(x, y, z);
    return edit === ERASED ? 0 : edit || this.linked.get(x, y, z);
  }

  /** @internal */
  codeOf(cell: Cell): number {
    const known = this.palette.findIndex((other) => sameCell(other, cell));
    if (known > 0) return known;
    if (this.palette.length === ERASED) throw new RangeError(`A layer holds at most ${ERASED - 1} kinds of cell.`);
    return this.palette.push(copyCell(cell)) - 1;
  }

  /** @internal The hand edit that makes `at` hold `cell`: none, where the heightmaps already say so. */
  editFor(at: Vec3, cell: Cell | undefined): number {
    const code = cell ? this.codeOf(cell) : 0;
    return code === this.linked.get(...at) ? 0 : code || ERASED;
  }

  /** @internal Stores a hand edit. */
  store(x: number, y: number, z: number, edit: number): void {
    const had = this.codeAt(x, y, z) !== 0;
    this.edits.set(x, y, z, edit);
    this.filled += Number(this.codeAt(x, y, z) !== 0) - Number(had);
    for (const watcher of this.watchers) watcher(boxOfCell([x, y, z]));
  }

  /** @internal Puts the heightmaps' cells under the hand edits. */
  relink(linked: CellGrid): void {
    const before = this.linked;
    this.linked = linked;
    this.replaced(before, linked);
  }

  /** @internal Replaces all hand edits at once, and returns those that were there. */
  swapEdits(edits: CellGrid): CellGrid {
    const before = this.edits;
    this.edits = edits;
    this.replaced(before, edits);
    return before;
  }

  private replaced(before: CellGrid, after: CellGrid): void {
    this.filled = this.linked.count;
    this.edits.forEach((x, y, z, edit) => {
      this.filled += Number(edit !== ERASED) - Number(this.linked.get(x, y, z) !== 0);
    });
    for (const watcher of this.watchers) for (const box of [...before.bricks(), ...after.bricks()]) watcher(box);
  }

  /** @internal The codes of all cells in `frame`. */
  read(frame: BoxIndexer): Uint16Array {
    return this.columns(frame).codes();
  }

  /** @internal */
  columns(frame: BoxIndexer): BitColumns {
    const columns = new BitColumns(frame);
    this.linked.copyTo(columns, ERASED);
    this.edits.copyTo(columns, ERASED);
    return columns;
  }

  /** @internal Boxes that hold every cell that is not the same in another layer. One may come twice. */
  *bricksUnlike(other: Layer): Generator<Box> {
    for (const [one, two] of [
      [this, other],
      [other, this],
    ]) {
      const recode = new Int32Array(ERASED + 1).fill(ERASED, ERASED);
      recode.set(one.palette.map((cell) => two.palette.findIndex((twin) => sameCell(cell, twin))));
      yield* one.linked.bricksUnlike(two.linked, recode);
      yield* one.edits.bricksUnlike(two.edits, recode);
    }
  }

  /** @internal Boxes that between them hold every cell; see {@link CellGrid.bricks}. One may come twice. */
  *bricks(within?: Box): Generator<Box> {
    yield* this.linked.bricks(within);
    yield* this.edits.bricks(within);
  }
}
