import { getOrInsert } from "../../../base/collections.ts";
import type { Vec2 } from "../../../base/space.ts";
import type { TerrainTile } from "../../../compile/terrain-tiles.ts";
import type { Region } from "../../../model/image-region.ts";
import type { PartRule } from "../../../model/settings/part-rules.ts";
import { GridSpace } from "../../../model/tiles/grid.ts";
import { type PartPicture, spritesOf } from "../../../resolve/parts/shape.ts";
import { ruleArt } from "../../core/2d/tiles.ts";
import { type SheetImage, scaledRegion } from "../../sheets/sheet-image.ts";
import { blankCanvas } from "../../ui/canvas.ts";
import type { Art2D } from "../art.ts";
import type { CellCanvas } from "./cell-canvas.ts";
import { FONT } from "./cell-canvas.ts";
import { TerrainLooks } from "./tiles/terrain-looks.ts";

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

/** Scales a piece of a sheet without changing its shape, and puts it in the middle of a cell. */
function fittedRegion(sheet: SheetImage, region: Region, cell: Vec2): HTMLCanvasElement {
  const scale = Math.min(cell[0] / region[2], cell[1] / region[3]);
  const [width, height] = [region[2], region[3]].map((side) => Math.max(1, Math.round(side * scale)));
  const context = blankCanvas(cell);
  context.drawImage(scaledRegion(sheet, region, [width, height]), (cell[0] - width) >> 1, (cell[1] - height) >> 1);
  return context.canvas;
}

const unlessBlank = (canvas: HTMLCanvasElement | undefined): HTMLCanvasElement | undefined =>
  canvas?.getContext("2d")?.getImageData(0, 0, canvas.width, canvas.height).data.some(Boolean) ? canvas : undefined;

/**
 * Scales icons, art and tiles to one size of cell, once each. Make a new one when a rule, a terrain or a sheet changes.
 */
export class TileImages {
  readonly cell: Vec2;
  private readonly art: Art2D;
  private readonly icons = new Map<string, HTMLCanvasElement>();
  private readonly pictures = new Map<PartRule, Map<Region, HTMLCanvasElement>>();
  private readonly terrain: TerrainLooks;

  constructor(art: Art2D, cell: Vec2) {
    this.art = art;
    this.cell = cell;
    this.terrain = new TerrainLooks(art, new GridSpace({}, [1, 1]), cell);
  }

  /** A rule whose icon is missing or blank shows its art, or else its initials, so that its cells can always be seen. */
  icon(kind: string): HTMLCanvasElement {
    return getOrInsert(this.icons, kind, () => {
      const rule = this.art.tiles.rules.get(kind);
      const [icon, sprite] = rule ? [this.art.iconOf(rule), ruleArt(rule)] : [];
      const sheet = this.art.sheets.get(sprite?.sheet);
      return (
        unlessBlank(icon && (rule?.iconImage ? fittedRegion : scaledRegion)(icon.sheet, icon.region, this.cell)) ??
        unlessBlank(sprite && sheet && fittedRegion(sheet, sprite.region, this.cell)) ??
        placeholderIcon(kind, rule !== undefined, this.cell)
      );
    });
  }

  /** Draws a terrain tile on a canvas whose cells are plain squares. */
  drawTile(target: CellCanvas, tile: TerrainTile): void {
    this.terrain.of(tile.terrain, tile.tile).draw(target, this.terrain.boxOf(tile, [1, 0, 0, 1, 0, 0]), 0);
  }

  /** What stands for a part rule from far away. */
  swatch(kind: string): HTMLCanvasElement {
    const rule = this.art.tiles.rules.get(kind);
    const [sprite] = rule
      ? spritesOf({ length: 1 }, { ...rule, sprite: ruleArt(rule) }, rule.tileSize ?? this.art.tiles.artSize)
      : [];
    return rule && sprite ? this.picture(rule, sprite) : this.icon(kind);
  }

  /** One piece of a rule's final art. If the sheet cannot be read, the rule's icon stands in. */
  picture(rule: PartRule, { picture: { image: path, region }, flip }: PartPicture): HTMLCanvasElement {
    return getOrInsert(
      getOrInsert(this.pictures, rule, () => new Map()),
      region,
      () => {
        const artSize = rule.tileSize ?? this.art.tiles.artSize;
        const sheet = this.art.sheets.get(path);
        const [width, height] = this.cell.map((side, axis) =>
          Math.max(1, Math.round((region[axis + 2] * side) / artSize[axis])),
        );
        return sheet ? scaledRegion(sheet, region, [width, height], flip) : this.icon(rule.kind);
      },
    );
  }
}
