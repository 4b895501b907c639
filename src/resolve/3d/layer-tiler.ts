import type { BayFinder } from "../../assets/built-in/meadow/bridge-fitter.ts";
import { TIERS } from "../../assets/kits/shape-rules.ts";
import { type Choice, randomAt } from "../../assets/kits/shape-table.ts";
import { type Footing, faceLedge } from "../../assets/kits/slope-facing.ts";
import { highestBit, lowestBit, lowestRun } from "../../base/bits.ts";
import type { Box, BoxIndexer } from "../../base/space.ts";
import type { Cell } from "../../model/cell.ts";
import type { LayerCells } from "../../model/layer.ts";
import { ALL_AROUND, type Mask } from "../../model/mask.ts";
import type { BitColumns } from "../../model/storage/bit-columns.ts";
import { type CellRule, cellRulesFor, type FamilyShapes } from "./cell-rules.ts";
import type { MissingShape } from "./missing-shapes.ts";

const COVERED = TIERS.indexOf("covered");

/** Where a layer's results go, as they are for no cells. See `Tiling`. */
export interface LayerTiling {
  placements: Int32Array;
  masks: Uint8Array;
  placed: Int32Array;
  alike: Int32Array;
}

/** Chooses the shapes of one layer's cells within a frame. The 32 cells of a word are compared with their neighbours at once. */
export class LayerTiler {
  readonly gaps: MissingShape[] = [];
  /** The indices of the cells that wait for {@link fitBays}. */
  readonly decks: number[] = [];
  private readonly placements: Int32Array;
  private readonly masks: Uint8Array;
  private readonly placed: Int32Array;
  private readonly alike: Int32Array;
  private readonly cells: BitColumns;
  private readonly palette: LayerCells["palette"];
  private readonly brushes: (CellRule | undefined)[];
  private readonly frame: BoxIndexer;
  private readonly everyLayer: readonly LayerTiler[];
  private readonly seed: number;
  /** Of one run: each cell's index, and its tier. */
  private readonly undecided: Int32Array;

  constructor(
    layer: LayerCells,
    frame: BoxIndexer,
    families: ReadonlyMap<string, FamilyShapes>,
    everyLayer: readonly LayerTiler[],
    seed: number,
    into: LayerTiling,
  ) {
    this.placements = into.placements;
    this.masks = into.masks;
    this.placed = into.placed;
    this.alike = into.alike;
    this.cells = layer.columns(frame);
    this.palette = layer.palette;
    this.brushes = cellRulesFor(layer.palette, families);
    this.frame = frame;
    this.everyLayer = everyLayer;
    this.seed = seed;
    this.undecided = new Int32Array(frame.width * Math.min(frame.strides[0], 32) * 2);
  }

  /** The frame must reach one cell beyond the box. */
  tile({ min, max }: Box): void {
    const { frame } = this;
    for (let storey = 0; storey < frame.words; storey++) {
      const within = frame.wordWithin(storey, min[1], max[1]);
      for (let z = min[2]; z < max[2]; z++) this.tileRow(min[0], max[0], z, storey, within);
    }
  }

  fitBays(finder: BayFinder): void {
    const { frame } = this;
    for (const index of this.decks) {
      const { family, table, first } = this.brushes[this.cells.at(index)] as CellRule;
      const bay = finder.bayAt(frame.x(index), frame.y(index), frame.z(index), family);
      this.placements[index] = first + table.forBay(bay);
    }
  }

  /** One word of each column in a row: the `storey`th. Words that hold the same one code are tiled as a run. */
  private tileRow(west: number, east: number, z: number, storey: number, within: number): void {
    const { cells, frame } = this;
    const { filled, sole } = cells;
    const { words } = frame;
    const end = frame.column(east, z) * words + storey;
    for (let word = frame.column(west, z) * words + storey, next = word; word < end; word = next) {
      next += words;
      const brush = this.brushes[sole[word]];
      if (brush === undefined) {
        if (filled[word] !== 0) this.tileMixed(word, storey, within);
        continue;
      }
      while (next < end && (sole[next] === sole[word] || filled[next] === 0)) next += words;
      this.tileRun(brush, word, next, storey, within);
    }
  }

  private tileMixed(word: number, storey: number, within: number): void {
    const { cells, frame } = this;
    for (let left = cells.filled[word] & within; left !== 0; ) {
      const index = frame.footOf(word) + lowestBit(left);
      const brush = this.brushes[cells.at(index)];
      const own = brush === undefined ? left & -left : left & cells.among(word, brush.own);
      if (brush === undefined) this.lack("family", index, 0);
      else this.tileRun(brush, word, word + frame.words, storey, own);
      left &= ~own;
    }
  }

  private tileRun(brush: CellRule, first: number, end: number, storey: number, within: number): void {
    const { undecided } = this;
    const count = this.maskRun(brush, brush.joined ?? this.join(brush), first, end, storey, within);
    for (let i = 0; i < count; i += 2) this.decide(brush, undecided[i], undecided[i + 1]);
  }

