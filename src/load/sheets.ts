import type { FlatProject } from "../assets/store.ts";
import { getOrInsert } from "../base/collections.ts";
import { type Files, type Image, pathFrom } from "../base/files.ts";
import { type Problem, problemsOf } from "../base/problem.ts";
import { type ReadSheet, readSheet } from "../formats/import/terrain-sheet/read.ts";
import { tileSizeOf } from "../model/project.ts";

/** Reads the sheets of a project's terrain into it. One that cannot be read is an error, and is left out. */
export async function loadProjectSheets(
  files: Pick<Files, "readImage">,
  folder: string,
  project: FlatProject,
): Promise<Problem[]> {
  const sheets = new Map<string, ReadSheet>();
  const images = new Map<string, Promise<Image>>();
  const problems: Problem[] = [];
  for (const terrain of project.terrain ?? []) {
    try {
      const image = await getOrInsert(images, terrain.sheet, () => files.readImage(pathFrom(folder, terrain.sheet)));
      sheets.set(terrain.name, readSheet(terrain, image, tileSizeOf(project, undefined)));
    } catch (error) {
      problems.push(...problemsOf(error));
    }
  }
  project.sheets = sheets;
  return problems;
}
