/** Guesses how a sheet of diamonds, blocks or hexagons is cut. Such tiles have no seams to find, and come in odd sizes. */

import type { Vec2 } from "../../base/space.ts";
import type { SheetGrid } from "./sheet-grid.ts";
import type { Rgba } from "./transparency.ts";

const [SMALLEST_SIDE, LARGEST_SIDE] = [8, 512];
/** Places near a tile's corners, in shares of its size, which all of those shapes leave clear. */
const CORNERS = [0.05, 0.95].flatMap((down) => [0.1, 0.9].map((across): Vec2 => [across, down]));
/** This share of the tiles must have the shape. The others may be trees or rocks. */
const MOST = 0.75;
/** The slices of a single picture can look like tiles, but they are long and thin, or fewer than this. */
const FEWEST = 4;

const sidesDividing = (length: number): number[] =>
  Array.from({ length: LARGEST_SIDE + 1 }, (_, side) => side).filter(
    (side) => side >= SMALLEST_SIDE && length % side === 0,
  );

/** Finds the smallest tiles of which most are tallest in the middle and clear in the corners, if there are such. */
export function guessShapedGrid({ width, height, data }: Rgba): SheetGrid | undefined {
  const fits = ([across, down]: Vec2): boolean => {
    let [seen, shaped] = [0, 0];
    for (let top = 0; top < height; top += down)
      for (let left = 0; left < width; left += across) {
        const isFilled = ([x, y]: Vec2): boolean =>
          data[(Math.floor(top + y * down) * width + Math.floor(left + x * across)) * 4 + 3] >= 128;
        const [hasMiddle, hasCorner] = [isFilled([0.5, 0.5]), CORNERS.some(isFilled)];
        seen += Number(hasMiddle || hasCorner);
        const heightAt = (x: number): number =>
          Array.from({ length: down }, (_, row) => isFilled([x, (row + 0.5) / down])).filter(Boolean).length;
        shaped += Number(hasMiddle && !hasCorner && heightAt(0.5) > Math.max(heightAt(0.1), heightAt(0.9)));
      }
    return shaped >= FEWEST && shaped >= MOST * seen;
  };
  const tileSize = sidesDividing(width)
    .flatMap((across) => sidesDividing(height).map((down): Vec2 => [across, down]))
    .filter((size) => Math.max(...size) <= 2 * Math.min(...size))
    .sort((a, b) => a[0] * a[1] - b[0] * b[1])
    .find(fits);
  return tileSize && { tileSize };
}
