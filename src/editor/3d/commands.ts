import type { App, Command } from "../app.ts";
import { turnedBy } from "../core/3d/turn-and-mirror.ts";
import { moveSelection, turnSelection } from "../core/selection-edits.ts";
import { commit } from "../core/stroke.ts";
import { COMMANDS, command, isHoldingCells, toggleCommand } from "../input/commands.ts";
import { showsNavigation } from "../navigation/navigation-checker.ts";
import { showsColliders, showsMasks } from "../workspace/overlays.ts";
import { drawsPlainly } from "./plain-drawing.ts";
import { previewPlacement } from "./preview-placement.ts";

/** Turns the inspected cell, or the selection, or else what will be painted, on from the way that it faces now. */
export function turn3D(app: App): void {
  const { editor, view3D } = app;
  const inspected = editor.selection.inspected.value;
  const cell = inspected?.layer.get(inspected.at);
  if (inspected && cell) {
    const [now] = previewPlacement(view3D.levelObject, [{ ...inspected, cell }]);
    const turned = { ...cell, shape: now?.placement.shape.name, turn: turnedBy(now?.placement.turn, 1) };
    commit(editor, "Turn", [{ ...inspected, cell: turned }]);
  } else if (isHoldingCells(app)) turnSelection(editor);
  else editor.brush.turn.value = turnedBy(editor.brush.turn.value ?? view3D.ghost.placements[0]?.placement.turn, 1);
}

function moveUp({ editor }: App, by: number): void {
  if (editor.selection.box.value) moveSelection(editor, [0, by, 0]);
  else editor.floors.gridHeight.value += by;
}

/** The cut starts just below the cell that is pointed at, or else just below the top of the level. */
function toggleCutAway({ editor, view3D, mouse }: App): void {
  const { cutAway } = editor.floors;
  const top = Math.ceil(view3D.toCells(view3D.levelObject.measure().bounds.max).y) - 1;
  const under = mouse.over.value?.hit?.cell[1] ?? (Number.isFinite(top) ? top : 1);
  cutAway.value = cutAway.value === undefined ? under - 1 : undefined;
}

function moveCut({ editor }: App, by: number): void {
  const { cutAway } = editor.floors;
  if (cutAway.value !== undefined) cutAway.value += by;
}

function turnAutomatically({ editor }: App): void {
  editor.brush.turn.value = undefined;
}

/** The commands that only 3D levels have. */
export const COMMANDS_3D = {
  autoTurn: command("Painting", "Turn automatically", "Shift+R", turnAutomatically, { after: COMMANDS.turn }),
  topView: command("View", "Top view", "T", ({ view3D }) => view3D.orbit.toggleTopView(), { after: COMMANDS.frame }),
  up: command("View", "Grid or selection up", "PageUp", (app) => moveUp(app, 1)),
  down: command("View", "Grid or selection down", "PageDown", (app) => moveUp(app, -1)),
  gridOnly: toggleCommand("Draw on the grid only", "Shift+G", ({ editor }) => editor.floors.gridOnly),
  cutAway: command("View", "Cut away", "C", toggleCutAway),
  cutLower: command("View", "Cut lower", ",", (app) => moveCut(app, -1)),
  cutHigher: command("View", "Cut higher", ".", (app) => moveCut(app, 1)),
  masks: toggleCommand("Masks", "O", () => showsMasks),
  colliders: toggleCommand("Colliders", "V", () => showsColliders, { whilePlaying: true }),
  animation: toggleCommand("Animation", "Shift+N", ({ view3D }) => view3D.animation),
  plain: toggleCommand("Plain drawing", "Shift+I", () => drawsPlainly, { whilePlaying: true }),
  navigation: toggleCommand("Navigation mesh", "Shift+V", () => showsNavigation, { whilePlaying: true }),
} satisfies Record<string, Command>;
