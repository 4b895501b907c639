/** Adds terrain from an image of the person's own. */

import { basename, extname } from "pathe";
import { LAYOUTS } from "../../assets/terrain/layouts.ts";
import type { Vec2 } from "../../base/space.ts";
import { fittingLayouts } from "../../formats/import/terrain-sheet/read.ts";
import type { LayoutName, Terrain } from "../../model/settings/terrain.ts";
import { LAYOUT_NAMES } from "../../model/settings/terrain.ts";
import type { App } from "../app.ts";
import { unusedName } from "../core/named-lists.ts";
import type { DroppedFile } from "../server/uploads.ts";
import { uploadImage } from "../server/uploads.ts";
import type { SheetImage } from "../sheets/sheet-image.ts";
import type { SheetLoader } from "../sheets/sheet-loader.ts";
import { openDialog } from "../ui/open-dialog.ts";
import { resizingTiles, setTerrain } from "./terrain-edits.ts";

/** An image is not taken for a sheet of tiles that are smaller than this many pixels. */
const SMALLEST_TILE = 8;

/** The size of tiles at which an image is exactly one of the layouts, if that is not the size that is in use. */
export function likelierTileSize({ image }: SheetImage, current: Vec2): Vec2 | undefined {
  const grid = String([image.width / current[0], image.height / current[1]]);
  if (LAYOUT_NAMES.some((name) => String(LAYOUTS[name].size) === grid)) return undefined;
  return fittingLayouts(image).find(({ tileSize }) => tileSize[0] >= SMALLEST_TILE)?.tileSize;
}

/**
 * Guesses a layout as a build would. If the image holds more, it takes the largest that fits, preferring one as wide.
 */
function guessLayout(sheets: SheetLoader, terrain: Terrain, { size }: SheetImage, tileSize: Vec2): LayoutName {
  const [columns, rows] = size.map((side, axis) => side / tileSize[axis]);
  const fitting = LAYOUT_NAMES.filter((name) => LAYOUTS[name].size[0] <= columns && LAYOUTS[name].size[1] <= rows);
  const asWide = fitting.find((name) => LAYOUTS[name].size[0] === columns);
  return sheets.terrainArt(terrain, tileSize).tiles?.layout ?? asWide ?? fitting[0] ?? "single";
}

/**
 * Copies an image into the project as new terrain, and opens its settings. A project's first terrain sets the tile
 * size.
 */
export async function importTerrain({ editor, session }: App, [{ file }]: readonly DroppedFile[]): Promise<void> {
  const { notices } = editor;
  const { sheets } = session.loader;
  try {
    const path = await uploadImage(file);
    notices.close("sheet");
    await sheets.load([path]);
    const sheet = sheets.get(path);
    const tileSize =
      (sheet && editor.tiles.terrains.size === 0 && likelierTileSize(sheet, editor.tiles.tileSize)) ||
      editor.tiles.tileSize;
    const name = unusedName(basename(file.name, extname(file.name)).trim() || "terrain", editor.tiles.names);
    const bare = { name, sheet: path };
    const terrain = { ...bare, layout: sheet && guessLayout(sheets, bare, sheet, tileSize) };
    setTerrain(
      editor.document,
      "Import sheet",
      [...editor.tiles.terrains.values(), terrain],
      resizingTiles(editor, tileSize),
    );
    editor.chooseTile(name);
    openDialog("terrain");
  } catch (error) {
    notices.fail("sheet", "That cannot be used as a sheet.", error);
  }
}
