import { effect } from "@preact/signals";
import { to2D, type Vec2 } from "../../base/space.ts";
import { compileLevel2D } from "../../compile/level-2d.ts";
import { Walker } from "../../library/walker.ts";
import type { Character2D } from "../2d/drawing/character.ts";
import type { View2D } from "../2d/view.ts";
import { type HeldKeys, isRunning, steering } from "../input/held-keys.ts";
import type { Editor } from "../core/editor.ts";

/** Cells a second, as in an export. */
const SPEED = 5;
const RUNNING = 1.7;

/** As in an export. */
function startOf({ project, level, shownLayers: layers }: Editor): Vec2 | undefined {
  return level.spawn ? to2D(level.spawn) : compileLevel2D(project, { level, layers }).start;
}

/** Walks a level that is seen from above until `isPlaying` is cleared. The view then returns to where it was. */
export function playFlat(editor: Editor, view: View2D, held: HeldKeys, from?: Vec2): void {
  const start = view.scene.terrain.land && (from ?? startOf(editor));
  if (!start) {
    editor.notices.tell("Paint some terrain to walk on first.");
    return;
  }
  let walker = new Walker(editor.project, editor.level, [start[0] + 0.5, start[1] + 0.5]);
  const figure: Character2D = { position: walker.position, level: walker.level, facing: [0, 1], stride: 0 };
  const goBack = view.camera.closeIn();

  const advance = (seconds: number): void => {
    const [right, ahead] = steering(held);
    const pace = SPEED * seconds * (isRunning(held) ? RUNNING : 1);
    const length = Math.hypot(right, ahead);
    if (length > 0) {
      walker.move([(right * pace) / length, (-ahead * pace) / length]);
      figure.facing = [right, -ahead];
    }
    Object.assign(figure, { position: walker.position, level: walker.level });
    figure.stride = length > 0 ? figure.stride + 2 * pace : 0;
    view.camera.centre = walker.position;
    view.figureLevel.value = walker.level;
    view.redraw();
  };

  view.figure = figure;
  view.beforeFrame.add(advance);
  view.canvas.focus();
  isPlaying.value = true;
  const stop = effect(() => {
    // The project can be reloaded from disk meanwhile.
    if (isPlaying.value && editor.tiles.isWalkable) {
      walker = new Walker(editor.project, editor.level, walker.position, { level: walker.level });
      return;
    }
    stop();
    isPlaying.value = false;
    view.figure = undefined;
    view.beforeFrame.delete(advance);
    goBack();
    view.redraw();
  });
  view.redraw();
}
