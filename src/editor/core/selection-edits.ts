/** What can be done with the selection: a box that holds the cells of every layer that is neither hidden nor locked. */

import { counted, quoteAll } from "../../base/problem.ts";
import { addVec3, type Box, contains, type Vec3 } from "../../base/space.ts";
import { type Cell, sameCell } from "../../model/cell.ts";
import { assign } from "../../model/history.ts";
import { isCoordinate } from "../../model/storage/cell-grid.ts";
import { type Clip, cellsIn, clipOf, mirrorClip, type PlacedCell, placeClip, turnClip } from "./clip.ts";
import type { Editor } from "./editor.ts";
import { type CellChange, commit, Stroke } from "./stroke.ts";

export const boxAt = (corner: Vec3, { size }: Clip): Box => ({ min: corner, max: addVec3(corner, size) });

/** A selected cell, and what its place gets back when it moves on. */
type HeldCell = PlacedCell & { covered?: Cell };

/** By selection: the cells that were put down in it, and the box that they came in. They stay apart from the level's own. */
const afloat = new WeakMap<Box, { box: Box; cells: HeldCell[] }>();

function heldCells({ level, editableLayers: layers }: Editor, box: Box): HeldCell[] {
  const floating = afloat.get(box);
  const inLevel = cellsIn(layers, box);
  // A reload from disk gives the level other layers.
  if (!floating?.cells.every(({ layer }) => level.layers.includes(layer))) return inLevel;
  // One that has been painted over since is no longer the selection's.
  const own = floating.cells.filter(
    ({ layer, at, cell }) => layers.includes(layer) && contains(box, at) && sameCell(layer.get(at), cell),
  );
  return [...own, ...inLevel.filter(({ at }) => !contains(floating.box, at))];
}

/** The selected cells, and the changes that take them out of the level. */
export function heldIn(editor: Editor, box: Box): { clip: Clip; lifting: CellChange[] } {
  const cells = heldCells(editor, box);
  return {
    clip: clipOf(editor, box, cells),
    lifting: cells.map(({ layer, at, covered }) => ({ layer, at, cell: covered })),
  };
}

/** Changes which floors are selected. Cells that were put down still give back what they cover when they move on. */
export function resizeSelection(editor: Editor, box: Box): void {
  const floating = editor.selection.value && afloat.get(editor.selection.value);
  if (floating) afloat.set(box, floating);
  editor.selection.value = box;
}

/** Why some cells cannot all be put in the level, if they cannot. */
function refusalOf(placed: readonly PlacedCell[]): string | undefined {
  const layer = placed.find(({ layer }) => layer.locked || !layer.visible)?.layer;
  if (layer) return `The layer "${layer.name}" is ${layer.locked ? "locked" : "hidden"}, so nothing was pasted.`;
  return placed.every(({ at }) => at.every(isCoordinate))
    ? undefined
    : "Some of the cells would lie past the edge of the world.";
}

/** Puts cells in the level, with any layers that they need, and selects them. Undo puts the selection back too. */
export function putDown(editor: Editor, label: string, clip: Clip, corner: Vec3, lifting: CellChange[] = []): void {
  const { level, session } = editor;
  const { changes: placed, layers } = placeClip(editor, clip, corner);
  const refusal = refusalOf(placed);
  if (refusal) {
    session.notices.tell(refusal);
    return;
  }

  const keyOf = ({ layer, at }: CellChange): string => `${at.join()} ${layer.name}`;
  const lifted = new Map(lifting.map((change) => [keyOf(change), change]));
  const coveredBy = (change: CellChange): Cell | undefined =>
    lifted.has(keyOf(change)) ? lifted.get(keyOf(change))?.cell : change.layer.get(change.at);
  const box = boxAt(corner, clip);
  afloat.set(box, { box, cells: placed.map((change) => ({ ...change, covered: coveredBy(change) })) });

  const added = layers.filter((layer) => !level.layers.includes(layer)).map(({ name }) => name);
  const stroke = new Stroke(editor, label);
  if (added.length > 0) stroke.make(assign(level, "layers", layers));
  stroke.add([...lifting, ...placed]);
  stroke.finish(assign(editor.selection, "value", box));

  const news = added.length > 0 ? [`Added ${counted(added.length, "layer")}: ${quoteAll(added)}.`] : [];
  const leftOut = clip.cells.length - placed.length;
  if (leftOut > 0) news.push(`Left out ${counted(leftOut, "cell")} of a family that no longer exists.`);
  if (news.length > 0) session.notices.tell(news.join(" "));
}

export function moveSelection(editor: Editor, by: Vec3): void {
  const box = editor.selection.value;
  if (!box || !by.some(Boolean)) return;
  const { clip, lifting } = heldIn(editor, box);
  putDown(editor, "Move", clip, addVec3(box.min, by), lifting);
}

/** Changes what is about to be pasted, or else what is selected, about its middle. */
function reshape(editor: Editor, label: string, change: (clip: Clip) => Clip): void {
  const [box, copied] = [editor.selection.value, editor.clipboard.value];
  if (editor.pasting.value && copied) editor.clipboard.value = change(copied);
  else if (box) {
    const { clip, lifting } = heldIn(editor, box);
    const after = change(clip);
    const [x, z] = [0, 2].map((axis) => Math.trunc((clip.size[axis] - after.size[axis]) / 2));
    putDown(editor, label, after, addVec3(box.min, [x, 0, z]), lifting);
  }
}

export const turnSelection = (editor: Editor): void => reshape(editor, "Turn", (clip) => turnClip(editor, clip));
export const mirrorSelection = (editor: Editor, axis: 0 | 2): void =>
  reshape(editor, "Mirror", (clip) => mirrorClip(editor, clip, axis));

export function deleteSelection(editor: Editor): void {
  const box = editor.selection.value;
  if (box) commit(editor, "Delete", heldIn(editor, box).lifting, assign(editor.selection, "value", undefined));
}

export function copySelection(editor: Editor): void {
  if (!editor.selection.value) return;
  const { clip } = heldIn(editor, editor.selection.value);
  editor.clipboard.value = clip;
  editor.session.notices.tell(`Copied ${counted(clip.cells.length, "cell")}.`);
}

export function startPaste(editor: Editor): void {
  const from = editor.clipboard.value?.from;
  if (from === editor.dimensions) {
    editor.chooseTool("select");
    editor.pasting.value = true;
  } else if (from)
    editor.session.notices.tell(`Cells of a ${from} level cannot be pasted into a ${editor.dimensions} one.`);
}
