import { randomUUID } from "node:crypto";
import { createWriteStream, existsSync, lstatSync } from "node:fs";
import { appendFile, mkdir, readdir, readFile, rm, unlink, writeFile } from "node:fs/promises";
import { pipeline } from "node:stream/promises";
import { basename, dirname, isAbsolute, join } from "pathe";
import stubborn from "stubborn-fs";
import { type OutputFile, pathWithin } from "../../base/files.ts";
import { errorIn } from "../../base/problem.ts";
import { realLocation, relative, resolve } from "../paths.ts";
import { attempt, isAbsent } from "../system-errors.ts";

/** The write buffer is large enough that a file's many small pieces take only a few system calls. */
const BUFFER = 2 ** 24;

/**
 * Windows refuses to replace a file that is open, as it briefly is in Godot or a virus scanner, so renames are retried.
 */
const PATIENCE = { timeout: 2000 };

const STAGING_LIST = /^\.tilewright\..+\.staging$/;

export interface StagingOptions {
  /** Whether to flush each file to the disk, so that files which cannot be rebuilt survive a power cut. */
  durable?: boolean;
}

export const stagedPath = (path: string): string => join(dirname(path), `.${basename(path)}.part`);

export const moveIntoPlace = (path: string): Promise<void> =>
  attempt("replace", path, () => stubborn.retry.rename(PATIENCE)(stagedPath(path), path));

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
  async stage(files: readonly OutputFile[], some: readonly OutputFile[], options?: StagingOptions): Promise<void> {
    if (files.length === 0) return;
    const paths = files.map(({ path }) => path);
    await refuseLinks(this.folder, paths);
    try {
      const lines = paths.map((path) => `${relative(this.folder, path)}\n`).join("");
      await this.inTurn(() => attempt("write to", this.folder, () => appendFile(this.list, lines)));
      for (const file of files) await this.inTurn(() => attempt("write", file.path, () => writeStaged(file, options)));
      const blocked = paths.find((path) => lstatSync(path, { throwIfNoEntry: false })?.isDirectory());
      if (blocked) throw errorIn(blocked, "file-access", "cannot write it, since a folder has this name.");
      for (const { path } of some) await this.inTurn(() => moveIntoPlace(path));
    } catch (error) {
      // If the lock was lost, the staged files with these names belong to another process and must stay.
      await this.inTurn(() => Promise.allSettled(paths.map((path) => rm(stagedPath(path), { force: true }))));
      throw error;
    }
  }

  /** Deletes files, and ignores any that do not exist. */
  async remove(paths: readonly string[]): Promise<void> {
    await refuseLinks(this.folder, paths);
    for (const path of paths) await this.inTurn(() => attempt("delete", path, () => rm(path, { force: true })));
  }

  private inTurn<T>(step: () => Promise<T>): Promise<T> {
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

/**
 * Throws if a file's path lies within a folder but passes through a link that leads out of it, as a link in a cloned
 * project may.
 */
export async function refuseLinks(folder: string, files: readonly string[]): Promise<void> {
  const realFolder = await realLocation(folder);
  for (const parent of new Set(files.map((file) => relative(folder, dirname(file))))) {
    const steps = parent.split("/");
    if (steps[0] === ".." || isAbsolute(parent)) continue;
    for (let depth = 1; depth <= steps.length; depth++) {
      const way = join(...steps.slice(0, depth));
      const real = await realLocation(join(folder, way));
      const isPlainFolder = relative(join(realFolder, way), real) === ".";
      if (isPlainFolder || pathWithin(realFolder, real) !== undefined) continue;
      const fault = `this is a link to ${real}, and Tilewright does not write through a link that leads out of its folder.`;
      throw errorIn(
        join(folder, way),
        "link-leaves-folder",
        `${fault} Remove the link, or put a real folder in its place.`,
      );
    }
  }
}
