import type { App } from "../app.ts";
import type { Arrival } from "../core/ways-out.ts";
import { isPlaying } from "./playing.ts";

/** Goes on playing where a door or a level's edge leads. The camera keeps its heading. */
export function travelTo(app: App, arrival: Arrival): void {
  const { editor, view3D } = app;
  const { yaw } = view3D.orbit;
  isPlaying.value = false;
  editor.document.open(arrival.level);
  view3D.orbit.yaw = yaw;
  app.mode.playAt(app, arrival);
}
