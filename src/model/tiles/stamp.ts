import type { Vec2 } from "../../base/space.ts";
import type { Cell } from "../cell.ts";

/**
 * Tiles that are painted together. Each cell names a tileset and a tile. On a staggered or hexagonal grid, the pattern's
 * odd rows are the shifted ones, wherever it is painted.
 */
export interface TilePattern {
  /** How many columns and rows it takes up. Not all of them need hold a tile. */
  size: Vec2;
  tiles: readonly { at: Vec2; cell: Cell }[];
}

/** A pattern that is kept in the project. */
export interface TileStamp extends TilePattern {
  name: string;
}

/** A stamp has at most this many columns, and as many rows. */
export const MAX_STAMP_SIDE = 500;
