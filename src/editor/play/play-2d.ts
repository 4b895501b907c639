import { effect, untracked } from "@preact/signals";
import { to2D, type Vec2 } from "../../base/space.ts";
import { compileLevel2D } from "../../compile/level-2d.ts";
import type { Level2D } from "../../model/level.ts";
import type { App } from "../app.ts";
import type { Editor } from "../core/editor.ts";
import { isSideView } from "../core/level-kinds.ts";
import { Stage } from "../core/play-2d/stage.ts";
import { playFromAbove } from "./from-above.ts";
import { playFromSide } from "./from-side.ts";
import { isPlaying } from "./playing.ts";

const NOWHERE_TO_START = {
  top: "Paint some terrain or tiles to walk on first.",
  side: "There is nothing to stand on. Paint terrain or solid icons, or double-click a tile in the palette to give it collision.",
};

const stageOf = (editor: Editor, level: Level2D): Stage =>
  new Stage(editor, compileLevel2D(editor, { level, layers: editor.document.shownLayers }));

/** The middle of the cell under the mouse. A side view's player can start in the air, but any other needs ground. */
export function startAtMouse({ editor, mouse, view2D: { grids } }: App): Vec2 | undefined {
  const { at, hit } = mouse.over.value ?? {};
  const cell = hit?.cell ?? (isSideView(editor.level) ? at : undefined);
  return cell && grids.ofCells().placeAt(grids.ofCells(hit?.layer ?? grids.strokeLayer).centreOf(to2D(cell)));
}

/**
 * Plays a 2D level until `isPlaying` is cleared. The view then returns to where it was. `from` is the exact place to
 * start at, in cells, and `velocity` is how fast the player of a side view is going there.
 */
export function play2D(app: App, from?: Vec2, velocity?: Vec2): void {
  const { editor, view2D: view } = app;
  if (!editor.document.level2D) return;
  const stage = stageOf(editor, editor.document.level2D);
  const { start, space, view: seenFrom } = stage.level;
  if (!start && !from) {
    editor.notices.tell(NOWHERE_TO_START[seenFrom]);
    return;
  }
  const feet = from ? space.pixelOf(from) : stage.level.spawn;
  const play = seenFrom === "side" ? playFromSide(app, stage, feet, velocity) : playFromAbove(app, stage, feet);
  const { finalArt } = view.display;
  const hadFinalArt = finalArt.value;
  const advance = (seconds: number): void => {
    view.redraw();
    play.advance(seconds);
  };

  view.camera.zoomInToPlay();
  finalArt.value = true;
  view.character = play.character;
  view.beforeFrame.add(advance);
  view.canvas.focus();
  isPlaying.value = true;
  let isFresh = true;
  const stop = effect(() => {
    const level = editor.document.level2D;
    if (isPlaying.value && level?.view === seenFrom) {
      // This runs again when the project is reloaded from disk.
      if (!isFresh) play.moveTo(untracked(() => stageOf(editor, level)));
      isFresh = false;
      return;
    }
    stop();
    isPlaying.value = false;
    finalArt.value = hadFinalArt;
    view.character = undefined;
    view.leftOut = undefined;
    view.beforeFrame.delete(advance);
    view.camera.returnFromPlay();
    view.redraw();
  });
  view.redraw();
}
