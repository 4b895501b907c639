/**
 * A file is never written in place. It is staged beside its place as a hidden `.part` file, and then renamed.
 * Each function here takes the folder that is written in, and its caller holds that folder's lock.
 */
import { createWriteStream } from "node:fs";
import { mkdir, readdir, readFile, rm, unlink, writeFile } from "node:fs/promises";
import { pipeline } from "node:stream/promises";
import { basename, dirname, isAbsolute, join } from "pathe";
import stubborn from "stubborn-fs";
import { type OutputFile, pathWithin } from "../formats/files.ts";
import { errorIn } from "../level/problem.ts";
import { realLocation, relative, resolve } from "./paths.ts";
import { attempt, isAbsent } from "./system-errors.ts";

/** Large enough that a file's many small pieces go out in few calls. */
const BUFFER = 2 ** 24;

/** Windows refuses to replace a file that is open, as it briefly is in Godot or a virus scanner. This long is waited. */
const PATIENCE = { timeout: 2000 };

/** Lists the files that are being staged, one a line, so that what a killed process leaves can be told from the user's own. */
const STAGING_LIST = ".tilewright.staging";
/** Release 0.1 put the number of its process into that name. */
const ANY_STAGING_LIST = /^\.tilewright\.(.+\.)?staging$/;

export interface StagingOptions {
  /** Wait for the disk itself, so that what cannot be built again also outlasts a power cut. */
  durable?: boolean;
}

export const stagedPath = (path: string): string => join(dirname(path), `.${basename(path)}.part`);

export const moveIntoPlace = (path: string): Promise<void> =>
  attempt("replace", path, () => stubborn.retry.rename(PATIENCE)(stagedPath(path), path));

/**
 * Replaces files as nearly at once as a disk allows. All are staged first, and only then moved into place, in order.
 * So a full disk or a refusal leaves every old file as it was. A link in a file's place is replaced, not followed.
 */
export function replaceFiles(folder: string, files: readonly OutputFile[], options?: StagingOptions): Promise<void> {
  return withStaged(folder, files, options, async () => {
    for (const { path } of files) await moveIntoPlace(path);
  });
}

/** Stages files, and then commits to them. If either fails, no staged file is left. */
export async function withStaged(
  folder: string,
  files: readonly OutputFile[],
  options: StagingOptions | undefined,
  commit: () => Promise<void>,
): Promise<void> {
  if (files.length === 0) return;
  const paths = files.map(({ path }) => path);
  await refuseLinks(folder, paths);
  const list = join(folder, STAGING_LIST);
  try {
    await attempt("write to", folder, async () => {
      await clear(list);
      await writeFile(list, paths.map((path) => relative(folder, path)).join("\n"), { flag: "wx" });
    });
    for (const file of files) await attempt("write", file.path, () => stage(file, options));
    await commit();
  } catch (error) {
    await Promise.allSettled(paths.map((path) => rm(stagedPath(path), { force: true })));
    throw error;
  } finally {
    await Promise.allSettled([rm(list)]);
  }
}

async function stage({ path, content }: OutputFile, { durable = false }: StagingOptions = {}): Promise<void> {
  await mkdir(dirname(path), { recursive: true });
  await clear(stagedPath(path));
  await pipeline(
    typeof content === "string" ? [content] : content,
    createWriteStream(stagedPath(path), { flags: "wx", highWaterMark: BUFFER, flush: durable }),
  );
}

/** Frees a name for a new file. Whatever has the name may be a link, which opening it would follow. */
const clear = (path: string): Promise<void> =>
  unlink(path).catch((error: unknown) => (isAbsent(error) ? undefined : Promise.reject(error)));

/** Throws if a file seems to lie in a folder, but a link on the way to it leads elsewhere, as one in a cloned project may. */
export async function refuseLinks(folder: string, files: readonly string[]): Promise<void> {
  const realFolder = await realLocation(folder);
  for (const parent of new Set(files.map((file) => relative(folder, dirname(file))))) {
    const steps = parent.split("/");
    if (steps[0] === ".." || isAbsolute(parent)) continue;
    for (let depth = 1; depth <= steps.length; depth++) {
      const way = join(...steps.slice(0, depth));
      const real = await realLocation(join(folder, way));
      if (relative(join(realFolder, way), real) === "." || pathWithin(realFolder, real) !== undefined) continue;
      const fault = `this is a link to ${real}, and Tilewright does not write through a link that leads out of its folder.`;
      throw errorIn(join(folder, way), `${fault} Remove the link, or put a real folder in its place.`);
    }
  }
}

/** Deletes the files that a killed process had staged. What cannot be deleted does no harm. */
export async function removeAbandoned(folder: string): Promise<void> {
  const lists = (await readdir(folder)).filter((name) => ANY_STAGING_LIST.test(name));
  await Promise.allSettled(
    lists.map(async (name) => {
      for (const file of (await readFile(join(folder, name), "utf8")).split("\n"))
        await rm(stagedPath(resolve(folder, file)), { force: true });
      await rm(join(folder, name));
    }),
  );
}
