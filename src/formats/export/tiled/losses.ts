/** Finds what a level shows in Godot and cannot show in Tiled. */

import { quoteAll } from "../../../base/problem.ts";
import type { Layer } from "../../../model/layer.ts";
import type { DrawOrder } from "../../../model/tiles/layer-style.ts";
import type { MapContext } from "./map-context.ts";

const orderOf = ({ style }: Layer): DrawOrder => (style.ySort ? undefined : style.drawOrder) ?? "right-down";

const namesOf = (layers: readonly Layer[]): string => quoteAll(layers.map(({ name }) => name));

/** Tiled has one order for a whole map. It shows only on the layers whose tiles overlap, so those choose it. */
export function renderOrderOf({ level }: MapContext, overlapping: readonly Layer[]): DrawOrder {
  const orders = [...overlapping, ...level.layers.map(({ layer }) => layer)].map(orderOf);
  return orders.find((order) => order !== "columns") ?? "right-down";
}

export function warnOfLosses(context: MapContext, overlapping: readonly Layer[]): void {
  const { level, grid, warn } = context;
  const { size, steps, isSquare } = grid.space;
  const shape = grid.space.grid.shape;
  const layers = level.layers.map(({ layer }) => layer);

  const order = renderOrderOf(context, overlapping);
  const reordered = isSquare ? overlapping.filter((layer) => orderOf(layer) !== order) : [];
  if (reordered.length > 0)
    warn(
      `the tiles of ${namesOf(reordered)} may overlap in another order, since Tiled draws a whole map row by row, in one direction. If that shows, put the tiles in front on a layer above.`,
    );

  const sorted = layers.filter(({ style, count, entities }) => style.ySort && count + entities.size > 0);
  const isMixed = sorted.length > 1 || sorted.some(({ entities }) => entities.size > 0);
  if (isMixed && sorted.some((layer) => overlapping.includes(layer)))
    warn(
      `what ${namesOf(sorted)} hold is drawn layer by layer, since Tiled cannot sort tiles by y among other layers or objects.`,
    );

  const withMaterials = layers.filter(({ style }) => style.material !== undefined);
  if (withMaterials.length > 0) warn(`the Godot materials of ${namesOf(withMaterials)} are left out.`);

  const lengths = shape === "hexagonal" || shape === "staggered" ? [...size, ...steps.flat()] : size;
  if (!lengths.every(Number.isInteger))
    warn(
      "its cells do not lie a whole number of pixels apart, as Tiled's must, so tiles far from the corner are out of place. Make its cell size even, and the side of its hexagons too.",
    );
}
