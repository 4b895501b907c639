import type { CutSheet } from "../../formats/import/terrain-sheet/guess-layout.ts";
import { tilesetOfSheet } from "../../formats/import/terrain-sheet/read.ts";
import { type Project, tileSizeOf } from "../../model/project.ts";
import type { Terrain } from "../../model/settings/terrain.ts";
import { imagesOfTileset } from "../../model/tiles/tileset.ts";
import type { SheetImage } from "../sheets/sheet-image.ts";
import type { SheetLoader } from "../sheets/sheet-loader.ts";

/** All the tiles that a terrain can be marked on: its sheet's or its tileset's. There are none until those are loaded. */
export function cutSheetOf(sheets: SheetLoader, project: Project, terrain: Terrain): CutSheet | undefined {
  const tileset =
    project.tilesets?.find(({ name }) => name === terrain.tileset) ?? tilesetOfSheet(terrain, tileSizeOf(project));
  if (imagesOfTileset(tileset).some((path) => !sheets.get(path))) return undefined;
  const { shape = "square", cellSize = tileset.tileSize } = terrain;
  const pixelsOf: CutSheet["pixelsOf"] = (path) => (sheets.imageOf(tileset, path) as SheetImage).image;
  return { shape, cellSize, from: sheets.tilesOf(tileset), pixelsOf };
}
