import { dirname } from "pathe";
import type { ProjectWithAssets } from "../../assets/store.ts";
import type { Problem } from "../../base/problem.ts";
import { GamePaths, type WatchedFiles } from "../../formats/import/godot/game-paths.ts";
import { loadGameFiles } from "./game-files.ts";
import { gameFoldersOf } from "./game-folders.ts";
import { loadProjectScenes, type ProjectPlaces } from "./scenes.ts";

export interface GameOptions {
  godotProject?: string;
  cellsOnly?: boolean;
  /** Whether to read how the scenes look, which only a view needs. */
  withLooks: boolean;
}

/** Reads a project's scenes and, unless nothing will be drawn, gathers the files that a build for Godot refers to. */
export async function loadGame(
  files: WatchedFiles,
  source: ProjectWithAssets,
  places: ProjectPlaces,
  { godotProject, cellsOnly, withLooks }: GameOptions,
): Promise<Problem[]> {
  const games = await gameFoldersOf(files, source.project, places.projectFile, godotProject);
  const paths = new GamePaths(files, dirname(places.projectFile), games);
  const problems = await loadProjectScenes(paths, source, places, withLooks);
  if (!cellsOnly) problems.push(...(await loadGameFiles(paths, source, places, godotProject)));
  // Several scenes may share a damaged script.
  return [...new Map(problems.map((problem) => [problem.message, problem])).values()];
}
