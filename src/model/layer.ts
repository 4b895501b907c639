import { BoxIndexer } from "../base/box-indexer.ts";
import { Listeners } from "../base/listeners.ts";
import type { Box, Vec2, Vec3 } from "../base/space.ts";
import { boxOfCell } from "../base/space.ts";
import type { Cell } from "./cell.ts";
import { EntitySet } from "./entities/entity-set.ts";
import type { LayerSource } from "./layer-source.ts";
import type { MapObject } from "./map-object.ts";
import { BitColumns } from "./storage/bit-columns.ts";
import { CellGrid, isCoordinate } from "./storage/cell-grid.ts";
import { ERASED, Palette } from "./storage/palette.ts";
import type { LayerStyle } from "./tiles/layer-style.ts";

/** All that the autotiler needs of a layer. */
export interface LayerCells {
  palette: readonly (Cell | undefined)[];
  columns(indexer: BoxIndexer): BitColumns;
  codeAt(x: number, y: number, z: number): number;
}

function checkPlace(at: Vec3): void {
  if (at?.length === 3 && Number.isInteger(at[0]) && Number.isInteger(at[1]) && Number.isInteger(at[2])) return;
  throw new RangeError(`(${at}) is no cell: give three whole numbers, [x, y, z]. In a 2D level, give [x, 0, y].`);
}

