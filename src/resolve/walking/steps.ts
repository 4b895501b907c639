import { FOUR_SIDES, type Side, sideAlong } from "./sides.ts";
import type { WalkGrid } from "./walk-grid.ts";

/** Where a body can be. Deck number 0 is the ground at any height, and n is the nth lowest height that has decks. */
export interface Place {
  x: number;
  y: number;
  deckNumber: number;
}

export const placeKey = ({ x, y, deckNumber }: Place): string => `${x},${y},${deckNumber}`;

/** Where a body's centre is once it has crossed a side, whether or not anything was in the way. */
export function placeAcross(walkGrid: WalkGrid, { x: fromX, y: fromY, deckNumber }: Place, side: Side): Place {
  const x = fromX + side.x;
  const y = fromY + side.y;
  if (deckNumber === 0) return { x, y, deckNumber: walkGrid.doorAt(x, y, side.opposite) };
  return { x, y, deckNumber: walkGrid.deckAt(x, y, deckNumber) ? deckNumber : 0 };
}

export const canStand = (walkGrid: WalkGrid, { x, y, deckNumber }: Place): boolean =>
  deckNumber === 0
    ? walkGrid.floorAt(x, y) !== undefined && !walkGrid.isBlocked(x, y)
    : walkGrid.deckAt(x, y, deckNumber) !== undefined;

/** Returns the place that walking across a side leads to, or nothing if the side cannot be crossed. */
export function step(walkGrid: WalkGrid, from: Place, side: Side): Place | undefined {
  const to = placeAcross(walkGrid, from, side);
  if (from.deckNumber > 0 && (walkGrid.deckAt(from.x, from.y, from.deckNumber)?.rails ?? 0) & side.bit)
    return undefined;
  if (from.deckNumber === 0 && to.deckNumber === 0 && !walkGrid.isEven(from.x, from.y, side)) return undefined;
  return canStand(walkGrid, to) ? to : undefined;
}

/** The places one step away. A diagonal step keeps its deck number, and cuts no corner. */
export function stepsFrom(walkGrid: WalkGrid, from: Place): Place[] {
  const straight = FOUR_SIDES.map((side) => step(walkGrid, from, side));
  const diagonal = FOUR_SIDES.flatMap((side, index) => {
    const [next, one, other] = [FOUR_SIDES[(index + 1) % 4], straight[index], straight[(index + 1) % 4]];
    const route = [one, other, one && step(walkGrid, one, next), other && step(walkGrid, other, side)];
    return route.every((place) => place?.deckNumber === from.deckNumber) ? (route[2] as Place) : [];
  });
  return [...straight.flatMap((place) => place ?? []), ...diagonal];
}

/** A longer move than this, in cells, is a teleport. The addon has the same default. */
const TELEPORT_DISTANCE = 4;

/**
 * Returns the deck number of a body that is put down in a cell. That is `wanted` if it is 0 or the cell has such a
 * deck, and otherwise the cell's highest deck.
 */
export function deckToStandOn(walkGrid: WalkGrid, x: number, y: number, wanted?: number): number {
  return wanted !== undefined && (wanted === 0 || walkGrid.deckAt(x, y, wanted)) ? wanted : walkGrid.topDeck(x, y);
}

/** The deck number of a body whose centre has moved in a straight line. Points are in cells. */
export function deckAfter(
  walkGrid: WalkGrid,
  deckNumber: number,
  from: readonly number[],
  to: readonly number[],
): number {
  const [start, end] = [from.map(Math.floor), to.map(Math.floor)];
  const way = [to[0] - from[0], to[1] - from[1]];
  if (Math.hypot(...way) > TELEPORT_DISTANCE) return deckToStandOn(walkGrid, end[0], end[1], deckNumber || undefined);
  let place = { x: start[0], y: start[1], deckNumber };
  while (place.x !== end[0] || place.y !== end[1]) {
    // For each axis, this is how far along the line the next cell edge is crossed.
    const [untilX, untilY] = [place.x, place.y].map((cell, axis) =>
      cell === end[axis] ? Infinity : (cell + Number(way[axis] > 0) - from[axis]) / way[axis],
    );
    const axis = untilX <= untilY ? 0 : 1;
    place = placeAcross(walkGrid, place, sideAlong(axis, way[axis]));
  }
  return place.deckNumber;
}
