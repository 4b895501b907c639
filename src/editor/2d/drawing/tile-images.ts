import type { SheetTile } from "../../../assets/terrain/terrain-sheet.ts";
import { getOrInsert } from "../../../base/collections.ts";
import type { Vec2 } from "../../../base/space.ts";
import type { TerrainTile } from "../../../compile/terrain-tiles.ts";
import type { Region } from "../../../model/image-region.ts";
import type { PartRule } from "../../../model/settings/part-rules.ts";
import type { PartPicture } from "../../../resolve/parts/shape.ts";
import { scaledRegion } from "../../sheets/sheet-image.ts";
import { blankCanvas } from "../../ui/canvas.ts";
import type { Art2D } from "../art.ts";
import type { CellCanvas } from "./cell-canvas.ts";
import { FONT, pixelOf } from "./cell-canvas.ts";

/** Draws a kind's initials on a colour of its own, or a question mark on red if it has no rule. */
function placeholderIcon(kind: string, hasRule: boolean, [width, height]: Vec2): HTMLCanvasElement {
  const context = blankCanvas([width, height]);
  const side = Math.min(width, height);
  const hue = [...kind].reduce((sum, letter) => (sum * 31 + (letter.codePointAt(0) ?? 0)) % 290, 0) + 35;
  const words = kind
    .split(/[\s_-]+/)
    .filter(Boolean)
    .map((word) => [...word]);
  const [first = "", second = ""] = words.length > 1 ? words.map(([letter]) => letter) : (words[0] ?? []);
  const inset = Math.floor(side / 16);
  context.fillStyle = hasRule ? `oklch(0.52 0.11 ${hue + 20})` : "#d8352a";
  context.roundRect(inset, inset, width - 2 * inset, height - 2 * inset, side / 7);
  context.fill();
  Object.assign(context, {
    fillStyle: "#fff",
    font: `600 ${side * 0.46}px ${FONT}`,
    textAlign: "center",
    textBaseline: "middle",
  });
  if (side >= 10) context.fillText(hasRule ? first.toUpperCase() + second : "?", width / 2, height * 0.54, width * 0.8);
  return context.canvas;
}

/**
 * Scales icons, art and tiles to one size of cell, once each. Make a new one when a rule, a terrain or a sheet changes.
 */
export class TileImages {
  readonly cell: Vec2;
  private readonly art: Art2D;
  private readonly icons = new Map<string, HTMLCanvasElement>();
  private readonly pictures = new Map<PartRule, Map<Region, HTMLCanvasElement>>();
  private readonly tiles = new Map<SheetTile, { image?: HTMLCanvasElement; shift: Vec2 }>();

  constructor(art: Art2D, cell: Vec2) {
    this.art = art;
    this.cell = cell;
  }

  icon(kind: string): HTMLCanvasElement {
    return getOrInsert(this.icons, kind, () => {
      const rule = this.art.tiles.rules.get(kind);
      const [grid, region] = [this.art.iconGrid, this.art.iconRegion(rule)];
      return grid && region
        ? scaledRegion(grid.sheet, region, this.cell)
        : placeholderIcon(kind, rule !== undefined, this.cell);
    });
  }

  /** Draws a terrain tile. One from a sheet of corners lies half a cell up and to the left. */
  drawTile(target: CellCanvas, { at, tile, terrain }: TerrainTile): void {
    const { image, shift } = getOrInsert(this.tiles, tile, () => {
      const { tiles, assembled } = this.art.ofTerrain(terrain);
      const sheet = tile.at ? this.art.sheets.get(terrain.sheet) : assembled;
      const shift: Vec2 = tiles?.matching === "corners" ? [this.cell[0] >> 1, this.cell[1] >> 1] : [0, 0];
      return { image: sheet && scaledRegion(sheet, tile.picture.region, this.cell), shift };
    });
    const [x, y] = pixelOf(target, at);
    if (image) target.context.drawImage(image, x - shift[0], y - shift[1]);
  }

  /** One piece of a rule's final art. If the sheet cannot be read, the rule's icon stands in. */
  picture(rule: PartRule, { picture: { image: path, region }, flip }: PartPicture): HTMLCanvasElement {
    return getOrInsert(
      getOrInsert(this.pictures, rule, () => new Map()),
      region,
      () => {
        const { artSize } = this.art.tiles;
        const sheet = this.art.sheets.get(path);
        const [width, height] = this.cell.map((side, axis) =>
          Math.max(1, Math.round((region[axis + 2] * side) / artSize[axis])),
        );
        return sheet ? scaledRegion(sheet, region, [width, height], flip) : this.icon(rule.kind);
      },
    );
  }
}
