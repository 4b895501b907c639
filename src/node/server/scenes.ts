import { existsSync } from "node:fs";
import { dirname, join } from "pathe";
import { getOrInsert } from "../../base/collections.ts";
import { pathWithin } from "../../base/files.ts";
import { errorIn, type Problem } from "../../base/problem.ts";
import { GamePaths } from "../../formats/import/godot/game-paths.ts";
import { GameSearch } from "../../formats/import/godot/game-search.ts";
import { readersFor } from "../../formats/import/godot/scenes/read-scene.ts";
import { PROJECT_FILE } from "../../formats/project/format.ts";
import { exportTargetOf } from "../../load/assets/game-folders.ts";
import { loadScene } from "../../load/assets/scenes.ts";
import type { Versions } from "../../protocol/messages.ts";
import { packScene, type SceneAnswer } from "../../protocol/packed-scene.ts";
import { diskFiles } from "../disk.ts";
import { godotProjectOf, realLocation } from "../paths.ts";
import { observedFiles } from "../watch.ts";
import type { ProjectFolder } from "./project-folder.ts";
import type { Tabs } from "./tabs.ts";

const REFUSAL =
  "it is hidden, or in neither the project's folder nor its game. The editor reads a scene from elsewhere once the project is saved with it.";

/** Returns the function that answers a tab's requests for scenes. Requests that overlap share one search of the game. */
export function sceneServer(
  folder: ProjectFolder,
  tabs: Tabs,
): (path: string, exportsTo: string) => Promise<SceneAnswer> {
  let search = new GameSearch(diskFiles);
  let running = 0;
  return (path, exportsTo) => {
    running++;
    return sceneAnswer({ folder, tabs, search }, path, exportsTo).finally(() => {
      if (--running === 0) search = new GameSearch(diskFiles);
    });
  };
}

/**
 * Reads a scene with its look, and notes the version of each file before it is read. Only files in the project's folder
 * and in its game are read, and those around a scene that the saved project names. `exportsTo` is the tab's export target.
 */
async function sceneAnswer(
  { folder, tabs, search }: { folder: ProjectFolder; tabs: Tabs; search: GameSearch },
  path: string,
  exportsTo: string,
): Promise<SceneAnswer> {
  const projectFile = join(folder.path, PROJECT_FILE);
  const { project, version } = await folder.lastSaved();
  const games = await folder.games();
  const places = [folder.path, ...games.filter((game) => existsSync(join(game, "project.godot")))];
  if ([...(project?.entities ?? []), ...(project?.parts?.rules ?? [])].some(({ scene }) => scene === path)) {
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
  const readers = readersFor(new GamePaths(files, folder.path, games, search));
  const { scene, problems } = await loadScene(readers, projectFile, path, true);

  const versions: Versions = waitsForSave || !scene ? { [PROJECT_FILE]: version } : {};
  for (const [file, each] of noted) versions[file] = await each;
  return {
    scene: scene && packScene(scene, (bytes) => Buffer.from(bytes).toString("base64")),
    problems: problems.map((problem): Problem => folder.withoutFolderPath(problem)),
    versions,
  };
}
