import type { ProjectWithAssets } from "../../assets/store.ts";
import type { TerrainSheet } from "../../assets/terrain/terrain-sheet.ts";
import { getOrInsert } from "../../base/collections.ts";
import { type Image, pathFrom } from "../../base/files.ts";
import { type Problem, problemsOf } from "../../base/problem.ts";
import { readSheet } from "../../formats/import/terrain-sheet/read.ts";
import type { ProjectFiles } from "../../generate/step.ts";
import { tileSizeOf } from "../../model/project.ts";

/** Reads the sheets of a project's terrain into its store. One that cannot be read is an error, and is left out. */
export async function loadProjectSheets(
  { project, assets }: ProjectWithAssets,
  { files, folder }: ProjectFiles,
): Promise<Problem[]> {
  const sheets = new Map<string, TerrainSheet>();
  const images = new Map<string, Promise<Image>>();
  const problems: Problem[] = [];
  for (const terrain of project.terrain ?? []) {
    try {
      const image = await getOrInsert(images, terrain.sheet, () => files.readImage(pathFrom(folder, terrain.sheet)));
      sheets.set(terrain.name, readSheet(terrain, image, tileSizeOf(project)));
    } catch (error) {
      problems.push(...problemsOf(error));
    }
  }
  assets.sheets = sheets;
  return problems;
}
