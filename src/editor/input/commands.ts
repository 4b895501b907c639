import { addVec3, growBox, to2D, type Vec3 } from "../../base/space.ts";
import type { App } from "../app.ts";
import { turnedBy } from "../core/clip.ts";
import { type Editor, MAX_BRUSH, type Mode, type Scope, type ToolName } from "../core/editor.ts";
import {
  copySelection,
  deleteSelection,
  mirrorSelection,
  moveSelection,
  startPaste,
  turnSelection,
} from "../core/selection-edits.ts";
import { commit } from "../core/stroke.ts";
import { playFlat } from "../play/play-2d.ts";
import { play } from "../play/play-3d.ts";
import { TOOLS } from "../workspace/tool-list.ts";
import { previewPlacement } from "../3d/preview-placement.ts";

/** Something that a key or a button does. The shortcut sheet is made from these. */
export interface Command {
  label: string;
  /** Like `Ctrl+Shift+Z`, where Ctrl is also a Mac's Command. The first is the one shown. */
  keys: string[];
  group: "Project" | "Tools" | "Painting" | "Selection" | "View";
  run(app: App): unknown;
  /** Its keys are left to others while this is false. */
  when?(app: App): boolean;
  /** The levels that have it, if not all do. */
  only?: Scope;
  /** In place of `label`, in a 2D level. */
  flatLabel?: string;
}

function command(
  group: Command["group"],
  label: string,
  keys: string,
  run: Command["run"],
  when?: Command["when"],
): Command {
  return { group, label, keys: keys.split(" "), run, when };
}

const only = (scope: Scope, made: Command): Command => ({ ...made, only: scope });
const calledIn2D = (flatLabel: string, made: Command): Command => ({ ...made, flatLabel });

function toggle(scope: Scope, label: string, keys: string, settingOf: (editor: Editor) => { value: boolean }): Command {
  const flip = ({ editor }: App): void => {
    const setting = settingOf(editor);
    setting.value = !setting.value;
  };
  return only(scope, command("View", label, keys, flip));
}

export const labelIn = ({ isFlat }: Editor, { label, flatLabel }: Command): string => (isFlat && flatLabel) || label;

const hasSelection = ({ editor }: App): boolean => editor.selection.box.value !== undefined;
const hasCells = (app: App): boolean => hasSelection(app) || app.editor.selection.isPasting.value;

function resizeBrush({ editor }: App, by: number): void {
  editor.brush.size.value = Math.min(Math.max(editor.brush.size.value + by, 1), MAX_BRUSH);
}

function setMode({ editor }: App, mode: Mode): void {
  editor.brush.mode.value = mode;
  if (!TOOLS[editor.tool.value].options?.includes("mode")) editor.chooseTool("brush");
}

/** Turns the pinned cell, or the selection, or else what will be painted, on from the way that it now faces. */
function turn(app: App): void {
  const { editor, viewport } = app;
  const pinning = editor.selection.inspected.value;
  const cell = pinning?.layer.get(pinning.at);
  if (editor.isFlat) turnSelection(editor);
  else if (pinning && cell) {
    const [now] = previewPlacement(viewport.view, [{ ...pinning, cell }]);
    commit(editor, "Turn", [
      { ...pinning, cell: { ...cell, shape: now?.placement.shape.name, turn: turnedBy(now?.placement.turn, 1) } },
    ]);
  } else if (hasCells(app)) turnSelection(editor);
  else editor.brush.turn.value = turnedBy(editor.brush.turn.value ?? viewport.ghost.landing[0]?.placement.turn, 1);
}

/** Along the axis that is nearest to that direction on the screen. */
function nudge({ editor, viewport }: App, right: number, ahead: number): void {
  const { x, z } = editor.isFlat ? { x: right, z: -ahead } : viewport.orbit.onGround(right, ahead);
  moveSelection(editor, Math.abs(x) > Math.abs(z) ? [Math.sign(x), 0, 0] : [0, 0, Math.sign(z)]);
}

