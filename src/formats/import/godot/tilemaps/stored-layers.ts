/** Reads the layers of a TileMapLayer, of a TileMap of Godot 4, and of one of Godot 3, in one form. */

import { withoutUndefined } from "../../../../base/collections.ts";
import { MAX_TILE_MAP_LAYERS } from "../../../../base/limits.ts";
import type { LayerStyle } from "../../../../model/tiles/layer-style.ts";
import type { Document } from "../document.ts";
import type { TreeNode } from "../scenes/tree-node.ts";
import { godot3SortOrigin } from "./godot3-drawing.ts";
import type { NodePart } from "./node-style.ts";
import { layerCells, type StoredCell, tileMapCells } from "./tile-cells.ts";
import { WHITE } from "./tile-data.ts";
import { unless } from "./tile-source.ts";

export interface NodeLayer extends NodePart {
  name: string;
  cells: StoredCell[];
  /** A layer that is not enabled is neither drawn nor collided with. */
  isEnabled: boolean;
  navigates: boolean;
  occludes: boolean;
  style: Pick<LayerStyle, "ySort" | "ySortOrigin" | "drawOrder" | "quadrantSize" | "collides">;
}

/** Lists a node's layers from back to front. */
export function storedLayers(node: TreeNode, godot: Document["godot"], isGodot3: boolean): NodeLayer[] {
  const { name, type, properties } = node;
  /** The names of a layer's own properties start with its `prefix`. */
  const layerOf = (called: string, prefix: string, cells: StoredCell[]): NodeLayer => {
    const ySort = properties.flag(isGodot3 ? "cell_y_sort" : `${prefix}y_sort_enabled`);
    const origin = isGodot3 ? godot3SortOrigin(properties) : properties.number(`${prefix}y_sort_origin`, 0);
    const quadrant = properties.number("rendering_quadrant_size", properties.number("cell_quadrant_size", 16));
    const isReversed = properties.flag("x_draw_order_reversed");
    return {
      name: called,
      cells,
      isEnabled: properties.flag(`${prefix}enabled`, true),
      navigates: properties.flag(`${prefix}navigation_enabled`, true),
      occludes: properties.flag("occlusion_enabled", true),
      ...(prefix && {
        modulate: properties.numbers(`${prefix}modulate`, WHITE),
        zIndex: properties.number(`${prefix}z_index`, 0),
      }),
      style: withoutUndefined<NodeLayer["style"]>({
        collides: unless(properties.flag("collision_enabled", true), true),
        ...(ySort && { ySort, ySortOrigin: unless(origin, 0), drawOrder: isReversed ? "left-down" : undefined }),
        ...(!ySort && !isGodot3 && { drawOrder: "columns", quadrantSize: unless(quadrant, 16) }),
      }),
    };
  };
  if (type === "TileMapLayer" || properties.has("tile_map_data")) return [layerOf(name, "", layerCells(properties))];
  const format = properties.number("format", godot === 3 ? 0 : 2);
  if (properties.has("tile_data")) return [layerOf(name, "", tileMapCells(properties, "tile_data", format))];
  const length = properties
    .keys()
    .reduce((most, key) => Math.max(most, Number(/^layer_(\d+)\//.exec(key)?.[1] ?? 0) + 1), 1);
  if (length > MAX_TILE_MAP_LAYERS)
    throw properties.fault(`"${name}" has more than ${MAX_TILE_MAP_LAYERS} layers`, "Split it in two.");
  return Array.from({ length }, (_, i) =>
    layerOf(
      properties.string(`layer_${i}/name`, "") || (length === 1 ? name : `Layer${i}`),
      `layer_${i}/`,
      tileMapCells(properties, `layer_${i}/tile_data`, format),
    ),
  ).sort((a, b) => (a.zIndex ?? 0) - (b.zIndex ?? 0));
}
