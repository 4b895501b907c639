import { basename, join, relative, resolve } from "pathe";
import { type Files, findName, type Image, pathWithin } from "../../base/files.ts";
import { isImagePath } from "../../base/image-formats.ts";
import { foldName } from "../../base/names.ts";
import { errorIn } from "../../base/problem.ts";
import { isScene } from "../../formats/import/godot/paths.ts";
import { diskFiles } from "../disk.ts";

/** Whether this is a kind of file that a map names. Readers only look whether others, such as `project.godot`, are there. */
const isNamedByMaps = (path: string): boolean =>
  isImagePath(path) || /\.(tm[xj]|ts[xj]|t[xj]|json|xml|ldtkl?|t?scn|t?res|material|gd|gdshader)$/i.test(path);

/** Counts the steps at the ends of two paths that are the same. */
function stepsInCommon(one: string, other: string): number {
  const [ours, theirs] = [one, other].map((path) => foldName(path).split(/[/\\]/).reverse());
  const first = ours.findIndex((step, index) => step !== theirs[index]);
  return first < 0 ? ours.length : first;
}

/**
 * The files of a drop, and nothing else on the disk. Loose files have lost their folders, so a file that is not where a
 * map says is found by its name.
 */
export function filesOfDrop(folder: string, paths: readonly string[]): Files & { missing: Set<string> } {
  const all = paths.map((path) => join(folder, path)).sort();
  const missing = new Set<string>();
  const findElsewhere = (path: string): string | undefined => {
    if (!isNamedByMaps(path)) return undefined;
    const [best] = all
      .filter((each) => stepsInCommon(each, path) > 0)
      .sort((a, b) => stepsInCommon(b, path) - stepsInCommon(a, path));
    // Most scenes in a level are the game's own things, which are not imported.
    if (best === undefined && !isScene(path)) missing.add(basename(path));
    return best;
  };
  const need = (path: string): string => {
    const found = findName(all, resolve(path)) ?? findElsewhere(path);
    if (found === undefined)
      throw errorIn(relative(folder, path), "missing-file", "it is not among the dropped files.");
    return found;
  };
  return {
    missing,
    findElsewhere,
    read: async (path): Promise<Uint8Array> => diskFiles.read(need(path)),
    readImage: async (path): Promise<Image> => diskFiles.readImage(need(path)),
    list: async (path) => (pathWithin(folder, resolve(path)) === undefined ? undefined : diskFiles.list(path)),
  };
}
