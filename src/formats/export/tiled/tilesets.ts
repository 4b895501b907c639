/**
 * Sorts tiles into Tiled's tilesets. Tiled gives a whole tileset one offset, and a picture one set of properties, so a
 * sheet is listed again wherever its tiles differ in those.
 */

import { getOrInsert } from "../../../base/collections.ts";
import { distinctNames } from "../../../base/names.ts";
import type { Vec2 } from "../../../base/space.ts";
import { FLIP_H, FLIP_V, type Flip, type ImageRegion, TRANSPOSE } from "../../../model/image-region.ts";
import { type TmjTile, type TmjTileset, tmjPoint } from "./json.ts";
import type { SheetFiles } from "./sheet-files.ts";

/** All that Tiled is told of a tile. */
export interface TileEntry {
  /** What its tileset is named after. */
  family: string;
  /** The tile's own place in its image. An animated tile shows its frames instead. */
  picture: ImageRegion;
  frames?: readonly { picture: ImageRegion; duration: number }[];
  /** Whether it belongs to a collection of separate images. */
  isSeparate?: boolean;
  /** What its tileset must have, since Tiled has it for no single tile. */
  shared?: Pick<TmjTileset, "transparentcolor" | "tileoffset" | "tilerendersize" | "fillmode">;
  details?: Pick<TmjTile, "probability" | "objectgroup" | "properties">;
}

/** A tile's place among the tilesets. Its global id is known only once all tiles have been added. */
export interface TileSlot {
  tileset: { firstgid: number };
  id: number;
}

/** Tiled keeps a tile's flips in the top bits of its global id. */
export const gidOf = ({ tileset, id }: TileSlot, flip: Flip): number =>
  tileset.firstgid +
  id +
  (flip & FLIP_H ? 2 ** 31 : 0) +
  (flip & FLIP_V ? 2 ** 30 : 0) +
  (flip & TRANSPOSE ? 2 ** 29 : 0);

/** How Tiled cuts a sheet. It has one margin and one spacing for both directions. */
interface SheetCut {
  image: string;
  size: Vec2;
  margin: number;
  spacing: number;
}

/** The cut that gives a picture as one of its tiles, if there is any. */
function cutOf({
  image,
  region: [x, y, width, height],
  spacing: [across, down] = [0, 0],
}: ImageRegion): SheetCut | undefined {
  const margin = x % (width + across);
  const isEven = across === down && margin === y % (height + down) && [x, y, width, height].every(Number.isInteger);
  return isEven ? { image, size: [width, height], margin, spacing: across } : undefined;
}

/** The one cut that gives a tile's picture and all of its frames. */
function sharedCut({ picture, frames = [] }: TileEntry): SheetCut | undefined {
  const cut = cutOf(picture);
  return frames.every((frame) => JSON.stringify(cutOf(frame.picture)) === JSON.stringify(cut)) ? cut : undefined;
}

const hasDetails = (tile: TmjTile): boolean => Object.values(tile).filter((value) => value !== undefined).length > 1;

/** One of Tiled's tilesets: a sheet, or else a collection of images. */
class TilesetDraft {
  readonly json: TmjTileset;
  private readonly tiles = new Map<number, TmjTile>();
  private readonly separate = new Map<string, number>();
  private readonly sheets: SheetFiles;

  constructor(name: string, cut: SheetCut | undefined, shared: TileEntry["shared"], sheets: SheetFiles) {
    const { size: [tilewidth, tileheight] = [1, 1], margin = 0, spacing = 0 } = cut ?? {};
    const image = cut && sheets.link(cut.image);
    const count = (pixels = 0, side: number): number =>
      Math.max(0, Math.floor((pixels - margin + spacing) / (side + spacing)));
    const columns = count(image?.imagewidth, tilewidth);
    const tilecount = columns * count(image?.imageheight, tileheight);
    this.json = { firstgid: 0, name, ...image, tilewidth, tileheight, margin, spacing, columns, tilecount, ...shared };
    this.sheets = sheets;
  }

