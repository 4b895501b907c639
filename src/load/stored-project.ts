import { dirname } from "pathe";
import type { Files } from "../base/files.ts";
import { type LoadedProject, readStoredProject } from "../formats/project/read.ts";
import { LinkedCells } from "../generate/heightmap/step.ts";
import { loadProjectAtlases } from "./atlases.ts";
import { loadProjectKits } from "./kits.ts";
import { loadProjectSheets } from "./sheets.ts";

/** Reads a project file with its levels, its kits, its atlases, its sheets and its linked images. */
export async function loadProject(files: Files, path: string): Promise<LoadedProject> {
  const project = await readStoredProject(files, path);
  const problems = await loadProjectKits(files, dirname(path), project);
  problems.push(...(await loadProjectAtlases(files, dirname(path), project)));
  problems.push(...(await loadProjectSheets(files, dirname(path), project)));
  for (const layer of project.levels.flatMap((level) => level.layers)) {
    const linked = await new LinkedCells(layer, project).follow(files, dirname(path), layer.heightmaps);
    layer.relink(linked.grid);
    problems.push(...linked.problems);
  }
  return { project, problems };
}
