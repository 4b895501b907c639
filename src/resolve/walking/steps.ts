import { FOUR_SIDES, type Side, sideAlong } from "./sides.ts";
import type { WalkGrid } from "./walk-grid.ts";

/** A cell, and how high in it: level 0 is any land, and n the nth lowest height of deck. */
export interface Place {
  x: number;
  y: number;
  level: number;
}

export const placeKey = ({ x, y, level }: Place): string => `${x},${y},${level}`;

/** Where a body's centre is once it has crossed a side, whether or not anything was in the way. */
export function across(land: WalkGrid, { x: fromX, y: fromY, level }: Place, side: Side): Place {
  const x = fromX + side.x;
  const y = fromY + side.y;
  if (level === 0) return { x, y, level: land.doorAt(x, y, side.opposite) };
  return { x, y, level: land.deckAt(x, y, level) ? level : 0 };
}

export const canStand = (land: WalkGrid, { x, y, level }: Place): boolean =>
  level === 0 ? land.floorAt(x, y) !== undefined && !land.isBlocked(x, y) : land.deckAt(x, y, level) !== undefined;

/** Where walking across a side leads, if it can be done. */
export function step(land: WalkGrid, from: Place, side: Side): Place | undefined {
  const to = across(land, from, side);
  if (from.level > 0 && (land.deckAt(from.x, from.y, from.level)?.rails ?? 0) & side.bit) return undefined;
  if (from.level === 0 && to.level === 0 && !land.isEven(from.x, from.y, side)) return undefined;
  return canStand(land, to) ? to : undefined;
}

/** The places one step away. A diagonal step stays on its level, and cuts no corner. */
export function stepsFrom(land: WalkGrid, from: Place): Place[] {
  const straight = FOUR_SIDES.map((side) => step(land, from, side));
  const diagonal = FOUR_SIDES.flatMap((side, index) => {
    const [next, one, other] = [FOUR_SIDES[(index + 1) % 4], straight[index], straight[(index + 1) % 4]];
    const route = [one, other, one && step(land, one, next), other && step(land, other, side)];
    return route.every((place) => place?.level === from.level) ? (route[2] as Place) : [];
  });
  return [...straight.flatMap((place) => place ?? []), ...diagonal];
}

/** A longer move than this, in cells, is a teleport. The addon has the same default. */
const TELEPORT_DISTANCE = 4;

/** The level of a body that is put down in a cell: `wanted` if that is the ground or a deck there, and else the top. */
export function deckToStandOn(land: WalkGrid, x: number, y: number, wanted?: number): number {
  return wanted !== undefined && (wanted === 0 || land.deckAt(x, y, wanted)) ? wanted : land.topDeck(x, y);
}

/** The level of a body whose centre has moved in a straight line. Points are in cells. */
export function deckAfter(land: WalkGrid, level: number, from: readonly number[], to: readonly number[]): number {
  const [start, end] = [from.map(Math.floor), to.map(Math.floor)];
  const way = [to[0] - from[0], to[1] - from[1]];
  if (Math.hypot(...way) > TELEPORT_DISTANCE) return deckToStandOn(land, end[0], end[1], level || undefined);
  let place = { x: start[0], y: start[1], level };
  while (place.x !== end[0] || place.y !== end[1]) {
    // How far along the line it next crosses an edge, on each axis.
    const [untilX, untilY] = [place.x, place.y].map((cell, axis) =>
      cell === end[axis] ? Infinity : (cell + Number(way[axis] > 0) - from[axis]) / way[axis],
    );
    const axis = untilX <= untilY ? 0 : 1;
    place = across(land, place, sideAlong(axis, way[axis]));
  }
  return place.level;
}
