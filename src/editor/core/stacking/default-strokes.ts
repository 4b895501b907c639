import { to2D, type Vec2, type Vec3 } from "../../../base/space.ts";
import type { Layer } from "../../../model/layer.ts";
import type { Terrain } from "../../../model/settings/terrain.ts";
import type { DefaultLayers } from "../2d/default-layers.ts";
import type { EditContext } from "../context.ts";
import type { LayerChange } from "../level-editing.ts";
import { isTopDown } from "../level-kinds.ts";
import { groundColumn, heightOfColumn } from "./ground-column.ts";
import { layGround, layOnGround, type Strata } from "./ground-strokes.ts";

type Context = Pick<EditContext, "document" | "tiles"> & { defaultLayers: DefaultLayers };

/** The layers that lie over and under one, which may be still to be added for a tile. */
export function strataAround({ document, defaultLayers }: Context, layer: Layer, tile?: string): Strata {
  const layers = defaultLayers.alignedWith(layer, defaultLayers.layersWith(layer, tile));
  return { stack: defaultLayers.stack, layers, hasHeights: isTopDown(document.level) };
}

/** What painting ground does to the level, when `layer` is its default layer. */
export function paintGround(context: Context, layer: Layer, terrain: Terrain, cells: readonly Vec3[]): LayerChange[] {
  const { defaultLayers } = context;
  const [{ name }, places] = [terrain, cells.map(to2D)];
  if (defaultLayers.stack.hasOwnHeight({ family: name }))
    return layGround(strataAround(context, layer, name), layer, terrain, places);
  const spare = defaultLayers.create(name);
  const strata = strataAround(context, spare, name);
  // A layer over ground that lies below 0 must not raise it.
  if (strata.hasHeights)
    for (const at of places)
      spare.height = Math.min(spare.height, heightOfColumn(groundColumn(strata.stack, strata.layers, at)));
  return layOnGround(strata, [...defaultLayers.choicesFor(name), spare], terrain, places);
}

/**
 * Gives for each cell the layer of an icon or of decoration: the first of the tile's layers that lies over the ground
 * there, or else a new one.
 */
export function layerOverGround(context: Context, layer: Layer, tile: string): (at: Vec3) => Layer {
  const { defaultLayers, tiles } = context;
  if (!tiles.isWalkable || tiles.isDeck(tile)) return () => layer;
  const spare = defaultLayers.create(tile);
  const { stack, layers } = strataAround(context, spare, tile);
  const choices = defaultLayers.choicesFor(tile);
  return (at) => {
    const top = groundColumn(stack, layers, to2D(at)).at(-1)?.index ?? -1;
    return choices.find((each) => layers.indexOf(each) > top) ?? spare;
  };
}

/** A text that is the same for cells that look like one stretch of ground. A fence parts one stretch from the next. */
export function lookOfGround({ tiles }: Context, { stack, layers }: Strata, at: Vec2): string {
  const column = groundColumn(stack, layers, at);
  const isFence = (layer: Layer): boolean => {
    const terrain = layer.visible ? tiles.terrains.get(layer.get2D(...at)?.family ?? "") : undefined;
    return terrain?.role === "decoration" && terrain.collision === "solid";
  };
  const seen = column.at(-1);
  return `${seen ? `${heightOfColumn(column)} ${seen.terrain.name}` : ""}${layers.some(isFence) ? " fenced" : ""}`;
}
