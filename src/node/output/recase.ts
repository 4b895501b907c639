/** Where a disk ignores case, as on Windows and macOS, `Cave.tscn` is the very file that `cave.tscn` is written to. */

import { randomUUID } from "node:crypto";
import { existsSync } from "node:fs";
import { rename } from "node:fs/promises";
import { basename, dirname, join } from "pathe";
import { isSameFile, spelledAsOnDisk } from "../paths.ts";
import { attempt } from "../system-errors.ts";
import type { Manifest } from "./manifest.ts";

/** A full path, and the same in another case. */
export type Recasing = readonly [from: string, to: string];

/** Lists such files in the earlier manifest under their new names. Returns what to rename, each folder before its files. */
export async function followCase(
  folder: string,
  before: Manifest["files"],
  after: Manifest["files"],
): Promise<Recasing[]> {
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

/** What to rename, if the file at this path has its name in another case. */
export async function recasingOf(path: string): Promise<Recasing[]> {
  const name = basename(existsSync(path) ? await spelledAsOnDisk(path) : path);
  return name === basename(path) ? [] : [[join(dirname(path), name), path]];
}

/** An exported game minds the case of its paths, on any system. */
export async function recase(renames: readonly Recasing[]): Promise<void> {
  for (const [from, to] of renames) {
    // Some disks take a rename that changes only the case for no change, so it goes by way of a third name.
    const between = `${to}.${randomUUID()}`;
    await attempt("rename", from, () => rename(from, between).then(() => rename(between, to)));
  }
}