  /**
   * Writes the masks, and the placements that follow from them alone. The other cells go into `undecided`, whose length
   * is returned, so that this loop calls nothing that V8 cannot inline.
   */
  private maskRun(
    brush: CellRule,
    joined: Int32Array,
    first: number,
    end: number,
    storey: number,
    within: number,
  ): number {
    const { placements, masks, placed, alike, undecided, frame } = this;
    const { filled } = this.cells;
    const { certain } = brush;
    const base = brush.first;
    const across = frame.words;
    const height = frame.strides[0];
    const down = across * frame.width;
    const grounded = frame.wordWithin(storey, frame.box.min[1], 1);
    const usual = certain[COVERED * 256 + ALL_AROUND];
    const buried = base + usual;
    let count = 0;
    for (let word = first, foot = frame.footOf(first); word < end; word += across, foot += height) {
      const own = filled[word] & within;
      // Each of these has a bit a cell: whether its neighbour that way joins it.
      const n = joined[word - down];
      const w = joined[word - across];
      const e = joined[word + across];
      const s = joined[word + down];
      const nw = joined[word - down - across] & n & w;
      const ne = joined[word - down + across] & n & e;
      const sw = joined[word + down - across] & s & w;
      const se = joined[word + down + across] & s & e;
      const above = (joined[word] >>> 1) | (storey + 1 < across ? joined[word + 1] << 31 : 0);
      const borne = (joined[word] << 1) | (storey > 0 ? joined[word - 1] >>> 31 : 0) | grounded;

      // Most cells are buried, and all of those are alike.
      const inner = nw & ne & sw & se;
      let same = usual < 0 ? 0 : lowestRun(own & inner & borne & above);
      for (let up = lowestBit(same), top = highestBit(same); same !== 0 && up <= top; up++)
        placements[foot + up] = buried;
      for (let left = own & ~same; left !== 0; left &= left - 1) {
        const up = lowestBit(left);
        // In the order of the mask's bits.
        const northRow = ((nw >>> up) & 1) | (((n >>> up) & 1) << 1) | (((ne >>> up) & 1) << 2);
        const southRow = ((sw >>> up) & 1) | (((s >>> up) & 1) << 1) | (((se >>> up) & 1) << 2);
        const mask = northRow | (((w >>> up) & 1) << 3) | (((e >>> up) & 1) << 4) | (southRow << 5);
        const tier = ((above >>> up) & 1) | (((~borne >>> up) & 1) << 1);
        const shape = certain[tier * 256 + mask];
        masks[foot + up] = mask;
        placements[foot + up] = base + shape;
        if (shape < 0) {
          undecided[count++] = foot + up;
          undecided[count++] = tier;
        } else if (shape === usual) same |= 1 << up;
      }
      placed[word] |= own;
      alike[word] = same;
    }
    return count;
  }

  /** The brushes of one family share the answer. */
  private join({ family, joins }: CellRule): Int32Array {
    const joined = this.cells.allAmong(joins);
    for (const brush of this.brushes) if (brush?.family === family) brush.joined = joined;
    return joined;
  }

  /** `tier` is as the cell's own layer has it. What does not bear the cell there may on another. */
  private decide(brush: CellRule, index: number, tier: number): void {
    const isBorne = tier <= COVERED || this.footing(index - 1);
    const choice = brush.table.choice(this.masks[index], isBorne ? tier & COVERED : tier);
    this.placements[index] =
      brush.first + (brush.plain && choice.certain >= 0 ? choice.certain : this.choose(brush, choice, index));
  }

  /** Returns `shape * 4 + turn`. */
  private choose({ cell, family, table, plain }: CellRule, choice: Choice, index: number): number {
    const { kit } = family;
    const { frame } = this;
    const turn = plain
      ? undefined
      : (cell.turn ?? (kit.role === "slope" ? faceLedge(frame, index, this.footing) : undefined));
    if (!plain && cell.shape !== undefined) {
      const pinned = kit.shapes.findIndex(({ name }) => name === cell.shape);
      if (pinned >= 0) return pinned * 4 + (turn ?? 0);
      this.lack("pinned shape", index, this.masks[index]);
    } else if (choice.missing) this.lack("mask", index, this.masks[index]);
    if (kit.hasBays) this.decks.push(index);
    const picked = table.pick(choice, randomAt(frame.x(index), frame.y(index), frame.z(index), this.seed), turn);
    const trodden = kit.shapes[picked >> 2].ornament && this.everyLayer.some(({ cells }) => cells.at(index + 1) !== 0);
    return trodden ? table.pick(choice, 0, turn) : picked;
  }

  private readonly footing: Footing = (index) => {
    for (const { cells, brushes } of this.everyLayer) {
      const role = brushes[cells.at(index)]?.family.kit.role;
      if (role && role !== "scenery") return role;
    }
    return undefined;
  };

  private lack(lacks: MissingShape["lacks"], index: number, mask: Mask): void {
    this.gaps.push({ at: this.frame.position(index), cell: this.palette[this.cells.at(index)] as Cell, mask, lacks });
  }
}
