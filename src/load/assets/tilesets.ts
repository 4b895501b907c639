import type { ProjectWithAssets } from "../../assets/store.ts";
import { TilesetTiles } from "../../assets/tilesets/tiles.ts";
import { pathFrom } from "../../base/files.ts";
import { type Problem, problemsOf } from "../../base/problem.ts";
import type { Vec2 } from "../../base/space.ts";
import type { ProjectFiles } from "../../generate/step.ts";
import { imagesOfTileset } from "../../model/tiles/tileset.ts";
import { readImageOnce } from "./images.ts";

/** Measures the images of a project's tilesets. One that cannot be read is an error, and its tiles are left out. */
export async function loadProjectTilesets(
  { project: { tilesets = [] }, assets }: ProjectWithAssets,
  { files, folder }: ProjectFiles,
): Promise<Problem[]> {
  const sizes = new Map<string, Vec2>();
  const problems: Problem[] = [];
  for (const path of new Set(tilesets.flatMap(imagesOfTileset))) {
    try {
      const { width, height } = await readImageOnce(assets, files, pathFrom(folder, path));
      sizes.set(path, [width, height]);
    } catch (error) {
      problems.push(...problemsOf(error));
    }
  }
  assets.tilesets = new Map(tilesets.map((tileset) => [tileset.name, new TilesetTiles(tileset, sizes)]));
  return problems;
}
