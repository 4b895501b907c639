/** Finds the way around a folder of models as its buyer gets it. */

import { basename, dirname, extname, join, relative } from "pathe";
import { getOrInsert } from "../../base/collections.ts";
import { type Files, findName, fullPathOf } from "../../base/files.ts";
import { isImagePath } from "../../base/image-formats.ts";
import { FOLDER_FORMATS, isModelPath, isUnreadableModel, modelStem } from "../../base/model-formats.ts";
import { foldName } from "../../base/names.ts";
import { ignoringProblems } from "../../base/problem.ts";

/** The search goes no deeper, which also ends a circle of links. */
const MAX_DEPTH = 8;
const SKIPPED = /^(\..*|__MACOSX|node_modules)$/;
const COMPANION = /\.(bin|mtl|import|meta|txt|md|json|tres|tscn|url|html)$/i;

/** Lists the files in a folder and in those below it, as sorted paths from it. */
export async function filesBelow(files: Files, folder: string, names: readonly string[], depth = 0): Promise<string[]> {
  const found: string[] = [];
  for (const name of names.filter((each) => !SKIPPED.test(each)).sort()) {
    const isFile = isModelPath(name) || isUnreadableModel(name) || isImagePath(name) || COMPANION.test(name);
    const inner = isFile || depth === MAX_DEPTH ? undefined : await ignoringProblems(files.list(join(folder, name)));
    if (!inner) found.push(name);
    else
      for (const path of await filesBelow(files, join(folder, name), inner, depth + 1)) found.push(`${name}/${path}`);
  }
  return found;
}

/** A model of a folder, with the files that it may be read from, the best first. */
export interface ModelSource {
  name: string;
  paths: string[];
}

const rankOf = (path: string): number => FOLDER_FORMATS.indexOf(extname(path).toLowerCase());

/**
 * Groups a folder's files by model. Files with one name are one model in several formats. If several of them have the
 * best format they are different models, and each is named after the folders that set it apart, as in `Stone wall`.
 */
export function modelSources(paths: readonly string[]): ModelSource[] {
  const byName = new Map<string, string[]>();
  for (const path of paths.filter(isModelPath)) getOrInsert(byName, foldName(modelStem(path)), () => []).push(path);
  return [...byName.values()].flatMap((namesakes) => {
    const ranked = namesakes.toSorted((a, b) => rankOf(a) - rankOf(b));
    const rivals = ranked.filter((path) => rankOf(path) === rankOf(ranked[0]));
    if (rivals.length === 1) return { name: modelStem(ranked[0]), paths: ranked };
    const folders = rivals.map((path) => path.split("/").slice(0, -1));
    return rivals.map((path, index) => {
      const own = folders[index].filter((name) => !folders.every((others) => others.includes(name)));
      return { name: [...own, modelStem(path)].join(" "), paths: [path] };
    });
  });
}

/**
 * Packs often keep their textures in a folder of their own, while the models still name the place where the artist had
 * them. This makes each of a pack's images appear in every folder that has no file of its name.
 */
export function withStrayImages(files: Files, root: string, paths: readonly string[]): Files {
  const images = paths.filter(isImagePath).map((path) => join(root, path));
  if (images.length === 0) return files;
  const names = [...new Set(images.map((path) => basename(path)))];
  const namesIn = async (folder: string): Promise<string[] | undefined> => ignoringProblems(files.list(folder));
  const locate = async (path: string): Promise<string> => {
    if (!isImagePath(path) || findName((await namesIn(dirname(path))) ?? [], basename(path))) return path;
    const steps = (image: string): number => relative(path, image).split("/").length;
    const namesakes = images.filter((image) => foldName(basename(image)) === foldName(basename(path)));
    return namesakes.sort((a, b) => steps(a) - steps(b))[0] ?? path;
  };
  return {
    ...files,
    read: async (path) => files.read(await locate(path)),
    readImage: async (path) => files.readImage(await locate(path)),
    fullPath: async (path) => fullPathOf(files, await locate(path)),
    list: async (folder) => {
      const listed = await files.list(folder);
      const own = new Set(listed?.map(foldName));
      return listed && [...listed, ...names.filter((name) => !own.has(foldName(name)))];
    },
  };
}
