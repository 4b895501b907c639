import { basename, join } from "pathe";
import { getOrInsert } from "../../../base/collections.ts";
import { type Files, readText } from "../../../base/files.ts";
import { ignoringProblems } from "../../../base/problem.ts";
import { isBinaryResource, readHeader } from "./binary/header.ts";
import { hasBinaryEnding, isTextResource } from "./paths.ts";
import { scriptLines } from "./scripts/tokens.ts";

/** A search ends after this many folders, since one that is no Godot project may be a whole home folder. */
const MAX_FOLDERS = { godot: 20_000, other: 200 };

/** These are surely no folders, so a search need not ask. */
const PLAIN_FILE = /\.(import|uid|gd|cs|t?scn|t?res|png|jpe?g|svg|webp|ogg|wav|mp3|glb|gltf|bin|obj|mtl|json|md|txt)$/i;

/** The files that may say a uid, the smallest first. A `.uid` or an `.import` file says that of the file beside it. */
const UID_HOLDERS: readonly ((file: string) => boolean)[] = [
  (file) => file.endsWith(".uid"),
  (file) => file.endsWith(".import"),
  isTextResource,
  hasBinaryEnding,
];
const OWN_UID = /^(?:uid="|\[gd_\w+ [^\n]*\buid=")?(uid:\/\/\w+)/m;

const simplified = (name: string): string => name.toLowerCase().replace(/[_ -]/g, "");

/** Searches a game's folder for a class or a uid. It remembers all that it reads, so make a new one to see changes. */
export class GameSearch {
  private readonly files: Files;
  private readonly listings = new Map<string, Promise<string[]>>();
  private readonly classNames = new Map<string, Promise<string | undefined>>();
  private readonly classes = new Map<string, Promise<Map<string | undefined, string>>>();
  private readonly uids = new Map<string, Promise<string | undefined>>();

  constructor(files: Files) {
    this.files = files;
  }

  /** Lists the files that Godot sees in a folder, at any depth. Other Godot projects within it are left out. */
  filesIn(root: string): Promise<string[]> {
    return getOrInsert(this.listings, root, async () => {
      const list = (path: string): Promise<string[] | undefined> => ignoringProblems(this.files.list(path));
      const found: string[] = [];
      const top = (await list(root)) ?? [];
      const waiting: [folder: string, names: string[]][] = [[root, top]];
      const most = top.includes("project.godot") ? MAX_FOLDERS.godot : MAX_FOLDERS.other;
      for (let next = 0; next < Math.min(waiting.length, most); next++) {
        const [folder, names] = waiting[next];
        for (const name of names.filter((each) => !each.startsWith(".") && each !== "node_modules").sort()) {
          const path = join(folder, name);
          const inner = PLAIN_FILE.test(name) ? undefined : await list(path);
          if (!inner) found.push(path);
          else if (!inner.includes("project.godot") && !inner.includes(".gdignore")) waiting.push([path, inner]);
        }
      }
      return found;
    });
  }

  async scriptsIn(root: string): Promise<string[]> {
    return (await this.filesIn(root)).filter((file) => file.endsWith(".gd"));
  }

  /** Finds the script that has a `class_name`. Most are named after their class, which saves reading all the others. */
  async scriptOfClass(root: string, name: string): Promise<string | undefined> {
    const nameOf = (file: string): Promise<string | undefined> =>
      getOrInsert(this.classNames, file, () => ignoringProblems(classNameIn(this.files, file)));
    if (!this.classes.has(root)) {
      for (const file of await this.scriptsIn(root))
        if (simplified(basename(file, ".gd")) === simplified(name) && (await nameOf(file)) === name) return file;
    }
    const classes = await getOrInsert(this.classes, root, async () => {
      const all = new Map<string | undefined, string>();
      for (const file of await this.scriptsIn(root)) getOrInsert(all, await nameOf(file), () => file);
      return all;
    });
    return classes.get(name);
  }

  async fileOfUid(root: string, uid: string): Promise<string | undefined> {
    const all = await this.filesIn(root);
    for (const file of UID_HOLDERS.flatMap((isHolder) => all.filter(isHolder)))
      if ((await this.uidIn(file)) === uid) return file.replace(/\.(uid|import)$/, "");
    return undefined;
  }

  /** Returns a file's own uid, if it has one. */
  async uidOf(file: string): Promise<string | undefined> {
    if (isTextResource(file) || hasBinaryEnding(file)) return this.uidIn(file);
    return (await this.uidIn(`${file}.import`)) ?? this.uidIn(`${file}.uid`);
  }

  private uidIn(holder: string): Promise<string | undefined> {
    const read = async (): Promise<string | undefined> => {
      const bytes = await this.files.read(holder);
      return isBinaryResource(bytes)
        ? readHeader(holder, bytes).uid
        : OWN_UID.exec(new TextDecoder().decode(bytes))?.[1];
    };
    return getOrInsert(this.uids, holder, () => ignoringProblems(read()));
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
