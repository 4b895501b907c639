import { effect } from "@preact/signals";
import { to3D, type Vec2 } from "../../base/space.ts";
import { compileLevel2D } from "../../compile/level-2d.ts";
import { Walker } from "../../library/walker.ts";
import type { Character2D } from "../2d/drawing/character.ts";
import type { View2D } from "../2d/view.ts";
import type { App } from "../app.ts";
import type { ProjectDocument } from "../core/document.ts";
import type { Editor } from "../core/editor.ts";
import { WaysOut } from "../core/ways-out.ts";
import { isRunning, steering } from "../input/held-keys.ts";
import { isPlaying } from "./playing.ts";
import { travelTo } from "./travel.ts";

/** The walking speed in cells a second, which is that of an export. */
const SPEED = 5;
const RUNNING = 1.7;
/** The walker stops a little short of a level's edge, so a neighbour is looked for this many cells ahead of it. */
const EDGE_REACH = 0.7;

/** The library's walker reads only a project's terrain and rules, and a level's layers. */
function walkerIn({ project, level }: ProjectDocument, position: Vec2, deckNumber?: number): Walker {
  return new Walker({ ...project, levels: [] }, { ...level, spawn: undefined }, position, { level: deckNumber });
}

export const middleOf = ([x, y]: Vec2): Vec2 => [x + 0.5, y + 0.5];

/** The place at which the player starts in an export, if the level has ground to walk on. */
function startOf(editor: Editor, view: View2D, from: Vec2 | undefined): Vec2 | undefined {
  const { level2D: level, shownLayers: layers } = editor.document;
  if (!level || !view.live.sceneOf(level).terrain.walkGrid) return undefined;
  if (from) return from;
  const cell = level.spawn ?? compileLevel2D(editor, { level, layers }).start;
  return cell && middleOf(cell);
}

/**
 * Walks a top-down level until `isPlaying` is cleared. The view then returns to where it was. `from` is the exact place
 * to start at, in cells.
 */
export function play2D(app: App, from?: Vec2): void {
  const { editor, view2D: view, held } = app;
  const start = startOf(editor, view, from);
  if (!start) {
    editor.notices.tell("Paint some terrain to walk on first.");
    return;
  }
  let walker = walkerIn(editor.document, start);
  const waysOut = new WaysOut(editor);
  const character: Character2D = { position: walker.position, deckNumber: walker.level, facing: [0, 1], stride: 0 };
  const goBack = view.camera.zoomInToPlay();

  const advance = (seconds: number): void => {
    const [right, ahead] = steering(held);
    const pace = SPEED * seconds * (isRunning(held) ? RUNNING : 1);
    const length = Math.hypot(right, ahead);
    if (length > 0) {
      walker.move([(right * pace) / length, (-ahead * pace) / length]);
      character.facing = [right, -ahead];
    }
    Object.assign(character, { position: walker.position, deckNumber: walker.level });
    character.stride = length > 0 ? character.stride + 2 * pace : 0;
    view.camera.centre = walker.position;
    view.characterDeck.value = walker.level;
    view.redraw();
    const arrival = waysOut.from(to3D(walker.position), to3D([right * EDGE_REACH, -ahead * EDGE_REACH]));
    if (arrival) travelTo(app, arrival);
  };

  view.character = character;
  view.beforeFrame.add(advance);
  view.canvas.focus();
  isPlaying.value = true;
  const stop = effect(() => {
    // The project can be reloaded from disk meanwhile.
    if (isPlaying.value && editor.tiles.isWalkable) {
      walker = walkerIn(editor.document, walker.position, walker.level);
      return;
    }
    stop();
    isPlaying.value = false;
    view.character = undefined;
    view.beforeFrame.delete(advance);
    goBack();
    view.redraw();
  });
  view.redraw();
}
