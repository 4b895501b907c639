/** Chooses the tiles whose quarters make up a tile that a sheet lacks. */

import type { SheetTile } from "../../../assets/terrain/terrain-sheet.ts";
import { E, type Mask, maskDistance, N, NE, NW, S, SE, SW, W } from "../../../model/mask.ts";
import type { Matching } from "../../../model/settings/terrain.ts";

/** A tile's four quarters, row by row. Each has its corner bit, and the bits of the two sides next to it. */
export const QUARTERS = [
  { corner: NW, vertical: N, horizontal: W },
  { corner: NE, vertical: N, horizontal: E },
  { corner: SW, vertical: S, horizontal: W },
  { corner: SE, vertical: S, horizontal: E },
];

/** Where one quarter comes from. A quarter of a dual grid's tile may stay empty. */
export interface QuarterSource {
  tile?: SheetTile;
  /**
   * An inner corner that no tile has is cut from two edges, which meet along its diagonal as a frame's do. The first tile
   * gives the half of the quarter at the cell's north or south side, and the second the half at its west or east side.
   */
  mitre?: readonly [SheetTile, SheetTile];
}

/** The bits of a mask that decide how one quarter looks. In a dual grid, those are all but the opposite corner. */
export function lookOf(mask: Mask, quarter: number, matching: Matching): Mask {
  const { corner, vertical, horizontal } = QUARTERS[quarter];
  return mask & (matching === "corners" ? ~QUARTERS[3 - quarter].corner : corner | vertical | horizontal);
}

/** `tiles` has one tile for each mask that the sheet has, and is not empty. */
export function quarterSources(tiles: readonly SheetTile[], mask: Mask, matching: Matching): QuarterSource[] {
  const sources = QUARTERS.map(({ corner, vertical, horizontal }, quarter): QuarterSource => {
    const look = (of: Mask): Mask => lookOf(of, quarter, matching);
    const nearest = (among: readonly SheetTile[], wanted: Mask): SheetTile | undefined => {
      // How the quarter itself looks counts for more than all the rest of the tile.
      const costs = among.map((tile) => 100 * maskDistance(look(tile.mask), wanted) + maskDistance(tile.mask, mask));
      return among[costs.indexOf(Math.min(...costs))];
    };
    if (matching === "corners") {
      const alike = tiles.filter((tile) => (tile.mask & corner) === (mask & corner));
      return { tile: nearest(alike.length === 0 && mask & corner ? tiles : alike, look(mask)) };
    }
    const exactly = (wanted: Mask): SheetTile | undefined =>
      nearest(
        tiles.filter((tile) => look(tile.mask) === wanted),
        wanted,
      );
    const tile = nearest(tiles, look(mask));
    if (look(mask) !== (vertical | horizontal) || exactly(look(mask))) return { tile };
    const [openVertically, openHorizontally] = [exactly(horizontal), exactly(vertical)];
    return { tile, mitre: openVertically && openHorizontally && [openHorizontally, openVertically] };
  });
  // An edge may be more than half a tile thick, so a mitre runs on through the quarters that have no edge of their own.
  return sources.map((source, quarter): QuarterSource => {
    const { corner } = QUARTERS[quarter];
    const [beside, overOrUnder, opposite] = [1, 2, 3].map((step) => sources[quarter ^ step].mitre);
    if (!(mask & corner)) return source;
    if (beside && overOrUnder) return { ...source, mitre: [beside[0], overOrUnder[1]] };
    const whole = beside?.[0] ?? overOrUnder?.[1];
    return { ...source, mitre: whole ? [whole, whole] : opposite && [opposite[1], opposite[0]] };
  });
}
