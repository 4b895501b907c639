import type { ListedFile } from "../../protocol/messages.ts";
import type { App } from "../app.ts";
import { kindLabel } from "../core/level-kinds.ts";
import { addSceneTypes } from "./scene-types.ts";

/** Makes types of some scenes, and lets clicks place the first. Once it is read, says if it cannot be placed here. */
export async function placeScenes({ editor, session }: App, scenes: readonly ListedFile[]): Promise<void> {
  const [{ name, scene = "" }] = addSceneTypes(editor, scenes);
  editor.notices.close("scene");
  editor.chooseEntityType(name);
  await session.loadAssets();
  const [problem] = session.loader.scenes.problemsAt(editor.project, scene);
  const kind = editor.assets.scenes.get(scene)?.kind;
  if (problem) editor.notices.show("scene", { kind: "error", text: problem.message });
  else if (kind && kind !== editor.level.kind) {
    editor.backOut();
    editor.notices.tell(`"${name}" is a ${kindLabel(kind)} scene. Open a ${kindLabel(kind)} level to place it.`);
  }
}
