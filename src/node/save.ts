import { readFile } from "node:fs/promises";
import { pathFrom } from "../formats/files.ts";
import { savableFiles } from "../formats/project/savable.ts";
import { errorIn } from "../level/problem.ts";
import type { Project } from "../level/project.ts";
import { saveTogether, writeIn } from "./journal.ts";
import { findOnDisk } from "./paths.ts";
import { ifPresent } from "./system-errors.ts";

/**
 * Writes `tilewright.json` and the level files into a folder. Linked images are left where they are. It throws a
 * `ProblemError`, and changes nothing, if the project would not open again or a level's file is something else's.
 */
export async function saveProject(project: Project, folder: string): Promise<void> {
  const files = await Promise.all(
    (await savableFiles(project)).map(async ({ path, content }) => ({
      path: await findOnDisk(pathFrom(folder, path)),
      content,
    })),
  );
  await writeIn(folder, async () => {
    // The project's own file is the last.
    for (const { path } of files.slice(0, -1)) await expectLevelOrNothing(path);
    await saveTogether(folder, files);
  });
}

/** A level is known by its keys, so that one which is damaged can still be saved over. */
async function expectLevelOrNothing(path: string): Promise<void> {
  const found = await ifPresent(path, (file) => readFile(file, "latin1"));
  if (!found?.trim() || (/"format"\s*:\s*\d/.test(found) && /"layers"\s*:/.test(found))) return;
  throw errorIn(path, "this file is not a level, so a level is not saved over it. Give the level another file.");
}
