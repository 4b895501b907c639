/** The edits of the selection, a box that holds the cells and entities of every layer that is neither hidden nor locked. */

import { counted, quoteAll } from "../../base/problem.ts";
import { addVec3, type Box, contains, joinBoxes, MAX_COORDINATE, type Vec3 } from "../../base/space.ts";
import { type Cell, sameCell } from "../../model/cell.ts";
import { putEntity } from "../../model/entities/put-entity.ts";
import { assign } from "../../model/history.ts";
import type { LayerEntity } from "../../model/level.ts";
import { type PastedEntities, withOwnPartIds } from "./2d/kept-ids.ts";
import type { EditContext } from "./context.ts";
import type { CopiedCells, PlacedCell } from "./copied-cells.ts";
import { cellsIn, copyOf, placeCopy } from "./copied-cells.ts";
import { followingMoved, placedCopies } from "./entities/entity-copies.ts";
import { entitiesIn, isAmong } from "./entities-among-cells.ts";
import { boundsOfChanges, type LayerChange } from "./level-editing.ts";
import { cellsAndEntities } from "./rename-and-delete.ts";
import { mirrorCopy, turnCopy } from "./reshaped-copies.ts";
import { cutAwayRefusal, layerRefusal, Stroke } from "./stroke.ts";
import { CANNOT_TURN, canTurnOn } from "./tilesets/patterns.ts";
import { onSelectionGrid, selectionGrid } from "./tilesets/selected-tiles.ts";
import { StaggeredCells } from "./tilesets/staggered-cells.ts";

export const boxAt = (corner: Vec3, { size }: CopiedCells): Box => ({ min: corner, max: addVec3(corner, size) });

/** A selected cell, with the cell that it covers. That one comes back when the selection moves on. */
type SelectedCell = PlacedCell & { covered?: Cell };

/**
 * For each selection that was moved or pasted: its own cells and entities, and their box. Those around them are not
 * picked up.
 */
const floatingCells = new WeakMap<Box, { box: Box; cells: SelectedCell[]; ids: ReadonlySet<string> }>();

function selectedCells(context: EditContext, whole: Box): SelectedCell[] {
  const { document, editing } = context;
  const { level, editableLayers: layers } = document;
  const box: Box = { ...whole, max: [whole.max[0], Math.min(whole.max[1], editing.ceiling), whole.max[2]] };
  const floating = floatingCells.get(whole);
  const inLevel = cellsIn(onSelectionGrid(context, layers), box);
  // A reload from disk gives the level other layers.
  if (!floating?.cells.every(({ layer }) => level.layers.includes(layer))) return inLevel;
  // One that has been painted over since is no longer the selection's.
  const own = floating.cells.filter(
    ({ layer, at, cell }) => layers.includes(layer) && contains(box, at) && sameCell(layer.get(at), cell),
  );
  return [...own, ...inLevel.filter(({ at }) => !contains(floating.box, at))];
}

function selectedEntities(context: EditContext, box: Box): LayerEntity[] {
  const floating = floatingCells.get(box);
  return entitiesIn(context, box).filter(
    ({ entity }) => !floating || floating.ids.has(entity.id) || !isAmong(context, entity, floating.box),
  );
}

/** Returns what is selected, and the changes that would take its cells out of the level. */
export function liftSelection(context: EditContext, box: Box): { copied: CopiedCells; lifting: LayerChange[] } {
  const cells = selectedCells(context, box);
  return {
    copied: copyOf(context.document.level, box, cells, selectedEntities(context, box)),
    lifting: cells.map(({ layer, at, covered }) => ({ layer, at, cell: covered })),
  };
}

/** Changes which floors are selected. Cells that were put down still give back what they cover when they move on. */
export function resizeSelection(context: EditContext, box: Box): void {
  const floating = context.selection.box.value && floatingCells.get(context.selection.box.value);
  if (floating) floatingCells.set(box, floating);
  context.selection.box.value = box;
}

/** Says why some cells and entities cannot all be put in the level, if they cannot. */
function refusalOf(
  context: EditContext,
  cells: readonly PlacedCell[],
  entities: readonly LayerEntity[],
): string | undefined {
  const [refusal, hidden] = [layerRefusal([...cells, ...entities]), cutAwayRefusal(context, cells)];
  if (refusal) return `${refusal}, so nothing was pasted.`;
  if (hidden) return `${hidden}.`;
  const places = [...cells, ...entities.map(({ entity }) => entity)].map(({ at }) => at);
  return places.every((at) => at.every((part) => Math.abs(part) <= MAX_COORDINATE))
    ? undefined
    : "Some of the cells would lie past the edge of the world.";
}

