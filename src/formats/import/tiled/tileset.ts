import { countTiles, regionOfTiles } from "../../../assets/tilesets/sheet-grid.ts";
import { getOrInsert, withoutUndefined } from "../../../base/collections.ts";
import { isImagePath } from "../../../base/image-formats.ts";
import type { Vec2 } from "../../../base/space.ts";
import type { ImageRegion, Region } from "../../../model/image-region.ts";
import type { MapTile, TileSheet } from "../../../model/map-tile.ts";
import type { TileId, TileSettings, Tileset } from "../../../model/tiles/tileset.ts";
import type { MapImportContext } from "../maps/context.ts";
import type { TiledClasses } from "./classes.ts";
import { colorKey } from "./colors.ts";
import type { GridSettings } from "./grid.ts";
import { dataOf, floatsIn, propertiesOf } from "./properties.ts";
import type { TiledProperty, TiledTile, TiledTileset } from "./schema.ts";
import { type TiledTemplates, withTemplate } from "./templates.ts";
import { shapesOfTile } from "./tile-shapes.ts";
import { addWangSets } from "./wang-sets.ts";

/** A tile, with the extra details that only the reader of Tiled's objects and layers needs. */
export interface TilesetTile {
  tile: MapTile;
  /** The tile's size in pixels, if it is known. */
  size?: Vec2;
  properties: readonly TiledProperty[];
  tileset: TiledTileset;
  /** Gives the number of the tile's alternative that is turned by so many sixths of a full turn. */
  turned?(sixths: number): number;
}

export type TileLookup = (id: number) => TilesetTile;

/** What the readers of one file's maps and tilesets share. */
export interface TiledSources {
  context: MapImportContext;
  classes: TiledClasses;
  templates: TiledTemplates;
}

interface SheetImage {
  source: string;
  /** The path of the image file, if it exists. */
  path?: string;
  /** The image's actual size, if it can be read. */
  size?: Vec2;
  /** The size that the tileset records or, failing that, the actual size. */
  recorded: Vec2;
}

/** Tiled stops an animation at a frame that has no duration. A day is as good as for ever. */
const FOR_EVER = 24 * 60 * 60 * 1000;

async function imageOf(
  context: MapImportContext,
  file: string,
  { image: source, imagewidth: width, imageheight: height }: TiledTile | TiledTileset,
): Promise<SheetImage | undefined> {
  if (source === undefined) return undefined;
  const path = source ? await context.find(file, source) : undefined;
  const size = path === undefined ? undefined : await context.measure(path);
  return { source, path, size, recorded: [width || size?.[0] || 0, height || size?.[1] || 0] };
}

/**
 * Adds a tileset that is defined in `file` to the import, with its terrain for the grid of `map`, and returns a lookup of
 * its tiles. Only tiles that are looked up give warnings.
 */
export async function tilesetOf(
  sources: TiledSources,
  file: string,
  name: string,
  source: TiledTileset,
  map: GridSettings,
): Promise<TileLookup> {
  const { context, templates } = sources;
  const images = new Map<number, SheetImage | undefined>();
  for (const own of source.tiles) {
    images.set(own.id, await imageOf(context, file, own));
    const shapes = own.objectgroup?.objects ?? [];
    for (const [index, shape] of shapes.entries()) shapes[index] = withTemplate(shape, await templates.of(file, shape));
  }
  const read = new ReadTileset(sources, name, source, await imageOf(context, file, source), images);
  if (read.tileset.sheet !== undefined || read.tileset.tiles?.length) context.tilesets.push(read.tileset);
  addWangSets(context, map, source, read.tileset, (id) => read.idOf(id));
  const tiles = new Map<number, TilesetTile>();
  return (id) => getOrInsert(tiles, id, () => read.tile(id));
}

/** One of Tiled's tilesets whose images have been found. */
class ReadTileset {
  readonly tileset: Tileset;
  private readonly sources: TiledSources;
  private readonly source: TiledTileset;
  private readonly sheet: TileSheet;
  private readonly image: SheetImage | undefined;
  private readonly ownImages: ReadonlyMap<number, SheetImage | undefined>;
  private readonly listed: ReadonlyMap<number, TiledTile>;
  private readonly settings: TileSettings[] = [];
  private readonly columns: number;
  private readonly count: number;

  constructor(
    sources: TiledSources,
    name: string,
    source: TiledTileset,
    image: SheetImage | undefined,
    ownImages: ReadTileset["ownImages"],
  ) {
    const { tilewidth, tileheight, margin, spacing, tileoffset, tilerendersize, fillmode } = source;
    this.sources = sources;
    this.source = source;
    this.image = image;
    this.ownImages = ownImages;
    this.listed = new Map(source.tiles.map((own) => [own.id, own]));
    this.sheet = { name, ...(image?.path && { image: image.path, imageSize: image.size }) };
    const properties = sources.classes.resolve(source.class, source.properties);
    const ofTiles = source.tiles.flatMap((own) => sources.classes.resolve(own.class || own.type, own.properties));
    this.tileset = {
      name,
      tileSize: [tilewidth || 1, tileheight || 1],
      ...withoutUndefined<Partial<Tileset>>({
        sheet: image?.path && sources.context.pathOf(image.path),
        margin: image && margin > 0 ? [margin, margin] : undefined,
        spacing: image && spacing > 0 ? [spacing, spacing] : undefined,
        offset: tileoffset?.x || tileoffset?.y ? [tileoffset.x, tileoffset.y] : undefined,
        fit: tilerendersize !== "grid" ? undefined : fillmode === "stretch" ? "stretch" : "contain",
        transparent: colorKey(source.transparentcolor),
        data: dataOf(source.class, properties),
        floats: floatsIn([...properties, ...ofTiles]),
      }),
      tiles: this.settings,
    };
    // Tiled cuts the image as it is now. What the tileset says of it counts only if the image cannot be read.
    const said = image?.size ? undefined : source;
    const [columns, rows] =
      image && tilewidth > 0 && tileheight > 0 ? countTiles(this.tileset, image.size ?? image.recorded) : [0, 0];
    this.columns = image ? said?.columns || columns : 0;
    this.count = said?.tilecount || this.columns * rows || Infinity;
    for (const own of this.listed.values()) this.settings.push(...this.settingsOf(own));
  }

