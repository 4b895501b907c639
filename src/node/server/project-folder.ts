import { createHash } from "node:crypto";
import { readFile } from "node:fs/promises";
import { dirname, extname, join } from "pathe";
import { modelPathsOf } from "../../assets/kits/from-models/project-kits.ts";
import { type OutputFile, pathWithin } from "../../base/files.ts";
import { isImagePath } from "../../base/image-formats.ts";
import { ignoringProblems, type Problem, problemsOf } from "../../base/problem.ts";
import { GamePaths } from "../../formats/import/godot/game-paths.ts";
import { RES } from "../../formats/import/godot/paths.ts";
import { PROJECT_FILE } from "../../formats/project/format.ts";
import { readStoredProject } from "../../formats/project/read.ts";
import { gameFoldersOf } from "../../load/assets/game-folders.ts";
import { heightmapsOf } from "../../model/layer-source.ts";
import { imagesOf, type Project } from "../../model/project.ts";
import { ABSENT, CONFLICT, type SaveRequest, type Versions } from "../../protocol/messages.ts";
import { diskFiles } from "../disk.ts";
import { refuseLinks } from "../output/path-checks.ts";
import { saveTogether, writeIn } from "../output/safe-write.ts";
import { findOnDisk, realLocation, resolve } from "../paths.ts";
import { ifPresent } from "../system-errors.ts";
import { visibleNames } from "../watch.ts";
import { Refusal } from "./http.ts";

export const versionOf = (content: string | Uint8Array): string => createHash("sha1").update(content).digest("hex");

const isWithin = (folder: string, path: string): boolean =>
  !path.includes("\0") && pathWithin(folder, path) !== undefined;

/** The part of the disk that the editor may use: the project's folder, and the files that the project names. */
export class ProjectFolder {
  readonly path: string;
  private readonly namedLevels = new Set<string>();
  private readonly namedImages = new Set<string>();
  /** The atlases' images and folders. Everything in such a folder may be used. */
  private readonly namedAtlases = new Set<string>();
  /** The real path of each sheet that the project names with `res://`. */
  private readonly godotSheets = new Map<string, string>();
  /** Kits, and the files that kits and scenes were read from. */
  readonly namedModels = new Set<string>();
  private saved: { version: string; project: Promise<Project | undefined> } | undefined;

  /** `path` has been through `realpath`. */
  constructor(path: string) {
    this.path = resolve(path);
  }

  /**
   * Reads the project from the disk. Whatever it names stays usable from then on, so that undo can bring back a
   * reference to it.
   */
  async readProject(): Promise<Project> {
    const project = await readStoredProject(diskFiles, join(this.path, PROJECT_FILE));
    for (const { file, layers } of project.levels) {
      this.namedLevels.add(await this.find(file));
      for (const { image } of layers.flatMap(heightmapsOf)) this.namedImages.add(await this.find(image));
    }
    for (const path of modelPathsOf(project)) this.namedModels.add(await this.find(path));
    for (const { image, normal, roughness } of project.atlases ?? [])
      for (const path of [image, normal, roughness]) if (path) this.namedAtlases.add(await this.find(path));
    await this.allowImagesOf(project);
    return project;
  }

  /** Lets the editor read the images of a project's 2D levels, also those that lie outside the folder. */
  async allowImagesOf(project: Project): Promise<void> {
    for (const path of imagesOf(project).filter(isImagePath))
      this.namedImages.add(path.startsWith(RES) ? await this.findSheet(project, path) : await this.find(path));
  }

  /** The project as it is saved, if it can be read. Its levels may be outdated, since it is read again only with its own file. */
  async lastSaved(): Promise<{ version: string; project?: Project }> {
    const version = await this.version(join(this.path, PROJECT_FILE));
    if (this.saved?.version !== version) this.saved = { version, project: ignoringProblems(this.readProject()) };
    const project = await this.saved.project;
    if (!project) this.saved = undefined;
    return { version, project };
  }

