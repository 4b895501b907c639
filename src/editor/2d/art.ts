import type { Vec2 } from "../../base/space.ts";
import type { Region } from "../../model/image-region.ts";
import { tileSizeOf } from "../../model/project.ts";
import type { PartRule } from "../../model/settings/part-rules.ts";
import { DEFAULT_COLUMNS } from "../../model/settings/part-rules.ts";
import type { Terrain } from "../../model/settings/terrain.ts";
import type { TilePalette } from "../core/2d/tiles.ts";
import type { ProjectDocument } from "../core/document.ts";
import type { SheetImage } from "../sheets/sheet-image.ts";
import type { SheetLoader, TerrainArt } from "../sheets/sheet-loader.ts";

/** The icon sheet, and the size of one icon in it. */
interface IconGrid {
  sheet: SheetImage;
  columns: number;
  size: Vec2;
}

/** Finds the pictures of the project's terrain and part rules in the sheets that have been loaded. */
export class Art2D {
  readonly tiles: TilePalette;
  readonly sheets: SheetLoader;
  private readonly document: ProjectDocument;

  constructor(tiles: TilePalette, document: ProjectDocument, sheets: SheetLoader) {
    this.tiles = tiles;
    this.document = document;
    this.sheets = sheets;
  }

  /** All that decides how icons and final art look. A picture of them is drawn again when one of these changes. */
  get inputs(): unknown[] {
    const { parts, tileSize } = this.document.project;
    return [parts, tileSize, this.sheets.revision];
  }

  /** An icon has the shape of a cell if that gives the sheet whole rows. Otherwise it is square. */
  get iconGrid(): IconGrid | undefined {
    const { icons, columns = DEFAULT_COLUMNS } = this.document.project.parts ?? {};
    const sheet = this.sheets.get(icons);
    if (!sheet) return undefined;
    const { artSize } = this.tiles;
    const width = sheet.size[0] / columns;
    const height = (width * artSize[1]) / artSize[0];
    return { sheet, columns, size: [width, sheet.size[1] % height === 0 ? height : Math.min(width, sheet.size[1])] };
  }

  /** Returns nothing if the rule has no icon, or if its image cannot be read or is too small to have it. */
  iconOf({ icon, iconImage }: PartRule): { sheet: SheetImage; region: Region } | undefined {
    const grid = this.iconGrid;
    const sheet = iconImage ? this.sheets.get(iconImage.sheet) : grid?.sheet;
    const numbered: Region | undefined =
      grid && icon !== undefined
        ? [(icon % grid.columns) * grid.size[0], Math.floor(icon / grid.columns) * grid.size[1], ...grid.size]
        : undefined;
    const region = iconImage ? sheet && (iconImage.region ?? [0, 0, ...sheet.size]) : numbered;
    return sheet && region && region[0] < sheet.size[0] && region[1] < sheet.size[1] ? { sheet, region } : undefined;
  }

  ofTerrain(terrain: Terrain): TerrainArt {
    const { project } = this.document;
    return this.sheets.terrainArt(terrain, tileSizeOf(project), project.tilesets);
  }

  /** Whether a terrain's tiles lie on the corners between cells, as in a dual grid. */
  isOnCorners(terrain: Terrain): boolean {
    return this.ofTerrain(terrain).tiles?.matching === "corners";
  }
}
