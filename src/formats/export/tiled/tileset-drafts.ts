/** The three kinds of tileset that a map may have: a sheet as it is, a sheet that is packed anew, and a collection of images. */

import type { Rgba } from "../../../assets/tilesets/transparency.ts";
import { getOrInsert } from "../../../base/collections.ts";
import type { Vec2 } from "../../../base/space.ts";
import type { ImageRegion } from "../../../model/image-region.ts";
import { PackedSheet } from "../godot/2d/tiles/packed-sheets.ts";
import type { TmjTile, TmjTileset } from "./json.ts";
import type { SheetFiles } from "./sheet-files.ts";
import { detailsOf, type TileEntry } from "./tile-entries.ts";

/** How Tiled cuts a sheet. It has one margin and one spacing for both directions. */
export interface SheetCut {
  image: string;
  size: Vec2;
  margin: number;
  spacing: number;
}

const isDescribed = (tile: TmjTile): boolean => Object.values(tile).filter((value) => value !== undefined).length > 1;

export abstract class TilesetDraft {
  /** This is set once all tiles have been added. */
  firstgid = 0;
  protected readonly sheets: SheetFiles;
  protected readonly tiles = new Map<number, TmjTile>();
  protected readonly name: string;
  private readonly shared: TileEntry["shared"];

  constructor(name: string, shared: TileEntry["shared"], sheets: SheetFiles) {
    this.name = name;
    this.shared = shared;
    this.sheets = sheets;
  }

  /** Adds a tile and returns its id, unless there is no place for it. */
  add(entry: TileEntry): number | undefined {
    const details = detailsOf(entry);
    const id = this.idOf(entry.picture, JSON.stringify([entry.frames, details]));
    if (id === undefined) return undefined;
    const animation = entry.frames?.map(({ picture, duration }) => ({
      tileid: this.idOf(picture) as number,
      duration: Math.round(duration),
    }));
    this.tiles.set(id, { id, ...this.tiles.get(id), ...details, animation });
    return id;
  }

  finish(firstgid: number): TmjTileset {
    this.firstgid = firstgid;
    const tiles = [...this.tiles.values()].filter(isDescribed).sort((a, b) => a.id - b.id);
    return { firstgid, name: this.name, ...this.layout(), ...this.shared, tiles: tiles.length > 0 ? tiles : undefined };
  }

  /** The id of a picture's tile that has these details, which are given as text. A frame has none, and takes any tile. */
  protected abstract idOf(picture: ImageRegion, details?: string): number | undefined;

  protected abstract layout(): Omit<TmjTileset, "firstgid" | "name">;
}

export class SheetDraft extends TilesetDraft {
  private readonly cut: SheetCut;
  private readonly details = new Map<number, string>();

  constructor(cut: SheetCut, ...rest: ConstructorParameters<typeof TilesetDraft>) {
    super(...rest);
    this.cut = cut;
  }

  protected idOf({ region: [x, y, width, height] }: ImageRegion, details?: string): number | undefined {
    const { margin, spacing } = this.cut;
    const id = ((y - margin) / (height + spacing)) * this.count(0) + (x - margin) / (width + spacing);
    return details === undefined || getOrInsert(this.details, id, () => details) === details ? id : undefined;
  }

  protected layout(): Omit<TmjTileset, "firstgid" | "name"> {
    const { image, size, margin, spacing } = this.cut;
    const counts = { columns: this.count(0), tilecount: this.count(0) * this.count(1) };
    return { ...this.sheets.link(image), tilewidth: size[0], tileheight: size[1], margin, spacing, ...counts };
  }

  private count(axis: number): number {
    const { image, size, margin, spacing } = this.cut;
    return Math.floor(((this.sheets.sizeOf(image) as Vec2)[axis] - margin + spacing) / (size[axis] + spacing));
  }
}

/** A tileset that lists its pictures, each once for every set of details that it has. */
abstract class ListDraft extends TilesetDraft {
  protected readonly pictures: ImageRegion[] = [];
  private readonly ids = new Map<string, number>();

  protected idOf(picture: ImageRegion, details = ""): number | undefined {
    const plain = JSON.stringify([picture.image, picture.region]);
    const id = getOrInsert(this.ids, plain + details, () => this.pictures.push(picture) - 1);
    getOrInsert(this.ids, plain, () => id);
    return id;
  }
}

/** Its pictures all have one size. */
export class PackedDraft extends ListDraft {
  protected layout(): Omit<TmjTileset, "firstgid" | "name"> {
    const { pictures, sheets } = this;
    const [, , tilewidth, tileheight] = pictures[0].region;
    const sheet = new PackedSheet({ size: [tilewidth, tileheight], rotation: 0 }, [0, 0]);
    for (const { image, region } of pictures) sheet.add([{ pixels: sheets.pixelsOf(image) as Rgba, region }]);
    const columns = Math.min(sheet.columns, pictures.length);
    const rows = Math.ceil(pictures.length / columns);
    const image = {
      image: sheets.addPacked(this.name, sheet),
      imagewidth: columns * tilewidth,
      imageheight: rows * tileheight,
    };
    return { ...image, tilewidth, tileheight, margin: 0, spacing: 0, columns, tilecount: columns * rows };
  }
}

export class CollectionDraft extends ListDraft {
  override finish(firstgid: number): TmjTileset {
    for (const [id, { image, region }] of this.pictures.entries()) {
      const [x, y, width, height] = region;
      const linked = this.sheets.link(image);
      const isWhole = String(region) === String([0, 0, linked.imagewidth, linked.imageheight]);
      this.tiles.set(id, { id, ...linked, ...(!isWhole && { x, y, width, height }), ...this.tiles.get(id) });
    }
    return super.finish(firstgid);
  }

  protected layout(): Omit<TmjTileset, "firstgid" | "name"> {
    const [tilewidth, tileheight] = [2, 3].map((side) => Math.max(...this.pictures.map(({ region }) => region[side])));
    return { tilewidth, tileheight, margin: 0, spacing: 0, columns: 0, tilecount: this.pictures.length };
  }
}
