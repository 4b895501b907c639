/**
 * Holds the models or maps that were dropped on the editor in a temporary folder, until the person accepts them. A drop that is
 * refused or cancelled therefore leaves nothing in the project.
 */

import { existsSync } from "node:fs";
import { mkdir, mkdtemp, readFile, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { type Context, Hono } from "hono";
import { dirname, join, relative } from "pathe";
import { isOneKit, proposeImport } from "../../assets/packs/sorting/propose-import.ts";
import { getOrInsert } from "../../base/collections.ts";
import { type Files, pathWithin } from "../../base/files.ts";
import { isImagePath } from "../../base/image-formats.ts";
import { type Problem, throwOnError } from "../../base/problem.ts";
import { readModels } from "../../load/assets/models.ts";
import {
  type DropProgress,
  isLicenceFile,
  isMapDropFile,
  isModelDropFile,
  type ReadDrop,
} from "../../protocol/drops.ts";
import type { Versions } from "../../protocol/messages.ts";
import { packModels } from "../../protocol/packed-models.ts";
import { diskFiles, exportBlend } from "../disk.ts";
import { findOnDisk, resolve } from "../paths.ts";
import { attempt } from "../system-errors.ts";
import { importDroppedMaps, mapRequestSchema } from "./dropped-maps.ts";
import { queryOf, Refusal, readBytes, readJson } from "./http.ts";
import type { ProjectFolder } from "./project-folder.ts";
import type { Tabs } from "./tabs.ts";

class Drop {
  progress: DropProgress = { done: 0, total: 0 };
  readonly folder = mkdtemp(join(tmpdir(), "tilewright-drop-")).then((path) => resolve(path));
  readonly paths = new Set<string>();
  /** The files that the models were read from. Other formats and preview images are not worth keeping. */
  private readonly used = new Set<string>();

  async add(path: string, bytes: Uint8Array): Promise<void> {
    const full = await this.locate(path);
    if (!isModelDropFile(path) && !isMapDropFile(path))
      throw new Refusal(403, `${path} cannot be added to the project.`);
    await attempt("write", path, async () => {
      await mkdir(dirname(full), { recursive: true });
      await writeFile(full, bytes);
    });
    this.paths.add(relative(await this.folder, full));
  }

  /** Reads a file or folder of the drop as if the drop were at `home`, so that `res://` finds the project's game. */
  async read(inner: string, home: string): Promise<ReadDrop> {
    const folder = await this.folder;
    const redirected =
      <T>(use: (path: string) => Promise<T>, isRead = true) =>
      async (path: string): Promise<T> => {
        const within = pathWithin(home, resolve(path));
        if (within === undefined) return use(path);
        const found = await findOnDisk(join(folder, within));
        if (isRead) this.used.add(relative(folder, found));
        return use(found);
      };
    const files: Files = {
      read: redirected(diskFiles.read),
      readImage: redirected(diskFiles.readImage),
      list: redirected(diskFiles.list, false),
      exportBlend: redirected(exportBlend),
      previewImage: diskFiles.previewImage,
    };
    const file = await readModels(files, join(home, relative(folder, await this.locate(inner))), {
      onProgress: (done, total) => Object.assign(this.progress, { done, total }),
      onFailure: (path) => this.used.delete(relative(home, path)),
    });
    const shorten = (problem: Problem): Problem => ({
      ...problem,
      message: [`${home}/`, `${folder}/`, `${home}: `].reduce(
        (text, start) => text.replaceAll(start, ""),
        problem.message,
      ),
    });
    const problems = file.problems.map(shorten);
    throwOnError(problems);
    this.progress.done = this.progress.total;
    const proposal = proposeImport(file.models);
    return {
      packed: packModels({ ...file, problems }, {}, (bytes) => Buffer.from(bytes).toString("base64")),
      proposal,
      isOneKit: isOneKit(file.models, proposal),
    };
  }

  /** Returns the files to keep, with their paths in the drop. Only Blender knows which images a .blend file uses. */
  async kept(): Promise<{ path: string; bytes: Uint8Array }[]> {
    const hasBlend = [...this.used].some((path) => /\.blend$/i.test(path));
    const paths = [...this.paths].filter(
      (path) => this.used.has(path) || isLicenceFile(path) || (hasBlend && isImagePath(path)),
    );
    const files = [];
    for (const path of paths) files.push({ path, bytes: await readFile(await this.locate(path)) });
    return files;
  }

  async discard(): Promise<void> {
    await rm(await this.folder, { recursive: true, force: true, maxRetries: 3 });
  }

  private async locate(path: string): Promise<string> {
    const folder = await this.folder;
    const full = resolve(folder, path);
    if (path.includes("\0") || pathWithin(folder, full) === undefined)
      throw new Refusal(403, `${path} cannot be added to the project.`);
    return full;
  }
}

/**
 * Copies the folder `from` of a drop to the folder `to` of the project: all of it, or none if that fails. Returns the
 * versions of what it wrote.
 */
async function keep(drop: Drop, project: ProjectFolder, tabs: Tabs, query: Record<string, string>): Promise<Versions> {
  const { from = ".", to = "", replace } = query;
  const files = (await drop.kept()).map(({ path, bytes }) => ({
    path: resolve(project.path, to, relative(`/${from}`, `/${path}`)),
    content: [bytes],
  }));
  for (const { path } of files) {
    const name = relative(project.path, path);
    if (!(await project.holds(path))) throw new Refusal(403, `${name} cannot be added to the project.`);
    if (replace !== "true" && existsSync(path)) throw new Refusal(403, `${name} is there already.`);
  }
  await project.write(files);
  const watched = [...new Set([resolve(project.path, to), ...files.flatMap(({ path }) => [path, dirname(path)])])];
  for (const path of watched) tabs.watch(path);
  return project.versions(watched);
}

/** The routes of drops. Each request names its drop by an id that the editor makes up. */
export function dropRoutes(project: ProjectFolder, tabs: Tabs): Hono {
  const drops = new Map<string, Drop>();
  const dropOf = (context: Context): Drop => {
    const drop = drops.get(queryOf(context, "id"));
    if (!drop) throw new Refusal(404, "The server no longer has what was dropped. Drop it again.");
    return drop;
  };
  return new Hono()
    .post("/begin", (context) => {
      getOrInsert(drops, queryOf(context, "id"), () => new Drop());
      return context.json(null);
    })
    .post("/file", async (context) => {
      const bytes = await readBytes(context);
      await dropOf(context).add(queryOf(context, "path"), bytes);
      return context.json(null);
    })
    .post("/read", async (context) =>
      context.body(
        JSON.stringify(await dropOf(context).read(queryOf(context, "path"), join(project.path, "kits", "dropped"))),
      ),
    )
    .post("/maps", async (context) => {
      const [{ folder, paths }, request] = [dropOf(context), await readJson(context, mapRequestSchema)];
      return context.body(JSON.stringify(await importDroppedMaps(project, await folder, [...paths], request)));
    })
    .get("/progress", (context) => context.json(dropOf(context).progress))
    .post("/keep", async (context) => context.json(await keep(dropOf(context), project, tabs, context.req.query())))
    .post("/discard", async (context) => {
      const drop = drops.get(queryOf(context, "id"));
      drops.delete(queryOf(context, "id"));
      await drop?.discard();
      return context.json(null);
    });
}