function lift(app: App, by: number): void {
  if (hasSelection(app)) moveSelection(app.editor, [0, by, 0]);
  else app.editor.floors.gridHeight.value += by;
}

/** It starts just below the cell that is pointed at, or else below the top of the level. */
function toggleCutAway({ editor, viewport, mouse }: App): void {
  const top = Math.ceil(viewport.toCells(viewport.view.measure().bounds.max).y) - 1;
  const under = mouse.over.value?.hit?.cell[1] ?? (Number.isFinite(top) ? top : 1);
  editor.floors.cutAway.value = editor.floors.cutAway.value === undefined ? under - 1 : undefined;
}

function moveCut({ editor }: App, by: number): void {
  if (editor.floors.cutAway.value !== undefined) editor.floors.cutAway.value += by;
}

function frame({ editor, stage }: App): void {
  if (editor.selection.box.value) stage.frame(growBox(editor.selection.box.value, 1));
  else stage.lookAtLevel();
}

function startPlay({ editor, viewport, flat, mouse, held }: App, here: boolean): void {
  const over = mouse.over.value?.hit?.cell;
  const onTop = (cell: Vec3) => viewport.toMetres(addVec3(cell, [0.5, 1, 0.5]));
  if (isPlaying.value) isPlaying.value = false;
  else if (editor.isFlat) playFlat(editor, flat, held, here && over ? to2D(over) : undefined);
  else if (viewport.counts.value.cells === 0) editor.notices.tell("Paint some ground to stand on first.");
  else {
    viewport.canvas.focus();
    void play(editor, viewport, held, here && over ? onTop(over) : viewport.startPoint());
  }
}

