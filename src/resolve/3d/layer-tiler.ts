import type { FitShape, ShapeFitter } from "../../assets/kits/shape-rules.ts";
import { TIERS } from "../../assets/kits/shape-rules.ts";
import type { Choice } from "../../assets/kits/shape-table.ts";
import { faceLedge, type RoleAt } from "../../assets/kits/slope-facing.ts";
import { highestBit, lowestBit, lowestRun } from "../../base/bits.ts";
import type { BoxIndexer } from "../../base/box-indexer.ts";
import { randomAt } from "../../base/random.ts";
import type { Box, Turn } from "../../base/space.ts";
import type { Cell } from "../../model/cell.ts";
import type { LayerCells } from "../../model/layer.ts";
import { ALL_AROUND, type Mask } from "../../model/mask.ts";
import type { BitColumns } from "../../model/storage/bit-columns.ts";
import { type CellRule, cellRulesFor, type FamilyShapes } from "./cell-rules.ts";
import type { MissingShape } from "./missing-shapes.ts";

const COVERED = TIERS.indexOf("covered");

/** The arrays that a layer's results go into. They start as they would be for an empty layer. See `Tiling`. */
export interface LayerTiling {
  placements: Int32Array;
  masks: Uint8Array;
  placed: Int32Array;
  alike: Int32Array;
}

/** Chooses the shapes of one layer's cells within a box. The 32 cells of a word are compared with their neighbours at once. */
export class LayerTiler {
  readonly missing: MissingShape[] = [];
  /** The indices of the cells that wait for {@link fitShapes}. */
  private readonly unfitted: number[] = [];
  private readonly placements: Int32Array;
  private readonly masks: Uint8Array;
  private readonly placed: Int32Array;
  private readonly alike: Int32Array;
  readonly cells: BitColumns;
  private readonly palette: LayerCells["palette"];
  private readonly rules: (CellRule | undefined)[];
  private readonly indexer: BoxIndexer;
  private readonly everyLayer: readonly LayerTiler[];
  private readonly seed: number;
  /** The cells of the current run that need a closer look, each as its index followed by its tier. */
  private readonly undecided: Int32Array;

  constructor(
    layer: LayerCells,
    indexer: BoxIndexer,
    families: ReadonlyMap<string, FamilyShapes>,
    everyLayer: readonly LayerTiler[],
    seed: number,
    into: LayerTiling,
  ) {
    this.placements = into.placements;
    this.masks = into.masks;
    this.placed = into.placed;
    this.alike = into.alike;
    this.cells = layer.columns(indexer);
    this.palette = layer.palette;
    this.rules = cellRulesFor(layer.palette, families);
    this.indexer = indexer;
    this.everyLayer = everyLayer;
    this.seed = seed;
    this.undecided = new Int32Array(indexer.width * Math.min(indexer.strides[0], 32) * 2);
  }

  /** Tiles the cells of a box. The indexer must cover one more cell on every side of it. */
  tile({ min, max }: Box): void {
    const { indexer } = this;
    for (let wordInColumn = 0; wordInColumn < indexer.words; wordInColumn++) {
      const within = indexer.bitsWithin(wordInColumn, min[1], max[1]);
      for (let z = min[2]; z < max[2]; z++) this.tileRow(min[0], max[0], z, wordInColumn, within);
    }
  }

  /** Lets each kit that has a fitter choose its cells' shapes. `start` returns a fitter's function for this box. */
  fitShapes(start: (fitter: ShapeFitter) => FitShape): void {
    const { indexer } = this;
    for (const index of this.unfitted) {
      const { family, first } = this.rules[this.cells.at(index)] as CellRule;
      const fit = start(family.kit.fitter as ShapeFitter);
      this.placements[index] = first + fit(indexer.x(index), indexer.y(index), indexer.z(index), family);
    }
  }

