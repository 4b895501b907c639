/** Reads how a map's layers are drawn, with all that they inherit from their groups. */

import { withoutUndefined } from "../../../base/collections.ts";
import { BLEND_MODES, DRAW_ORDERS, type LayerImage } from "../../../model/tiles/layer-style.ts";
import type { MapImportContext } from "../maps/context.ts";
import type { MapLayer } from "../maps/tile-map.ts";
import type { TiledClasses } from "./classes.ts";
import { channelsOf, colorKey, hexOf, opaqueColor } from "./colors.ts";
import { dataOf, floatsIn } from "./properties.ts";
import type { TiledLayer, TiledMap } from "./schema.ts";

/** A layer that is no group. Its `tint` has red, green, blue and alpha from 0 to 1. */
export type UngroupedLayer = TiledLayer & { tint: readonly number[] };

const WHITE = [1, 1, 1, 1];

/** Lists the layers without their groups. A layer in a group is named `Group/Layer`. */
export function ungrouped(layers: TiledLayer[], classes: TiledClasses, group?: UngroupedLayer): UngroupedLayer[] {
  return layers.flatMap((own) => {
    // An image layer had its offset in `x` and `y` before Tiled 0.15.
    const [x, y] = own.type === "imagelayer" ? [own.x, own.y] : [0, 0];
    const layer: UngroupedLayer = {
      ...own,
      name: group ? `${group.name}/${own.name}` : own.name,
      visible: own.visible && (group?.visible ?? true),
      locked: own.locked || (group?.locked ?? false),
      opacity: own.opacity * (group?.opacity ?? 1),
      offsetx: (own.offsetx || x) + (group?.offsetx ?? 0),
      offsety: (own.offsety || y) + (group?.offsety ?? 0),
      parallaxx: own.parallaxx * (group?.parallaxx ?? 1),
      parallaxy: own.parallaxy * (group?.parallaxy ?? 1),
      tint: (channelsOf(own.tintcolor) ?? WHITE).map((channel, index) => channel * (group?.tint[index] ?? 1)),
      properties: [...(group?.properties ?? []), ...classes.resolve(own.class, own.properties)],
    };
    return layer.type === "group" ? ungrouped(layer.layers ?? [], classes, layer) : [layer];
  });
}

/** Finds the picture of an image layer in the map `file`. */
export async function imageOfLayer(
  context: MapImportContext,
  file: string,
  { name, image, repeatx, repeaty, transparentcolor }: TiledLayer,
): Promise<LayerImage | undefined> {
  if (!image) return undefined;
  const found = await context.find(file, image);
  if (found === undefined) {
    context.warnOfArt(`the image ${image} is not there, so "${name}" is left out. Put it back, or choose another.`);
    return undefined;
  }
  const settings = {
    repeatX: repeatx || undefined,
    repeatY: repeaty || undefined,
    transparent: colorKey(transparentcolor),
  };
  context.checkColorKey(image, settings.transparent);
  return { path: context.pathOf(found), ...withoutUndefined(settings) };
}

export function lookOfLayer(
  map: TiledMap,
  layer: UngroupedLayer,
  image: LayerImage | undefined,
): Pick<MapLayer, "visible" | "locked" | "offset" | "opacity" | "style"> {
  const { type, visible, locked, offsetx, offsety, parallaxx, parallaxy, tint, mode, properties } = layer;
  const color = hexOf(tint.slice(0, 3));
  const hasParallax = parallaxx !== 1 || parallaxy !== 1;
  // Tiled draws the other grids from the top down, whatever the map says.
  const isOrdered = type === "tilelayer" && ["orthogonal", "oblique"].includes(map.orientation);
  const style: MapLayer["style"] = withoutUndefined({
    tint: color === "#ffffff" ? undefined : color,
    blend: BLEND_MODES.find((each) => each === mode),
    parallax: hasParallax ? ([parallaxx, parallaxy] as const) : undefined,
    parallaxOrigin:
      hasParallax && (map.parallaxoriginx || map.parallaxoriginy)
        ? ([map.parallaxoriginx, map.parallaxoriginy] as const)
        : undefined,
    drawOrder: DRAW_ORDERS.find((each) => isOrdered && each === map.renderorder && each !== "right-down"),
    image,
    shapeColor: opaqueColor(layer.color),
    data: dataOf(layer.class, properties),
    floats: floatsIn(properties),
  });
  const opacity = Math.min(1, Math.max(0, layer.opacity * tint[3]));
  return { visible, locked, offset: [offsetx, offsety], opacity, style };
}
