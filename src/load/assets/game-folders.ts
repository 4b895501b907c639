import { dirname } from "pathe";
import { pathFrom } from "../../base/files.ts";
import { GamePaths, type WatchedFiles } from "../../formats/import/godot/game-paths.ts";
import { DEFAULT_EXPORT, type Project } from "../../model/project.ts";

export const exportTargetOf = (project: Pick<Project, "export">): string => (project.export ?? DEFAULT_EXPORT).to;

/**
 * Lists the folders that a project's `res://` may mean, the likeliest first: the Godot project that is built into, that
 * of its export target, and the one around it. A target that is no Godot project yet counts as the one it will become.
 */
export async function gameFoldersOf(
  files: WatchedFiles,
  project: Pick<Project, "export">,
  projectFile: string,
  builtInto?: string,
): Promise<string[]> {
  const folder = dirname(projectFile);
  const paths = new GamePaths(files, folder, []);
  const target = pathFrom(folder, exportTargetOf(project));
  const found = [builtInto, (await paths.godotProjectOf(target)) ?? target, await paths.godotProjectOf(folder)];
  return [...new Set(found.filter((each) => each !== undefined))];
}
