/**
 * Paths on the real disk. They are written with `/` on every system, as `pathe` writes them.
 *
 * `findOnDisk` and `spelledAsOnDisk` are for files that a project or a map names. They are not for a folder that is yet to
 * be made, since on Linux they would take a new `Island` for the `island` beside it.
 */
import { existsSync } from "node:fs";
import { readdir, realpath, stat } from "node:fs/promises";
import native from "node:path";
import { basename, dirname, join, normalize } from "pathe";
import { findName, foldersUpFrom, isRoot } from "../base/files.ts";
import { ifPresent } from "./system-errors.ts";

/** Makes a path absolute. Unlike the `resolve` of `pathe`, it keeps a drive's root and a Windows share's `//server`. */
export const resolve = (...parts: string[]): string =>
  normalize(native.resolve(...parts.map((part) => part.replaceAll("\\", "/"))));

/** Returns a file's path relative to a folder. If they lie on different drives, it returns the file's absolute path. */
export const relative = (folder: string, file: string): string => normalize(native.relative(folder, file));

/**
 * Returns a key that is equal for all names of one file, such as links, or another case on Windows and macOS. Returns
 * nothing if the file is not there.
 */
async function identityOf(path: string): Promise<string | undefined> {
  const stats = await ifPresent(path, (file) => stat(file, { bigint: true }));
  // Some network disks give every file the number 0.
  return stats && (stats.ino ? `${stats.dev} ${stats.ino}` : resolve(path).toLowerCase());
}

export async function isSameFile(one: string, other: string): Promise<boolean> {
  const identity = await identityOf(one);
  return identity !== undefined && identity === (await identityOf(other));
}

/** Where a path really leads, through any links, even if its last parts do not exist yet. */
export async function realLocation(path: string): Promise<string> {
  const real = await ifPresent(path, (link) => realpath(link));
  if (real || isRoot(path)) return resolve(real ?? path);
  return join(await realLocation(dirname(resolve(path))), basename(resolve(path)));
}

/** Gives each part of a path the case and the Unicode form that it has on disk. A part that is not there stays as it is. */
export async function spelledAsOnDisk(path: string): Promise<string> {
  const name = basename(path);
  if (["", ".", ".."].includes(name) || isRoot(path)) return path;
  const folder = await spelledAsOnDisk(dirname(path));
  return join(folder, findName(await readdir(folder).catch(() => []), name) ?? name);
}

/**
 * Returns the path at which a file can be opened. A map made on Windows may say `Art/` for `art/`, and that must work
 * on Linux too.
 */
export const findOnDisk = async (path: string): Promise<string> => (existsSync(path) ? path : spelledAsOnDisk(path));

/** The nearest folder, from this one up, that holds a `project.godot`. */
export const godotProjectOf = (path: string): string | undefined =>
  foldersUpFrom(resolve(path)).find((folder) => existsSync(join(folder, "project.godot")));

/**
 * Returns an output folder as it was given or, if it is in a Godot project only by way of a link, its real location.
 */
export async function placeInGodotProject(folder: string): Promise<string> {
  const real = await realLocation(folder);
  return godotProjectOf(folder) === undefined && godotProjectOf(real) !== undefined ? real : folder;
}