  /** Returns nothing for a tile that the tileset lacks, or whose image is not there. */
  idOf(id: number): TileId | undefined {
    const { image, columns } = this;
    const own = this.ownImages.get(id);
    if (!(own ?? image)?.path || (image && !image.path)) return undefined;
    if (!image) return [id, 0];
    return columns > 0 && (own || id < this.count) ? [id % columns, Math.floor(id / columns)] : undefined;
  }

  tile(id: number): TilesetTile {
    const { sheet, tileset } = this;
    const [own, place] = [this.listed.get(id), this.idOf(id)];
    const { size, ...look } = this.lookOf(id);
    const label = own?.class || own?.type;
    const inTileset = place && { tileset, id: place };
    const tile = {
      name: `${sheet.name}/${id}`,
      sheet,
      id,
      ...look,
      ...withoutUndefined({ label: label || undefined, inTileset }),
    };
    const turns = new Set<number>();
    const turned = (sixths: number): number => {
      if (!place || turns.has(sixths)) return sixths;
      turns.add(sixths);
      const { image, region, animation, ...shared } = (own && this.settingsOf(own).at(0)) ?? {};
      this.settings.push({ ...shared, tile: [place[0], place[1], sixths], rotation: 60 * sixths });
      return sixths;
    };
    return { tile, size, properties: own?.properties ?? [], tileset: this.source, turned };
  }

  /** The part of its own image that a tile of a collection shows. */
  private regionOf({ id, x, y, width, height }: TiledTile): Region | undefined {
    const image = this.ownImages.get(id);
    const whole = image?.size ?? image?.recorded;
    return whole && [x, y, width || whole[0] || this.source.tilewidth, height || whole[1] || this.source.tileheight];
  }

  private settingsOf(own: TiledTile): TileSettings[] {
    const { context, classes } = this.sources;
    const [tile, image, region] = [this.idOf(own.id), this.ownImages.get(own.id), this.regionOf(own)];
    if (!tile) return [];
    const className = own.class || own.type || "";
    const properties = classes.resolve(className, own.properties);
    const stop = own.animation.findIndex(({ duration }) => duration <= 0);
    const animation = own.animation.slice(0, stop < 0 ? undefined : stop + 1).flatMap(({ tileid, duration }) => {
      const frame = this.idOf(tileid);
      return frame ? { tile: frame, duration: duration > 0 ? duration : FOR_EVER } : [];
    });
    const owner = { className, properties: propertiesOf(properties), height: region?.[3] ?? this.source.tileheight };
    const { ySortOrigin } = owner.properties;
    const settings = withoutUndefined({
      image: image?.path && context.pathOf(image.path),
      region: image?.size && String(region) !== String([0, 0, ...image.size]) ? region : undefined,
      ...shapesOfTile(own.objectgroup?.objects ?? [], owner, this.source, classes),
      animation: animation.length > 0 ? animation : undefined,
      data: dataOf(className, properties),
      ySortOrigin: Number.isInteger(ySortOrigin) ? (ySortOrigin as number) : undefined,
      weight: own.probability === 1 ? undefined : own.probability,
    });
    return Object.keys(settings).length > 0 ? [{ tile, ...settings }] : [];
  }

  private lookOf(id: number): { size?: Vec2 } & Pick<MapTile, "at" | "picture"> {
    const { image, columns, tileset } = this;
    const [own, ownImage] = [this.listed.get(id), this.ownImages.get(id)];
    const region = own && this.regionOf(own);
    if (ownImage && region) return { size: [region[2], region[3]], ...this.pictureIn(ownImage, { region }) };
    if (image && !image.path && columns === 0) return this.pictureIn(image, { region: [0, 0, 0, 0] });
    if (!image || columns === 0 || id >= this.count) {
      this.sources.context.noteUnsupported("unknownTile", tileset.name);
      return {};
    }
    const at: Vec2 = [id % columns, Math.floor(id / columns)];
    const place = {
      region: regionOfTiles(tileset, [...at, 1, 1]),
      ...(tileset.spacing && { spacing: tileset.spacing }),
    };
    return { at, size: tileset.tileSize, ...this.pictureIn(image, place) };
  }

  private pictureIn(
    { path, source, size, recorded }: SheetImage,
    place: Omit<ImageRegion, "image">,
  ): Pick<MapTile, "picture"> {
    const { context } = this.sources;
    // Godot reads some formats that Tilewright does not, such as BMP. Their size is taken from the tileset.
    if (path && !size && !isImagePath(path) && recorded.every(Boolean))
      context.imageSizes.set(context.pathOf(path), recorded);
    else if (path && !size)
      context.warnOfArt(
        `the image ${source} cannot be read, so its tiles have no picture. Save it as PNG, and use that.`,
      );
    if (path) context.checkColorKey(source, this.tileset.transparent);
    if (path) return { picture: { image: path, ...place } };
    if (source) context.warnOfMissingImage(source);
    else
      context.warnOfArt(
        `an image of "${this.tileset.name}" is embedded, which is not read. Save it as a PNG file, and use that.`,
      );
    return {};
  }
}
