import { dirname } from "pathe";
import { loadedFamilies } from "../assets/kits/families.ts";
import type { LoadResult } from "../assets/store.ts";
import { AssetStore } from "../assets/store.ts";
import type { Files } from "../base/files.ts";
import type { Problem } from "../base/problem.ts";
import { readStoredProject } from "../formats/project/read.ts";
import { generateCells } from "../generate/steps.ts";
import { loadProjectAtlases } from "./assets/atlases.ts";
import { loadProjectKits } from "./assets/kits.ts";
import { loadProjectPacks } from "./assets/packs.ts";
import { loadProjectSheets } from "./assets/sheets.ts";
import { loadProjectTilesets } from "./assets/tilesets.ts";

/** Reads a project file with its levels, loads the assets that it names, and generates its layers' cells. */
export async function loadStoredProject(files: Files, path: string): Promise<LoadResult> {
  const project = await readStoredProject(files, path);
  const [source, from] = [
    { project, assets: new AssetStore() },
    { files, folder: dirname(path) },
  ];
  const problems: Problem[] = [];
  for (const loadAssets of [
    loadProjectKits,
    loadProjectPacks,
    loadProjectAtlases,
    loadProjectTilesets,
    loadProjectSheets,
  ])
    problems.push(...(await loadAssets(source, from)));
  const families = loadedFamilies(project, source.assets);
  for (const layer of project.levels.flatMap((level) => level.layers))
    problems.push(...(await generateCells(layer, families, from)));
  return { ...source, problems };
}
