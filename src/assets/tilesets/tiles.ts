import { getOrInsert } from "../../base/collections.ts";
import type { Vec2 } from "../../base/space.ts";
import type { ImageRegion } from "../../model/image-region.ts";
import { type TileId, type TileSettings, type Tileset, tileKey } from "../../model/tiles/tileset.ts";
import { countTiles, regionOfTiles } from "./sheet-grid.ts";
import type { Rgba } from "./transparency.ts";

/** One tile of a tileset, with its settings and its pictures. All cells that hold it share this object. */
export interface Tile {
  tileset: Tileset;
  settings: TileSettings;
  /** What the tile shows, which for an animated one is its first frame. A tile that is a scene has no picture. */
  picture?: ImageRegion;
  /** The frames of an animated tile, each with its duration in milliseconds. */
  frames?: readonly { picture: ImageRegion; duration: number }[];
}

/** Finds the tiles of a tileset. Make a new one when the tileset or the size of one of its images changes. */
export class TilesetTiles {
  readonly tileset: Tileset;
  readonly imageSizes: ReadonlyMap<string, Vec2>;
  private readonly settings: ReadonlyMap<string, TileSettings>;
  private readonly tiles = new Map<string, Tile | undefined>();
  private readonly pixelsOf: ((path: string) => Rgba | undefined) | undefined;
  private readonly opaque = new Map<Tile, boolean>();

  /** `imageSizes` leaves out the images that cannot be read. Only the editor has their pixels at hand. */
  constructor(tileset: Tileset, imageSizes: ReadonlyMap<string, Vec2>, pixelsOf?: (path: string) => Rgba | undefined) {
    this.pixelsOf = pixelsOf;
    this.tileset = tileset;
    this.imageSizes = imageSizes;
    this.settings = new Map(tileset.tiles?.map((each) => [tileKey(each.tile), each]));
  }

  /** How many whole columns and rows of tiles the sheet has. It is undefined without a sheet that can be read. */
  get sheetSize(): Vec2 | undefined {
    const { sheet } = this.tileset;
    const size = sheet === undefined ? undefined : this.imageSizes.get(sheet);
    return size && countTiles(this.tileset, size);
  }

  /** Returns nothing for a tile that the tileset does not have, or whose image cannot be read. */
  get(id: TileId): Tile | undefined {
    return getOrInsert(this.tiles, tileKey(id), () => {
      const { tileset } = this;
      const settings = this.settings.get(tileKey(id)) ?? (id[2] ? undefined : { tile: id });
      if (settings?.scene !== undefined) return { tileset, settings };
      const frames = this.ownSettings(id)?.animation?.flatMap(({ tile, duration }) => {
        const picture = this.pictureOf(tile, this.ownSettings(id)?.span);
        return picture ? { picture, duration } : [];
      });
      const picture = frames?.[0]?.picture ?? this.pictureOf(id);
      return settings && picture && { tileset, settings, picture, ...(frames && frames.length > 1 && { frames }) };
    });
  }

  /** Whether it is known that nothing shows through a tile's picture. */
  isOpaque(id: TileId): boolean {
    const tile = this.get(id);
    const pixels = tile?.picture && this.pixelsOf?.(tile.picture.image);
    if (!tile?.picture || !pixels) return false;
    const [left, top, width, height] = tile.picture.region;
    return getOrInsert(this.opaque, tile, () => {
      for (let y = top; y < top + height; y++)
        for (let x = left; x < left + width; x++) if (pixels.data[(y * pixels.width + x) * 4 + 3] < 255) return false;
      return true;
    });
  }

  /** The settings of the tile itself, also where the id names one of its alternatives. */
  private ownSettings([column, row]: TileId): TileSettings | undefined {
    return this.settings.get(tileKey([column, row]));
  }

  private pictureOf(id: TileId, span = this.ownSettings(id)?.span ?? [1, 1]): ImageRegion | undefined {
    const { image, region } = this.ownSettings(id) ?? {};
    if (image !== undefined) {
      const size = this.imageSizes.get(image);
      return size && { image, region: region ?? [0, 0, ...size] };
    }
    const { sheet, spacing = [0, 0] } = this.tileset;
    const { sheetSize } = this;
    if (sheet === undefined || !sheetSize || id[0] + span[0] > sheetSize[0] || id[1] + span[1] > sheetSize[1])
      return undefined;
    return { image: sheet, region: regionOfTiles(this.tileset, [id[0], id[1], ...span]), spacing };
  }
}
