import { existsSync } from "node:fs";
import { rm } from "node:fs/promises";
import { join } from "pathe";
import type { OutputFile } from "../../base/files.ts";
import { relative, resolve } from "../paths.ts";
import { attempt, textIfPresent } from "../system-errors.ts";
import { whileLocked } from "./lock.ts";
import { FolderWriter, moveIntoPlace, stagedPath } from "./staging.ts";

/**
 * The journal lists the files of a save, one on each line. It exists from the moment all of them are staged until all
 * have been moved into place.
 */
const journalIn = (folder: string): string => join(folder, ".tilewright.saving");

/**
 * Runs `work` with the right to write in a folder. All writing goes through this function. It takes the folder's lock,
 * and cleans up after any process that was killed there.
 */
export function writeIn<T>(folder: string, work: (writer: FolderWriter) => Promise<T>): Promise<T> {
  return whileLocked(folder, async () => {
    // An interrupted save is finished first, because opening a writer deletes all staged files.
    await finishSave(folder);
    const writer = await FolderWriter.open(folder);
    return work(writer).finally(() => writer.close());
  });
}

/**
 * Replaces either all of these files or none, even if the process is killed. A project's files refer to one another, so
 * a save must never be seen half done.
 */
export async function saveTogether(writer: FolderWriter, files: readonly OutputFile[]): Promise<void> {
  const [{ folder }, options] = [writer, { durable: true }];
  if (files.length < 2) return writer.replace(files, options);
  const journal = { path: journalIn(folder), content: files.map(({ path }) => relative(folder, path)).join("\n") };
  await writer.stage([...files, journal], [journal], options);
  await finishSave(folder);
}

/** Waits for any save in a project's folder, or finishes an interrupted one, so that the project can be read. */
export async function awaitSave(folder: string): Promise<void> {
  if (existsSync(journalIn(folder))) await writeIn(folder, async () => {});
}

async function finishSave(folder: string): Promise<void> {
  const journal = journalIn(folder);
  const text = await textIfPresent(journal);
  if (text === undefined) return;
  for (const path of text.split("\n").map((file) => resolve(folder, file)))
    if (existsSync(stagedPath(path))) await moveIntoPlace(path);
  await attempt("delete", journal, () => rm(journal));
}
