import type { App } from "../app.ts";
import { isSideView } from "../core/level-kinds.ts";
import type { Arrival } from "../core/ways-out.ts";
import { isPlaying } from "./playing.ts";

/** Goes on playing where a door or a level's edge leads. The camera keeps its heading. */
export function travelTo(app: App, { level, at }: Arrival): void {
  const { editor, view3D } = app;
  if (isSideView(level)) {
    editor.notices.tell(`This leads to "${level.name}", which is seen from the side, and so is played in Godot.`);
    return;
  }
  const { yaw } = view3D.orbit;
  isPlaying.value = false;
  editor.document.open(level);
  view3D.orbit.yaw = yaw;
  app.mode.playAt(app, at);
}
