import { dirname, normalize } from "pathe";
import { type Files, pathFrom } from "../../base/files.ts";
import { errorIn, throwOnError } from "../../base/problem.ts";
import type { ProblemCode } from "../../base/problem-codes.ts";
import { defaultsBesideSolids } from "../../compile/format-needed.ts";
import type { Level } from "../../model/level.ts";
import type { Project } from "../../model/project.ts";
import type { PartRules } from "../../model/settings/part-rules.ts";
import { PROJECT_FILE } from "./format.ts";
import { JsonFile } from "./json.ts";
import { type ReadOptions, readLevel } from "./read-level.ts";
import { checkProject, checkRules, duplicateNameProblems, namesOf } from "./references.ts";
import { partsFileSchema, projectSchema } from "./schema.ts";

/** Tilewright's other JSON files, which may be mistaken for a project. Each is recognised by a key that only it has. */
const NOT_PROJECTS: readonly [key: string, code: ProblemCode, message: string][] = [
  [
    "layers",
    "wrong-input",
    `this is a level, not a project. Give its project: the folder whose ${PROJECT_FILE} lists it.`,
  ],
  ["rules", "rules-as-project", "these are part rules, not a project. They are used beside a map or a project."],
  [
    "images",
    "textures-as-project",
    "this numbers a folder of textures, and is no project. Use the folder as an atlas.",
  ],
];

/**
 * Reads a project and its levels with their hand edits, but no kits or images. It throws if any of the files is
 * invalid.
 */
export async function readStoredProject(
  files: Pick<Files, "read">,
  path: string,
  options: ReadOptions = {},
): Promise<Project> {
  const json = await JsonFile.open(files, path);
  for (const [key, code, message] of NOT_PROJECTS)
    if (json.has(key) && !json.has("levels") && !json.has("families")) throw errorIn(path, code, message);
  const { $schema, format, levels: paths, ...settings } = json.read(projectSchema);
  const levelFiles = paths.map(normalize);
  throwOnError([...checkProject(json, settings), ...duplicateNameProblems(json, ["levels"], "level file", levelFiles)]);

  const levels: Level[] = [];
  for (const file of levelFiles) {
    const level = await JsonFile.open(files, pathFrom(dirname(path), file));
    levels.push(readLevel(level, file, namesOf(settings.families), options));
  }
  throwOnError(duplicateNameProblems(json, ["levels"], "level", namesOf(levels)));
  const project = { ...settings, levels };
  const backdrops = format === 1 ? defaultsBesideSolids(project) : [];
  if (backdrops.length > 0)
    project.terrain = project.terrain?.map((each) =>
      backdrops.includes(each) ? { ...each, collision: "none" } : each,
    );
  return project;
}

/** Reads part rules from a file of their own, or from a project file. */
export async function readPartRules(files: Pick<Files, "read">, path: string): Promise<PartRules> {
  const json = await JsonFile.open(files, path);
  const isProject = json.has("levels");
  const rules = isProject ? json.read(projectSchema).parts : json.read(partsFileSchema);
  if (!rules) throw errorIn(path, "no-part-rules", 'the project has no part rules. Add some under "parts".');
  throwOnError(checkRules(json, isProject ? ["parts"] : [], rules));
  return rules;
}
