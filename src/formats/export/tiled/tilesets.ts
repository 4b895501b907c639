/**
 * Sorts tiles into Tiled's tilesets. Tiled gives a whole tileset one offset, and a picture one set of properties, so a
 * sheet is listed again wherever its tiles differ in those.
 */

import type { Rgba } from "../../../assets/tilesets/transparency.ts";
import { getOrInsert } from "../../../base/collections.ts";
import { distinctNames } from "../../../base/names.ts";
import type { Vec2 } from "../../../base/space.ts";
import type { Transform2D } from "../../../geometry/transform-2d.ts";
import { NO_TRANSFORM } from "../../../geometry/transform-2d.ts";
import { FLIP_H, FLIP_V, type Flip, type ImageRegion, TRANSPOSE } from "../../../model/image-region.ts";
import { type TmjTileset, tidy, tmjPoint } from "./json.ts";
import type { SheetFiles } from "./sheet-files.ts";
import { movedPolygons, type TileEntry } from "./tile-entries.ts";
import { CollectionDraft, PackedDraft, type SheetCut, SheetDraft, type TilesetDraft } from "./tileset-drafts.ts";
import { drawn, HEX_TURN } from "./transforms.ts";

/** A tile's place among the tilesets. Its global id is known only once all tiles have been added. */
export interface TileSlot {
  tileset: TilesetDraft;
  id: number;
}

/** Tiled keeps a tile's flips in the top bits of its global id, from the highest down. */
const FLIP_BITS = [FLIP_H, FLIP_V, TRANSPOSE, HEX_TURN];

export const gidOf = ({ tileset, id }: TileSlot, flip: Flip): number =>
  FLIP_BITS.reduce((gid, bit, index) => (flip & bit ? gid + 2 ** (31 - index) : gid), tileset.firstgid + id);

const picturesOf = ({ picture, frames = [] }: TileEntry): ImageRegion[] => [
  picture,
  ...frames.map((each) => each.picture),
];

/** The tilesets of one map. */
export class TilesetTable {
  private readonly drafts = new Map<string, TilesetDraft[]>();
  private readonly names: string[] = [];
  private readonly sheets: SheetFiles;

  constructor(sheets: SheetFiles) {
    this.sheets = sheets;
  }

  /** Returns nothing if one of the tile's images could not be read. `offset` moves it from its cell's bottom left corner. */
  add(given: TileEntry, offset: Vec2 = [0, 0]): TileSlot | undefined {
    const { sheets } = this;
    const [, , ...size] = given.picture.region;
    const entry = given.tint === undefined ? given : this.redrawn(given, NO_TRANSFORM, size);
    const pictures = entry ? picturesOf(entry) : [];
    if (!entry || !pictures.every((each) => sheets.shows(each))) return undefined;
    const cut = this.cutOf(entry);
    // Phaser takes a collection's images whole, and does not animate them.
    const isWhole = ({ image, region }: ImageRegion): boolean => String(region) === `0,0,${sheets.sizeOf(image)}`;
    const canPack = pictures.every(
      ({ image, region }) => sheets.pixelsOf(image) && String(region.slice(2)) === String(size),
    );
    const isPacked = !cut && canPack && !(entry.kind === "separate" && pictures.every(isWhole));
    const shared = { ...entry.shared, ...(offset.some(tidy) && { tileoffset: tmjPoint(offset) }) };
    const drafts = getOrInsert(
      this.drafts,
      JSON.stringify([entry.family, cut ?? (isPacked && size), shared]),
      () => [],
    );
    for (let copy = 0; ; copy++) {
      if (copy === drafts.length) {
        const settings = [this.name(entry.family), shared, sheets] as const;
        drafts.push(
          cut ? new SheetDraft(cut, ...settings) : new (isPacked ? PackedDraft : CollectionDraft)(...settings),
        );
      }
      const id = drafts[copy].add(entry);
      if (id !== undefined) return { tileset: drafts[copy], id };
    }
  }

  /** The same tile with new pictures of this size, which have its tint and a transform that Tiled cannot apply. */
  redrawn(entry: TileEntry, transform: Transform2D, size: Vec2): TileEntry | undefined {
    const { sheets } = this;
    if (!picturesOf(entry).every((each) => sheets.shows(each) && sheets.pixelsOf(each.image))) return undefined;
    const [picture, ...frames] = picturesOf(entry).map(({ image, region }): ImageRegion => {
      const name = JSON.stringify([image, region, transform, size, entry.tint]);
      sheets.addPixels(name, () => drawn(sheets.pixelsOf(image) as Rgba, region, transform, size, entry.tint));
      return { image: name, region: [0, 0, ...size] };
    });
    return {
      ...entry,
      picture,
      frames: entry.frames?.map(({ duration }, index) => ({ picture: frames[index], duration })),
      kind: "drawn",
      polygons: movedPolygons(entry.polygons, transform),
      tint: undefined,
    };
  }

  /** Gives a tile that is not painted its details, in each tileset that has its sheet and no other tile in its place. */
  describe(entry: TileEntry): void {
    const cut = entry.tint === undefined && this.cutOf(entry);
    const start = JSON.stringify([entry.family, cut]).slice(0, -1);
    if (cut) for (const [key, [first]] of this.drafts) if (key.startsWith(start)) first.add(entry);
  }

  /** Numbers the tiles. After this, `gidOf` gives their ids, and none may be added. */
  finish(): TmjTileset[] {
    let next = 1;
    return [...this.drafts.values()].flat().map((draft) => {
      const tileset = draft.finish(next);
      next += tileset.tilecount;
      return tileset;
    });
  }

  /** The one cut of an image that gives a tile's picture and all of its frames, in Tiled and in Phaser alike. */
  private cutOf(entry: TileEntry): SheetCut | undefined {
    const { image, region, spacing: [spacing, down] = [0, 0] } = entry.picture;
    const [size, whole] = [[region[2], region[3]] as const, this.sheets.sizeOf(image)];
    if (!whole || spacing !== down || entry.kind === "separate" || entry.kind === "drawn") return undefined;
    const margin = region[0] % (size[0] + spacing);
    const fits = [0, 1].every((axis) => {
      const pitch = size[axis] + spacing;
      // Phaser expects the margin after the last tile too, and complains of any other pixels that are left over.
      const left = ((whole[axis] - margin + spacing) % pitch) - margin;
      const isOnGrid = (each: ImageRegion): boolean =>
        each.image === image && each.region[axis] % pitch === margin && each.region[axis + 2] === size[axis];
      const suitsPhaser = left === 0 || (left > 0 && entry.kind === "sheet");
      return picturesOf(entry).every(isOnGrid) && (suitsPhaser || !this.sheets.pixelsOf(image));
    });
    return fits && region.every(Number.isInteger) ? { image, size, margin, spacing } : undefined;
  }

  private name(wanted: string): string {
    const [name] = distinctNames([wanted], String, this.names);
    this.names.push(name);
    return name;
  }
}
