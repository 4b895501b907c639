import { BoxIndexer } from "../../../base/box-indexer.ts";
import { type Box, TURNS, type Turn } from "../../../base/space.ts";
import type { Cell } from "../../../model/cell.ts";
import type { LayerCells } from "../../../model/layer.ts";
import type { ShapeFitter, TiledFamily } from "../../kits/shape-rules.ts";
import { faceLedge, type RoleAt } from "../../kits/slope-facing.ts";
import { type BridgePiece, CORNER_AT, nextTurn, pieceKey, SIDE_AT, turnPiece } from "./bridge-piece.ts";

/** How many cells of deck are followed each way, to tell a bridge's length from its width. */
const RUN = 8;
/**
 * How far the fitter looks past a deck's end: at the cell that it lands on and, if that is stairs, the ledge that they
 * face.
 */
const LANDING_REACH = 2;
const REACH = RUN + LANDING_REACH;

/** What lies past a side of a cell of deck. `exit` is any way on or off, and `rail` is a drop or a wall. */
type Beyond = "deck" | "exit" | "rail";

interface Painted {
  cell: Cell;
  family: TiledFamily;
}

const isDeck = ({ family }: Painted): boolean => family.kit.fitter !== undefined;

/** Chooses a bridge's shapes. `pieces` says what each of the kit's shapes is, and every piece must be among their turns. */
export function bridgeFitter(pieces: readonly BridgePiece[]): ShapeFitter {
  const byPiece = new Map<number, number>();
  for (const [shape, piece] of pieces.entries())
    for (const turn of TURNS.toReversed()) byPiece.set(pieceKey(turnPiece(piece, turn)), shape * 4 + turn);
  return {
    reach: REACH,
    start(layers, families, box) {
      const finder = new PieceFinder(layers, families, box);
      return (x, y, z, family) => byPiece.get(pieceKey(finder.pieceAt(x, y, z, family))) as number;
    },
  };
}

/** Works out which piece each cell of a bridge needs, from the cells of every layer. */
class PieceFinder {
  private readonly indexer: BoxIndexer;
  /** For each turn, how far the index moves for one step in that direction. */
  private readonly steps: number[];
  private readonly layers: { codes: Uint16Array; bearers: (Painted | undefined)[] }[];

  constructor(layers: readonly LayerCells[], families: readonly TiledFamily[], { min, max }: Box) {
    this.indexer = new BoxIndexer({
      min: [min[0] - REACH, min[1] - LANDING_REACH, min[2] - REACH],
      max: [max[0] + REACH, max[1] + LANDING_REACH, max[2] + REACH],
    });
    const [east, , south] = this.indexer.strides;
    this.steps = [-south, east, south, -east];
    this.layers = layers.map((layer) => ({
      codes: layer.columns(this.indexer).codes(),
      bearers: layer.palette.map((cell) => {
        const family = families.find(({ name }) => name === cell?.family);
        return cell && family && family.kit.role !== "scenery" ? { cell, family } : undefined;
      }),
    }));
  }

  pieceAt(x: number, y: number, z: number, family: TiledFamily): BridgePiece {
    const index = this.indexer.index(x, y, z);
    let edges = 0;
    for (const turn of TURNS) {
      if (this.edge(index, turn, family) === "rail") edges |= SIDE_AT[turn];
      if (this.hasPost(index, turn, family)) edges |= CORNER_AT[turn];
    }
    return { edges, eastWest: this.preference(index, 1, family) > this.preference(index, 0, family) };
  }

  /**
   * Whether the corner clockwise of a side has a post. One stands where railings meet, and where a railing ends at an
   * exit.
   */
  private hasPost(index: number, first: Turn, family: TiledFamily): boolean {
    const second = nextTurn(first);
    /** Says what lies beyond `side` in the next cell of deck toward `past`, or nothing if the deck ends that way. */
    const onward = (side: Turn, past: Turn): Beyond | undefined =>
      this.beyond(index, past, family) === "deck" ? this.edge(index + this.steps[past], side, family) : undefined;
    const ends = (side: Turn, past: Turn): boolean =>
      this.edge(index, side, family) === "rail" && (onward(side, past) ?? "exit") === "exit";
    const areBothRailed = onward(first, second) === "rail" && onward(second, first) === "rail";
    return ends(first, second) || ends(second, first) || areBothRailed;
  }

