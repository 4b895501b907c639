import { dirname, join, relative, resolve } from "pathe";
import { getOrInsert } from "../../../base/collections.ts";
import { type Files, findFirst, foldersUpFrom, pathFrom, readText } from "../../../base/files.ts";
import { errorIn, ignoringProblems } from "../../../base/problem.ts";
import { locate, RES, UID } from "./paths.ts";
import { scriptLines } from "./scripts/tokens.ts";

/** Files whose reads are noted, so that work can be done again when one changes. */
export interface WatchedFiles extends Files {
  /** The same files, for a search. A search reads much of a game, and only what it finds need be watched. */
  unwatched?: Files;
}

/** A search ends after this many folders, since one that is no Godot project may be a whole home folder. */
const MAX_FOLDERS = { godot: 20_000, other: 200 };

/** These are surely no folders, so a search need not ask. */
const PLAIN_FILE = /\.(import|uid|gd|cs|t?scn|t?res|png|jpe?g|svg|webp|ogg|wav|mp3|glb|gltf|bin|obj|mtl|json|md|txt)$/i;

/** The files that may say a uid, the smallest first. A `.uid` or an `.import` file says that of the file beside it. */
const UID_HOLDERS = [/\.uid$/, /\.import$/, /\.(tscn|tres)$/i];
const OWN_UID = /^(?:uid="|\[gd_\w+ [^\n]*\buid=")?(uid:\/\/\w+)/m;

/** Finds the files that a project, a scene or a script names: by a path, by `res://`, by a uid or by a class's name. */
export class GamePaths {
  readonly files: Files;
  private readonly searched: Files;
  private readonly home: string;
  private readonly games: readonly string[];
  private readonly listings = new Map<string, Promise<string[]>>();
  private readonly classes = new Map<string, Promise<Map<string, string>>>();
  private readonly uids = new Map<string, string | undefined>();

  /**
   * `home` is the folder of the Tilewright project. `games` are the folders that its `res://` may mean, the likeliest
   * first. The Godot project around it comes after those.
   */
  constructor(files: WatchedFiles, home: string, games: readonly string[]) {
    const searched = files.unwatched ?? files;
    const names = new Map<string, Promise<string[] | undefined>>();
    this.files = files;
    this.searched = {
      ...searched,
      list: (path) => getOrInsert(names, path, () => ignoringProblems(searched.list(path))),
    };
    this.home = home;
    this.games = games;
  }

  /** The nearest folder, from this one up, that holds a `project.godot`. */
  async godotProjectOf(folder: string): Promise<string | undefined> {
    const candidates = foldersUpFrom(folder).map((each) => join(each, "project.godot"));
    const found = await findFirst(this.searched, candidates);
    return found && dirname(found);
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

  /** Does what `find` does, but throws if there is no such file. */
  async need(from: string, path: string): Promise<string> {
    const found = await this.find(from, path);
    if (found) return found;
    throw errorIn(from, "missing-file", `it needs ${path}, which is not there. Restore it, or mend the path in Godot.`);
  }

  /** The path by which the project would name a file. */
  async nameOf(file: string): Promise<string> {
    const game = await this.godotProjectOf(dirname(file));
    return game === undefined ? relative(this.home, file) : RES + relative(game, file);
  }

  /**
   * Finds the script that has this `class_name`. If one is `expected` and there is none, all scripts are watched, since
   * any of them may come to have it.
   */
  async scriptOfClass(from: string, name: string, expected = false): Promise<string | undefined> {
    const roots = await this.rootsOf(from);
    for (const root of roots) {
      const found = (await getOrInsert(this.classes, root, () => this.classesIn(root, this.searched))).get(name);
      if (found) return found;
    }
    if (expected && /[a-z]/.test(name) && name !== "RefCounted") await this.classesIn(roots[0], this.files);
    return undefined;
  }

  /** Lists the files that Godot sees in a folder, at any depth. Other Godot projects within it are left out. */
  filesIn(root: string): Promise<string[]> {
    return getOrInsert(this.listings, root, async () => {
      const [found, waiting] = [[] as string[], [root]];
      const most = (await this.searched.list(root))?.includes("project.godot") ? MAX_FOLDERS.godot : MAX_FOLDERS.other;
      for (let next = 0; next < Math.min(waiting.length, most); next++) {
        const names = (await this.searched.list(waiting[next])) ?? [];
        if (next > 0 && (names.includes("project.godot") || names.includes(".gdignore"))) continue;
        for (const name of names.filter((each) => !each.startsWith(".") && each !== "node_modules").sort()) {
          const path = join(waiting[next], name);
          (PLAIN_FILE.test(name) || !(await this.searched.list(path)) ? found : waiting).push(path);
        }
      }
      return found;
    });
  }

  private inGames(path: string): string[] {
    return path.startsWith(RES) ? this.games.map((game) => join(game, path.slice(RES.length))) : [];
  }

  /** The folders in which a file's classes and uids are looked up. One outside any Godot project may use the game's. */
  private async rootsOf(file: string): Promise<string[]> {
    const own = await this.godotProjectOf(dirname(file));
    const isAtHome = !relative(resolve(this.home), resolve(file)).startsWith("..");
    return [...new Set([own ?? (isAtHome ? this.home : dirname(file)), ...this.games])];
  }

  private async classesIn(root: string, files: Files): Promise<Map<string, string>> {
    const classes = new Map<string, string>();
    for (const file of (await this.filesIn(root)).filter((each) => each.endsWith(".gd"))) {
      const name = await ignoringProblems(classNameIn(files, file));
      if (name) getOrInsert(classes, name, () => file);
    }
    return classes;
  }

  private async fileOfUid(roots: readonly string[], uid: string): Promise<string | undefined> {
    for (const root of roots) {
      const all = await this.filesIn(root);
      for (const file of UID_HOLDERS.flatMap((ending) => all.filter((each) => ending.test(each)))) {
        if (!this.uids.has(file))
          this.uids.set(file, OWN_UID.exec((await ignoringProblems(readText(this.searched, file))) ?? "")?.[1]);
        if (this.uids.get(file) === uid) return file.replace(/\.(uid|import)$/, "");
      }
    }
    return undefined;
  }
}

/** Only the start of the script is split into tokens, so a fault further down does not hide its name. */
async function classNameIn(files: Files, file: string): Promise<string | undefined> {
  const source = await readText(files, file);
  for (const { 0: text, index, 1: name } of source.matchAll(/\bclass_name\s+([\p{ID_Continue}]+)/gu)) {
    const upToName = async (): Promise<string | undefined> =>
      scriptLines(file, source.slice(0, index + text.length))
        .at(-1)
        ?.tokens.at(-2)?.text;
    if ((await ignoringProblems(upToName())) === "class_name") return name;
  }
  return undefined;
}
