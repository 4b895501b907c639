/** A project's files name one another, so a save must never be seen half done. */
import { existsSync } from "node:fs";
import { rm } from "node:fs/promises";
import { join } from "pathe";
import type { OutputFile } from "../../base/files.ts";
import { relative, resolve } from "../paths.ts";
import { attempt, textIfPresent } from "../system-errors.ts";
import { whileLocked } from "./lock.ts";
import { FolderWriter, moveIntoPlace, stagedPath } from "./staging.ts";

/** Lists the files of a save, one a line, from when all are staged until all are in their places. */
const journalIn = (folder: string): string => join(folder, ".tilewright.saving");

/** All writing goes through this. It takes the folder's lock, and clears up after any process that was killed there. */
export function writeIn<T>(folder: string, work: (writer: FolderWriter) => Promise<T>): Promise<T> {
  return whileLocked(folder, async () => {
    // This comes first, since the staged files of a save that has its journal are not abandoned.
    await finishSave(folder);
    const writer = await FolderWriter.open(folder);
    return work(writer).finally(() => writer.close());
  });
}

/** Replaces all of these files of the project in the writer's folder, or none, wherever the process is killed. */
export async function saveTogether(writer: FolderWriter, files: readonly OutputFile[]): Promise<void> {
  const [{ folder }, options] = [writer, { durable: true }];
  if (files.length < 2) return writer.replace(files, options);
  const journal = { path: journalIn(folder), content: files.map(({ path }) => relative(folder, path)).join("\n") };
  await writer.stage([...files, journal], [journal], options);
  await finishSave(folder);
}

/** Resolves once no save is half done in a project's folder, so that the project can be read. */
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
