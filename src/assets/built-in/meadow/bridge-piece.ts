import { TURNS, type Turn } from "../../../base/space.ts";
import { E, type Mask, N, NE, NW, S, SE, SW, turnMask, W } from "../../../model/mask.ts";

/** What one cell of a bridge looks like. */
export interface BridgePiece {
  /** A side's bit stands for a railing, and a corner's for a post. */
  edges: Mask;
  /** Whether the deck is walked east and west, rather than north and south. */
  eastWest: boolean;
}

/** For each turn, the side that it faces and the corner clockwise of that side. */
export const SIDE_AT: readonly Mask[] = [N, E, S, W];
export const CORNER_AT: readonly Mask[] = [NE, SE, SW, NW];

export const nextTurn = (turn: Turn, by = 1): Turn => TURNS[(turn + by) % 4];

export const turnPiece = ({ edges, eastWest }: BridgePiece, turn: Turn): BridgePiece => ({
  edges: turnMask(edges, turn),
  eastWest: eastWest !== (turn % 2 === 1),
});

export const pieceKey = ({ edges, eastWest }: BridgePiece): number => edges + (eastWest ? 256 : 0);
