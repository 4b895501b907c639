/** Lays out all of a tileset's tiles as one sheet, on which they are picked. */

import { regionOfTiles, type SheetGrid, type TileRect } from "../../assets/tilesets/sheet-grid.ts";
import type { TilesetTiles } from "../../assets/tilesets/tiles.ts";
import { isBlank } from "../../assets/tilesets/transparency.ts";
import { median } from "../../base/collections.ts";
import { cellKey, type Vec2 } from "../../base/space.ts";
import type { TilePattern } from "../../model/tiles/stamp.ts";
import { type TileId, tileKey } from "../../model/tiles/tileset.ts";
import { leastOf, mostOf } from "../core/tilesets/patterns.ts";
import type { SheetImage } from "../sheets/sheet-image.ts";
import { blankCanvas } from "../ui/canvas.ts";

/** The least and the most pixels that a separate image gets. A larger one is shown smaller. */
const [SMALLEST_PLACE, LARGEST_PLACE] = [16, 128];

/**
 * A tileset's own sheet, with further rows for the tiles that have no place in it: separate images, alternatives and
 * scenes.
 */
export class TilesetSheet {
  readonly tiles: TilesetTiles;
  readonly picture: Pick<SheetImage, "canvas" | "size">;
  readonly grid: SheetGrid;
  /** How many columns and rows are shown. */
  readonly count: Vec2;
  private readonly imageOf: (path: string) => SheetImage | undefined;
  /** The tiles that cover several places, or lie in the further rows. */
  private readonly rects = new Map<string, TileRect>();
  private readonly owners = new Map<number, TileId>();

  constructor(tiles: TilesetTiles, imageOf: (path: string) => SheetImage | undefined) {
    const { tileset, sheetSize } = tiles;
    const sheet = tileset.sheet === undefined ? undefined : imageOf(tileset.sheet);
    const listed = tileset.tiles ?? [];
    const further = listed
      .filter(({ tile, image, scene }) => (tile[2] || image !== undefined || scene !== undefined) && tiles.get(tile))
      .map(({ tile }) => tile);
    const columns = sheetSize?.[0] || Math.max(1, Math.min(Math.ceil(Math.sqrt(further.length)), 8));
    const firstRow = sheetSize?.[1] ?? 0;
    const sides = further.map((id) => Math.max(...(tiles.get(id)?.picture?.region.slice(2) ?? [0])));
    const side = Math.min(Math.max(median(sides) ?? 0, Math.max(0, ...sides) / 2, SMALLEST_PLACE), LARGEST_PLACE);
    const gap = Math.ceil(side / 16);
    this.tiles = tiles;
    this.imageOf = imageOf;
    this.grid = sheet ? tileset : { tileSize: [Math.ceil(side), Math.ceil(side)], spacing: [gap, gap] };
    this.count = [columns, firstRow + Math.ceil(further.length / columns)];
    for (const { tile, span } of listed) if (span && !tile[2]) this.place(tile, [tile[0], tile[1], ...span]);
    for (const [index, id] of further.entries())
      this.place(id, [index % columns, firstRow + Math.floor(index / columns), 1, 1]);
    this.picture = sheet && further.length === 0 ? sheet : this.draw(sheet, further);
  }

  rectOf(id: TileId): TileRect {
    return this.rects.get(tileKey(id)) ?? [id[0], id[1], 1, 1];
  }

  /** The tile that is shown at a place, unless nothing can be seen of it and it has no settings. */
  tileAt([column, row]: Vec2): TileId | undefined {
    const owner = this.owners.get(cellKey(column, row));
    if (owner || row >= (this.tiles.sheetSize?.[1] ?? 0)) return owner;
    const { picture, settings = {} } = this.tiles.get([column, row]) ?? {};
    const pixels = picture && this.imageOf(picture.image)?.image;
    return pixels && (Object.keys(settings).length > 1 || !isBlank(pixels, picture.region)) ? [column, row] : undefined;
  }

