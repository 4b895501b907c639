import type { Vec2 } from "../../../base/space.ts";
import type { Layer } from "../../../model/layer.ts";
import type { Terrain } from "../../../model/settings/terrain.ts";
import type { TerrainStack } from "./terrain-stack.ts";

/** The ground that one layer has in a cell. */
export interface Stratum {
  layer: Layer;
  /** The layer's place among the level's layers. */
  index: number;
  terrain: Terrain;
  hasOwnHeight: boolean;
}

/** The ground that some layers have in a cell, from the bottom up. The last of it is seen. */
export function groundColumn(stack: TerrainStack, layers: readonly Layer[], [x, y]: Vec2): Stratum[] {
  const column: Stratum[] = [];
  for (const [index, layer] of layers.entries()) {
    const cell = layer.visible ? layer.get2D(x, y) : undefined;
    const terrain = stack.groundOf(cell);
    if (terrain) column.push({ layer, index, terrain, hasOwnHeight: stack.hasOwnHeight(cell) });
  }
  return column;
}

/** How high the ground lies, as the walk grid has it. Where there is none, that is 0. */
export const heightOfColumn = (column: readonly Stratum[]): number =>
  column.length > 0 ? Math.max(...column.map(({ layer }) => layer.height)) : 0;
