/**
 * Writes files so that neither a crash nor a second process can leave one half written. A lock admits one process to a
 * folder at a time. Each file is staged beside its destination as a hidden `.part` file, and then renamed. A journal
 * lets the next process finish a save of several files that was interrupted.
 */

import { randomUUID } from "node:crypto";
import { createWriteStream, existsSync, lstatSync } from "node:fs";
import { appendFile, mkdir, readdir, readFile, rm, unlink, writeFile } from "node:fs/promises";
import { pipeline } from "node:stream/promises";
import { setTimeout } from "node:timers/promises";
import { basename, dirname, join } from "pathe";
import stubborn from "stubborn-fs";
import type { OutputFile } from "../../base/files.ts";
import { pathWithin } from "../../base/files.ts";
import { errorIn } from "../../base/problem.ts";
import { realLocation, relative, resolve } from "../paths.ts";
import { attempt, isAbsent, textIfPresent } from "../system-errors.ts";
import { refuseLinks } from "./path-checks.ts";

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

/** A lock is refreshed every second. One that has not been refreshed for this long was left by a killed process. */
const STALE_MS = 5000;
const LONGEST_WAIT_MS = 60_000;
const RETRY_MS = 50;

/** Runs `work` as the only Tilewright process that writes in a folder. The folder is created if it is missing. */
export async function whileLocked<T>(folder: string, work: () => Promise<T>): Promise<T> {
  const release = await attempt("write to", folder, () => acquire(folder));
  try {
    return await work();
  } finally {
    // A failure to release the lock is ignored, since the lock then goes stale by itself.
    await Promise.allSettled([release()]);
  }
}

async function acquire(folder: string): Promise<() => Promise<void>> {
  // The library is loaded late because it handles Ctrl+C, which would then have no effect until meshing is done.
  const { lock } = (await import("proper-lockfile")).default;
  const lockfilePath = join(folder, ".tilewright.lock");
  // A process that was suspended loses its lock. `FolderWriter` notices that before each change that it makes.
  const options = { lockfilePath, stale: STALE_MS, update: 1000, onCompromised: () => {} };
  await mkdir(folder, { recursive: true });
  for (const began = Date.now(); Date.now() - began < LONGEST_WAIT_MS; await setTimeout(RETRY_MS)) {
    try {
      return await lock(folder, options);
    } catch (error) {
      const { code, syscall } = error as NodeJS.ErrnoException;
      if (syscall === "rmdir")
        throw errorIn(lockfilePath, "file-access", "this old lock cannot be removed. Delete it yourself.");
      if (code !== "ELOCKED") throw error;
    }
  }
  const advice = `Try again once it has finished. If none is running, delete ${lockfilePath}.`;
  throw errorIn(folder, "folder-busy", `another build or save is running in this folder. ${advice}`);
}

/** The write buffer is large enough that a file's many small pieces take only a few system calls. */
const BUFFER = 2 ** 24;

/**
 * Windows refuses to replace a file that is open, as it briefly is in Godot or a virus scanner, so renames are retried.
 */
const RENAME_RETRY = { timeout: 2000 };

const STAGING_LIST = /^\.tilewright\..+\.staging$/;

export interface StagingOptions {
  /** Whether to flush each file to the disk, so that files which cannot be rebuilt survive a power cut. */
  durable?: boolean;
}

export const stagedPath = (path: string): string => join(dirname(path), `.${basename(path)}.part`);

export const moveIntoPlace = (path: string): Promise<void> =>
  attempt("replace", path, () => stubborn.retry.rename(RENAME_RETRY)(stagedPath(path), path));

/** Writes files in one folder while its process holds the folder's lock. Get one from `writeIn`. */
export class FolderWriter {
  readonly folder: string;
  /**
   * The path of a file that lists this writer's staged files, so that what a killed process leaves behind can be told
   * from the user's own files. The next process to take the lock deletes the list, which is also how a process that was
   * only suspended learns that it has lost the lock.
   */
  private readonly list: string;

