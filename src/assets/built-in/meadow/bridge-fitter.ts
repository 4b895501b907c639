import { type Box, BoxIndexer, TURNS, type Turn } from "../../../base/space.ts";
import type { Cell } from "../../../model/cell.ts";
import type { LayerCells } from "../../../model/layer.ts";
import type { TiledFamily } from "../../../resolve/3d/cell-rules.ts";
import { type Footing, faceLedge } from "../../kits/slope-facing.ts";
import { type BridgePiece, CORNER_AT, nextTurn, SIDE_AT } from "./bridge-piece.ts";

/** How many cells of deck are followed each way, to tell a bridge's length from its width. */
const RUN = 8;
/** Past the deck lies its landing, and if that is stairs, the ledge that they face. */
const LANDING_REACH = 2;
/** How far away a cell can be that decides a bay. */
export const BAY_REACH = RUN + LANDING_REACH;

/** What lies past a side of a cell of deck. `land` is any way on or off, and `rail` is a drop or a wall. */
type Beyond = "deck" | "land" | "rail";

interface Painted {
  cell: Cell;
  family: TiledFamily;
}

const isDeck = ({ family }: Painted): boolean => family.kit.hasBays === true;

/** Works out the bays of the bridges within a box, from the cells of every layer. */
export class BayFinder {
  private readonly frame: BoxIndexer;
  /** By turn: how far the index moves for a step that way. */
  private readonly steps: number[];
  private readonly layers: { codes: Uint16Array; bearers: (Painted | undefined)[] }[];

  constructor(layers: readonly LayerCells[], families: readonly TiledFamily[], { min, max }: Box) {
    this.frame = new BoxIndexer({
      min: [min[0] - BAY_REACH, min[1] - LANDING_REACH, min[2] - BAY_REACH],
      max: [max[0] + BAY_REACH, max[1] + LANDING_REACH, max[2] + BAY_REACH],
    });
    const [east, , south] = this.frame.strides;
    this.steps = [-south, east, south, -east];
    this.layers = layers.map((layer) => ({
      codes: layer.columns(this.frame).codes(),
      bearers: layer.palette.map((cell) => {
        const family = families.find(({ name }) => name === cell?.family);
        return cell && family && family.kit.role !== "scenery" ? { cell, family } : undefined;
      }),
    }));
  }

  bayAt(x: number, y: number, z: number, family: TiledFamily): BridgePiece {
    const index = this.frame.index(x, y, z);
    let edges = 0;
    for (const turn of TURNS) {
      if (this.beyond(index, turn, family) === "rail") edges |= SIDE_AT[turn];
      if (this.hasPost(index, turn, family)) edges |= CORNER_AT[turn];
    }
    return { edges, eastWest: this.claim(index, 1, family) > this.claim(index, 0, family) };
  }

  /** In the corner clockwise of a side: where railings meet, or where one ends at land. */
  private hasPost(index: number, first: Turn, family: TiledFamily): boolean {
    const second = nextTurn(first);
    /** What the line of one side is like once it has passed the other. */
    const onward = (side: Turn, past: Turn): Beyond | undefined =>
      this.beyond(index, past, family) === "deck" ? this.beyond(index + this.steps[past], side, family) : undefined;
    const ends = (side: Turn, past: Turn): boolean =>
      this.beyond(index, side, family) === "rail" && (onward(side, past) ?? "land") === "land";
    const areBothRailed = onward(first, second) === "rail" && onward(second, first) === "rail";
    return ends(first, second) || ends(second, first) || areBothRailed;
  }

  /**
   * How strongly the deck asks to be walked along a line. From land to land is best, then out of sight, then from land
   * to a railing; the longer of two alike wins. All cells of a short line get the same answer, so planks line up.
   */
  private claim(index: number, turn: Turn, family: TiledFamily): number {
    let [length, lands, rails] = [1, 0, 0];
    for (const way of [turn, nextTurn(turn, 2)]) {
      let taken = 0;
      let end = this.beyond(index, way, family);
      while (end === "deck" && ++taken < RUN) end = this.beyond(index + taken * this.steps[way], way, family);
      length += taken;
      if (end === "land") lands++;
      if (end === "rail") rails++;
    }
    const [rank, tieBreak] = length > RUN ? [2, 2 - rails] : [lands === 2 ? 3 : lands, length];
    return rank * (RUN + 1) + tieBreak;
  }

  private beyond(index: number, turn: Turn, { name, joins }: TiledFamily): Beyond {
    const isJoined = ({ family }: Painted): boolean => family.name === name || joins.includes(family.name);
    const next = index + this.steps[turn];
    if (this.find(next, (painted) => isDeck(painted) && isJoined(painted))) return "deck";
    // A cliff that rises above the deck is no way on. Stairs are one only by their foot, or from below by their head.
    const above = this.find(next + 1, (painted) => !isDeck(painted));
    if (above) return isJoined(above) && this.rises(above, next + 1) === turn ? "land" : "rail";
    const level = this.find(next, isJoined);
    return level && (this.rises(level, next) ?? nextTurn(turn, 2)) === nextTurn(turn, 2) ? "land" : "rail";
  }

  /** Nothing for what is not a slope. */
  private rises({ cell, family }: Painted, index: number): Turn | undefined {
    return family.kit.role === "slope" ? (cell.turn ?? faceLedge(this.frame, index, this.footing)) : undefined;
  }

  private readonly footing: Footing = (index) => this.find(index, () => true)?.family.kit.role as ReturnType<Footing>;

  private find(index: number, suits: (painted: Painted) => boolean): Painted | undefined {
    for (const { codes, bearers } of this.layers) {
      const painted = bearers[codes[index]];
      if (painted && suits(painted)) return painted;
    }
    return undefined;
  }
}