/** Gives pasted entities ids that are free. */
function pastedEntities(
  context: EditContext,
  { from: kind, level, wereCut }: CopiedCells,
  all: readonly LayerEntity[],
): PastedEntities {
  const copied = { kind, level: level.name, wereCut, entities: all.map(({ entity }) => entity) };
  const { entities, newIds } = placedCopies(context, copied, [0, 0, 0]);
  return { entities: all.map(({ layer }, index) => ({ layer, entity: entities[index] })), newIds };
}

/**
 * Puts cells and entities in the level, with any layers that they need, and selects them. Undo puts the selection back
 * too. With `lifting` they are being moved, and without it pasted.
 */
export function placeSelection(
  context: EditContext,
  label: string,
  copied: CopiedCells,
  corner: Vec3,
  lifting?: LayerChange[],
): void {
  const {
    document: { level },
    editing,
    notices,
  } = context;
  const { changes, layers, entities: moved } = placeCopy(context.document, editing, copied, corner);
  const refusal = refusalOf(context, changes, moved);
  if (refusal) {
    notices.tell(refusal);
    return;
  }
  const pasted = lifting
    ? { entities: moved, newIds: new Map<string, string>() }
    : pastedEntities(context, copied, moved);
  const { cells: placed, entities, newIds } = withOwnPartIds(context, copied, changes, lifting ?? [], pasted);
  const following = copied.wereCut && newIds.size > 0 && followingMoved(context, copied.level.name, newIds);

  const keyOf = ({ layer, at }: LayerChange): string => `${at.join()} ${layer.name}`;
  const lifted = new Map(lifting?.map((change) => [keyOf(change), change]));
  const coveredBy = (change: LayerChange): Cell | undefined =>
    lifted.has(keyOf(change)) ? lifted.get(keyOf(change))?.cell : change.layer.get(change.at);
  // On a staggered grid, every other row may have moved out of the box.
  const bounds = boundsOfChanges(placed);
  const plain = boxAt(corner, copied);
  const sticksOut = bounds && placed.some(({ at }) => !contains(plain, at));
  const box = sticksOut ? (entities.length > 0 ? joinBoxes(plain, bounds) : bounds) : plain;
  floatingCells.set(box, {
    box,
    cells: placed.map((change) => ({ ...change, covered: coveredBy(change) })),
    ids: new Set(entities.map(({ entity }) => entity.id)),
  });

  const added = layers.filter((layer) => !level.layers.includes(layer)).map(({ name }) => name);
  const stroke = new Stroke(context, label);
  if (added.length > 0) stroke.apply(assign(level, "layers", layers));
  if (following) stroke.apply(following);
  stroke.add([...(lifting ?? []), ...placed]);
  for (const { layer, entity } of entities) stroke.apply(putEntity(layer.entities, entity.id, entity));
  stroke.finish(assign(context.selection.box, "value", box));
  if (copied.wereCut) context.selection.clipboard.value = { ...copied, wereCut: false };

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

export function turnSelection(context: EditContext): void {
  const { box, clipboard, isPasting } = context.selection;
  const cells = isPasting.value ? clipboard.value?.cells : box.value && selectedCells(context, box.value);
  const space = selectionGrid(context);
  if (!canTurnOn(space) && cells?.some(({ cell }) => cell.tile)) context.notices.tell(CANNOT_TURN);
  else if (cells && new StaggeredCells(space.grid).axis !== undefined)
    context.notices.tell("Staggered rows cannot be turned. They can be mirrored.");
  else reshape(context, "Turn", (copied) => turnCopy(context, copied));
}

export const mirrorSelection = (context: EditContext, axis: 0 | 2): void =>
  reshape(context, "Mirror", (copied) => mirrorCopy(context, copied, axis));

export function deleteSelection(context: EditContext, label = "Delete"): void {
  const box = context.selection.box.value;
  if (!box) return;
  const { copied, lifting } = liftSelection(context, box);
  const stroke = new Stroke(context, label);
  stroke.add(lifting);
  for (const { layer, entity } of copied.entities) stroke.apply(putEntity(layer.entities, entity.id, undefined));
  stroke.finish(assign(context.selection.box, "value", undefined));
}

export function copySelection(context: EditContext, wereCut = false): void {
  if (!context.selection.box.value) return;
  const { copied } = liftSelection(context, context.selection.box.value);
  context.selection.clipboard.value = { ...copied, wereCut };
  context.notices.tell(
    `${wereCut ? "Cut" : "Copied"} ${cellsAndEntities(copied.cells.length, copied.entities.length)}.`,
  );
}

export function cutSelection(context: EditContext): void {
  copySelection(context, true);
  deleteSelection(context, "Cut");
}
