import { existsSync } from "node:fs";
import { join } from "pathe";
import { errorIn } from "../../base/problem.ts";
import { type WriteOptions, type WriteReport, writeOutput } from "../output/write-output.ts";

/** Returns a Godot project's folder, given either that folder or its `project.godot`. */
export const godotFolder = (project: string): string => project.replace(/(^|[\\/])project\.godot$/, "$1.");

/** Installs or updates the addon in a Godot project, given as its folder or its `project.godot`. */
export async function installAddon(project: string, options: WriteOptions = {}): Promise<WriteReport> {
  const folder = godotFolder(project);
  if (!existsSync(join(folder, "project.godot"))) {
    throw errorIn(
      project,
      "no-project",
      "there is no project.godot here. Name the folder of a Godot project, or make one in Godot.",
    );
  }
  return writeOutput({ folder, sets: [], addon: true, problems: [] }, options);
}
