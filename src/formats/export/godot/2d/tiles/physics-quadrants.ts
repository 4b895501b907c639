/**
 * From 4.5 on, Godot merges the colliders in each square of a TileMapLayer's cells, its physics quadrant. A rigid box can
 * still catch where two quadrants meet, so they are made as large as Godot can merge quickly. That time grows with the
 * number of solid cells, and faster than the square of the number of corners in their outline.
 */

import { getOrInsert } from "../../../../../base/collections.ts";
import { cellKey } from "../../../../../base/space.ts";
import { CellMap } from "../../../../../resolve/2d/cell-map.ts";
import { FLIP_SHIFT, type TileSetText } from "../tile-set.ts";
import type { TileCells } from "./tile-cells.ts";

const GODOT_DEFAULT = 16;
const LARGEST = 2 ** 15;
/** The most solid cells in one quadrant. Changing a cell in the running game merges its whole quadrant again. */
const MOST_CELLS = 2 ** 14;
/** The most that the squares of the quadrants' numbers of corners may add up to. */
const MOST_WORK = 2000 ** 2;
const BOX_POINTS = 4;

interface Quadrant {
  x: number;
  y: number;
  cells: number;
  corners: number;
}

/** Returns nothing where Godot's default is as good. */
export function physicsQuadrantSize(set: TileSetText, cells: TileCells): number | undefined {
  let quadrants = smallestQuadrants(set, cells);
  let size = GODOT_DEFAULT;
  // A border always runs along each axis, so no size can join the quadrants that touch the origin.
  while (size < LARGEST && quadrants.some(({ x, y }) => Math.min(x, y) < -1 || Math.max(x, y) > 0)) {
    const larger = new Map<number, Quadrant>();
    for (const each of quadrants) addTo(larger, each.x >> 1, each.y >> 1, each.cells, each.corners);
    quadrants = [...larger.values()];
    const work = quadrants.reduce((sum, { corners }) => sum + corners ** 2, 0);
    if (work > MOST_WORK || quadrants.some((each) => each.cells > MOST_CELLS)) break;
    size *= 2;
  }
  return size === GODOT_DEFAULT ? undefined : size;
}

const keyOf = (column: number, row: number, alternative: number): number =>
  cellKey(column, row) * 2 ** FLIP_SHIFT + alternative;

/**
 * How many boxes each solid tile is worth that will not merge with its neighbours, by its source and its key. It is 0 for
 * a simple collider that reaches across its cell.
 */
function looseBoxes({ atlases, tileSize }: TileSetText): Map<number, Map<number, number>> {
  const counts = new Map<number, Map<number, number>>();
  for (const { source, at, alternatives } of atlases.all.flatMap(({ tiles }) => tiles)) {
    for (const [number, properties] of alternatives) {
      const lists = Object.entries(properties).flatMap(([key, text]) => (key.endsWith("/points") && text) || []);
      const numbers = lists.flatMap((list) => list.slice(list.indexOf("(") + 1, -1).split(",")).map(Number);
      if (numbers.length === 0) continue;
      const reachesAcross = tileSize.some((size, axis) => {
        const along = numbers.filter((_, index) => index % 2 === axis);
        return Math.max(...along) - Math.min(...along) >= size;
      });
      const boxes = Math.max(1, numbers.length / 2 / BOX_POINTS);
      getOrInsert(counts, source, () => new Map()).set(keyOf(...at, number), reachesAcross && boxes === 1 ? 0 : boxes);
    }
  }
  return counts;
}

function smallestQuadrants(set: TileSetText, cells: TileCells): Quadrant[] {
  const [loose, ofTiles] = [new CellMap<number>(), looseBoxes(set)];
  if (ofTiles.size === 0) return [];
  cells.forEach((x, y, [source, column, row, alternative]) => {
    const count = ofTiles.get(source)?.get(keyOf(column, row, alternative % 2 ** FLIP_SHIFT));
    if (count !== undefined) loose.set(x, y, count);
  });
  const isSolid = (x: number, y: number): boolean => loose.get(x, y) !== undefined;
  const quadrants = new Map<number, Quadrant>();
  cells.forEach((x, y) => {
    if (!isSolid(x, y)) return;
    const isStraight = (isSolid(x - 1, y) && isSolid(x + 1, y)) || (isSolid(x, y - 1) && isSolid(x, y + 1));
    const corners = loose.get(x, y) || Number(!isStraight);
    addTo(quadrants, Math.floor(x / GODOT_DEFAULT), Math.floor(y / GODOT_DEFAULT), 1, corners);
  });
  return [...quadrants.values()];
}

function addTo(quadrants: Map<number, Quadrant>, x: number, y: number, cells: number, corners: number): void {
  const quadrant = getOrInsert(quadrants, cellKey(x, y), () => ({ x, y, cells: 0, corners: 0 }));
  quadrant.cells += cells;
  quadrant.corners += corners;
}