  /** The placement that a cell would get with another mask and tier. A pinned shape stays. */
  pick(index: number, mask: Mask, tier: number, isBare = false): number {
    const rule = this.rules[this.cells.at(index)] as CellRule;
    if (rule.cell.shape !== undefined) return this.placements[index];
    return rule.first + this.variant(rule, rule.table.choice(mask, tier), index, rule.cell.turn, isBare);
  }

  replace(index: number, placement: number): void {
    const { strides, words } = this.indexer;
    const up = index % strides[0];
    this.placements[index] = placement;
    this.alike[((index / strides[0]) | 0) * words + (up >> 5)] &= ~(1 << (up & 31));
  }

  /** Tiles one word of each column in a row. Neighbouring words whose cells all have one code are tiled as a run. */
  private tileRow(west: number, east: number, z: number, wordInColumn: number, within: number): void {
    const { cells, indexer } = this;
    const { filled, sharedCode } = cells;
    const { words } = indexer;
    const end = indexer.column(east, z) * words + wordInColumn;
    for (let word = indexer.column(west, z) * words + wordInColumn, next = word; word < end; word = next) {
      next += words;
      const rule = this.rules[sharedCode[word]];
      if (rule === undefined) {
        if (filled[word] !== 0) this.tileMixed(word, wordInColumn, within);
        continue;
      }
      while (next < end && (sharedCode[next] === sharedCode[word] || filled[next] === 0)) next += words;
      this.tileRun(rule, word, next, wordInColumn, within);
    }
  }

  private tileMixed(word: number, wordInColumn: number, within: number): void {
    const { cells, indexer } = this;
    for (let left = cells.filled[word] & within; left !== 0; ) {
      const index = indexer.firstIndexOf(word) + lowestBit(left);
      const code = cells.at(index);
      const rule = this.rules[code];
      const own = rule === undefined ? left & -left : left & cells.withCode(word, code);
      if (rule === undefined) this.noteMissing("family", index, 0);
      else this.tileRun(rule, word, word + indexer.words, wordInColumn, own);
      left &= ~own;
    }
  }

  private tileRun(rule: CellRule, first: number, end: number, wordInColumn: number, within: number): void {
    const { undecided } = this;
    const { neighbours } = rule;
    neighbours.cells ??= this.cells.allBitsInTable(neighbours.codes);
    const count = this.maskRun(rule, neighbours.cells, first, end, wordInColumn, within);
    for (let i = 0; i < count; i += 2) this.decide(rule, undecided[i], undecided[i + 1]);
  }

