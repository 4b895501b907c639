import { extname } from "pathe";
import type { LoadResult } from "../../../assets/store.ts";
import type { Files, OutputFile } from "../../../base/files.ts";
import { isImagePath } from "../../../base/image-formats.ts";
import { distinctNames, fileStem } from "../../../base/names.ts";
import { errorIn, type Problem, throwOnError } from "../../../base/problem.ts";
import { savableFiles } from "../../../formats/project/savable.ts";
import type { HeightmapOptions } from "../../../load/heightmap-project.ts";
import { addGame, type LoadOptions, loadLevels } from "../../../load/load.ts";
import type { View } from "../../../model/level.ts";
import type { Project } from "../../../model/project.ts";
import { diskFiles } from "../../disk.ts";
import { findOnDisk, godotProjectOf, placeInGodotProject } from "../../paths.ts";
import { writeNewProject } from "../init.ts";
import { FileCopier } from "./file-copier.ts";
import { storeHeightmaps } from "./store-heightmaps.ts";
import { storeItems } from "./store-items.ts";
import { storeMap } from "./store-map.ts";
import { storePartRules } from "./store-part-rules.ts";
import { storeVoxelKit } from "./store-voxel-kit.ts";

export interface ImportProjectOptions extends HeightmapOptions, Pick<LoadOptions, "palette" | "diagonals"> {
  /** The part rules for a 2D map. */
  parts?: string;
  view?: View;
  /** Whether a warning counts as a failure, so that nothing is written. */
  strict?: boolean;
}

interface ImportReport {
  /** The files that were made, relative to the project's folder. */
  files: string[];
  levels: string[];
  cells: number;
  problems: Problem[];
}

/**
 * Makes a project of a map, a scene or an image. The project has its own copy of all that it needs, except for what lies
 * in a Godot project around it. It throws, and writes nothing, if a file in the folder would be replaced.
 */
export async function importProject(
  input: string,
  folder: string,
  options: ImportProjectOptions,
): Promise<ImportReport> {
  const godotProject = godotProjectOf(await placeInGodotProject(folder));
  const { project, problems, copies } = await convertInput(diskFiles, input, folder, godotProject, options);
  const files = [...copies, ...(await savableFiles(project))];
  throwOnError(problems, options.strict);
  const layers = project.levels.flatMap((level) => level.layers);
  return {
    files: await writeNewProject(folder, files),
    levels: project.levels.map(({ name }) => name),
    cells: layers.reduce((sum, { count }) => sum + count, 0),
    problems,
  };
}

/** An input as a project that can be saved, with the files that it names. Their paths are relative to its folder. */
export interface ConvertedInput {
  project: Project;
  copies: OutputFile[];
  problems: Problem[];
}

/** Does the work of an import into `folder` without writing. The files of `godotProject` are used where they lie. */
export async function convertInput(
  files: Files,
  input: string,
  folder: string,
  godotProject: string | undefined,
  options: ImportProjectOptions = {},
): Promise<ConvertedInput> {
  const { loaded, places } = await loadLevels(files, input, { ...options, everyItem: true });
  if (loaded.project.levels.every(({ source }) => source === undefined))
    throw errorIn(input, "wrong-input", "this is a project already. Open it in the editor, or copy its folder.");
  await addGame(files, loaded, places, { godotProject, withLooks: false });
  throwOnError(loaded.problems);

  // Each of these steps changes the loaded project so that it can be saved, and returns the files that it then names.
  const isImage = isImagePath(input) || (await files.list(input)) !== undefined;
  const copier = new FileCopier(files, places.rulesFile, godotProject);
  const art: OutputFile[] = [
    ...(isImage ? await storeHeightmaps(loaded, await findOnDisk(input), folder, options) : []),
    ...(extname(input).toLowerCase() === ".vox" ? storeVoxelKit(loaded) : storeItems(loaded)),
    ...(await storeMap(loaded, input, folder, copier)),
    ...(await storePartRules(loaded, places.rulesFile, copier)),
  ];
  nameLevelFiles(loaded);
  const { project, problems } = loaded;
  return { project, problems, copies: [...new Map(art.map((file) => [file.path, file])).values()] };
}

function nameLevelFiles({ project }: LoadResult): void {
  const stems = distinctNames(
    project.levels.map(({ name }) => name),
    fileStem,
  );
  project.levels = project.levels.map((level, index) => ({ ...level, file: `${stems[index]}.level.json` }));
}
