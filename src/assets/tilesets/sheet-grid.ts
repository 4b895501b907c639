import type { Vec2 } from "../../base/space.ts";
import type { Region } from "../../model/image-region.ts";

/** How a sheet is cut into tiles, in pixels. A tileset is one. */
export interface SheetGrid {
  tileSize: Vec2;
  /** The pixels before the first tile, and between tiles. */
  margin?: Vec2;
  spacing?: Vec2;
}

/** A rectangle of a sheet's tiles. */
export type TileRect = readonly [column: number, row: number, columns: number, rows: number];

/** How many whole columns and rows of tiles an image has. */
export function countTiles({ tileSize, margin = [0, 0], spacing = [0, 0] }: SheetGrid, imageSize: Vec2): Vec2 {
  const [columns, rows] = imageSize.map((pixels, axis) =>
    Math.max(0, Math.floor((pixels - margin[axis] + spacing[axis]) / (tileSize[axis] + spacing[axis]))),
  );
  return [columns, rows];
}

/** The pixels that a rectangle of tiles covers, with the gaps between them. */
export function regionOfTiles({ tileSize, margin = [0, 0], spacing = [0, 0] }: SheetGrid, rect: TileRect): Region {
  const [x, y] = [0, 1].map((axis) => margin[axis] + rect[axis] * (tileSize[axis] + spacing[axis]));
  const [width, height] = [0, 1].map((axis) => rect[axis + 2] * (tileSize[axis] + spacing[axis]) - spacing[axis]);
  return [x, y, width, height];
}

/** The column and the row that hold a pixel. They may lie outside the sheet. */
export function tileAtPixel({ tileSize, margin = [0, 0], spacing = [0, 0] }: SheetGrid, pixel: Vec2): Vec2 {
  const [column, row] = pixel.map((place, axis) =>
    Math.floor((place - margin[axis] + spacing[axis] / 2) / (tileSize[axis] + spacing[axis])),
  );
  return [column, row];
}