/**
 * A sparse 3D grid of cells: those that its sources generate, such as a heightmap, with hand edits on top.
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
  /** In a 2D level: how it is drawn. */
  style: LayerStyle = {};
  /** The things that are placed freely on this layer. An id is unique among all layers of a level. */
  readonly entities = new EntitySet();
  /** @internal Whether it is a layer of another editor's map that can hold only objects. */
  objectsOnly = false;
  /** @internal What is built in this layer's place while it is hidden. A hidden GridMap still collides. */
  whileHidden: Layer | undefined;
  /** @internal The sources, from the bottom of the stack up. After changing them, call `generateCells` again. */
  sources: readonly LayerSource[] = [];
  /** @internal For the entities that were read from another editor's map: how that editor had them. */
  objects: readonly MapObject[] = [];
  /** @internal The hand edits, as palette codes. A generated cell that was erased by hand has the code `ERASED`. */
  edits = new CellGrid();
  private generated = new CellGrid();
  private codes = new Palette();
  private filled = 0;
  /** How many cells have each code. After all cells were replaced at once, it is counted again when it is next needed. */
  private uses: number[] | undefined = [];
  private readonly listeners = new Listeners<[box: Box]>();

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
    this.forEachCell((x, y, z, cell) => visit([x, y, z], cell));
  }

  /**
   * Calls a function after each change, undo included, with a box that holds the changed cells. The box reaches from `min`
   * up to but not including `max`. Returns a function that stops the calls.
   */
  onChange(listener: (box: Box) => void): () => void {
    return this.listeners.add(listener);
  }

  /** @internal */
  get2D(x: number, y: number): Cell | undefined {
    return this.palette[this.codeAt(x, 0, y)];
  }

  /** @internal Whether any cell passes a test. It takes time by the kinds of cell, and not by their number. */
  holds(test: (cell: Cell) => boolean): boolean {
    const uses = this.uses ?? this.countUses();
    return this.palette.some((cell, code) => cell !== undefined && uses[code] > 0 && test(cell));
  }

  /** @internal Visits every cell of a 2D layer, in no set order. */
  forEach2D(visit: (x: number, y: number, cell: Cell) => void): void {
    this.forEachCell((x, _, y, cell) => visit(x, y, cell));
  }

  /** @internal The codes in a rectangle of a 2D layer, row by row. */
  read2D([left, top]: Vec2, [width, height]: Vec2): Uint16Array {
    // In a box one cell high, each column is one cell, and so has one code.
    return this.columns(new BoxIndexer({ min: [left, 0, top], max: [left + width, 1, top + height] })).sharedCode;
  }

  /** @internal The cell that each code stands for. It may still list cells that are no longer painted. */
  get palette(): readonly (Cell | undefined)[] {
    return this.codes.cells;
  }

  /**
   * @internal Starts from another layer's palette, so that codes mean the same in both. Call it before storing any
   * cell.
   */
  copyPalette(palette: readonly (Cell | undefined)[]): this {
    this.codes = new Palette(palette);
    return this;
  }

  /** @internal */
  codeOf(cell: Cell): number {
    return this.codes.codeOf(cell);
  }

  /** @internal Makes a code stand for another cell, without telling listeners. Returns the cell that it stood for. */
  redefine(code: number, cell: Cell): Cell {
    return this.codes.redefine(code, cell);
  }

  /** @internal */
  codeAt(x: number, y: number, z: number): number {
    const edit = this.edits.get(x, y, z);
    return edit === ERASED ? 0 : edit || this.generated.get(x, y, z);
  }

  /** @internal The hand edit that makes `at` hold `cell`. It is 0, which is no edit, if the sources put that cell there. */
  editFor(at: Vec3, cell: Cell | undefined): number {
    const code = cell ? this.codeOf(cell) : 0;
    return code === this.generated.get(...at) ? 0 : code || ERASED;
  }

  /** @internal Stores a hand edit. */
  store(x: number, y: number, z: number, edit: number): void {
    const before = this.codeAt(x, y, z);
    this.edits.set(x, y, z, edit);
    const after = this.codeAt(x, y, z);
    this.filled += Number(after !== 0) - Number(before !== 0);
    if (this.uses) {
      if (before !== 0) this.uses[before]--;
      if (after !== 0) this.uses[after] = (this.uses[after] ?? 0) + 1;
    }
    if (after !== before && this.listeners.size > 0) this.listeners.call(boxOfCell([x, y, z]));
  }

  /** @internal Puts the cells that the sources have generated under the hand edits. */
  setGenerated(generated: CellGrid): void {
    const before = this.generated;
    this.generated = generated;
    this.recountAndNotify(before, generated);
  }

  /** @internal Makes the cells that were read from another program's file this layer's only source. */
  importCells(cells: CellGrid): void {
    this.sources = [{ kind: "imported", cells }];
    this.setGenerated(cells);
  }

  /** @internal Replaces all hand edits at once, and returns those that were there. */
  swapEdits(edits: CellGrid): CellGrid {
    const before = this.edits;
    this.edits = edits;
    this.recountAndNotify(before, edits);
    return before;
  }

  /** @internal A layer with the same settings and cells, which has no sources since all its cells are hand edits. */
  withoutSources(): Layer {
    const { name, visible, locked, height, style } = this;
    const copy = Object.assign(new Layer(name), { visible, locked, height, style }).copyPalette(this.palette);
    for (const grid of [this.generated, this.edits])
      grid.forEach((x, y, z) => {
        copy.store(x, y, z, this.codeAt(x, y, z));
      });
    for (const entity of this.entities) copy.entities.set(entity);
    return copy;
  }

  /** @internal The codes of all cells in a box, by their index. */
  read(indexer: BoxIndexer): Uint16Array {
    return this.columns(indexer).codes();
  }

  /** @internal */
  columns(indexer: BoxIndexer): BitColumns {
    const columns = new BitColumns(indexer);
    this.generated.copyTo(columns, ERASED);
    this.edits.copyTo(columns, ERASED);
    return columns;
  }

  /** @internal Gives boxes that hold every cell that differs between this layer and another. A box may come twice. */
  *differingBricks(other: Layer): Generator<Box> {
    for (const [one, two] of [
      [this, other],
      [other, this],
    ]) {
      const recode = new Int32Array(ERASED + 1).fill(ERASED, ERASED);
      recode.set(one.palette.map((cell) => (cell ? (two.codes.find(cell) ?? -1) : 0)));
      yield* one.generated.differingBricks(two.generated, recode);
      yield* one.edits.differingBricks(two.edits, recode);
    }
  }

  /** @internal Boxes that between them hold every cell. A box may come twice. `within` limits x and z only. */
  *bricks(within?: Box): Generator<Box> {
    yield* this.generated.bricks(within);
    yield* this.edits.bricks(within);
  }

  private forEachCell(visit: (x: number, y: number, z: number, cell: Cell) => void): void {
    const found = (x: number, y: number, z: number, code: number): void => {
      const cell = this.palette[code];
      if (cell) visit(x, y, z, cell);
    };
    this.generated.forEach((x, y, z, code) => {
      if (this.edits.get(x, y, z) === 0) found(x, y, z, code);
    });
    this.edits.forEach(found);
  }

  private countUses(): number[] {
    const uses = this.palette.map(() => 0);
    this.generated.forEach((x, y, z, code) => {
      if (this.edits.get(x, y, z) === 0) uses[code]++;
    });
    this.edits.forEach((_x, _y, _z, code) => {
      if (code !== ERASED) uses[code]++;
    });
    this.uses = uses;
    return uses;
  }

  private recountAndNotify(before: CellGrid, after: CellGrid): void {
    this.uses = undefined;
    this.filled = this.generated.count;
    this.edits.forEach((x, y, z, edit) => {
      this.filled += Number(edit !== ERASED) - Number(this.generated.get(x, y, z) !== 0);
    });
    if (this.listeners.size > 0) for (const box of [...before.bricks(), ...after.bricks()]) this.listeners.call(box);
  }
}
