import { readFile } from "node:fs/promises";
import { basename, dirname, join, relative } from "pathe";
import type { ProjectWithAssets } from "../assets/store.ts";
import { pathFrom } from "../base/files.ts";
import { foldName } from "../base/names.ts";
import { errorIn } from "../base/problem.ts";
import { RES, UID } from "../formats/import/godot/paths.ts";
import { savableFiles } from "../formats/project/savable.ts";
import { withArtPaths } from "../formats/project/tiles/map-art.ts";
import { type PublicProject, toModel } from "../library/project.ts";
import type { Project } from "../model/project.ts";
import { saveTogether, writeIn } from "./output/safe-write.ts";
import { findOnDisk, realLocation } from "./paths.ts";
import { ifPresent } from "./system-errors.ts";

/**
 * Writes `tilewright.json` and the level files into a folder. Images that the project names are left where they are. It
 * throws a `ProblemError`, and changes nothing, if the project would not open again or a level would replace a file
 * that is not a level.
 */
export async function saveProject(project: PublicProject, folder: string): Promise<void> {
  const texts = await savableFiles(seenFrom(folder, toModel(project)));
  await writeIn(folder, async (writer) => {
    // The folder is there by now, so only the files in it are looked for in another case.
    const files = await Promise.all(
      texts.map(async ({ path, content }) => ({ path: await findOnDisk(pathFrom(folder, path)), content })),
    );
    await expectDistinct(files.map(({ path }) => path));
    // The project's own file is the last.
    for (const { path } of files.slice(0, -1)) await expectLevelOrNothing(path);
    await saveTogether(writer, files);
  });
}

/** The paths of a map's images and scenes start at the map, and must start at the project once that is saved. */
function seenFrom(folder: string, { project, assets: { mapFolder } }: ProjectWithAssets): Project {
  if (mapFolder === undefined) return project;
  const isInGame = (path: string): boolean => path.startsWith(RES) || path.startsWith(UID);
  return withArtPaths(project, (path) => (isInGame(path) ? path : relative(folder, pathFrom(mapFolder, path))));
}

/** Two paths may lead to one file, by way of `..` or of a link. */
async function expectDistinct(paths: readonly string[]): Promise<void> {
  const places = await Promise.all(
    paths.map(async (path) => foldName(join(await realLocation(dirname(path)), basename(path)))),
  );
  const twice = paths.find((_, index) => places.lastIndexOf(places[index]) > index);
  if (twice)
    throw errorIn(
      twice,
      "level-file-taken",
      "two of the project's files would be this one. Give each level a file of its own.",
    );
}

/** A level is recognised by its keys rather than parsed, so that a damaged one can still be saved over. */
async function expectLevelOrNothing(path: string): Promise<void> {
  const found = await ifPresent(path, (file) => readFile(file, "latin1"));
  if (!found?.trim() || (/"format"\s*:\s*\d/.test(found) && /"layers"\s*:/.test(found))) return;
  throw errorIn(
    path,
    "level-file-taken",
    "this file is not a level, so a level is not saved over it. Give the level another file.",
  );
}