  /** The folders that the saved project's `res://` may mean. */
  async games(): Promise<string[]> {
    return gameFoldersOf(diskFiles, (await this.lastSaved()).project ?? {}, join(this.path, PROJECT_FILE));
  }

  /** Returns the absolute path of something that the editor asks for, or throws a `Refusal` if it may not be used. */
  async locate(path: string, as: "text" | "image" | "atlas" | "any"): Promise<string> {
    if (path.startsWith(RES)) await this.readProject().catch(problemsOf);
    const full = this.godotSheets.get(path) ?? (await this.find(path));
    const isNamed = (): boolean =>
      (as === "any" && this.namedModels.has(full)) ||
      ((as === "any" || as === "atlas") && [...this.namedAtlases].some((atlas) => isWithin(atlas, full))) ||
      ((as === "any" || as === "text") && this.namedLevels.has(full)) ||
      (as !== "text" && (this.namedImages.has(full) || (isImagePath(full) && this.namedImages.has(dirname(full)))));
    if (isNamed()) return full;
    if (!path.includes("\0") && (as !== "text" || extname(full).toLowerCase() === ".json") && (await this.holds(full)))
      return full;
    // The project may have come to name it since it was last read.
    await this.readProject().catch(problemsOf);
    if (isNamed()) return full;
    throw new Refusal(403, `${path} is not one of the project's files.`);
  }

  async version(full: string): Promise<string> {
    const content = visibleNames(full) ?? (await ifPresent(full, (file) => readFile(file)));
    return content === undefined ? ABSENT : versionOf(content);
  }

  async versions(paths: readonly string[]): Promise<Versions> {
    return Object.fromEntries(
      await Promise.all(paths.map(async (path) => [path, await this.version(await this.locate(path, "any"))])),
    );
  }

  /** Returns the versions of the files written. */
  async save({ write, remove, expected }: SaveRequest): Promise<Versions> {
    const locate = (path: string): Promise<string> => this.locate(path, "text");
    const files = await Promise.all(write.map(async ({ path, content }) => ({ path: await locate(path), content })));
    const unwanted = await Promise.all(remove.map(locate));
    const watched = await Promise.all(
      Object.keys(expected).map(async (path) => [path, await this.locate(path, "any")]),
    );
    // With the lock held, no other server can save between the comparison and the writing.
    await writeIn(this.path, async (writer) => {
      const changed: string[] = [];
      for (const [path, full] of watched) if ((await this.version(full)) !== expected[path]) changed.push(path);
      if (changed.length > 0) throw new Refusal(CONFLICT, `${changed.join(", ")} changed on disk.`);
      await refuseLinks(this.path, unwanted);
      await saveTogether(writer, files);
      await writer.remove(unwanted);
    });
    return Object.fromEntries(write.map(({ path, content }) => [path, versionOf(content)]));
  }

  /** Writes files that do not have to change together. */
  write(files: readonly OutputFile[]): Promise<void> {
    return writeIn(this.path, (writer) => writer.replace(files, { durable: true }));
  }

  /** Removes the folder's own path from a problem's message. */
  withoutFolderPath(problem: Problem): Problem {
    return { ...problem, message: problem.message.replaceAll(join(this.path, "/"), "") };
  }

  private find(path: string): Promise<string> {
    return findOnDisk(resolve(this.path, path));
  }

  private async findSheet(project: Project, path: string): Promise<string> {
    const file = join(this.path, PROJECT_FILE);
    const paths = new GamePaths(diskFiles, this.path, await gameFoldersOf(diskFiles, project, file));
    const found = await paths.findFromProject(file, path);
    const full = await this.find(found ?? path.slice(RES.length));
    this.godotSheets.set(path, full);
    return full;
  }

  /** Whether a path really leads into the folder, after following links, and to nothing hidden. */
  async holds(full: string): Promise<boolean> {
    return isWithin(this.path, await realLocation(full));
  }
}
