import { basename, dirname, extname, isAbsolute, join, normalize, relative, resolve } from "pathe";
import { foldName } from "./names.ts";
import { errorIn, ignoringProblems } from "./problem.ts";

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
  /** @internal Returns the absolute path of a file or folder, spelled as it is on disk. */
  fullPath?(path: string): Promise<string>;
  /** @internal Finds a file that is not at the path that names it, as when files were dropped without their folders. */
  findElsewhere?(path: string): string | undefined;
  /** @internal Converts a .blend file to GLB. It is left out where Blender cannot be run. */
  exportBlend?(path: string): Promise<Uint8Array>;
  /** @internal Makes a small PNG of an image in any format. It gives nothing for a broken image. */
  previewImage?(bytes: Uint8Array): Promise<Uint8Array | undefined>;
  /** @internal The folder that holds the templates, from which the built-in part rules take their scenes and art. */
  examples?: string;
  /** @internal Lets a folder of textures remember its slice numbers. Without it, nothing is ever written while reading. */
  writeText?(path: string, text: string): Promise<void>;
}

/** A file to write. Its path is relative to the output folder. */
export interface OutputFile {
  path: string;
  /** Text, or bytes in pieces that follow one another. */
  content: string | readonly Uint8Array[];
  /** @internal The path of the user's file that this one was copied or made from. */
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

/** Reads a text file, and throws if it is empty or holds only white space. */
export async function readNonEmptyText(files: Pick<Files, "read">, path: string): Promise<string> {
  const text = await readText(files, path);
  if (!/\S/.test(text)) throw errorIn(path, "empty-input", "the file is empty. Save it again, or restore it.");
  return text;
}

/** Finds a name among a folder's names. As on Windows and macOS, it may be in another case or Unicode form. */
export const findName = (names: readonly string[], name: string): string | undefined =>
  names.includes(name) ? name : names.toSorted().find((each) => foldName(each) === foldName(name));

/** Returns a file's path as its folder spells it, or nothing if there is no such file. */
async function findFile(files: Pick<Files, "list">, path: string): Promise<string | undefined> {
  const found = findName((await ignoringProblems(files.list(dirname(path)))) ?? [], basename(path));
  return found && join(dirname(path), found);
}

/** @internal */
export type FileFinder = Pick<Files, "list" | "findElsewhere">;

/** @internal Returns the first of the paths at which there is a file. */
export async function findFirst(files: FileFinder, paths: readonly string[]): Promise<string | undefined> {
  for (const path of paths) {
    const found = path.includes("\0") ? undefined : await findFile(files, path);
    if (found) return found;
  }
  return paths.length > 0 ? files.findElsewhere?.(paths[0]) : undefined;
}

/** Resolves a path that is written in a file, given the folder that holds that file. */
export const pathFrom = (folder: string, path: string): string =>
  isAbsolute(path) ? normalize(path) : join(folder, path);

/**
 * Returns an absolute path as it is spelled on disk. Use it for every path that is written into a scene, since paths in
 * an exported game are case-sensitive on every system.
 */
export const fullPathOf = async (files: Files, path: string): Promise<string> =>
  files.fullPath?.(path) ?? resolve(path);

/** `/`, a drive such as `C:/` (which `pathe` also writes as `/C:`), or a network share such as `//server/art`. */
const ROOT = /^(\/|\/?[a-z]:\/?|\/\/[^/]+\/[^/]+\/?)$/i;

/** Whether a folder has no parent. `dirname` cannot tell, since it gives `/` as the parent of a drive. */
export const isRoot = (folder: string): boolean => ROOT.test(isAbsolute(folder) ? normalize(folder) : resolve(folder));

/**
 * Lists a folder and all those above it, nearest first. A relative path gives relative paths, so that messages name
 * files as the user does.
 */
export const foldersUpFrom = (folder: string): string[] =>
  isRoot(folder) ? [folder] : [folder, ...foldersUpFrom(join(folder, ".."))];

export const isGlbPath = (path: string): boolean => extname(path).toLowerCase() === ".glb";

export const isTmjPath = (path: string): boolean => extname(path).toLowerCase() === ".tmj";

export const isJsonPath = (path: string): boolean => extname(path).toLowerCase() === ".json";

/**
 * Returns a file's path relative to a folder, or nothing if the file is outside the folder or hidden, as everything in
 * `.git` is. Both arguments must be absolute paths.
 */
export function pathWithin(folder: string, file: string): string | undefined {
  const path = relative(folder, file);
  return isAbsolute(path) || path.split("/").some((segment) => segment.startsWith(".")) ? undefined : path;
}
