/** The commands that both kinds of level have. Each mode adds its own, in 2d/commands.ts and 3d/commands.ts. */

import { growBox } from "../../base/space.ts";
import type { App, Command } from "../app.ts";
import { MAX_BRUSH_SIZE } from "../core/choices.ts";
import type { Wording } from "../core/level-kinds.ts";
import { isAvailableIn } from "../core/level-kinds.ts";
import {
  copySelection,
  cutSelection,
  deleteSelection,
  mirrorSelection,
  moveSelection,
} from "../core/selection-edits.ts";
import type { Tool } from "../core/tools/tool.ts";
import { ENTITY_COMMANDS } from "../entities/entity-commands.ts";
import { isPlaying } from "../play/playing.ts";
import { openDialog } from "../ui/open-dialog.ts";
import { TOOL_GROUPS } from "../workspace/tool-list.ts";

type Extras = Pick<Command, "when" | "only" | "whilePlaying" | "after">;

/** `keys` are separated by spaces. */
export function command(
  group: Command["group"],
  label: Wording,
  keys: string,
  run: Command["run"],
  extras?: Extras,
): Command {
  return { group, label, keys: keys.split(" "), run, ...extras };
}

/** A command that turns a switch of the view on and off. */
export function toggleCommand(
  label: string,
  keys: string,
  switchOf: (app: App) => { value: boolean },
  extras?: Extras,
): Command {
  const flip = (app: App): void => {
    const setting = switchOf(app);
    setting.value = !setting.value;
  };
  return command("View", label, keys, flip, extras);
}

export const toolCommand = (tool: Tool): Command =>
  command("Tools", tool.label, tool.key.toUpperCase(), ({ editor }) => editor.chooseTool(tool), { only: tool.only });

const hasSelection = ({ editor }: App): boolean => editor.selection.box.value !== undefined;

/** Whether there are cells to turn or to mirror: those that are selected, or those that are about to be pasted. */
export const isHoldingCells = (app: App): boolean => hasSelection(app) || app.editor.selection.isPasting.value;

function togglePlay(app: App, atMouse = false): void {
  if (isPlaying.value) isPlaying.value = false;
  else app.mode.play(app, atMouse);
}

function resizeBrush({ editor: { brush } }: App, by: number): void {
  brush.size.value = Math.min(Math.max(brush.size.value + by, 1), MAX_BRUSH_SIZE);
}

function frame({ editor: { selection }, view }: App): void {
  if (selection.box.value) view.frame(growBox(selection.box.value, 1));
  else view.lookAtLevel();
}

const onSelection = (label: Wording, keys: string, run: Command["run"]): Command =>
  command("Selection", label, keys, run, { when: hasSelection });

const nudge = (label: Wording, keys: string, right: number, ahead: number): Command =>
  onSelection(label, keys, ({ editor, view }) => moveSelection(editor, view.directionOf(right, ahead)));

const mirror = (label: Wording, keys: string, axis: 0 | 2): Command =>
  command("Selection", label, keys, ({ editor }) => mirrorSelection(editor, axis), { when: isHoldingCells });

export const COMMANDS = {
  save: command("Project", "Save", "Ctrl+S", ({ session }) => session.save(), { whilePlaying: true }),
  export: command("Project", "Export", "Ctrl+E", ({ session }) => session.export()),
  undo: command("Project", "Undo", "Ctrl+Z", ({ editor }) => editor.document.undo()),
  redo: command("Project", "Redo", "Ctrl+Shift+Z Ctrl+Y", ({ editor }) => editor.document.redo()),
  play: command("Project", "Play", "P", (app) => togglePlay(app), { whilePlaying: true }),
  playHere: command("Project", "Play from the mouse", "Shift+P", (app) => togglePlay(app, true)),
  world: command("Project", "World map", "Shift+M", () => openDialog("world")),
  shortcuts: command("Project", "Shortcuts", "? F1", () => openDialog("shortcuts")),

  add: command("Painting", "Add", "1", ({ editor }) => editor.choosePaintMode("add")),
  repaint: command("Painting", "Repaint", "2", ({ editor }) => editor.choosePaintMode("repaint")),
  erase: command("Painting", "Erase", "3", ({ editor }) => editor.choosePaintMode("erase")),
  smaller: command("Painting", "Smaller brush", "[", (app) => resizeBrush(app, -1)),
  larger: command("Painting", "Larger brush", "]", (app) => resizeBrush(app, 1)),
  turn: command("Painting", { "3d": "Turn", "2d": "Turn the selection or the tiles" }, "R", (app) =>
    app.mode.turn(app),
  ),
  click: command("Painting", "Click, in the view", "Enter", ({ mouse }) => mouse.click(), {
    when: ({ view }) => document.activeElement === view.canvas,
  }),

  copy: onSelection("Copy", "Ctrl+C", ({ editor }) => copySelection(editor)),
  cut: onSelection("Cut", "Ctrl+X", ({ editor }) => cutSelection(editor)),
  paste: command("Selection", "Paste", "Ctrl+V", ({ editor }) => editor.startPaste(), {
    when: ({ editor }) => (editor.selection.clipboard.value ?? editor.entities.clipboard.value) !== undefined,
  }),
  delete: onSelection("Delete", "Delete Backspace", ({ editor }) => deleteSelection(editor)),
  mirrorX: mirror({ "3d": "Mirror east-west", "2d": "Mirror left-right" }, "Shift+X", 0),
  mirrorZ: mirror({ "3d": "Mirror north-south", "2d": "Mirror up-down" }, "Shift+Z", 2),
  left: nudge("Move left", "ArrowLeft", -1, 0),
  right: nudge("Move right", "ArrowRight", 1, 0),
  away: nudge({ "3d": "Move away", "2d": "Move up" }, "ArrowUp", 0, 1),
  nearer: nudge({ "3d": "Move nearer", "2d": "Move down" }, "ArrowDown", 0, -1),

  frame: command("View", "Frame", "F", frame),
  zoomIn: command("View", "Zoom in", "+ =", ({ view }) => view.zoom(0.8)),
  zoomOut: command("View", "Zoom out", "-", ({ view }) => view.zoom(1.25)),
} satisfies Record<string, Command>;

const SHARED: readonly Command[] = [
  ...TOOL_GROUPS.flat().map(({ tool }) => toolCommand(tool)),
  ...Object.values(ENTITY_COMMANDS),
  ...Object.values(COMMANDS),
];

/** The commands that the open level has, in the order in which the shortcut sheet lists them. */
export function commandsFor({ editor, mode }: App): Command[] {
  const ownAfter = (shared?: Command): Command[] => mode.commands.filter(({ after }) => after === shared);
  return [...SHARED.flatMap((each) => [each, ...ownAfter(each)]), ...ownAfter(undefined)].filter((each) =>
    isAvailableIn(editor.level, each),
  );
}
