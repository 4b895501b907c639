import type { Grid } from "../../../model/tiles/grid.ts";
import type { LayerStyle } from "../../../model/tiles/layer-style.ts";
import type { TileSettings, Tileset } from "../../../model/tiles/tileset.ts";
import { block, entries, inline, listIfAny } from "../json-text.ts";
import { grid, layerImage, layerStyle, tileCollider, tileSettings, tileset } from "./schema.ts";

/** Puts an object's keys in the order of its schema, so that equal settings are always written alike. */
export function inOrder<T extends object>({ shape }: { shape: object }, settings: T): T {
  return Object.fromEntries(Object.keys(shape).map((key) => [key, settings[key as keyof T]])) as T;
}

const ifAny = <T extends object>(settings: T): T | undefined => (entries(settings).length > 0 ? settings : undefined);

function tileSettingsText({ collision, animation, ...rest }: TileSettings): string {
  return inline(
    inOrder(tileSettings, {
      ...rest,
      animation: animation?.map(({ tile, duration }) => ({ tile, duration })),
      collision: collision?.map((collider) => inOrder(tileCollider, collider)),
    }),
  );
}

/** Each tile that has settings gets a line, in reading order. */
export function tilesetText({ tiles = [], ...settings }: Tileset): string {
  const sorted = tiles.toSorted(({ tile: a }, { tile: b }) => a[1] - b[1] || a[0] - b[0] || (a[2] ?? 0) - (b[2] ?? 0));
  return block("{", [...entries(inOrder(tileset, settings)), ...listIfAny("tiles", sorted.map(tileSettingsText))], "}");
}

export const gridInOrder = (settings: Grid = {}): Grid | undefined => ifAny(inOrder(grid, settings));

export const styleInOrder = (style: LayerStyle): LayerStyle | undefined =>
  ifAny(inOrder(layerStyle, { ...style, image: style.image && inOrder(layerImage, style.image) }));
