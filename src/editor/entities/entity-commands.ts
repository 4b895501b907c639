import type { App, Command } from "../app.ts";
import type { Gizmo } from "../core/entities/entity-choices.ts";
import { copySelected, cutSelected, duplicateSelected } from "../core/entities/entity-copies.ts";
import { changeSelected, deleteSelected, movableEntities, nudgeSelected } from "../core/entities/entity-edits.ts";
import { turnedAbout } from "../core/entities/handle-drags.ts";
import { pivotOf } from "../core/entities/handles.ts";
import { is3D } from "../core/level-kinds.ts";
import { entityTool } from "../core/tools/entities.ts";
import { frameEntities } from "./frame-entities.ts";

const isActive = ({ editor }: App): boolean => editor.tool.value === entityTool;
const hasSelection = ({ editor }: App): boolean => editor.entities.selected.value.length > 0;

/** While it applies, each of these takes its key from the command for cells that has the same one. */
function command(label: string, keys: string, run: Command["run"], extras: Partial<Command> = {}): Command {
  return { group: "Entities", label, keys: keys.split(" "), run, when: hasSelection, ...extras };
}

const gizmo = (label: string, key: string, value: Gizmo): Command =>
  command(label, key, ({ editor }) => Object.assign(editor.entities.gizmo, { value }), { when: isActive });

/** With snapping off, a key moves by a sixteenth of a cell. */
function nudge({ editor }: App, [x, y, z]: readonly number[]): void {
  const step = editor.entities.snap.value || 1 / 16;
  nudgeSelected(editor, [x * step, y * step, z * step]);
}

/** These repeat the keys that move a selection of cells, so the shortcut sheet lists them only there. */
const arrow = (key: string, right: number, ahead: number): Command =>
  command("Move", key, (app) => nudge(app, app.view.directionOf(right, ahead)), { isListed: false });

function turnQuarter({ editor }: App): void {
  const all = movableEntities(editor);
  changeSelected(editor, "Turn", turnedAbout(pivotOf(all), [0, 1, 0], -90, editor.entityIndex.cellExtent));
}

/** Parts are left out, and so is whatever is cut away. */
function selectAll({ editor }: App): void {
  const placed = editor.document.shownLayers.flatMap(({ entities }) => [...entities]);
  editor.selectEntities(placed.flatMap(({ id, at }) => (at[1] <= editor.editing.ceiling ? id : [])));
}

export const ENTITY_COMMANDS = {
  move: gizmo("Move", "1", "move"),
  turn: gizmo("Turn", "2", "turn"),
  scale: gizmo("Scale", "3", "scale"),
  duplicate: command("Duplicate", "Ctrl+D", ({ editor }) => duplicateSelected(editor)),
  selectAll: command("Select all", "Ctrl+A", selectAll, { when: isActive }),
  copy: command("Copy", "Ctrl+C", ({ editor }) => copySelected(editor), { isListed: false }),
  cut: command("Cut", "Ctrl+X", ({ editor }) => cutSelected(editor), { isListed: false }),
  delete: command("Delete", "Delete Backspace", ({ editor }) => deleteSelected(editor), { isListed: false }),
  turnQuarter: command("Turn a quarter", "R", turnQuarter, { isListed: false }),
  frame: command("Frame", "F", (app) => frameEntities(app, app.editor.entities.selected.value), { isListed: false }),
  left: arrow("ArrowLeft", -1, 0),
  right: arrow("ArrowRight", 1, 0),
  away: arrow("ArrowUp", 0, 1),
  nearer: arrow("ArrowDown", 0, -1),
  up: command("Move up", "PageUp", (app) => nudge(app, [0, 1, 0]), { only: is3D, isListed: false }),
  down: command("Move down", "PageDown", (app) => nudge(app, [0, -1, 0]), { only: is3D, isListed: false }),
} satisfies Record<string, Command>;
