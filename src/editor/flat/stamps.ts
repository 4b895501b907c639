import type { SheetTile } from "../../assets/terrain/terrain-sheet.ts";
import { getOrInsert } from "../../base/collections.ts";
import type { Vec2 } from "../../base/space.ts";
import type { TerrainTile } from "../../compile/terrain-tiles.ts";
import { FLIP_H, FLIP_V, type Flip, type Region } from "../../model/image-region.ts";
import { DEFAULT_COLUMNS, type PartRule } from "../../model/settings/part-rules.ts";
import type { PartPicture } from "../../resolve/parts/shape.ts";
import { blankCanvas } from "../canvas.ts";
import type { Editor } from "../model/editor.ts";
import type { Sheet } from "../model/sheets.ts";
import { pixelOf } from "./camera.ts";
import { FONT } from "./ink.ts";
import type { Surface } from "./painter.ts";

/** A piece of a sheet at another size. Pixel art is enlarged by a whole factor first, so its pixels stay sharp and even. */
export function cutOut(sheet: Sheet, region: Region, size: Vec2, flip: Flip = 0): HTMLCanvasElement {
  const [x, y, width, height] = region.map((pixels) => pixels * sheet.density);
  const factor = sheet.density > 1 ? 1 : Math.ceil(size[0] / width);
  const piece = blankCanvas([Math.ceil(width * factor), Math.ceil(height * factor)]);
  piece.imageSmoothingEnabled = false;
  piece.drawImage(sheet.canvas, x, y, width, height, 0, 0, piece.canvas.width, piece.canvas.height);
  const context = blankCanvas(size);
  const [across, down] = [flip & FLIP_H ? -1 : 1, flip & FLIP_V ? -1 : 1];
  context.imageSmoothingQuality = "high";
  context.scale(across, down);
  context.drawImage(piece.canvas, 0, 0, size[0] * across, size[1] * down);
  return context.canvas;
}

/** The icon sheet, and the size of one icon in it: of a cell's shape if that gives whole rows, and otherwise square. */
export function iconGrid(editor: Editor): { sheet: Sheet; columns: number; size: Vec2 } | undefined {
  const { icons, columns = DEFAULT_COLUMNS } = editor.project.parts ?? {};
  const sheet = editor.sheets.get(icons);
  if (!sheet) return undefined;
  const width = sheet.size[0] / columns;
  const height = (width * editor.artSize[1]) / editor.artSize[0];
  return { sheet, columns, size: [width, sheet.size[1] % height === 0 ? height : Math.min(width, sheet.size[1])] };
}

/** Nothing, if the rule has none or the sheet is too short for it. */
export function iconRegion(editor: Editor, rule: PartRule | undefined): Region | undefined {
  const grid = iconGrid(editor);
  if (!grid || rule?.icon === undefined) return undefined;
  const { sheet, columns, size } = grid;
  const top = Math.floor(rule.icon / columns) * size[1];
  return top < sheet.size[1] ? [(rule.icon % columns) * size[0], top, ...size] : undefined;
}

/** A kind's initials on a colour of its own, or a question mark on red if it has no rule. */
function standIn(kind: string, hasRule: boolean, [width, height]: Vec2): HTMLCanvasElement {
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

/** Icons, art and tiles at the size at which they are drawn, made once each. They last until a rule, terrain or a sheet change. */
export class Stamps {
  readonly cell: Vec2;
  private readonly editor: Editor;
  private readonly icons = new Map<string, HTMLCanvasElement>();
  private readonly art = new Map<PartRule, Map<Region, HTMLCanvasElement>>();
  private readonly tiles = new Map<SheetTile, { stamp?: HTMLCanvasElement; shift: Vec2 }>();

  constructor(editor: Editor, cell: Vec2) {
    this.editor = editor;
    this.cell = cell;
  }

  icon(kind: string): HTMLCanvasElement {
    return getOrInsert(this.icons, kind, () => {
      const rule = this.editor.rules.get(kind);
      const [grid, region] = [iconGrid(this.editor), iconRegion(this.editor, rule)];
      return grid && region ? cutOut(grid.sheet, region, this.cell) : standIn(kind, rule !== undefined, this.cell);
    });
  }

  /** A tile of corners lies half a cell up and to the left. */
  drawTile(surface: Surface, { at, tile, terrain }: TerrainTile): void {
    const { stamp, shift } = getOrInsert(this.tiles, tile, () => {
      const { tiles, assembled } = this.editor.artOf(terrain);
      const sheet = tile.at ? this.editor.sheets.get(terrain.sheet) : assembled;
      const shift: Vec2 = tiles?.matching === "corners" ? [this.cell[0] >> 1, this.cell[1] >> 1] : [0, 0];
      return { stamp: sheet && cutOut(sheet, tile.picture.region, this.cell), shift };
    });
    const [x, y] = pixelOf(surface, at);
    if (stamp) surface.context.drawImage(stamp, x - shift[0], y - shift[1]);
  }

  /** The rule's icon, if its sheet cannot be read. */
  picture(rule: PartRule, { picture: { image, region }, flip }: PartPicture): HTMLCanvasElement {
    return getOrInsert(
      getOrInsert(this.art, rule, () => new Map()),
      region,
      () => {
        const { sheets, artSize } = this.editor;
        const sheet = sheets.get(image);
        const [width, height] = this.cell.map((side, axis) =>
          Math.max(1, Math.round((region[axis + 2] * side) / artSize[axis])),
        );
        return sheet ? cutOut(sheet, region, [width, height], flip) : this.icon(rule.kind);
      },
    );
  }
}
