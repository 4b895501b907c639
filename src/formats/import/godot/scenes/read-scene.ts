import { type GameScene, NO_LOOK } from "../../../../assets/game-scene.ts";
import { errorIn, type Problem, problemsOf } from "../../../../base/problem.ts";
import type { GamePaths } from "../game-paths.ts";
import { isModel, isScene } from "../paths.ts";
import { Resources } from "../resources.ts";
import { kindOfNode } from "../scripts/engine-classes.ts";
import { Scripts } from "../scripts/scripts.ts";
import { poseOf } from "./node-transforms.ts";
import { fieldsOfRoot, type GameReaders, rootOf } from "./root-fields.ts";

export interface SceneResult {
  /** It is left out if the scene's own file cannot be read. If only a script cannot, the scene has no fields. */
  scene?: GameScene;
  problems: Problem[];
}

export const readersFor = (paths: GamePaths): GameReaders => ({
  paths,
  resources: new Resources(paths.files, paths),
  scripts: new Scripts(paths),
});

/** Reads what a scene's root is and which fields it has, but not how it looks. Bad input never throws. */
export async function readScene(readers: GameReaders, file: string): Promise<SceneResult> {
  let scene: GameScene | undefined;
  try {
    if (!isScene(file) && !isModel(file))
      throw errorIn(file, "unsupported-format", "this is not a Godot scene. Name a .tscn or .scn file.");
    // Reading a model only proves that it can be read, and has it watched.
    if (isModel(file)) await readers.paths.files.read(file);
    const root = await rootOf(readers, file);
    const kind = kindOfNode(root.type ?? "");
    const pose = poseOf(
      kind,
      root.settings.map(({ properties }) => properties),
    );
    scene = { kind, fields: [], ...(pose && { pose }), look: NO_LOOK };
    return { scene: { ...scene, ...(await fieldsOfRoot(readers, root)) }, problems: [] };
  } catch (error) {
    return { scene, problems: problemsOf(error) };
  }
}