  /**
   * Writes the masks of a run, and the placements that follow from the masks alone. The other cells are put in
   * `undecided`, so that this loop calls nothing that V8 cannot inline. Returns how many numbers it put there.
   */
  private maskRun(
    rule: CellRule,
    joined: Int32Array,
    first: number,
    end: number,
    wordInColumn: number,
    within: number,
  ): number {
    const { placements, masks, placed, alike, undecided, indexer } = this;
    const { filled } = this.cells;
    const { certain } = rule;
    const base = rule.first;
    const across = indexer.words;
    const height = indexer.strides[0];
    const down = across * indexer.width;
    const grounded = indexer.bitsWithin(wordInColumn, indexer.box.min[1], 1);
    const buriedShape = certain[COVERED * 256 + ALL_AROUND];
    const buried = base + buriedShape;
    let count = 0;
    for (let word = first, firstIndex = indexer.firstIndexOf(first); word < end; word += across, firstIndex += height) {
      const own = filled[word] & within;
      // Each of these has a bit for each cell, which is set if the neighbour in that direction joins the cell.
      const n = joined[word - down];
      const w = joined[word - across];
      const e = joined[word + across];
      const s = joined[word + down];
      const nw = joined[word - down - across] & n & w;
      const ne = joined[word - down + across] & n & e;
      const sw = joined[word + down - across] & s & w;
      const se = joined[word + down + across] & s & e;
      const above = (joined[word] >>> 1) | (wordInColumn + 1 < across ? joined[word + 1] << 31 : 0);
      const supported = (joined[word] << 1) | (wordInColumn > 0 ? joined[word - 1] >>> 31 : 0) | grounded;

      // Most cells are buried, and all buried cells get the same placement.
      const inner = nw & ne & sw & se;
      let same = buriedShape < 0 ? 0 : lowestRun(own & inner & supported & above);
      for (let up = lowestBit(same), top = highestBit(same); same !== 0 && up <= top; up++)
        placements[firstIndex + up] = buried;
      for (let left = own & ~same; left !== 0; left &= left - 1) {
        const up = lowestBit(left);
        // The neighbours are gathered in the order of the mask's bits.
        const northRow = ((nw >>> up) & 1) | (((n >>> up) & 1) << 1) | (((ne >>> up) & 1) << 2);
        const southRow = ((sw >>> up) & 1) | (((s >>> up) & 1) << 1) | (((se >>> up) & 1) << 2);
        const mask = northRow | (((w >>> up) & 1) << 3) | (((e >>> up) & 1) << 4) | (southRow << 5);
        const tier = ((above >>> up) & 1) | (((~supported >>> up) & 1) << 1);
        const shape = certain[tier * 256 + mask];
        masks[firstIndex + up] = mask;
        placements[firstIndex + up] = base + shape;
        if (shape < 0) {
          undecided[count++] = firstIndex + up;
          undecided[count++] = tier;
        } else if (shape === buriedShape) same |= 1 << up;
      }
      placed[word] |= own;
      alike[word] = same;
    }
    return count;
  }

  /** `tier` was computed from this layer alone. A cell that floats here may rest on ground in another layer. */
  private decide(rule: CellRule, index: number, tier: number): void {
    const isSupported = tier <= COVERED || this.footing(index - 1);
    const choice = rule.table.choice(this.masks[index], isSupported ? tier & COVERED : tier);
    this.placements[index] =
      rule.first + (rule.plain && choice.certain >= 0 ? choice.certain : this.choose(rule, choice, index));
  }

  /** Returns `shape * 4 + turn`. */
  private choose(rule: CellRule, choice: Choice, index: number): number {
    const { cell, family, plain } = rule;
    const { kit } = family;
    const { indexer } = this;
    const turn = plain
      ? undefined
      : (cell.turn ?? (kit.role === "slope" ? faceLedge(indexer, index, this.footing) : undefined));
    if (!plain && cell.shape !== undefined) {
      const pinned = kit.shapes.findIndex(({ name }) => name === cell.shape);
      if (pinned >= 0) return pinned * 4 + (turn ?? 0);
      this.noteMissing("pinned shape", index, this.masks[index]);
    } else if (choice.missing) this.noteMissing("mask", index, this.masks[index]);
    if (kit.fitter) this.unfitted.push(index);
    return this.variant(rule, choice, index, turn);
  }

  private variant(
    { family: { kit }, table }: CellRule,
    choice: Choice,
    index: number,
    turn: Turn | undefined,
    isBare = false,
  ): number {
    const { indexer } = this;
    const picked = table.pick(choice, randomAt(indexer.x(index), indexer.y(index), indexer.z(index), this.seed), turn);
    const isLeftOut =
      kit.shapes[picked >> 2].ornament && (isBare || this.everyLayer.some(({ cells }) => cells.at(index + 1) !== 0));
    return isLeftOut ? table.pick(choice, 0, turn) : picked;
  }

  private readonly footing: RoleAt = (index) => {
    for (const { cells, rules } of this.everyLayer) {
      const role = rules[cells.at(index)]?.family.kit.role;
      if (role && role !== "scenery") return role;
    }
    return undefined;
  };

  noteMissing(lacks: MissingShape["lacks"], index: number, mask: Mask): void {
    this.missing.push({
      at: this.indexer.position(index),
      cell: this.palette[this.cells.at(index)] as Cell,
      mask,
      lacks,
    });
  }
}
