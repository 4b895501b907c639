/** LDtk draws a layer as a list of tiles, which may overlap. A layer of ours has one tile in each cell. */

import { getOrInsert } from "../../../base/collections.ts";
import { cellKey, type Vec2 } from "../../../base/space.ts";

export interface Stacked {
  /** The cell that it is put in. */
  x: number;
  y: number;
  /** Its top left corner, in pixels. */
  corner: Vec2;
}

/**
 * Deals tiles out to layers, front to back, so that drawing each layer in reading order gives the picture that the list
 * does. `side` is the side of a tile. Each lies as far in front as it can, so the first layer has every cell's top tile
 * unless tiles reach into other cells.
 */
export function stack<T extends Stacked>(tiles: readonly T[], side: number): T[][] {
  const layers: T[][] = [[]];
  const depthsOfCells = new Map<number, number>();
  /** The tiles that have been dealt, by the squares of the tiles' size in which their corners lie. */
  const dealt = new Map<number, { tile: T; depth: number }[]>();
  for (const tile of tiles.toReversed()) {
    const { x, y, corner } = tile;
    const [column, row] = corner.map((pixels) => Math.floor(pixels / side));
    let depth = (depthsOfCells.get(cellKey(x, y)) ?? -1) + 1;
    for (let near = 0; near < 9; near++) {
      for (const above of dealt.get(cellKey(column + (near % 3) - 1, row + Math.floor(near / 3) - 1)) ?? []) {
        const other = above.tile;
        if (corner.some((pixels, axis) => Math.abs(pixels - other.corner[axis]) >= side)) continue;
        const isDrawnEarlier = (y - other.y || x - other.x) < 0;
        depth = Math.max(depth, above.depth + (isDrawnEarlier ? 0 : 1));
      }
    }
    depthsOfCells.set(cellKey(x, y), depth);
    getOrInsert(dealt, cellKey(column, row), () => []).push({ tile, depth });
    layers[depth] ??= [];
    layers[depth].push(tile);
  }
  return layers.map((layer) => layer.reverse());
}
