import { dirname, join, relative, resolve } from "pathe";
import { getOrInsert } from "../../../base/collections.ts";
import { type Files, findFirst, foldersUpFrom, pathFrom } from "../../../base/files.ts";
import { errorIn, ignoringProblems } from "../../../base/problem.ts";
import { GameSearch } from "./game-search.ts";
import { locate, RES, UID } from "./paths.ts";

/** Files whose reads are noted, so that work can be done again when one changes. */
export interface WatchedFiles extends Files {
  /** The same files, for a search. A search reads much of a game, and only what it finds need be watched. */
  unwatched?: Files;
}

/** Each file that is watched is polled, so a search has only this many watched. */
const MAX_WATCHED = 200;

/** Finds the files that a project, a scene or a script names: by a path, by `res://`, by a uid or by a class's name. */
export class GamePaths {
  readonly files: Files;
  private readonly searched: Files;
  private readonly home: string | undefined;
  private readonly games: readonly string[];
  private readonly projects = new Map<string, Promise<string | undefined>>();
  private readonly search: GameSearch;

  /**
   * `home` is the folder of the Tilewright project, if there is one. `games` are the folders that its `res://` may mean, the likeliest
   * first. The Godot project around it comes after those.
   */
  constructor(files: WatchedFiles, home: string | undefined, games: readonly string[], search?: GameSearch) {
    const searched = files.unwatched ?? files;
    const names = new Map<string, Promise<string[] | undefined>>();
    this.files = files;
    this.searched = {
      ...searched,
      list: (path) => getOrInsert(names, path, () => ignoringProblems(searched.list(path))),
    };
    this.search = search ?? new GameSearch(searched);
    this.home = home;
    this.games = games;
  }

  /** The nearest folder, from this one up, that holds a `project.godot`. */
  godotProjectOf(folder: string): Promise<string | undefined> {
    return getOrInsert(this.projects, folder, async () => {
      const candidates = foldersUpFrom(folder).map((each) => join(each, "project.godot"));
      const found = await findFirst(this.searched, candidates);
      return found && dirname(found);
    });
  }

  /** Whether there is any Godot project that the project's `res://` could mean. */
  async hasGame(): Promise<boolean> {
    const found = await Promise.all(this.games.concat(this.home ?? []).map((folder) => this.godotProjectOf(folder)));
    return found.some((folder) => folder !== undefined);
  }

  /** Finds the file for a path that a project or its part rules give. `from` is the file that gives it. */
  async findFromProject(from: string, path: string): Promise<string | undefined> {
    if (path.startsWith(UID)) {
      const around = (await this.godotProjectOf(dirname(from))) ?? dirname(from);
      return this.fileOfUid([...this.games, around], path);
    }
    return (await findFirst(this.searched, this.inGames(path))) ?? this.find(from, path);
  }

  /** Finds the file for a path that is written in a scene or a script. Its own Godot project comes first. */
  async find(from: string, path: string): Promise<string | undefined> {
    if (path.startsWith(UID)) return this.fileOfUid(await this.rootsOf(from), path);
    const found = (await locate(this.searched, from, path)) ?? (await findFirst(this.searched, this.inGames(path)));
    if (found || path.includes("\0")) return found;
    // Trying to read it has the place watched, so that the file is noticed when it comes.
    const roots = path.startsWith(RES) ? await this.rootsOf(from) : [dirname(from)];
    for (const root of roots) await ignoringProblems(this.files.read(pathFrom(root, path.replace(RES, ""))));
    return undefined;
  }

  /**
   * Finds a file that is named by both a path and a uid. As in Godot, the uid decides where the two disagree, as they do
   * after files were moved outside the editor.
   */
  async findResource(from: string, path: string, uid: string | undefined): Promise<string | undefined> {
    const byPath = await this.find(from, path);
    if (uid === undefined || (byPath && ((await this.search.uidOf(byPath)) ?? uid) === uid)) return byPath;
    return (await this.find(from, uid)) ?? byPath;
  }

  /** Does what `find` does, but throws if there is no such file. */
  async need(from: string, path: string): Promise<string> {
    const found = await this.find(from, path);
    if (found) return found;
    throw errorIn(from, "missing-file", `it needs ${path}, which is not there. Restore it, or mend the path in Godot.`);
  }

  /** The path by which the project would name a file. */
  async nameOf(file: string): Promise<string> {
    const game = await this.godotProjectOf(dirname(file));
    return game === undefined ? relative(this.home ?? ".", file) : RES + relative(game, file);
  }

  /**
   * Finds the script that has this `class_name`. If one is `expected` and there is none, the other scripts are watched,
   * since any of them may come to have it.
   */
  async scriptOfClass(from: string, name: string, expected = false): Promise<string | undefined> {
    const roots = await this.rootsOf(from);
    for (const root of roots) {
      const found = await this.search.scriptOfClass(root, name);
      if (found) return found;
    }
    const watched = expected ? (await this.search.scriptsIn(roots[0])).slice(0, MAX_WATCHED) : [];
    for (const file of watched) await ignoringProblems(this.files.read(file));
    return undefined;
  }

  private inGames(path: string): string[] {
    return path.startsWith(RES) ? this.games.map((game) => join(game, path.slice(RES.length))) : [];
  }

  /** The folders in which a file's classes and uids are looked up. One outside any Godot project may use the game's. */
  private async rootsOf(file: string): Promise<string[]> {
    const own = await this.godotProjectOf(dirname(file));
    const { home } = this;
    const isAtHome = home !== undefined && !relative(resolve(home), resolve(file)).startsWith("..");
    return [...new Set([own ?? (isAtHome ? home : dirname(file)), ...this.games])];
  }

  private async fileOfUid(roots: readonly string[], uid: string): Promise<string | undefined> {
    for (const root of roots) {
      const found = await this.search.fileOfUid(root, uid);
      if (found) return found;
    }
    return undefined;
  }
}
