import { basename, dirname, extname, isAbsolute, join, normalize, relative, resolve } from "pathe";
import { foldName } from "./names.ts";
import { errorIn, unlessFaulty } from "./problem.ts";

/** Pixels as they are stored, with no colour management: grey, grey and alpha, RGB or RGBA. */
export interface Image {
  width: number;
  height: number;
  channels: number;
  data: Uint8Array | Uint16Array;
}

/** All that Tilewright asks of a disk. Paths use `/`. A file that cannot be read rejects with a `ProblemError`. */
export interface Files {
  read(path: string): Promise<Uint8Array>;
  readImage(path: string): Promise<Image>;
  /** The names in a folder, or nothing if `path` is not one. */
  list(path: string): Promise<string[] | undefined>;
  /** @internal The full path of a file or folder, spelled as it is on disk. */
  fullPath?(path: string): Promise<string>;
  /** @internal A .blend file as GLB, where Blender can be run. */
  exportBlend?(path: string): Promise<Uint8Array>;
  /** @internal The folder that holds the templates, from which the built-in part rules take their scenes and art. */
  examples?: string;
  /** @internal Lets a folder of textures remember its slice numbers. Without it, nothing is ever written while reading. */
  writeText?(path: string, text: string): Promise<void>;
}

/** A file to write, named from the output's folder. */
export interface OutputFile {
  path: string;
  /** Text, or bytes in pieces that follow one another. */
  content: string | readonly Uint8Array[];
  /** @internal The user's file that it is a copy of, or was made from. */
  origin?: string;
}

/** The output's folder for copies of the user's images and scenes. */
export const ASSETS = "assets";

export async function readText(files: Pick<Files, "read">, path: string): Promise<string> {
  const bytes = await files.read(path);
  try {
    return new TextDecoder("utf-8", { fatal: true }).decode(bytes);
  } catch {
    throw errorIn(path, "not-utf8", "this is not UTF-8 text. Save it again as UTF-8.");
  }
}

/** Of a file that is of no use without some. */
export async function readFilledText(files: Pick<Files, "read">, path: string): Promise<string> {
  const text = await readText(files, path);
  if (!/\S/.test(text)) throw errorIn(path, "empty-input", "the file is empty. Save it again, or restore it.");
  return text;
}

/** Finds a name among a folder's names. As on Windows and macOS, it may be in another case or Unicode form. */
export const findName = (names: readonly string[], name: string): string | undefined =>
  names.includes(name) ? name : names.toSorted().find((each) => foldName(each) === foldName(name));

/** The file at a path, if there is one. */
async function findFile(files: Pick<Files, "list">, path: string): Promise<string | undefined> {
  const found = findName((await unlessFaulty(files.list(dirname(path)))) ?? [], basename(path));
  return found && join(dirname(path), found);
}

/** The first of some paths at which there is a file. */
export async function findFirst(files: Pick<Files, "list">, paths: readonly string[]): Promise<string | undefined> {
  for (const path of paths) {
    const found = path.includes("\0") ? undefined : await findFile(files, path);
    if (found) return found;
  }
  return undefined;
}

/** A path that a file in `folder` gives. */
export const pathFrom = (folder: string, path: string): string =>
  isAbsolute(path) ? normalize(path) : join(folder, path);

/** An exported game minds the case of its paths on every system, so a path that reaches a scene goes through this. */
export const fullPathOf = async (files: Files, path: string): Promise<string> =>
  files.fullPath?.(path) ?? resolve(path);

/** `/`, a drive such as `C:/` (which `pathe` also writes as `/C:`), or a network share such as `//server/art`. */
const ROOT = /^(\/|\/?[a-z]:\/?|\/\/[^/]+\/[^/]+\/?)$/i;

/** Whether a folder has no parent. `dirname` cannot tell, since it gives `/` as the parent of a drive. */
export const isRoot = (folder: string): boolean => ROOT.test(isAbsolute(folder) ? normalize(folder) : resolve(folder));

/** A folder and all those above it, nearest first. They stay relative if it is, so that messages name files as the user does. */
export const foldersUpFrom = (folder: string): string[] =>
  isRoot(folder) ? [folder] : [folder, ...foldersUpFrom(join(folder, ".."))];

export const isGlbPath = (path: string): boolean => extname(path).toLowerCase() === ".glb";

export const isJsonPath = (path: string): boolean => extname(path).toLowerCase() === ".json";

/** The way from a folder to a file in it. What is hidden, such as all of `.git`, is not in it. Both paths are full. */
export function pathWithin(folder: string, file: string): string | undefined {
  const path = relative(folder, file);
  return isAbsolute(path) || path.split("/").some((step) => step.startsWith(".")) ? undefined : path;
}
