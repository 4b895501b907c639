/** Lists the game's files for the editor, and finds which of them a dropped scene is. */

import { existsSync } from "node:fs";
import { basename, dirname, extname, join } from "pathe";
import { ASSETS } from "../../base/files.ts";
import { distinctNames, fileStem } from "../../base/names.ts";
import { errorIn } from "../../base/problem.ts";
import { PLAY_TEMPLATES } from "../../formats/export/godot/play-templates.ts";
import { parseDocument, readResourceText } from "../../formats/import/godot/document.ts";
import { rewriterFor } from "../../formats/import/godot/file-references.ts";
import { GameSearch } from "../../formats/import/godot/game-search.ts";
import { isScene, RES } from "../../formats/import/godot/paths.ts";
import { exportTargetOf } from "../../load/assets/game-folders.ts";
import type { GameListing, ListedFile } from "../../protocol/messages.ts";
import { diskFiles } from "../disk.ts";
import { playSceneOf } from "../output/godot-project.ts";
import { builtScenesIn } from "../output/manifest.ts";
import { relative } from "../paths.ts";
import { textIfPresent } from "../system-errors.ts";
import { addFile } from "./additions.ts";
import { type ProjectFolder, versionOf } from "./project-folder.ts";

/** These belong to Godot or to Tilewright, and no field would name one. */
const NOT_LISTED = /\.(import|uid|godot|level\.json)$|\/tilewright\.json$|\/addons\/tilewright\//;

interface FoundFile extends ListedFile {
  full: string;
  isGenerated: boolean;
}

/** Lists what builds have written into a folder. A path that ends in a slash stands for all that is under it. */
async function generatedIn(folder: string): Promise<string[]> {
  const stems = await builtScenesIn(folder);
  if (stems.length === 0) return [];
  // The game may have files of its own among the copies.
  const record = (await textIfPresent(join(folder, `.${ASSETS}-origins.tilewright`))) ?? "";
  return [
    ...stems.flatMap((stem) => [`${stem}.tscn`, `${stem}/`, playSceneOf(stem)]),
    ...Object.values(PLAY_TEMPLATES).flatMap((template) =>
      [template.parts, "shared"].map((name) => join(template.folder, name, "/")),
    ),
    ...(record.match(/(?<=\t).+(?=\t)/g) ?? []),
  ].map((path) => join(folder, path));
}

async function findFiles(folder: ProjectFolder): Promise<{ games: string[]; found: FoundFile[] }> {
  const games = (await folder.games()).filter((game) => existsSync(join(game, "project.godot")));
  const search = new GameSearch(diskFiles);
  const [found, seen] = [new Map<string, FoundFile>(), new Set<string>()];
  for (const root of [...games, folder.path]) {
    const all = (await search.filesIn(root)).filter((full) => !NOT_LISTED.test(full) && !seen.has(full));
    const holders = new Set(all.filter((full) => full.endsWith(".tscn")).map(dirname));
    const generated = (await Promise.all([...holders].map(generatedIn))).flat();
    for (const full of all) {
      const fromProject = relative(folder.path, full);
      const inGame = RES + relative(root, full);
      // Where two Godot projects have the same path, `res://` means the first.
      const path = games.includes(root) && !found.has(inGame) ? inGame : fromProject;
      const isGenerated = generated.some((each) => (each.endsWith("/") ? full.startsWith(each) : full === each));
      found.set(path, { path, fromProject, full, isGenerated });
      seen.add(full);
    }
  }
  return { games, found: [...found.values()] };
}

/** Lists the files of the game and of the project's folder, without those that Tilewright generated. */
export async function listGameFiles(folder: ProjectFolder): Promise<GameListing> {
  const { games, found } = await findFiles(folder);
  const files = found.flatMap(({ path, fromProject, isGenerated }) => (isGenerated ? [] : { path, fromProject }));
  const { project } = await folder.lastSaved();
  return {
    game: games.at(0),
    target: exportTargetOf(project ?? {}),
    files: files.sort((a, b) => a.path.localeCompare(b.path, "en", { numeric: true })),
  };
}

const SCENES_FOLDER = "scenes";

/**
 * A browser does not say where a dropped file lies, so this looks in the game and the project for one with the same name
 * and contents. `dropped` is its path within what was dropped. It throws for a scene that a build wrote.
 */
export async function findDroppedFile(
  folder: ProjectFolder,
  dropped: string,
  bytes: Uint8Array,
): Promise<{ games: string[]; match?: FoundFile }> {
  const name = basename(dropped);
  const { games, found } = await findFiles(folder);
  const namesakes = found.filter(({ full }) => basename(full).normalize() === name.normalize());
  const same: FoundFile[] = [];
  for (const each of namesakes) if ((await folder.version(each.full)) === versionOf(bytes)) same.push(each);
  const own = same.filter(({ isGenerated }) => !isGenerated);
  const match = own.find(({ full }) => full.endsWith(`/${dropped}`)) ?? own.at(0);
  if (!match && same.length > 0 && isScene(name))
    throw errorIn(name, "wrong-input", "Tilewright built this scene. Drop one of the game's own.");
  return { games, match };
}

/** Finds a dropped scene in the game. If it is not there and needs no other file, it is copied into the project. */
export async function takeDroppedScene(folder: ProjectFolder, dropped: string, bytes: Uint8Array): Promise<ListedFile> {
  const name = basename(dropped);
  const { games, match } = await findDroppedFile(folder, dropped, bytes);
  if (match) return { path: match.path, fromProject: match.fromProject };

  const needed = await firstNeedOf(name, bytes);
  if (needed !== undefined) {
    const advice =
      games.length > 0
        ? `Move it into ${games[0]} with the files that it needs, and drop it from there.`
        : "Make its Godot project the export folder, save, and drop it again.";
    throw errorIn(
      name,
      "outside-godot-project",
      `it is not in the game, and it cannot be copied alone since it needs ${needed}. ${advice}`,
    );
  }
  const taken = ((await diskFiles.list(join(folder.path, SCENES_FOLDER))) ?? []).map((each) =>
    basename(each, extname(each)),
  );
  const path = `${SCENES_FOLDER}/${distinctNames([basename(name, extname(name))], fileStem, taken)[0]}${extname(name).toLowerCase()}`;
  await addFile(folder, path, bytes, () => true);
  return { path, fromProject: path };
}

/** Returns the path of a file that a scene refers to, if it refers to any. Throws if it is no scene. */
async function firstNeedOf(name: string, bytes: Uint8Array): Promise<string | undefined> {
  if (!/\.t?scn$/i.test(name))
    throw errorIn(name, "unsupported-format", "it is not in the game, and only a .tscn or .scn file can be copied in.");
  const { text } = await readResourceText({ read: async () => bytes }, name);
  parseDocument(name, text);
  const needed: string[] = [];
  const path = async (written: string): Promise<string> => {
    needed.push(written);
    return written;
  };
  await rewriterFor("scene.tscn")?.(name, text, { path, name: () => {} });
  return needed.at(0);
}
