import { existsSync } from "node:fs";
import { join } from "pathe";
import { errorIn } from "../../base/problem.ts";
import { type Delivery, deliver, type WriteOptions } from "../output/deliver.ts";

/** Returns a Godot project's folder, given either that folder or its `project.godot`. */
export const godotFolder = (project: string): string => project.replace(/(^|[\\/])project\.godot$/, "$1.");

/** Installs or updates the addon in a Godot project, given as its folder or its `project.godot`. */
export async function installAddon(project: string, options: WriteOptions = {}): Promise<Delivery> {
  const folder = godotFolder(project);
  if (!existsSync(join(folder, "project.godot"))) {
    throw errorIn(
      project,
      "no-project",
      "there is no project.godot here. Name the folder of a Godot project, or make one in Godot.",
    );
  }
  return deliver({ folder, sets: [], addon: true, problems: [] }, options);
}
