import { join } from "pathe";
import type { Files } from "../base/files.ts";
import { locate, RES } from "../formats/import/godot/paths.ts";

/** The file that a rule's `res://` path means: in the Godot project that is built into, or else around the rules. */
export async function findInGodot(
  files: Files,
  path: string,
  rulesFile: string,
  godotProject: string | undefined,
): Promise<string | undefined> {
  const inTarget = godotProject && (await locate(files, join(godotProject, "project.godot"), path.slice(RES.length)));
  return inTarget || locate(files, rulesFile, path);
}
