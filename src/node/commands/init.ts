import { existsSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { join } from "pathe";
import type { OutputFile } from "../../base/files.ts";
import { errorIn, type Problem, problemIn, throwOnError } from "../../base/problem.ts";
import { PROJECT_FILE } from "../../formats/project/format.ts";
import { writeIn } from "../output/safe-write.ts";
import { packageFiles } from "../package-files.ts";
import { ifPresent } from "../system-errors.ts";

export const TEMPLATES = ["island", "island-textured", "platformer", "village", "dungeon", "empty"] as const;
export type Template = (typeof TEMPLATES)[number];

/** Copies an example project into a folder, and returns the names of the new files. */
export async function initProject(folder: string, template: Template): Promise<string[]> {
  return writeNewProject(folder, await packageFiles(`examples/${template}`));
}

/**
 * Writes a project's files into a folder, which may hold other files, and returns their names. The project file is
 * written last. Until it exists, a file that equals ours is assumed to come from an interrupted run, and is no obstacle.
 */
export async function writeNewProject(folder: string, files: readonly OutputFile[]): Promise<string[]> {
  const placed = files
    .toSorted((a, b) => Number(a.path === PROJECT_FILE) - Number(b.path === PROJECT_FILE))
    .map(({ path, content }) => ({ path: join(folder, path), content }));
  await writeIn(folder, async (writer) => {
    if (existsSync(join(folder, PROJECT_FILE)))
      throw errorIn(folder, "file-exists", "a project exists already in this folder. Choose another.");
    const problems: Problem[] = [];
    for (const { path, content } of placed) {
      const found = await ifPresent(path, (file) => readFile(file));
      if (found && !found.equals(typeof content === "string" ? Buffer.from(content) : Buffer.concat(content)))
        problems.push(problemIn(path, "error", "file-exists", "this file exists already. Choose another folder."));
    }
    throwOnError(problems);
    await writer.replace(placed);
  });
  return files.map(({ path }) => path);
}