  /** Adds a tile and returns its id, unless its place in the sheet is taken by a tile with other details. */
  add({ picture, frames, details }: TileEntry): number | undefined {
    const id = this.idOf(picture, JSON.stringify([frames, details]));
    const animation = frames?.map((frame) => ({
      tileid: this.idOf(frame.picture),
      duration: Math.round(frame.duration),
    }));
    const known = this.tiles.get(id);
    const tile = { id, ...(!this.json.image && known), ...details, animation };
    if (this.json.image && known && JSON.stringify(known) !== JSON.stringify(tile)) return undefined;
    this.tiles.set(id, tile);
    return id;
  }

  finish(): TmjTileset {
    const tiles = [...this.tiles.values()].filter(hasDetails).sort((a, b) => a.id - b.id);
    return { ...this.json, tiles: tiles.length > 0 ? tiles : undefined };
  }

  /** A collection has a tile for each picture and each `variant` of its details. A frame takes any tile of its picture. */
  private idOf({ image, region }: ImageRegion, variant?: string): number {
    const { json, separate } = this;
    const [x, y, width, height] = region;
    const { margin, spacing, columns } = json;
    if (json.image) return ((y - margin) / (height + spacing)) * columns + (x - margin) / (width + spacing);
    const plain = JSON.stringify([image, region]);
    const id = getOrInsert(separate, plain + (variant ?? ""), () => {
      const linked = this.sheets.link(image);
      const isWhole = String(region) === String([0, 0, linked.imagewidth, linked.imageheight]);
      json.tilewidth = Math.max(json.tilewidth, width);
      json.tileheight = Math.max(json.tileheight, height);
      this.tiles.set(json.tilecount, { id: json.tilecount, ...linked, ...(!isWhole && { x, y, width, height }) });
      return json.tilecount++;
    });
    getOrInsert(separate, plain, () => id);
    return id;
  }
}

/** The tilesets of one map. */
export class TilesetTable {
  private readonly drafts = new Map<string, TilesetDraft[]>();
  private readonly names: string[] = [];
  private readonly sheets: SheetFiles;

  constructor(sheets: SheetFiles) {
    this.sheets = sheets;
  }

  /** Returns nothing if one of the tile's images could not be read. `offset` moves it from its cell's bottom left corner. */
  add(entry: TileEntry, offset: Vec2 = [0, 0]): TileSlot | undefined {
    const { family, picture, frames = [], isSeparate } = entry;
    if (![{ picture }, ...frames].every((each) => this.sheets.has(each.picture.image))) return undefined;
    const cut = isSeparate || !this.sheets.sizeOf(picture.image) ? undefined : sharedCut(entry);
    const shared = { ...entry.shared, ...(offset.some(Boolean) && { tileoffset: tmjPoint(offset) }) };
    const drafts = getOrInsert(this.drafts, JSON.stringify([family, cut, shared]), () => []);
    for (let copy = 0; ; copy++) {
      drafts[copy] ??= new TilesetDraft(this.name(family), cut, shared, this.sheets);
      const id = drafts[copy].add(entry);
      if (id !== undefined) return { tileset: drafts[copy].json, id };
    }
  }

  /** Gives a tile that is not painted its details, in each tileset that has its sheet and no other tile in its place. */
  describe(entry: TileEntry): void {
    const start = JSON.stringify([entry.family, sharedCut(entry) ?? "none"]).slice(0, -1);
    for (const [key, [first]] of this.drafts) if (key.startsWith(start)) first.add(entry);
  }

  /** Numbers the tiles. After this, `gidOf` gives their ids, and none may be added. */
  finish(): TmjTileset[] {
    let next = 1;
    return [...this.drafts.values()].flat().map((draft) => {
      draft.json.firstgid = next;
      next += draft.json.tilecount;
      return draft.finish();
    });
  }

  private name(wanted: string): string {
    const [name] = distinctNames([wanted], String, this.names);
    this.names.push(name);
    return name;
  }
}
