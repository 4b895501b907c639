/** The mouse and the keys of the world map. */

import { addVec3, type Vec2, type Vec3 } from "../../base/space.ts";
import type { Level } from "../../model/level.ts";
import { closeDialog } from "../ui/open-dialog.ts";
import type { MapState } from "./map-state.ts";
import { placeLevel } from "./world-edits.ts";

/** A press that moves farther than this many pixels is a drag. */
const CLICK_TOLERANCE = 4;

const surfaceNear = (event: Event): HTMLElement =>
  (event.target as Element).closest("dialog")?.querySelector(".map") as HTMLElement;

function pixelOn(surface: HTMLElement, { clientX, clientY }: MouseEvent): Vec2 {
  const { left, top } = surface.getBoundingClientRect();
  return [clientX - left, clientY - top];
}

interface Following {
  move(event: PointerEvent): void;
  /** `wasDrag` is false for a click. */
  release(wasDrag: boolean): void;
  cancel?(): void;
}

/** Follows a press on the window, since what was pressed may be drawn elsewhere meanwhile. Escape takes a drag back. */
function follow(press: PointerEvent, { move, release, cancel }: Following): void {
  const ending = new AbortController();
  const options = { signal: ending.signal, capture: true };
  let isDrag = false;
  const onMove = (event: PointerEvent): void => {
    isDrag ||= Math.hypot(event.clientX - press.clientX, event.clientY - press.clientY) > CLICK_TOLERANCE;
    if (isDrag) move(event);
  };
  const giveUp = (event: Event): void => {
    event.preventDefault();
    ending.abort();
    cancel?.();
  };
  window.addEventListener("pointermove", onMove, options);
  window.addEventListener("pointerup", () => [ending.abort(), release(isDrag)], options);
  window.addEventListener("pointercancel", giveUp, options);
  window.addEventListener("keydown", (event) => event.key === "Escape" && giveUp(event), options);
}

/** The left button drags a level. The others are left to the map behind it, which they pan. */
export function pressLevel(state: MapState, level: Level, press: PointerEvent): void {
  if (press.button !== 0) return;
  press.stopPropagation();
  const surface = surfaceNear(press);
  // What is being typed in the panel counts before another level takes its place.
  surface.focus();
  const moveTo = state.grab(level, pixelOn(surface, press));
  state.select(level);
  // The button that was pressed goes away when its level changes between the tray and the map, and the keys with it.
  const keepKeys = (): void => surface.focus();
  follow(press, {
    move(event) {
      const pixel = pixelOn(surface, event);
      moveTo(pixel[1] > surface.clientHeight ? undefined : pixel, !event.altKey);
    },
    release: (wasDrag) => wasDrag && [state.drop(), keepKeys()],
    cancel() {
      state.drag.value = undefined;
      keepKeys();
    },
  });
}

export function pressMap(state: MapState, press: PointerEvent): void {
  let last = press;
  follow(press, {
    move(event) {
      state.camera.pan([event.clientX - last.clientX, event.clientY - last.clientY]);
      last = event;
    },
    release: (wasDrag) => !wasDrag && press.target === surfaceNear(press) && state.select(undefined),
  });
}

/** A wheel, two fingers and a pinch zoom, and with Shift they pan, as they do in a level. */
export function turnWheel({ camera }: MapState, event: WheelEvent): void {
  event.preventDefault();
  const pixels = event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : 32;
  const steps = event.deltaY * pixels * (event.ctrlKey ? 0.01 : 0.0015);
  if (event.shiftKey) camera.pan([-event.deltaX * pixels, -event.deltaY * pixels]);
  else camera.zoom(Math.exp(-Math.max(-0.4, Math.min(0.4, steps))), pixelOn(surfaceNear(event), event));
}

export function openLevel({ editor }: MapState, level: Level): void {
  editor.document.open(level);
  closeDialog();
}

const STEPS: Record<string, Vec3> = {
  arrowleft: [-1, 0, 0],
  arrowright: [1, 0, 0],
  arrowup: [0, 0, -1],
  arrowdown: [0, 0, 1],
};

/** What a key does, if anything. The editor's own shortcuts are off while a dialog is open. */
function actionFor(
  state: MapState,
  { key: typed, ctrlKey, metaKey, shiftKey }: KeyboardEvent,
): (() => void) | undefined {
  const { document } = state.editor;
  const [key, level] = [typed.toLowerCase(), state.selected];
  if (ctrlKey || metaKey) {
    if (key === "y" || (key === "z" && shiftKey)) return () => document.redo();
    return key === "z" ? () => document.undo() : undefined;
  }
  if (key === "m" && shiftKey) return closeDialog;
  if (key === "f") return () => state.frameAll();
  if (["+", "=", "-"].includes(key)) return () => state.camera.zoom(key === "-" ? 0.8 : 1.25);
  const place = level?.place;
  if (!place) return undefined;
  if (key === "delete" || key === "backspace") return () => placeLevel(document, level, undefined);
  return key in STEPS ? () => placeLevel(document, level, addVec3(place, STEPS[key])) : undefined;
}

export function pressKey(state: MapState, event: KeyboardEvent): void {
  const isBusy = state.drag.value || (event.target as Element).matches("input, select");
  const action = isBusy ? undefined : actionFor(state, event);
  if (!action) return;
  event.preventDefault();
  action();
}
