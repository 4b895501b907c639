/** Checks that keep a build from writing outside its folder, replacing its own input, or publishing unrelated files. */

import { basename, dirname, isAbsolute, join } from "pathe";
import { pathWithin } from "../../base/files.ts";
import { isImagePath } from "../../base/image-formats.ts";
import { errorIn } from "../../base/problem.ts";
import type { Atlas } from "../../geometry/atlas.ts";
import { findOnDisk, isSameFile, realLocation, relative } from "../paths.ts";

const locate = async (path: string): Promise<string> => realLocation(await findOnDisk(path));

/**
 * Returns the full paths of the files that, once links are followed, lie in none of the `expected` places. A project
 * from someone else can name any file on the disk, or a link to it, and so have it copied into a game that is then
 * published.
 */
export async function outsideFiles(
  files: readonly string[],
  expected: readonly (string | undefined)[],
): Promise<string[]> {
  const places = await Promise.all(expected.filter((path) => path !== undefined).map(locate));
  const found = new Set(await Promise.all(files.map(locate)));
  return [...found].filter((file) => places.every((place) => pathWithin(place, file) === undefined)).sort();
}

/**
 * Throws if a file's path lies within a folder but passes through a link that leads out of it, as a link in a cloned
 * project may.
 */
export async function refuseLinks(folder: string, files: readonly string[]): Promise<void> {
  const realFolder = await realLocation(folder);
  for (const parent of new Set(files.map((file) => relative(folder, dirname(file))))) {
    const steps = parent.split("/");
    if (steps[0] === ".." || isAbsolute(parent)) continue;
    for (let depth = 1; depth <= steps.length; depth++) {
      const way = join(...steps.slice(0, depth));
      const real = await realLocation(join(folder, way));
      const isPlainFolder = relative(join(realFolder, way), real) === ".";
      if (isPlainFolder || pathWithin(realFolder, real) !== undefined) continue;
      const fault = `this is a link to ${real}, and Tilewright does not write through a link that leads out of its folder.`;
      throw errorIn(
        join(folder, way),
        "link-leaves-folder",
        `${fault} Remove the link, or put a real folder in its place.`,
      );
    }
  }
}

/** The files and atlases that an output was made from. Writing the output must not change them. */
export interface InputFiles {
  paths?: readonly (string | undefined)[];
  atlases?: Iterable<Atlas>;
}

/** Throws if one of `files`, which are relative to `folder`, would replace an input or be packed into its atlas later. */
export async function refuseOverwritingInputs(
  folder: string,
  files: readonly string[],
  { paths = [], atlases = [] }: InputFiles,
): Promise<void> {
  const sources = await Promise.all(paths.filter((path) => path !== undefined).map(findOnDisk));
  const packed = [...atlases].flatMap(({ folders }) => folders ?? []);
  for (const path of files.map((file) => join(folder, file))) {
    for (const source of sources.filter((each) => basename(each).toLowerCase() === basename(path).toLowerCase())) {
      if (await isSameFile(source, path))
        throw errorIn(path, "output-over-source", "the output would replace its own source. Name another place.");
    }
    for (const images of isImagePath(path) ? packed : []) {
      if (pathWithin(await realLocation(await findOnDisk(images)), await realLocation(path)) === undefined) continue;
      throw errorIn(
        images,
        "output-over-source",
        "the output's images would lie in this folder, and be packed into the atlas next time. Name a place outside it.",
      );
    }
  }
}
