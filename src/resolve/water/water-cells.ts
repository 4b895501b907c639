import type { Kit } from "../../assets/kits/kit.ts";
import type { TiledFamily } from "../../assets/kits/shape-rules.ts";
import { type Spill, WATER_LEVEL } from "../../assets/kits/water-form.ts";
import { highestBit } from "../../base/bits.ts";
import { BoxIndexer } from "../../base/box-indexer.ts";
import { getOrInsert } from "../../base/collections.ts";
import { type Box, TURNS, type Turn } from "../../base/space.ts";
import { boundsOf } from "../../geometry/triangle.ts";
import type { LayerCells } from "../../model/layer.ts";

/** How many cells a fall is followed down from its lip. */
export const LONGEST_FALL = 24;
/** One question may lead from a lip to the foot of its fall, and from there up or down another. */
const HEIGHT_MARGIN = 2 * LONGEST_FALL + 4;

/** The sea lies in the cells at this height. */
const SEA_FLOOR = 0;

/** What a cell is to water. A `bank` holds it back, a `floor` is a thin tile under it, and a `room` has walls too. */
const MATTERS = ["water", "bank", "floor", "room"] as const;
type Matter = (typeof MATTERS)[number];

const matters = new WeakMap<Kit, Matter | "nothing">();

function matterOf(kit: Kit): Matter | "nothing" {
  return getOrInsert(matters, kit, () => {
    if (kit.water) return "water";
    if (kit.rooms) return "room";
    // Water passes under a bridge, which is the one kind of ground that has a fitter.
    if (kit.role === "scenery" || kit.fitter) return "nothing";
    return kit.shapes.some((shape) => boundsOf(shape.mesh()).max[1] > WATER_LEVEL) ? "bank" : "floor";
  });
}

/** Says where water lies, runs over an edge and lands, from the cells of every layer. A cell is given by its index. */
export class WaterCells {
  readonly indexer: BoxIndexer;
  /** For each turn, how far the index moves for one step in that direction. */
  readonly steps: readonly number[];
  /** The steps to all eight neighbours. */
  readonly around: readonly number[];
  /** A column is a whole number of words, so a cell's bit is at its index. */
  private readonly bits: Record<Matter, Int32Array>;
  /** The cells of water that have air at a side, and no bank of their own. */
  private readonly besideAir: Int32Array;
  /** The height of the highest water, above which no fall can start. */
  private readonly highest: number = -Infinity;
  private readonly turns: { turn: Turn; cells: Int32Array }[] = [];

  /** It answers for the cells of `box`, and for those up to `reach` cells to its sides. */
  constructor(layers: readonly LayerCells[], families: readonly TiledFamily[], { min, max }: Box, reach: number) {
    const bottom = min[1] - HEIGHT_MARGIN;
    const height = Math.ceil((max[1] + HEIGHT_MARGIN - bottom) / 32) * 32;
    this.indexer = new BoxIndexer({
      min: [min[0] - reach, bottom, min[2] - reach],
      max: [max[0] + reach, bottom + height, max[2] + reach],
    });
    const [east, , south] = this.indexer.strides;
    this.steps = [-south, east, south, -east];
    this.around = [...this.steps, east - south, east + south, south - east, -south - east];
    const words = (): Int32Array => new Int32Array(this.indexer.length / 32);
    this.bits = { water: words(), bank: words(), floor: words(), room: words() };
    for (const layer of layers) this.read(layer, families);
    const { water, bank } = this.bits;
    this.besideAir = words();
    const filled = (word: number): number => water[word] | bank[word];
    for (let word = south / 32, across = east / 32, down = word; word < water.length - down; word++) {
      if (water[word] === 0) continue;
      this.highest = Math.max(this.highest, bottom + (word % this.indexer.words) * 32 + highestBit(water[word]));
      const enclosed = filled(word - down) & filled(word + down) & filled(word - across) & filled(word + across);
      this.besideAir[word] = water[word] & ~bank[word] & ~enclosed;
    }
  }

  private read(layer: LayerCells, families: readonly TiledFamily[]): void {
    const byCode = layer.palette.map((cell) => {
      const family = families.find(({ name }) => name === cell?.family);
      return family ? matterOf(family.kit as Kit) : "nothing";
    });
    if (byCode.every((matter) => matter === "nothing")) return;
    const columns = layer.columns(this.indexer);
    for (const matter of MATTERS.filter((each) => byCode.includes(each))) {
      const found = columns.allBitsInTable(Uint8Array.from(byCode, (each) => Number(each === matter)));
      const all = this.bits[matter];
      for (let word = 0; word < all.length; word++) all[word] |= found[word];
    }
    for (const turn of TURNS) {
      const codes = Uint8Array.from(byCode, (each, code) =>
        Number(each === "water" && layer.palette[code]?.turn === turn),
      );
      if (codes.includes(1)) this.turns.push({ turn, cells: columns.allBitsInTable(codes) });
    }
  }

