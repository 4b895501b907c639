import type { ProjectWithAssets } from "../../assets/store.ts";
import type { TerrainSheet } from "../../assets/terrain/terrain-sheet.ts";
import type { TilesetTiles } from "../../assets/tilesets/tiles.ts";
import { withColorKey } from "../../assets/tilesets/transparency.ts";
import { getOrInsert } from "../../base/collections.ts";
import { type Image, pathFrom } from "../../base/files.ts";
import { type Problem, problemsOf } from "../../base/problem.ts";
import { toRgba } from "../../formats/import/atlas/pixels.ts";
import { readSheet, readTerrain } from "../../formats/import/terrain-sheet/read.ts";
import type { ProjectFiles } from "../../generate/step.ts";
import type { SliceStack as Pixels } from "../../geometry/atlas.ts";
import { tileSizeOf } from "../../model/project.ts";
import { imagesOfTileset } from "../../model/tiles/tileset.ts";
import { readImageOnce } from "./images.ts";

/**
 * Reads the tiles of a project's terrain into its store, which holds its tilesets already. A terrain that cannot be read
 * is an error, and is left out.
 */
export async function loadProjectSheets(
  { project, assets }: ProjectWithAssets,
  { files, folder }: ProjectFiles,
): Promise<Problem[]> {
  const sheets = new Map<string, TerrainSheet>();
  const imageAt = (path: string): Promise<Image> => readImageOnce(assets, files, pathFrom(folder, path));
  const keyed = new Map<TilesetTiles, Promise<Map<string, Pixels>>>();
  const pixelsOf = async ({ tileset }: TilesetTiles): Promise<Map<string, Pixels>> => {
    const all = new Map<string, Pixels>();
    for (const path of imagesOfTileset(tileset)) {
      const pixels = toRgba(await imageAt(path));
      all.set(path, tileset.transparent ? withColorKey(pixels, tileset.transparent) : pixels);
    }
    return all;
  };
  const problems: Problem[] = [];
  for (const terrain of project.terrain ?? []) {
    const from = terrain.tileset === undefined ? undefined : assets.tilesets.get(terrain.tileset);
    // An image of a tileset that cannot be read has been reported with the tileset.
    const pixels = from && (await getOrInsert(keyed, from, () => pixelsOf(from)).catch(() => undefined));
    if (from && !pixels) continue;
    try {
      const sheet = from
        ? readTerrain(terrain, from, (path) => pixels?.get(path) as Pixels)
        : readSheet(terrain, await imageAt(terrain.sheet), tileSizeOf(project));
      sheets.set(terrain.name, sheet);
      problems.push(...sheet.warnings);
    } catch (error) {
      problems.push(...problemsOf(error));
    }
  }
  assets.sheets = sheets;
  return problems;
}
