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
  /** Set this if the output is not for Godot, and so needs none of the game's files. */
  notForGodot?: boolean;
  /** Whether to read how the scenes look, which a view and a GLB need, and Godot does not. */
  withLooks: boolean;
}

/** Reads a project's scenes and, if it may be built for Godot, gathers the files that its levels refer to there. */
export async function loadGame(
  files: WatchedFiles,
  source: ProjectWithAssets,
  places: ProjectPlaces,
  { godotProject, cellsOnly, notForGodot, withLooks }: GameOptions,
): Promise<Problem[]> {
  const games = await gameFoldersOf(files, source.project, places.projectFile, godotProject);
  const paths = new GamePaths(files, dirname(places.projectFile), games);
  const problems = await loadProjectScenes(paths, source, places, withLooks);
  if (!cellsOnly && !notForGodot) problems.push(...(await loadGameFiles(paths, source, places, godotProject)));
  // Several scenes may share a damaged script.
  return [...new Map(problems.map((problem) => [problem.message, problem])).values()];
}
