/** Imports the maps of a drop, as `tilewright import` does. The editor then joins them to the open project. */

import { join } from "pathe";
import * as z from "zod";
import { ASSETS, type OutputFile } from "../../base/files.ts";
import { type Problem, problemsOf } from "../../base/problem.ts";
import { savableFiles } from "../../formats/project/savable.ts";
import { withArtPaths } from "../../formats/project/tiles/map-art.ts";
import type { ProjectFile } from "../../formats/project/write.ts";
import type { ImportedMaps } from "../../protocol/drops.ts";
import { ABSENT } from "../../protocol/messages.ts";
import { type ConvertedInput, convertInput } from "../commands/import/import-project.ts";
import { diskFiles } from "../disk.ts";
import { filesOfDrop } from "./drop-files.ts";
import { findDroppedFile } from "./game-files.ts";
import { type ProjectFolder, versionOf } from "./project-folder.ts";

export const mapRequestSchema = z.object({
  /** The maps' paths in the drop. A world comes before its own maps. */
  maps: z.array(z.string()),
  /** Whether to go on if the maps need files that the drop lacks. If not, nothing is imported then. */
  evenIfMissing: z.boolean(),
});

/** `paths` are the files that the drop holds in its `folder`. A map that cannot be read does not hold up the others. */
export async function importDroppedMaps(
  project: ProjectFolder,
  folder: string,
  paths: readonly string[],
  { maps, evenIfMissing }: z.infer<typeof mapRequestSchema>,
): Promise<ImportedMaps> {
  const dropped = filesOfDrop(folder, paths);
  const [converted, problems]: [ConvertedInput[], Problem[]] = [[], []];
  for (const path of maps) {
    try {
      // A map that lies in the game or in the project is read there, with all that it needs.
      const { games, match } = await findDroppedFile(project, path, await dropped.read(join(folder, path)));
      const input = match?.full ?? join(folder, path);
      if (converted.some((each) => each.project.levels.some(({ source }) => source === input))) continue;
      converted.push(await convertInput(match ? diskFiles : dropped, input, project.path, games.at(0)));
    } catch (error) {
      problems.push(...problemsOf(error));
    }
  }
  problems.push(...converted.flatMap((each) => each.problems));
  // A file whose absence made no problem, such as the image of an unused tileset, is not asked for.
  const missing = problems.length > 0 ? [...dropped.missing] : [];
  const projects: ProjectFile[][] = [];
  if (evenIfMissing || missing.length === 0) for (const each of converted) projects.push(await keep(project, each));
  const shortened = problems.map((each) => ({ ...each, message: each.message.replaceAll(`${folder}/`, "") }));
  return { projects, missing, problems: shortened.map((each) => project.withoutFolderPath(each)) };
}

/** Copies the files that a map's 2D levels need into the project, and returns the files of a project that has those levels. */
async function keep(folder: ProjectFolder, { project, copies }: ConvertedInput): Promise<ProjectFile[]> {
  const isCopy = (path: string): boolean => path.startsWith(`${ASSETS}/`);
  const home = await copyWithoutReplacing(
    folder,
    copies.filter(({ path }) => isCopy(path)),
  );
  const levels = project.levels.filter(({ kind }) => kind === "2d");
  const moved = withArtPaths({ ...project, families: [], kits: [], levels }, (path) =>
    copies.some((copy) => copy.path === path) ? home + path.slice(ASSETS.length) : path,
  );
  await folder.allowImagesOf(moved);
  return savableFiles(moved);
}

/**
 * The copies refer to one another, so they stay together. They go to the first of `assets`, `assets-2` and so on in which
 * no other file has one of their names. Returns that folder.
 */
async function copyWithoutReplacing(folder: ProjectFolder, copies: readonly OutputFile[]): Promise<string> {
  for (let number = 1; ; number++) {
    const home = number === 1 ? ASSETS : `${ASSETS}-${number}`;
    const files = copies.map(({ path, content }) => ({
      path: join(folder.path, home, path.slice(ASSETS.length)),
      content,
    }));
    const versions = await Promise.all(files.map(({ path }) => folder.version(path)));
    const isFree = ({ path, content }: OutputFile, index: number): boolean =>
      versions[index] === ABSENT ||
      // Godot rewrites an image's `.import` file, and the image itself is compared.
      path.endsWith(".import") ||
      versions[index] === versionOf(typeof content === "string" ? content : Buffer.concat(content));
    if (!files.every(isFree)) continue;
    await folder.write(files.filter((_, index) => versions[index] === ABSENT));
    return home;
  }
}
