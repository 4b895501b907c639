import { effect } from "@preact/signals";
import { MathUtils, type Vector3 } from "three";
import { environmentOf } from "../../model/settings/environment.ts";
import type { App } from "../app.ts";
import { WaysOut } from "../core/ways-out.ts";
import { isRunning, steering } from "../input/held-keys.ts";
import type { PhysicsBody } from "./physics.ts";
import { isPlaying } from "./playing.ts";
import { travelTo } from "./travel.ts";

/** A character that falls this many cells below the lowest one starts again. */
const FALL_LIMIT = 8;

/** Drops the character in, and runs it until `isPlaying` is cleared. The camera then returns to where it was. */
export async function play3D(app: App, start: Vector3): Promise<void> {
  const { editor, view3D: view, held } = app;
  isPlaying.value = true;
  const physics = await import("./physics.ts").catch(() => undefined);
  if (!physics) {
    isPlaying.value = false;
    const text = "Play needs the editor's server, which did not answer. Start it again, and reload this tab.";
    return editor.notices.show("play", { kind: "error", text });
  }
  const { PhysicsBody, STEP_SECONDS } = physics;
  const body: PhysicsBody = await PhysicsBody.create(view.levelObject);
  const { orbit, character } = view;
  const before = { yaw: orbit.yaw, pitch: orbit.pitch, distance: orbit.distance };
  const target = orbit.target.clone();
  const floor = Math.min(view.levelObject.measure().bounds.min.y, start.y) - FALL_LIMIT * editor.project.cellSize[1];
  let unsimulated = 0;
  const waysOut = new WaysOut(editor);

  const advance = (seconds: number): void => {
    const heading = orbit.onGround(...steering(held)).normalize();
    for (unsimulated += seconds; unsimulated >= STEP_SECONDS; unsimulated -= STEP_SECONDS) {
      body.step({ heading, run: isRunning(held), jump: held.has("Space") });
    }
    if (body.feet.y < floor) body.place(start);
    character.position.copy(body.feet);
    if (heading.lengthSq() > 0) {
      const turn =
        MathUtils.euclideanModulo(Math.atan2(-heading.x, -heading.z) - character.rotation.y + Math.PI, 2 * Math.PI) -
        Math.PI;
      character.rotation.y += turn * Math.min(1, 14 * seconds);
    }
    orbit.target.lerp(body.feet.clone().setY(body.feet.y + 0.6 * character.scale.y), Math.min(1, 12 * seconds));
    orbit.moved();
    const arrival = waysOut.from(view.toCells(body.feet).toArray());
    if (arrival) travelTo(app, arrival);
  };

  if (!isPlaying.value) return body.free();
  body.place(start);
  character.visible = true;
  orbit.target.copy(start);
  // Indoors the camera looks down steeply, over the walls.
  const pitch = environmentOf("3d", editor.level.environment).sky ? 0.62 : 1.05;
  Object.assign(orbit, { pitch, distance: 15 * character.scale.y }).moved();
  view.beforeFrame.add(advance);
  const stop = effect(() => {
    editor.project;
    body.forgetColliders();
    if (isPlaying.value) return;
    stop();
    view.beforeFrame.delete(advance);
    body.free();
    orbit.target.copy(target);
    Object.assign(orbit, before).moved();
  });
}
