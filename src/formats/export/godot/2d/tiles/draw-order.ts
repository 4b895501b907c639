/**
 * Godot draws a TileMapLayer by quadrants, and each quadrant column by column. Where tiles overlap, the layer is sorted by
 * y instead, which draws it row by row.
 */

import { tileBox } from "../../../../../assets/tilesets/placement.ts";
import type { CompiledLayer2D } from "../../../../../compile/level-2d.ts";
import type { NodeProperties } from "../../text.ts";
import { trueIf } from "../../values.ts";

export interface DrawOrdering {
  properties: NodeProperties;
  /** The Y-sort origin that a cell's tile must have in place of its own, if any. */
  ySortOriginAt?: (x: number, y: number) => number;
}

function hasOverlaps({ space, tiles, terrain }: CompiledLayer2D): boolean {
  if (!space.isSquare || terrain.some((each) => each.terrain.cellSize)) return true;
  return tiles.used.some(({ tile, flip }) => {
    const [left, top, width, height] = tileBox(tile, flip, space.size);
    return Math.min(left, top) < 0 || left + width > space.size[0] || top + height > space.size[1];
  });
}

export function drawOrderingOf(layer: CompiledLayer2D): DrawOrdering {
  const { ySort, sortsAlone, ySortOrigin, drawOrder = "right-down", quadrantSize } = layer.layer.style;
  const sorted = { y_sort_enabled: "true", x_draw_order_reversed: trueIf(drawOrder.startsWith("left")) };
  if (ySort || sortsAlone)
    return { properties: { ...sorted, y_sort_origin: ySortOrigin ? String(ySortOrigin) : undefined } };
  if (drawOrder === "columns") return { properties: { rendering_quadrant_size: quadrantSize?.toString() } };
  if (!hasOverlaps(layer)) return { properties: {} };
  if (drawOrder.endsWith("down")) return { properties: sorted, ySortOriginAt: () => 0 };
  // Godot cannot draw rows upward, so each tile is sorted as if it lay as far above the origin as it lies below it.
  // The rows of an oblique grid are level in Godot, and only their pictures are moved.
  const isOblique = layer.space.grid.shape === "oblique";
  return { properties: sorted, ySortOriginAt: (x, y) => -2 * layer.space.cornerOf(isOblique ? 0 : x, y)[1] };
}
