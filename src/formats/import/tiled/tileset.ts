import { getOrInsert } from "../../../base/collections.ts";
import { ignoringProblems } from "../../../base/problem.ts";
import type { Vec2 } from "../../../base/space.ts";
import type { ImageRegion } from "../../../model/image-region.ts";
import type { MapTile, TileSheet } from "../../../model/map-tile.ts";
import type { MapImportContext } from "../maps/context.ts";
import type { TiledProperty, TiledTile, TiledTileset } from "./schema.ts";

/** A tile, with the extra details that only the reader of Tiled's objects and layers needs. */
export interface TilesetTile {
  tile: MapTile;
  /** The tile's size in pixels, if it is known. */
  size?: Vec2;
  properties: readonly TiledProperty[];
  tileset: TiledTileset;
}

export type TileLookup = (id: number) => TilesetTile;

interface SheetImage {
  source: string;
  /** The path of the image file, if it exists. */
  path?: string;
  /** The image's actual size, if it was decoded. */
  size?: Vec2;
  /** The size that the tileset records or, failing that, the actual size. */
  width?: number;
  height?: number;
}

async function imageOf(
  context: MapImportContext,
  file: string,
  owner: TiledTile | TiledTileset,
): Promise<SheetImage | undefined> {
  const { image: source, imagewidth: width, imageheight: height } = owner;
  if (source === undefined) return undefined;
  const path = source ? await context.find(file, source) : undefined;
  // An image collection may have many tiles of which few are used, so a tile's image is not decoded if its size is
  // recorded.
  const isKnown = "id" in owner && width && height;
  const decoded = path && !isKnown ? await ignoringProblems(context.files.readImage(path)) : undefined;
  const size = decoded && ([decoded.width, decoded.height] as const);
  return { source, path, size, width: width || size?.[0], height: height || size?.[1] };
}

/**
 * Returns a lookup of the tiles of a tileset that is defined in `file`. Only tiles that are looked up give warnings.
 */
export async function tilesetOf(
  context: MapImportContext,
  file: string,
  name: string,
  tileset: TiledTileset,
): Promise<TileLookup> {
  const { tilewidth, tileheight, margin, spacing } = tileset;
  const image = await imageOf(context, file, tileset);
  const sheet: TileSheet = { name, ...(image?.path && { image: image.path, imageSize: image.size }) };
  const listed = new Map<number, { own: TiledTile; ownImage?: SheetImage }>();
  for (const own of tileset.tiles) listed.set(own.id, { own, ownImage: await imageOf(context, file, own) });
  const fit = (length = 0, side = 0): number =>
    side > 0 ? Math.max(0, Math.floor((length - margin + spacing) / (side + spacing))) : 0;
  const columns = image ? tileset.columns || fit(image.width, tilewidth) : 0;
  // Tiled uses rows that were added to the image, whether or not the tileset has been saved since.
  const added = columns * fit(image?.size?.[1], tileheight);
  const count = Math.max(tileset.tilecount || columns * fit(image?.height, tileheight), added) || Infinity;

  // If the image's width changed, tiles stay where they were when the tileset was saved, as Tiled offers when it next
  // opens it.
  const isResized = image?.size && fit(image.size[0], tilewidth) !== columns;

  const pictureIn = ({ path, source }: SheetImage, place: Omit<ImageRegion, "image">): Pick<MapTile, "picture"> => {
    if (path) return { picture: { image: path, ...place } };
    if (source) context.warnOfMissingImage(source);
    else
      context.warnOfArt(`an image of "${name}" is embedded, which is not read. Save it as a PNG file, and use that.`);
    return {};
  };

  const lookOf = (id: number): { size?: Vec2 } & Pick<MapTile, "at" | "picture"> => {
    const { own, ownImage } = listed.get(id) ?? {};
    if (own && ownImage) {
      const size: Vec2 = [own.width || ownImage.width || tilewidth, own.height || ownImage.height || tileheight];
      return { size, ...pictureIn(ownImage, { region: [own.x, own.y, ...size] }) };
    }
    if (image && !image.path && columns === 0) return pictureIn(image, { region: [0, 0, 0, 0] });
    if (!image || columns === 0 || id >= count) {
      context.noteUnsupported("unknownTile", name);
      return {};
    }
    const at: Vec2 = [id % columns, Math.floor(id / columns)];
    const size: Vec2 = [tilewidth, tileheight];
    const corner = (axis: number): number => margin + at[axis] * (size[axis] + spacing);
    const gap: Pick<ImageRegion, "spacing"> = spacing > 0 ? { spacing: [spacing, spacing] } : {};
    return { at, size, ...pictureIn(image, { region: [corner(0), corner(1), ...size], ...gap }) };
  };

  const tiles = new Map<number, TilesetTile>();
  return (id) =>
    getOrInsert(tiles, id, () => {
      const own = listed.get(id)?.own;
      if (own?.animation?.length) context.noteUnsupported("animation", name);
      if (own?.objectgroup?.objects?.length) context.noteUnsupported("collision", name);
      if (isResized) context.noteUnsupported("resized", name);
      if (tileset.transparentcolor) context.noteUnsupported("colorKey", name);
      if (tileset.tileoffset?.x || tileset.tileoffset?.y) context.noteUnsupported("tileOffset", name);
      const { size, ...look } = lookOf(id);
      const label = own?.class || own?.type;
      const tile = { name: `${name}/${id}`, sheet, id, ...look, ...(label && { label }) };
      return { tile, size, properties: own?.properties ?? [], tileset };
    });
}
