/** What the dialog for dropped images starts with. */

import { guessColorKey, guessGrid, isBackdrop } from "../../assets/tilesets/guess-grid.ts";
import { guessShapedGrid } from "../../assets/tilesets/guess-shaped-grid.ts";
import { clearBorders, withColorKey } from "../../assets/tilesets/transparency.ts";
import { median } from "../../base/collections.ts";
import { proposedTerrain } from "../../formats/import/terrain-sheet/guess-layout.ts";
import { gridSpaceOf, tileSizeOf } from "../../model/project.ts";
import type { Tileset } from "../../model/tiles/tileset.ts";
import type { Editor } from "../core/editor.ts";
import { unusedName } from "../core/named-lists.ts";
import type { SheetUse } from "./add-images.ts";
import { type DroppedImage, stemOf } from "./dropped-images.ts";

interface SheetProposal {
  tileset: Tileset;
  use: SheetUse;
}

/** What dropped images are taken for: sheets, a tile each, or the picture of a layer. */
export type DropReading = "sheet" | "images" | "backdrop";

export function proposeReading(images: readonly DroppedImage[]): DropReading {
  if (images.length > 1) return areSheets(images) ? "sheet" : "images";
  const [{ path, sheet }] = images;
  return isBackdrop(sheet.image, stemOf(path)) ? "backdrop" : "sheet";
}

/** A few large images of different sizes are more likely to be sheets than tiles. */
function areSheets(images: readonly DroppedImage[]): boolean {
  const sizes = images.map(({ sheet }) => sheet.size);
  const isLarge = sizes.every(([width, height]) => width * height > 128 * 128 && width % 8 === 0 && height % 8 === 0);
  return isLarge && images.length <= 8 && new Set(sizes.map(String)).size > 1;
}

export function proposeForSheet(
  { tiles, project, level }: Editor,
  { path, sheet: { image } }: DroppedImage,
): SheetProposal {
  const transparent = guessColorKey(image);
  const pixels = transparent ? { ...withColorKey(image, transparent), channels: 4 } : image;
  const terrain = proposedTerrain(pixels);
  const shaped = gridSpaceOf(project, level).isSquare ? undefined : guessShapedGrid(pixels);
  const grid = terrain
    ? { tileSize: terrain.tileSize }
    : (shaped ?? guessGrid(pixels, stemOf(path), tileSizeOf(project, level)));
  return {
    tileset: { name: unusedName(stemOf(path), tiles.names), ...grid, transparent },
    use: terrain ? "terrain" : "tiles",
  };
}

/** Images that all have one size are taken to fill their cells. Others are taken for things that stand on the level's. */
export function proposeForImages({ tiles, project, level }: Editor, images: readonly DroppedImage[]): SheetProposal {
  const [{ path, sheet }] = images;
  const areAlike = images.length > 1 && images.every((each) => String(each.sheet.size) === String(sheet.size));
  const name = path.includes("/") ? path.split("/")[0] : images.length > 1 ? "tiles" : stemOf(path);
  const { isSquare, size } = gridSpaceOf(project, level);
  const cell = areAlike && !isSquare ? cellIn(images) : { tileSize: areAlike ? sheet.size : size };
  return { tileset: { name: unusedName(name, tiles.names), ...cell }, use: "tiles" };
}

/** A diamond's or a hexagon's tips are so thin that they may be missed by this many pixels. */
const THIN_TIP = 2;

/** A diamond or a hexagon seldom fills its image, and would leave gaps in a cell that is as large as the image. */
function cellIn(images: readonly DroppedImage[]): Pick<Tileset, "tileSize" | "offset"> {
  const borders = images.map(({ sheet }) => clearBorders(sheet.image));
  const [left, top, right, bottom] = [0, 1, 2, 3]
    .map((side) => Math.round(median(borders.map((each) => each[side])) ?? 0))
    .map((pixels) => (pixels > THIN_TIP ? pixels : 0));
  const [width, height] = images[0].sheet.size;
  return {
    tileSize: [width - left - right, height - top - bottom],
    offset: left + bottom > 0 ? [0 - left, bottom] : undefined,
  };
}