  isWet(cell: number): boolean {
    return has(this.bits.water, cell);
  }

  isBank(cell: number): boolean {
    return has(this.bits.bank, cell);
  }

  /** The turn that a cell of water was painted with. */
  turnOf(cell: number): Turn | undefined {
    for (const { turn, cells } of this.turns) if (has(cells, cell)) return turn;
    return undefined;
  }

  get hasTurns(): boolean {
    return this.turns.length > 0;
  }

  /** Whether a cell has neither water nor a bank. */
  isAir(cell: number): boolean {
    return !this.isWet(cell) && !this.isBank(cell);
  }

  isAtSeaLevel(cell: number): boolean {
    return this.indexer.y(cell) === SEA_FLOOR;
  }

  /** Whether the top of standing or flowing water lies in a cell. */
  isSurface(cell: number): boolean {
    return this.isStanding(cell) && !this.isStanding(cell + 1);
  }

  /** Whether the water of a cell can leave it by a side, to fall or to join the sea. */
  isOpen(cell: number, side: Turn): boolean {
    return !this.isStanding(cell + this.steps[side]) && !this.isBank(cell + this.steps[side]) && this.isLoose(cell);
  }

  /** Whether a cell lies deep in standing water, with no air beside it, its neighbours or the cell above. None of it shows. */
  isEnclosed(cell: number): boolean {
    const { besideAir, steps } = this;
    if (!this.isWet(cell + 1) || has(besideAir, cell) || has(besideAir, cell + 1)) return false;
    for (let side = 0; side < 4; side++) if (has(besideAir, cell + steps[side])) return false;
    return true;
  }

  /** The fall over a side of a cell of standing water, if there is one. */
  spillAt(cell: number, side: Turn): Spill | undefined {
    if (!this.spillsOver(cell, side)) return undefined;
    const hasLip = !this.spillsOver(cell + 1, side);
    if (this.spillsOver(cell - 1, side)) return { side, hasLip, drop: 0, end: "fall" };
    for (let drop = 0, at = cell + this.steps[side]; drop <= LONGEST_FALL; drop++, at--) {
      if (this.isStanding(at)) return { side, hasLip, drop, end: "water" };
      if (this.isOnGround(at) && !this.isAtSeaLevel(at)) return { side, hasLip, drop, end: "ground" };
      if (this.isAtSeaLevel(at)) return { side, hasLip, drop, end: "water" };
    }
    return { side, hasLip, drop: LONGEST_FALL, end: "air" };
  }

  /** The way in which a fall that lands in a cell is going, if one does. */
  fallInto(cell: number): Turn | undefined {
    const last = cell + Math.min(LONGEST_FALL, this.highest - this.indexer.y(cell));
    for (let at = cell + 1; at <= last && !this.isStanding(at) && !this.isBank(at); at++) {
      for (const side of TURNS) if (this.spillsOver(at - this.steps[side], side)) return side;
    }
    return undefined;
  }

  /** Whether a cell has water that is not just the path of a fall. */
  isStanding(cell: number): boolean {
    return this.isWet(cell) && !this.isFalling(cell);
  }

  private spillsOver(cell: number, side: Turn): boolean {
    return this.isWet(cell) && this.isOpen(cell, side) && !this.isAtSeaLevel(cell) && !this.isFalling(cell);
  }

  /** Whether a cell has no bank or walls of its own to hold its water in. */
  private isLoose(cell: number): boolean {
    return !this.isBank(cell) && !has(this.bits.room, cell);
  }

  private isOnGround(cell: number): boolean {
    return this.isBank(cell - 1) || has(this.bits.floor, cell) || has(this.bits.room, cell);
  }

  /** Whether a cell is in the open air, with nothing directly under it to stand on. */
  private isExposed(cell: number): boolean {
    return has(this.besideAir, cell) && !this.isOnGround(cell) && !this.isAtSeaLevel(cell);
  }

  /**
   * Whether a cell of water belongs to a column that is painted down the face of a cliff, from a river at its top. The
   * river's lip draws that fall, just as it does when no column is painted.
   */
  private isFalling(cell: number): boolean {
    if (!this.isExposed(cell)) return false;
    let [top, foot] = [cell, cell];
    while (this.isWet(top + 1) && top - cell <= LONGEST_FALL) top++;
    while (this.isWet(foot) && this.isExposed(foot) && top - foot <= LONGEST_FALL) foot--;
    if (top - foot > LONGEST_FALL || !this.isExposed(top)) return false;
    return this.around.some((step) => {
      if (!this.isWet(top + step) || this.isWet(top + step + 1) || this.isBank(top + step)) return false;
      let bed = top + step;
      while (bed > foot + step && this.isWet(bed) && !this.isOnGround(bed)) bed--;
      return bed > foot + step && this.isWet(bed);
    });
  }
}

const has = (bits: Int32Array, cell: number): boolean => ((bits[cell >> 5] >>> (cell & 31)) & 1) === 1;