  /** Deletes the files that an earlier process left staged, and starts a new list of staged files. */
  static async open(folder: string): Promise<FolderWriter> {
    const writer = new FolderWriter(folder);
    await attempt("write to", folder, async () => {
      const abandoned = (await readdir(folder)).filter((name) => STAGING_LIST.test(name));
      // Failures are ignored, since a leftover staged file does no harm.
      await Promise.allSettled(abandoned.map((name) => removeListed(folder, join(folder, name))));
      await writeFile(writer.list, "", { flag: "wx" });
    });
    return writer;
  }

  private constructor(folder: string) {
    this.folder = folder;
    this.list = join(folder, `.tilewright.${randomUUID()}.staging`);
  }

  async close(): Promise<void> {
    await Promise.allSettled([rm(this.list)]);
  }

  /**
   * Replaces files as nearly at once as a disk allows. All are staged first, and only then moved into place, in order.
   * So if the disk is full or a write is refused, every old file stays as it was. A symbolic link at a file's path is
   * replaced, not followed.
   */
  replace(files: readonly OutputFile[], options?: StagingOptions): Promise<void> {
    return this.stage(files, files, options);
  }

  /**
   * Stages `files`, and then moves those in `toMove` into place. If either step fails, the staged files are deleted.
   */
  async stage(files: readonly OutputFile[], toMove: readonly OutputFile[], options?: StagingOptions): Promise<void> {
    if (files.length === 0) return;
    const paths = files.map(({ path }) => path);
    await refuseLinks(this.folder, paths);
    try {
      const lines = paths.map((path) => `${relative(this.folder, path)}\n`).join("");
      await this.ifStillLocked(() => attempt("write to", this.folder, () => appendFile(this.list, lines)));
      for (const file of files)
        await this.ifStillLocked(() => attempt("write", file.path, () => writeStaged(file, options)));
      const blocked = paths.find((path) => lstatSync(path, { throwIfNoEntry: false })?.isDirectory());
      if (blocked) throw errorIn(blocked, "file-access", "cannot write it, since a folder has this name.");
      for (const { path } of toMove) await this.ifStillLocked(() => moveIntoPlace(path));
    } catch (error) {
      // If the lock was lost, the staged files with these names belong to another process and must stay.
      await this.ifStillLocked(() => Promise.allSettled(paths.map((path) => rm(stagedPath(path), { force: true }))));
      throw error;
    }
  }

  /** Deletes files, and ignores any that do not exist. */
  async remove(paths: readonly string[]): Promise<void> {
    await refuseLinks(this.folder, paths);
    for (const path of paths) await this.ifStillLocked(() => attempt("delete", path, () => rm(path, { force: true })));
  }

  private ifStillLocked<T>(step: () => Promise<T>): Promise<T> {
    if (existsSync(this.list)) return step();
    throw errorIn(
      this.folder,
      "folder-busy",
      "another build or save began in this folder while this one was suspended. Try again.",
    );
  }
}

async function writeStaged({ path, content }: OutputFile, { durable = false }: StagingOptions = {}): Promise<void> {
  await mkdir(dirname(path), { recursive: true });
  // Anything that already has the staged name is deleted, since it may be a link that opening would follow.
  await unlink(stagedPath(path)).catch((error: unknown) => (isAbsent(error) ? undefined : Promise.reject(error)));
  await pipeline(
    typeof content === "string" ? [content] : content,
    createWriteStream(stagedPath(path), { flags: "wx", highWaterMark: BUFFER, flush: durable }),
  );
}

/**
 * Deletes a list of staged files, and the files that it names. The list may have come with someone else's project, so
 * paths outside the folder are ignored.
 */
async function removeListed(folder: string, list: string): Promise<void> {
  const realFolder = await realLocation(folder);
  for (const path of (await readFile(list, "utf8")).split("\n").map((file) => resolve(folder, file))) {
    if (pathWithin(realFolder, await realLocation(dirname(path))) !== undefined)
      await rm(stagedPath(path), { force: true });
  }
  await rm(list);
}