  /**
   * Scores how well the deck suits being walked along one axis. A line from exit to exit is best, then one too long to
   * follow, then one from an exit to a railing. Between two of the same sort, the longer wins. All cells of a short
   * line get the same score, so their planks line up.
   */
  private preference(index: number, turn: Turn, family: TiledFamily): number {
    let [length, exits, rails] = [1, 0, 0];
    for (const way of [turn, nextTurn(turn, 2)]) {
      let taken = 0;
      let end = this.beyond(index, way, family);
      while (end === "deck" && ++taken < RUN) end = this.beyond(index + taken * this.steps[way], way, family);
      length += taken;
      if (end === "exit") exits++;
      if (end === "rail") rails++;
    }
    const [rank, tieBreak] = length > RUN ? [2, 2 - rails] : [exits === 2 ? 3 : exits, length];
    return rank * (RUN + 1) + tieBreak;
  }

  /** As {@link beyond}, but sloping ground on the deck's own floor is an exit only if it is level with the deck there. */
  private edge(index: number, turn: Turn, family: TiledFamily): Beyond {
    const beyond = this.beyond(index, turn, family);
    const step = this.steps[turn];
    const groundAt = (at: number): Painted | undefined => this.find(at, (painted) => !isDeck(painted));
    const { slope, turn: rises } = groundAt(index + step)?.cell ?? {};
    if (beyond !== "exit" || slope === undefined || groundAt(index + step + 1)) return beyond;
    if (rises !== undefined) return rises === nextTurn(turn, 2) ? "exit" : "rail";
    const isInLine = (at: number): boolean => {
      const cell = groundAt(at)?.cell;
      return cell?.slope === slope && cell.turn === undefined && !groundAt(at + 1);
    };
    let length = 1;
    while (length < slope && isInLine(index + (length + 1) * step)) length++;
    // A whole run from open ground rises to the deck, and a line from a ledge to the bridge's end stays level.
    const past = index + (length + 1) * step;
    const ground = groundAt(past);
    if (!ground) return length === slope ? "exit" : "rail";
    const isLedge = groundAt(past + 1) || (ground.family.kit.role === "ground" && ground.cell.slope === undefined);
    return isLedge && this.find(index - step, isDeck) ? "exit" : "rail";
  }

  private beyond(index: number, turn: Turn, { name, joins }: TiledFamily): Beyond {
    const isJoined = ({ family }: Painted): boolean => family.name === name || joins.includes(family.name);
    const next = index + this.steps[turn];
    if (this.find(next, (painted) => isDeck(painted) && isJoined(painted))) return "deck";
    // A cliff that rises above the deck is not an exit. Stairs and slopes are an exit only at their foot or, if they come from
    // below, their top.
    const above = this.find(next + 1, (painted) => !isDeck(painted));
    const rise = above && (above.cell.slope ? (above.cell.turn ?? turn) : this.rises(above, next + 1));
    if (above) return isJoined(above) && rise === turn ? "exit" : "rail";
    const beside = this.find(next, isJoined);
    return beside && (this.rises(beside, next) ?? nextTurn(turn, 2)) === nextTurn(turn, 2) ? "exit" : "rail";
  }

  /** The way that a slope rises, or nothing for any other cell. */
  private rises({ cell, family }: Painted, index: number): Turn | undefined {
    return family.kit.role === "slope" ? (cell.turn ?? faceLedge(this.indexer, index, this.footing)) : undefined;
  }

  private readonly footing: RoleAt = (index) => this.find(index, () => true)?.family.kit.role as ReturnType<RoleAt>;

  private find(index: number, suits: (painted: Painted) => boolean): Painted | undefined {
    for (const { codes, bearers } of this.layers) {
      const painted = bearers[codes[index]];
      if (painted && suits(painted)) return painted;
    }
    return undefined;
  }
}