  /** The tiles within some rectangles, as they lie to one another, without the empty rows and columns around them. */
  patternOf(rects: readonly TileRect[]): TilePattern | undefined {
    const found = new Map<string, TileId>();
    for (const [left, top, columns, rows] of rects) {
      for (let index = 0; index < columns * rows; index++) {
        const tile = this.tileAt([left + (index % columns), top + Math.floor(index / columns)]);
        if (tile) found.set(tileKey(tile), tile);
      }
    }
    if (found.size === 0) return undefined;
    const corners = [...found.values()].flatMap((tile): Vec2[] => {
      const [column, row, columns, rows] = this.rectOf(tile);
      return [
        [column, row],
        [column + columns, row + rows],
      ];
    });
    const [left, top] = [leastOf(corners, 0), leastOf(corners, 1)];
    const { name: family, anchor = "bottom-left" } = this.tiles.tileset;
    const tiles = [...found.values()].map((tile) => {
      // A tile that covers several places is held by the cell under its anchor.
      const [column, row, columns, rows] = this.rectOf(tile);
      const [right, down] = {
        "top-left": [0, 0],
        "bottom-left": [0, rows - 1],
        centre: [(columns - 1) >> 1, (rows - 1) >> 1],
      }[anchor];
      return { at: [column + right - left, row + down - top] as const, cell: { family, tile } };
    });
    return { size: [mostOf(corners, 0) - left, mostOf(corners, 1) - top], tiles };
  }

  /** The first tile that is not blank. */
  firstPattern(): TilePattern | undefined {
    const [columns, rows] = this.count;
    for (let index = 0; index < columns * rows; index++) {
      const pattern = this.patternOf([[index % columns, Math.floor(index / columns), 1, 1]]);
      if (pattern) return pattern;
    }
    return undefined;
  }

  private place(id: TileId, rect: TileRect): void {
    const [left, top, columns, rows] = rect;
    this.rects.set(tileKey(id), rect);
    for (let y = top; y < top + rows; y++)
      for (let x = left; x < left + columns; x++) this.owners.set(cellKey(x, y), id);
  }

  private draw(sheet: SheetImage | undefined, further: readonly TileId[]): Pick<SheetImage, "canvas" | "size"> {
    const [left, top, across, down] = regionOfTiles(this.grid, [0, 0, this.count[0], Math.max(1, this.count[1])]);
    const size: Vec2 = [left + across, top + down];
    // Large images keep more of their pixels than their places have, for a closer look.
    const density = Math.max(1, Math.min(4, Math.floor(2048 / Math.max(...size))));
    const context = blankCanvas([size[0] * density, size[1] * density]);
    context.scale(density, density);
    context.imageSmoothingEnabled = false;
    if (sheet) context.drawImage(sheet.canvas, 0, 0, ...sheet.size);
    for (const id of further) {
      const [x, y, width, height] = regionOfTiles(this.grid, this.rectOf(id));
      const { picture } = this.tiles.get(id) ?? {};
      const image = picture && this.imageOf(picture.image);
      context.clearRect(x, y, width, height);
      if (!image) {
        // A scene has no picture, so a ring stands for it.
        Object.assign(context, { strokeStyle: "#8ec9ff", lineWidth: height / 8 }).beginPath();
        context.arc(x + width / 2, y + height / 2, Math.min(width, height) / 3, 0, 2 * Math.PI);
        context.stroke();
        continue;
      }
      const [fromX, fromY, fromWidth, fromHeight] = picture.region.map((pixels) => pixels * image.density);
      const scale = Math.min(width / fromWidth, height / fromHeight, 1 / image.density);
      const [shownWidth, shownHeight] = [fromWidth * scale, fromHeight * scale];
      const [toX, toY] = [x + Math.floor((width - shownWidth) / 2), y + Math.floor((height - shownHeight) / 2)];
      context.imageSmoothingEnabled = scale * density < 1;
      context.drawImage(image.canvas, fromX, fromY, fromWidth, fromHeight, toX, toY, shownWidth, shownHeight);
    }
    return { canvas: context.canvas, size };
  }
}
