import { MIN_SET } from "../../assets/kits/tile-model.ts";
import { type Problem, ProblemError, problemsOf } from "../../base/problem.ts";
import type { ListedFile } from "../../protocol/messages.ts";
import type { App } from "../app.ts";
import { ask } from "../server/requests.ts";
import type { DroppedFile } from "../server/uploads.ts";
import { placeScenes } from "./place-scenes.ts";
import { isScenePath } from "./scene-types.ts";

/** A folder with many models is a kit, even if a scene lies among them. */
export function isSceneDrop(files: readonly DroppedFile[]): boolean {
  const isKit = files.filter(({ path }) => /\.(glb|gltf|obj|blend)$/i.test(path)).length >= MIN_SET;
  return files.some(({ path }) => isScenePath(path) && !(isKit && path.includes("/")));
}

/** Makes an entity type of each scene that was dropped. One that is refused does not hold up the others. */
export async function addDroppedScenes(app: App, files: readonly DroppedFile[]): Promise<void> {
  const scenes: ListedFile[] = [];
  const refusals: Problem[] = [];
  for (const { path, file } of files.filter((each) => isScenePath(each.path))) {
    try {
      scenes.push(await ask<ListedFile>("dropped-scene", file, { path }));
    } catch (error) {
      refusals.push(...problemsOf(error));
    }
  }
  const { notices } = app.editor;
  notices.close("dropped scene");
  if (refusals.length > 0) notices.fail("dropped scene", "A scene was not added.", new ProblemError(refusals));
  if (scenes.length > 0) await placeScenes(app, scenes);
}
