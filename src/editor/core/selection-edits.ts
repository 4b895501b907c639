/** The edits of the selection, which is a box that holds the cells of every layer that is neither hidden nor locked. */

import { counted, quoteAll } from "../../base/problem.ts";
import { addVec3, type Box, contains, type Vec3 } from "../../base/space.ts";
import { type Cell, sameCell } from "../../model/cell.ts";
import { assign } from "../../model/history.ts";
import { isCoordinate } from "../../model/storage/cell-grid.ts";
import type { EditContext } from "./context.ts";
import type { CopiedCells, PlacedCell } from "./copied-cells.ts";
import { cellsIn, copyOf, mirrorCopy, placeCopy, turnCopy } from "./copied-cells.ts";
import type { ProjectDocument } from "./document.ts";
import type { LayerChange } from "./level-editing.ts";
import { commit, layerRefusal, Stroke } from "./stroke.ts";

export const boxAt = (corner: Vec3, { size }: CopiedCells): Box => ({ min: corner, max: addVec3(corner, size) });

/** A selected cell, with the cell that it covers. That one comes back when the selection moves on. */
type SelectedCell = PlacedCell & { covered?: Cell };

/**
 * For each selection that was moved or pasted: its own cells, and their box. The cells around them are not picked up.
 */
const floatingCells = new WeakMap<Box, { box: Box; cells: SelectedCell[] }>();

function selectedCells({ level, editableLayers: layers }: ProjectDocument, box: Box): SelectedCell[] {
  const floating = floatingCells.get(box);
  const inLevel = cellsIn(layers, box);
  // A reload from disk gives the level other layers.
  if (!floating?.cells.every(({ layer }) => level.layers.includes(layer))) return inLevel;
  // One that has been painted over since is no longer the selection's.
  const own = floating.cells.filter(
    ({ layer, at, cell }) => layers.includes(layer) && contains(box, at) && sameCell(layer.get(at), cell),
  );
  return [...own, ...inLevel.filter(({ at }) => !contains(floating.box, at))];
}

/** Returns the selected cells, and the changes that would take them out of the level. */
export function liftSelection(context: EditContext, box: Box): { copied: CopiedCells; lifting: LayerChange[] } {
  const cells = selectedCells(context.document, box);
  return {
    copied: copyOf(context.document.level, box, cells),
    lifting: cells.map(({ layer, at, covered }) => ({ layer, at, cell: covered })),
  };
}

/** Changes which floors are selected. Cells that were put down still give back what they cover when they move on. */
export function resizeSelection(context: EditContext, box: Box): void {
  const floating = context.selection.box.value && floatingCells.get(context.selection.box.value);
  if (floating) floatingCells.set(box, floating);
  context.selection.box.value = box;
}

/** Says why some cells cannot all be put in the level, if they cannot. */
function refusalOf(placed: readonly PlacedCell[]): string | undefined {
  const refusal = layerRefusal(placed);
  if (refusal) return `${refusal}, so nothing was pasted.`;
  return placed.every(({ at }) => at.every(isCoordinate))
    ? undefined
    : "Some of the cells would lie past the edge of the world.";
}

/** Puts cells in the level, with any layers that they need, and selects them. Undo puts the selection back too. */
export function placeSelection(
  context: EditContext,
  label: string,
  copied: CopiedCells,
  corner: Vec3,
  lifting: LayerChange[] = [],
): void {
  const {
    document: { level },
    editing,
    notices,
  } = context;
  const { changes: placed, layers } = placeCopy(level, editing, copied, corner);
  const refusal = refusalOf(placed);
  if (refusal) {
    notices.tell(refusal);
    return;
  }

  const keyOf = ({ layer, at }: LayerChange): string => `${at.join()} ${layer.name}`;
  const lifted = new Map(lifting.map((change) => [keyOf(change), change]));
  const coveredBy = (change: LayerChange): Cell | undefined =>
    lifted.has(keyOf(change)) ? lifted.get(keyOf(change))?.cell : change.layer.get(change.at);
  const box = boxAt(corner, copied);
  floatingCells.set(box, { box, cells: placed.map((change) => ({ ...change, covered: coveredBy(change) })) });

  const added = layers.filter((layer) => !level.layers.includes(layer)).map(({ name }) => name);
  const stroke = new Stroke(context, label);
  if (added.length > 0) stroke.apply(assign(level, "layers", layers));
  stroke.add([...lifting, ...placed]);
  stroke.finish(assign(context.selection.box, "value", box));

  const news = added.length > 0 ? [`Added ${counted(added.length, "layer")}: ${quoteAll(added)}.`] : [];
  const leftOut = copied.cells.length - placed.length;
  if (leftOut > 0) news.push(`Left out ${counted(leftOut, "cell")} of a family that no longer exists.`);
  if (news.length > 0) notices.tell(news.join(" "));
}

export function moveSelection(context: EditContext, by: Vec3): void {
  const box = context.selection.box.value;
  if (!box || !by.some(Boolean)) return;
  const { copied, lifting } = liftSelection(context, box);
  placeSelection(context, "Move", copied, addVec3(box.min, by), lifting);
}

/** Turns or mirrors what is about to be pasted, or else what is selected, about its middle. */
function reshape(context: EditContext, label: string, change: (copied: CopiedCells) => CopiedCells): void {
  const [box, clipboard] = [context.selection.box.value, context.selection.clipboard.value];
  if (context.selection.isPasting.value && clipboard) context.selection.clipboard.value = change(clipboard);
  else if (box) {
    const { copied, lifting } = liftSelection(context, box);
    const after = change(copied);
    const [x, z] = [0, 2].map((axis) => Math.trunc((copied.size[axis] - after.size[axis]) / 2));
    placeSelection(context, label, after, addVec3(box.min, [x, 0, z]), lifting);
  }
}

export const turnSelection = (context: EditContext): void =>
  reshape(context, "Turn", (copied) => turnCopy(context.editing, copied));
export const mirrorSelection = (context: EditContext, axis: 0 | 2): void =>
  reshape(context, "Mirror", (copied) => mirrorCopy(context.editing, copied, axis));

export function deleteSelection(context: EditContext): void {
  const box = context.selection.box.value;
  if (box)
    commit(context, "Delete", liftSelection(context, box).lifting, assign(context.selection.box, "value", undefined));
}

export function copySelection(context: EditContext): void {
  if (!context.selection.box.value) return;
  const { copied } = liftSelection(context, context.selection.box.value);
  context.selection.clipboard.value = copied;
  context.notices.tell(`Copied ${counted(copied.cells.length, "cell")}.`);
}