export const COMMANDS = {
  save: command("Project", "Save", "Ctrl+S", ({ editor }) => editor.session.save()),
  export: command("Project", "Export", "Ctrl+E", ({ editor }) => editor.session.export()),
  undo: command("Project", "Undo", "Ctrl+Z", ({ editor }) => editor.document.undo()),
  redo: command("Project", "Redo", "Ctrl+Shift+Z Ctrl+Y", ({ editor }) => editor.document.redo()),
  play: only(
    "playable",
    command("Project", "Play", "P", (app) => startPlay(app, false)),
  ),
  playHere: only(
    "playable",
    command("Project", "Play from the mouse", "Shift+P", (app) => startPlay(app, true)),
  ),
  shortcuts: command("Project", "Shortcuts", "? F1", ({ editor }) =>
    Object.assign(editor.dialog, { value: "shortcuts" }),
  ),

  add: command("Painting", "Add", "1", (app) => setMode(app, "add")),
  repaint: command("Painting", "Repaint", "2", (app) => setMode(app, "repaint")),
  erase: command("Painting", "Erase", "3", (app) => setMode(app, "erase")),
  smaller: command("Painting", "Smaller brush", "[", (app) => resizeBrush(app, -1)),
  larger: command("Painting", "Larger brush", "]", (app) => resizeBrush(app, 1)),
  turn: calledIn2D("Turn the selection", command("Painting", "Turn", "R", turn)),
  autoTurn: only(
    "3D",
    command("Painting", "Turn automatically", "Shift+R", ({ editor }) =>
      Object.assign(editor.brush.turn, { value: undefined }),
    ),
  ),
  click: command(
    "Painting",
    "Click, in the view",
    "Enter",
    ({ mouse }) => mouse.click(),
    ({ stage }) => document.activeElement === stage.canvas,
  ),

  copy: command("Selection", "Copy", "Ctrl+C", ({ editor }) => copySelection(editor), hasSelection),
  cut: command(
    "Selection",
    "Cut",
    "Ctrl+X",
    ({ editor }) => [copySelection(editor), deleteSelection(editor)],
    hasSelection,
  ),
  paste: command(
    "Selection",
    "Paste",
    "Ctrl+V",
    ({ editor }) => startPaste(editor),
    ({ editor }) => editor.selection.clipboard.value !== undefined,
  ),
  delete: command("Selection", "Delete", "Delete Backspace", ({ editor }) => deleteSelection(editor), hasSelection),
  mirrorX: calledIn2D(
    "Mirror left-right",
    command("Selection", "Mirror east-west", "Shift+X", ({ editor }) => mirrorSelection(editor, 0), hasCells),
  ),
  mirrorZ: calledIn2D(
    "Mirror up-down",
    command("Selection", "Mirror north-south", "Shift+Z", ({ editor }) => mirrorSelection(editor, 2), hasCells),
  ),
  left: command("Selection", "Move left", "ArrowLeft", (app) => nudge(app, -1, 0), hasSelection),
  right: command("Selection", "Move right", "ArrowRight", (app) => nudge(app, 1, 0), hasSelection),
  away: calledIn2D(
    "Move up",
    command("Selection", "Move away", "ArrowUp", (app) => nudge(app, 0, 1), hasSelection),
  ),
  nearer: calledIn2D(
    "Move down",
    command("Selection", "Move nearer", "ArrowDown", (app) => nudge(app, 0, -1), hasSelection),
  ),

  frame: command("View", "Frame", "F", frame),
  topView: only(
    "3D",
    command("View", "Top view", "T", ({ viewport }) => viewport.orbit.toggleTopView()),
  ),
  zoomIn: command("View", "Zoom in", "+ =", ({ stage }) => stage.zoom(0.8)),
  zoomOut: command("View", "Zoom out", "-", ({ stage }) => stage.zoom(1.25)),
  up: only(
    "3D",
    command("View", "Grid or selection up", "PageUp", (app) => lift(app, 1)),
  ),
  down: only(
    "3D",
    command("View", "Grid or selection down", "PageDown", (app) => lift(app, -1)),
  ),
  gridOnly: toggle("3D", "Draw on the grid only", "Shift+G", (editor) => editor.floors.gridOnly),
  cutAway: only("3D", command("View", "Cut away", "C", toggleCutAway)),
  cutLower: only(
    "3D",
    command("View", "Cut lower", ",", (app) => moveCut(app, -1)),
  ),
  cutHigher: only(
    "3D",
    command("View", "Cut higher", ".", (app) => moveCut(app, 1)),
  ),
  masks: toggle("3D", "Masks", "O", (editor) => editor.showMasks),
  colliders: toggle("3D", "Colliders", "V", (editor) => editor.showColliders),
  finalArt: toggle("2D", "Icons or final art", "V", (editor) => editor.finalArt),
  outlines: toggle("2D", "Outlines and lengths", "O", (editor) => editor.showOutlines),
  decks: toggle("top-down", "Entrances and rails", "E", (editor) => editor.showDecks),
  collision: toggle("2D", "Colliders", "C", (editor) => editor.showColliders),
  unreached: toggle("top-down", "Unreachable land", "U", (editor) => editor.showUnreached),
  tileMasks: toggle("2D", "Masks", "Shift+O", (editor) => editor.showMasks),
  grid: toggle("2D", "Grid", "Shift+G", (editor) => editor.showGrid),
} satisfies Record<string, Command>;

export function toolCommand(name: ToolName): Command {
  const { label, key, only } = TOOLS[name];
  return { ...command("Tools", label, key.toUpperCase(), ({ editor }) => editor.chooseTool(name)), only };
}

const ALL_COMMANDS: readonly Command[] = [
  ...(Object.keys(TOOLS) as ToolName[]).map(toolCommand),
  ...Object.values(COMMANDS),
];

export const isOffered = (editor: Editor, { only }: Command): boolean => !only || editor.offers(only);

/** Those that the open level has. */
export const commandsFor = (editor: Editor): Command[] => ALL_COMMANDS.filter((each) => isOffered(editor, each));
