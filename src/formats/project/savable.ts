import { normalize } from "pathe";
import type { Files } from "../../base/files.ts";
import { foldName } from "../../base/names.ts";
import { errorIn, ProblemError, problemsOf } from "../../base/problem.ts";
import { isImported } from "../../model/layer-source.ts";
import type { Level } from "../../model/level.ts";
import type { Project } from "../../model/project.ts";
import { checkCellCount, checkSpread, LEVEL_LIMITS } from "../cell-budget.ts";
import { PROJECT_FILE } from "./format.ts";
import { readStoredProject } from "./read.ts";
import { type ProjectFile, writeProject } from "./write.ts";

/**
 * Returns a project's files, after checking that they can be read back. It throws for a project that would not open
 * again.
 */
export async function savableFiles(project: Project): Promise<ProjectFile[]> {
  checkFileNames(project.levels);
  // The reader checks the limits too, but only after a level that is past them has been written out at length.
  for (const level of project.levels) checkLimits(level);
  const files = writeProject(project);
  await readStoredProject(inMemory(files), PROJECT_FILE, { checkOnly: true }).catch((error: unknown) => {
    const lead = "The project would not open again. ";
    throw new ProblemError(problemsOf(error).map((problem) => ({ ...problem, message: lead + problem.message })));
  });
  return files;
}

export const inMemory = (files: readonly ProjectFile[]): Pick<Files, "read"> => ({
  read: async (path) => new TextEncoder().encode(files.find((file) => normalize(file.path) === path)?.content),
});

/**
 * Matches a path that is empty, has a control character such as a line break, or is one of the hidden names that saving
 * uses.
 */
const UNFIT_NAME = /^\.$|\p{Cc}|(^|\/)\.(tilewright[^/]*|[^/]*\.part)$/u;

/**
 * Checks that each level has a file of its own. Paths that differ only in case count as one, as they do on Windows and
 * macOS.
 */
function checkFileNames(levels: readonly Level[]): void {
  const owners = new Map([[PROJECT_FILE, "the project itself"]]);
  for (const { name, file } of levels) {
    const key = foldName(normalize(file ?? ""));
    const advice = `Give the level a file of its own, such as "${name}.level.json".`;
    if (UNFIT_NAME.test(key))
      throw errorIn(
        PROJECT_FILE,
        "invalid-value",
        `level "${name}" cannot be kept in ${JSON.stringify(file)}. ${advice}`,
      );
    if (owners.has(key))
      throw errorIn(
        file,
        "level-file-taken",
        `level "${name}" would share this file with ${owners.get(key)}. ${advice}`,
      );
    owners.set(key, `level "${name}"`);
  }
}

function checkLimits({ file, kind, layers }: Level): void {
  const limits = LEVEL_LIMITS[kind];
  const saved = layers.map((layer) => (isImported(layer) ? layer : layer.edits));
  checkCellCount(
    file,
    saved.reduce((sum, { count }) => sum + count, 0),
    limits.cells,
  );
  checkSpread(
    file,
    saved,
    (cells, visit) => {
      for (const { min } of cells.bricks()) visit(...min, 1);
    },
    limits.bricks,
  );
}
