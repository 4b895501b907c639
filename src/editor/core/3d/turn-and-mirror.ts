/** Turns and mirrors the cells of a 3D level. A cell with no turn and no pinned shape is left to the autotiler. */

import type { Kit } from "../../../assets/kits/kit.ts";
import type { Turn } from "../../../base/space.ts";
import { TURNS } from "../../../base/space.ts";
import type { Cell } from "../../../model/cell.ts";
import type { Mask } from "../../../model/mask.ts";
import { E, N, NE, NW, S, SE, SW, turnMask, W } from "../../../model/mask.ts";
import { type SideName, turnedSide, turnToward, withSidesMoved } from "../../../model/room-cell.ts";

export const turnedBy = (turn: Turn | undefined, by: number): Turn => TURNS[((turn ?? 0) + by) & 3];

const isAutomatic = ({ turn, shape }: Cell): boolean => turn === undefined && shape === undefined;

export function turnedCell(cell: Cell): Cell {
  if (cell.room) return { ...cell, room: withSidesMoved(cell.room, (side) => turnedSide(side, 1)) };
  return isAutomatic(cell) ? cell : { ...cell, turn: turnedBy(cell.turn, 1) };
}

const mirroredSide = (side: SideName): SideName => turnedSide("north", -turnToward(side));

const MIRRORED_BITS = [
  [NW, NE],
  [N, N],
  [NE, NW],
  [W, E],
  [E, W],
  [SW, SE],
  [S, S],
  [SE, SW],
];
const mirrorMask = (mask: Mask): Mask => MIRRORED_BITS.reduce((sum, [from, to]) => (mask & from ? sum | to : sum), 0);

/** Shapes cannot be mirrored, so a pinned cell takes the turn, or else the other shape, that has the mirrored mask. */
export function mirroredCell(cell: Cell, kit: Kit | undefined): Cell {
  if (cell.room) return { ...cell, room: withSidesMoved(cell.room, mirroredSide) };
  if (isAutomatic(cell)) return cell;
  const turn = turnedBy(0, -(cell.turn ?? 0));
  const pinned = kit?.shapes.find(({ name }) => name === cell.shape);
  if (!kit || pinned?.mask === undefined) return { ...cell, turn };
  const wanted = mirrorMask(turnMask(pinned.mask, cell.turn ?? 0));
  for (const { name, mask, tier } of [pinned, ...kit.shapes]) {
    const fitting = [turn, ...TURNS].find((each) => mask !== undefined && turnMask(mask, each) === wanted);
    if (tier === pinned.tier && fitting !== undefined) return { ...cell, shape: name, turn: fitting };
  }
  return { ...cell, turn };
}
