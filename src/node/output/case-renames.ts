/**
 * On a disk that ignores case, as on Windows and macOS, writing `cave.tscn` replaces `Cave.tscn` but may keep the old
 * spelling. An exported game is case-sensitive on every system, so such files have to be renamed.
 */

import { randomUUID } from "node:crypto";
import { existsSync } from "node:fs";
import { rename } from "node:fs/promises";
import { basename, dirname, join } from "pathe";
import { isSameFile, spelledAsOnDisk } from "../paths.ts";
import { attempt } from "../system-errors.ts";
import type { Manifest } from "./manifest.ts";

/** A full path, and the same path in the case that it should have. */
export type CaseRename = readonly [from: string, to: string];

/**
 * Finds the files whose names changed only in case, and moves their entries in `before` to the new names. It returns
 * the renames that are needed, with each folder before its files.
 */
export async function followCaseChanges(
  folder: string,
  before: Manifest["files"],
  after: Manifest["files"],
): Promise<CaseRename[]> {
  const wanted = new Map([...after.keys()].map((file) => [file.toLowerCase(), file]));
  const renames = new Map<string, string>();
  for (const [old, hashes] of [...before]) {
    const file = wanted.get(old.toLowerCase());
    if (file === undefined || after.has(old)) continue;
    if (!(await isSameFile(join(folder, old), join(folder, file)))) continue;
    before.delete(old);
    before.set(file, [...hashes, ...(before.get(file) ?? [])]);
    const steps = file.split("/");
    for (const [depth, step] of old.split("/").entries()) {
      const parent = join(folder, ...steps.slice(0, depth));
      if (step !== steps[depth]) renames.set(join(parent, step), join(parent, steps[depth]));
    }
  }
  return [...renames];
}

/** Returns the rename that is needed if the file at this path is spelled in another case on disk. */
export async function caseRenameOf(path: string): Promise<CaseRename[]> {
  const name = basename(existsSync(path) ? await spelledAsOnDisk(path) : path);
  return name === basename(path) ? [] : [[join(dirname(path), name), path]];
}

export async function applyCaseRenames(renames: readonly CaseRename[]): Promise<void> {
  for (const [from, to] of renames) {
    // Some disks ignore a rename that changes only the case, so the file is given a temporary name in between.
    const between = `${to}.${randomUUID()}`;
    await attempt("rename", from, () => rename(from, between).then(() => rename(between, to)));
  }
}
