import { existsSync } from "node:fs";
import { dirname, join } from "pathe";
import { materialPathsOf } from "../../assets/kits/family-material.ts";
import { getOrInsert } from "../../base/collections.ts";
import { pathWithin } from "../../base/files.ts";
import { errorIn, type Problem } from "../../base/problem.ts";
import { GamePaths } from "../../formats/import/godot/game-paths.ts";
import { GameSearch } from "../../formats/import/godot/game-search.ts";
import { readersFor } from "../../formats/import/godot/scenes/read-scene.ts";
import { PROJECT_FILE } from "../../formats/project/format.ts";
import { exportTargetOf } from "../../load/assets/game-folders.ts";
import { loadScene } from "../../load/assets/scenes.ts";
import type { Project } from "../../model/project.ts";
import type { Versions } from "../../protocol/messages.ts";
import { packScene, type SceneAnswer } from "../../protocol/packed-scene.ts";
import { diskFiles } from "../disk.ts";
import { godotProjectOf, realLocation } from "../paths.ts";
import { observedFiles } from "../watch.ts";
import type { ProjectFolder } from "./project-folder.ts";
import type { Tabs } from "./tabs.ts";

const REFUSAL =
  "it is hidden, or in neither the project's folder nor its game. The editor reads a scene or a material from elsewhere once the project is saved with it.";

/** Reads the file at a path that the project gives. What it finds is left out if that cannot be read. */
type GameReader<T> = (paths: GamePaths, projectFile: string) => Promise<{ found?: T; problems: Problem[] }>;

interface GameAnswer<T> extends Awaited<ReturnType<GameReader<T>>> {
  versions: Versions;
}

/** Runs a reader of the game's files for a tab, whose export target is `exportsTo`. */
export type GameReading = <T>(path: string, exportsTo: string, read: GameReader<T>) => Promise<GameAnswer<T>>;

/** Readings that overlap share one search of the game. */
export function gameReading(folder: ProjectFolder, tabs: Tabs): GameReading {
  let search = new GameSearch(diskFiles);
  let running = 0;
  return (path, exportsTo, read) => {
    running++;
    return gameAnswer({ folder, tabs, search }, path, exportsTo, read).finally(() => {
      if (--running === 0) search = new GameSearch(diskFiles);
    });
  };
}

/** Reads a scene with its look. */
export async function sceneAnswer(readGame: GameReading, path: string, exportsTo: string): Promise<SceneAnswer> {
  const { found, problems, versions } = await readGame(path, exportsTo, async (paths, projectFile) => {
    const { scene, problems } = await loadScene(readersFor(paths), projectFile, path, true);
    return { found: scene, problems };
  });
  return { scene: found && packScene(found, (bytes) => Buffer.from(bytes).toString("base64")), problems, versions };
}

const gamePathsIn = ({ entities = [], parts, families }: Omit<Project, "levels">): (string | undefined)[] => [
  ...[...entities, ...(parts?.rules ?? [])].map(({ scene }) => scene),
  ...families.flatMap(materialPathsOf),
];

/**
 * Notes the version of each file before it is read. Only files in the project's folder and in its game are read, and those
 * around a scene or a material that the saved project names.
 */
async function gameAnswer<T>(
  { folder, tabs, search }: { folder: ProjectFolder; tabs: Tabs; search: GameSearch },
  path: string,
  exportsTo: string,
  read: GameReader<T>,
): Promise<GameAnswer<T>> {
  const projectFile = join(folder.path, PROJECT_FILE);
  const { project, version } = await folder.lastSaved();
  const games = await folder.games();
  const places = [folder.path, ...games.filter((game) => existsSync(join(game, "project.godot")))];
  if (project && gamePathsIn(project).includes(path)) {
    const file = await new GamePaths(diskFiles, folder.path, games).findFromProject(projectFile, path);
    if (file) places.push(godotProjectOf(dirname(file)) ?? dirname(file));
  }
  const realPlaces = await Promise.all(places.map(realLocation));

  // The game is that of the saved project, so in some cases the answer changes when the project is saved.
  let waitsForSave = exportsTo !== exportTargetOf(project ?? {});
  const noted = new Map<string, Promise<string>>();
  const files = observedFiles(async (file) => {
    const real = await realLocation(file);
    if (realPlaces.every((place) => pathWithin(place, real) === undefined)) {
      waitsForSave = true;
      throw errorIn(file, "request-refused", REFUSAL);
    }
    folder.namedModels.add(file);
    tabs.watch(file);
    await getOrInsert(noted, file, () => folder.version(file));
  });
  const { found, problems } = await read(new GamePaths(files, folder.path, games, search), projectFile);

  const versions: Versions = waitsForSave || !found ? { [PROJECT_FILE]: version } : {};
  for (const [file, each] of noted) versions[file] = await each;
  return {
    found,
    problems: problems.map((problem): Problem => folder.withoutFolderPath(problem)),
    versions,
  };
}
