import { ORBIT_SPEED } from "../3d/camera.ts";
import type { App } from "../app.ts";
import { heightmapPreview } from "../heightmaps/heightmap-preview.ts";
import { isPlaying } from "../play/playing.ts";
import { showsProblems } from "../problems/open-list.ts";
import { commandsFor } from "./commands.ts";
import { axisOf, steering } from "./held-keys.ts";

/** These keys are known by their place on the keyboard, so that they are the same on any layout. */
const CAMERA_KEYS = /^(Key[WASDQE]|Arrow.*)$/;

/** Names a key press as commands list it. Shift counts only with a letter, since it is part of typing other signs. */
function nameOf({ key, ctrlKey, metaKey, altKey, shiftKey }: KeyboardEvent): string {
  const isLetter = /^[a-z]$/i.test(key);
  // AltGr, with which many layouts type brackets, arrives as Ctrl and Alt.
  const ctrl = (ctrlKey && !altKey) || metaKey;
  return `${ctrl ? "Ctrl+" : ""}${altKey && isLetter ? "Alt+" : ""}${shiftKey && isLetter ? "Shift+" : ""}${isLetter ? key.toUpperCase() : key}`;
}

function onEscape({ editor, mouse }: App): void {
  if (editor.document.isDrawing.value) mouse.cancel();
  else if (isPlaying.value) isPlaying.value = false;
  else if (heightmapPreview.value) heightmapPreview.value = undefined;
  else {
    showsProblems.value = false;
    editor.backOut();
  }
}

function onKeyDown(app: App, event: KeyboardEvent): void {
  const { editor, held, mouse, view } = app;
  const target = event.target as HTMLElement;
  const name = nameOf(event);
  if (name === "Ctrl+S") {
    event.preventDefault();
    // What is being typed counts once its field is left.
    target.blur();
    target.focus();
  } else if (document.querySelector("dialog:modal")) return;
  // In the inspector, Escape only leaves the field, so that a long text that was just typed is kept.
  else if (name === "Escape" && target.matches(".inspector :is(input, textarea)")) view.canvas.focus();
  else if (name === "Escape") onEscape(app);
  else if (target.matches("input:not([type=checkbox], [type=radio]), select, textarea")) return;

  const allowed = commandsFor(app).filter((each) =>
    isPlaying.value ? each.whilePlaying : each.group === "View" || !heightmapPreview.value,
  );
  const command = allowed.find(({ keys, when }) => keys.includes(name) && (when?.(app) ?? true));
  if (command) {
    event.preventDefault();
    if (!editor.document.isDrawing.value) command.run(app);
    mouse.refresh();
    return;
  }
  // Space presses a button that was reached by the keyboard.
  const isSpace =
    event.code === "Space" && (isPlaying.value || !target.matches("body:not(.pointing) :is(button, input)"));
  if (event.ctrlKey || event.metaKey || !(isSpace || CAMERA_KEYS.test(event.code) || event.key === "Shift")) return;
  event.preventDefault();
  held.add(event.code);
  mouse.spaceHeld = held.has("Space");
  view.redraw();
}

function steerCamera({ view, held, mouse }: App, seconds: number): void {
  const [right, ahead] = isPlaying.value ? [0, 0] : steering(held);
  const around = view.orbit ? axisOf(held, ["KeyE"], ["KeyQ"]) : 0;
  if (right || ahead) view.pan(right * seconds * 0.9, ahead * seconds * 0.7);
  if (around) view.orbit?.orbit(around * seconds * ORBIT_SPEED.keys, 0);
  if (right || ahead || around) mouse.refresh();
}

/** A control that is worked with the mouse hands the keys back to the view. One reached with Tab keeps them. */
function returnKeysToView(app: App): void {
  const { classList } = document.body;
  const handBack = (selector: string) => (event: Event) => {
    const isDone = (event.target as Element).closest(selector) && !document.activeElement?.closest("dialog");
    if (isDone && classList.contains("pointing")) app.view.canvas.focus();
  };
  window.addEventListener("pointerdown", () => classList.add("pointing"));
  // What is being typed must count before a click in the view selects something else.
  const leaveField = ({ target }: Event): void => {
    if (target === app.view.canvas) app.view.canvas.focus();
  };
  window.addEventListener("pointerdown", leaveField, { capture: true });
  window.addEventListener("keydown", ({ key }) => key === "Tab" && classList.remove("pointing"));
  // A button may have opened a field to type in, which keeps the keys.
  window.addEventListener("click", (event) => document.activeElement?.matches("input") || handBack("button")(event));
  window.addEventListener("change", handBack("select"));
  window.addEventListener("keyup", (event) => event.key === "Enter" && handBack("input")(event));
}

export function listenToKeyboard(app: App): void {
  returnKeysToView(app);
  const release = (code?: string): void => {
    // A Mac reports no release of a key that was pressed with Command.
    if (code === undefined || code.startsWith("Meta")) app.held.clear();
    else app.held.delete(code);
    app.mouse.spaceHeld = app.held.has("Space");
  };
  window.addEventListener("keydown", (event) => onKeyDown(app, event));
  window.addEventListener("keyup", (event) => release(event.code));
  window.addEventListener("blur", () => release());
  for (const { beforeFrame } of [app.view3D, app.view2D]) beforeFrame.add((seconds) => steerCamera(app, seconds));
}
