/** Adds terrain from a sheet of the person's own. */

import { LAYOUTS } from "../../assets/terrain/layouts.ts";
import type { SheetGrid } from "../../assets/tilesets/sheet-grid.ts";
import { withoutUndefined } from "../../base/collections.ts";
import {
  artCellOf,
  type CutSheet,
  contradictsLayout,
  layoutOfRegion,
  likeliestLayout,
  showsLayout,
} from "../../formats/import/terrain-sheet/guess-layout.ts";
import { tileSizeOf } from "../../model/project.ts";
import type { Terrain } from "../../model/settings/terrain.ts";
import type { App } from "../app.ts";
import { unusedName } from "../core/named-lists.ts";
import { takingGridOf } from "../core/terrain/level-grid.ts";
import type { Marking } from "../core/terrain/marking.ts";
import { openDialog } from "../ui/open-dialog.ts";
import { cutSheetOf } from "./cut-sheet.ts";
import { setTerrain } from "./terrain-edits.ts";

interface NewTerrain extends SheetGrid {
  name: string;
  /** An image that has been loaded. */
  path: string;
  /** The tileset that cuts the image, if there is one. */
  tileset?: string;
}

/**
 * A sheet that is exactly as large as a layout is taken for that, unless its seams say otherwise. One that holds more
 * gets a layout only where its first tiles clearly are one. Any other is left to be marked.
 */
function firstMarking(sheet: CutSheet): Marking {
  const size = sheet.from.sheetSize ?? [0, 0];
  const whole = layoutOfRegion(sheet, [0, 0], size);
  if (whole && !contradictsLayout(sheet, whole)) return whole;
  const layout = likeliestLayout(["blob-12x4", "boxes-12x4", "boxes-11x5"], sheet);
  return LAYOUTS[layout].size[0] <= size[0] && showsLayout(sheet, { layout }) ? { layout } : { tiles: [] };
}

/** Adds a terrain and opens its settings. Isometric terrain makes an empty level isometric. */
export async function addTerrainFromSheet(app: App, { name, path, tileset, ...grid }: NewTerrain): Promise<void> {
  const { editor, session } = app;
  const { project, level, tiles, document } = editor;
  const tileSize = String(grid.tileSize) === String(tileSizeOf(project)) ? undefined : grid.tileSize;
  const source = tileset === undefined ? { sheet: path, ...grid, tileSize } : { sheet: "", tileset };
  const bare = { name: unusedName(name, tiles.names), ...source };
  const sheet = cutSheetOf(session.loader.sheets, project, bare);
  const cell = sheet && artCellOf(sheet.from, sheet.pixelsOf);
  const isometric = cell?.shape === "isometric" ? cell : undefined;
  const terrain = withoutUndefined({
    ...bare,
    shape: isometric?.shape,
    cellSize: String(isometric?.cellSize) === String(grid.tileSize) ? undefined : isometric?.cellSize,
    ...(sheet ? firstMarking({ ...sheet, ...cell }) : { tiles: [] }),
  }) as Terrain;
  const regridding = isometric && takingGridOf(project, level, isometric);
  setTerrain(document, "Add terrain", [...tiles.terrains.values(), terrain], ...(regridding ? [regridding] : []));
  editor.chooseTile(terrain.name);
  openDialog("terrain");
}
