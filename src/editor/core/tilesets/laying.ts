/** Says which tile of a pattern goes to each cell that a tool covers. */

import { hashOf } from "../../../base/hash.ts";
import { cellKey, type Vec2 } from "../../../base/space.ts";
import { type Cell, sameCell } from "../../../model/cell.ts";
import type { TilePattern } from "../../../model/tiles/stamp.ts";
import { FOUR_SIDES } from "../../../resolve/walking/sides.ts";
import { leastOf, type PatternTile } from "./patterns.ts";
import type { StaggeredCells } from "./staggered-cells.ts";

const byPlace = (tiles: readonly PatternTile[]): Map<number, Cell> =>
  new Map(tiles.map(({ at, cell }) => [cellKey(...at), cell]));

/** The copy of a pattern that a cell lies in, when copies are laid side by side from a corner, and its place in that. */
function copyAround(at: Vec2, corner: Vec2, size: Vec2, cells: StaggeredCells): { copy: Vec2; place: Vec2 } {
  const step = cells.stepBetween(corner, at);
  const [along, across] = cells.axis === 1 ? [1, 0] : [0, 1];
  const origin: [number, number] = [0, 0];
  origin[across] = Math.floor(step[across] / size[across]) * size[across];
  origin[along] = cells.stepInPattern(origin)[along];
  const placeFrom = (): Vec2 => cells.placeInPattern([step[0] - origin[0], step[1] - origin[1]]);
  origin[along] += Math.floor(placeFrom()[along] / size[along]) * size[along];
  return { copy: cells.cellAfter(corner, origin), place: placeFrom() };
}

/** Covers an area with copies of a pattern, one of which starts at `corner`. */
export function repeated(
  pattern: TilePattern,
  area: readonly Vec2[],
  corner: Vec2,
  cells: StaggeredCells,
): PatternTile[] {
  const tiles = byPlace(pattern.tiles);
  return area.flatMap((at) => {
    const cell = tiles.get(cellKey(...copyAround(at, corner, pattern.size, cells).place));
    return cell ? { at, cell } : [];
  });
}

/** Lays whole copies of a pattern along a path, so that none overlaps another. The first has its middle at `start`. */
export function stamped(
  { size, tiles }: TilePattern,
  path: readonly Vec2[],
  start: Vec2,
  cells: StaggeredCells,
): PatternTile[] {
  const [right, down] = cells.stepInPattern([(size[0] - 1) >> 1, (size[1] - 1) >> 1]);
  const corner = cells.cellAfter(start, [-right, -down]);
  const copies = path.map((at) => copyAround(at, corner, size, cells).copy);
  return [...new Map(copies.map((copy) => [cellKey(...copy), copy])).values()].flatMap((copy) =>
    tiles.map(({ at, cell }) => ({ at: cells.cellAfter(copy, cells.stepInPattern(at)), cell })),
  );
}

/** A pattern without its empty rows and columns, which many sheets leave between their tiles. */
function withoutGaps({ tiles }: TilePattern): TilePattern {
  const [columns, rows] = [0, 1].map((axis) => [...new Set(tiles.map(({ at }) => at[axis]))].sort((a, b) => a - b));
  return {
    size: [columns.length, rows.length],
    tiles: tiles.map(({ at, cell }) => ({ at: [columns.indexOf(at[0]), rows.indexOf(at[1])], cell })),
  };
}

/**
 * Gives the edges of an area the pattern's outer rows and columns, and repeats the inner ones between them. Of two rows,
 * the second is repeated, as soil is under grass. With `cellAt`, the area also joins the pattern's tiles that lie beside it
 * already, and those are chosen again.
 */
export function stretched(
  pattern: TilePattern,
  area: readonly Vec2[],
  cellAt?: (at: Vec2) => Cell | undefined,
): PatternTile[] {
  const { size, tiles } = withoutGaps(pattern);
  const [byKey, inArea] = [byPlace(tiles), new Map(area.map((at) => [cellKey(...at), at]))];
  const isInside = (at: Vec2): boolean =>
    inArea.has(cellKey(...at)) || (cellAt !== undefined && tiles.some(({ cell }) => sameCell(cell, cellAt(at))));
  const beside = cellAt ? area.flatMap(([x, y]) => FOUR_SIDES.map((side): Vec2 => [x + side.x, y + side.y])) : [];
  for (const at of beside.filter(isInside)) inArea.set(cellKey(...at), at);
  const corner = cellAt ? [0, 0] : [leastOf(area, 0), leastOf(area, 1)];
  const indexOf = ([x, y]: Vec2, axis: number): number => {
    const [before, after] = [-1, 1].map((step) => isInside(axis === 0 ? [x + step, y] : [x, y + step]));
    const [last, isLoneColumn] = [size[axis] - 1, axis === 0 && !before && !after];
    if (!before && !isLoneColumn) return 0;
    if (last < 2 || (!after && !isLoneColumn)) return last;
    return 1 + (Math.abs([x, y][axis] - corner[axis] - 1) % (last - 1));
  };
  return [...inArea.values()].flatMap((at) => {
    const cell = byKey.get(cellKey(indexOf(at, 0), indexOf(at, 1)));
    return cell ? { at, cell } : [];
  });
}

/** Gives each cell one of a pattern's tiles, by their weights. The same seed gives a cell the same tile again. */
export function scattered(
  { tiles }: TilePattern,
  area: readonly Vec2[],
  seed: number,
  weightOf: (cell: Cell) => number,
): PatternTile[] {
  const given = tiles.map(({ cell }) => weightOf(cell));
  let total = 0;
  const bounds = given.map((weight) => {
    total += given.some(Boolean) ? weight : 1;
    return total;
  });
  return area.map((at) => {
    // The second round spreads the small differences between neighbours' numbers over all bits.
    const roll = (hashOf(String(hashOf(`${at} ${seed}`))) / 2 ** 32) * total;
    return { at, cell: tiles[bounds.findIndex((bound) => roll < bound)].cell };
  });
}
