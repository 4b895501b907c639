/** Duplicating, copying and pasting entities. */

import { counted } from "../../../base/problem.ts";
import { addVec3, type Vec3 } from "../../../base/space.ts";
import { subtract } from "../../../geometry/vector.ts";
import { type Entity, unusedId } from "../../../model/entities/entity.ts";
import { mapReferences, referenceTo } from "../../../model/entities/references.ts";
import { type Edit, group } from "../../../model/history.ts";
import type { EditContext } from "../context.ts";
import type { CopiedEntities } from "./entity-choices.ts";
import { addingEntities, deleteSelected, entitiesToChange, mayChange, selectedEntities } from "./entity-edits.ts";
import { redirectingReferences } from "./field-rewrites.ts";
import { rounded } from "./snapping.ts";

/** Copies entities of the open level. Their places are measured from `origin`. */
export function copyOfEntities({ document }: EditContext, all: readonly Entity[], origin: Vec3): CopiedEntities {
  const entities = all.map((entity) => ({ ...entity, at: subtract(entity.at, origin) }));
  return { kind: document.level.kind, level: document.level.name, entities, wereCut: false };
}

export interface PlacedCopies {
  entities: Entity[];
  /** The id of each copy, by the id of its original. */
  newIds: ReadonlyMap<string, string>;
}

/**
 * What copies become in the open level. They get ids that are free there, and references among them point at the copies.
 * Any other reference keeps its target, even if that is now in another level.
 */
export function placedCopies(
  { document, entityIndex }: EditContext,
  copied: CopiedEntities,
  origin: Vec3,
): PlacedCopies {
  const taken = entityIndex.idsOf(document.level);
  const [newIds, given] = [new Map<string, string>(), new Set<string>()];
  const own = new Set(copied.entities.map(({ id }) => id));
  const isInUse = entityIndex.idsInUse();
  const isTaken = (id: string): boolean => isInUse(id) || given.has(id) || own.has(id);
  for (const { id } of copied.entities) {
    const next = copied.wereCut && !taken.has(id) ? id : unusedId(id, isTaken);
    newIds.set(id, next);
    given.add(next);
  }
  const entities = copied.entities.map((entity) => ({
    ...entity,
    id: newIds.get(entity.id) as string,
    at: rounded(addVec3(entity.at, origin)),
    fields: mapReferences(entity.fields, ({ entity: target, level = copied.level }) => {
      const copy = level === copied.level ? newIds.get(target) : undefined;
      return copy === undefined ? referenceTo(target, level, document.level.name) : { entity: copy };
    }),
  }));
  return { entities, newIds };
}

export function duplicateSelected(context: EditContext): void {
  const all = entitiesToChange(context);
  if (all.length === 0) return;
  const copied = copyOfEntities(
    context,
    all.map(({ entity }) => entity),
    [0, 0, 0],
  );
  const layer = all.every((each) => each.layer === all[0].layer) ? all[0].layer : undefined;
  const adding = addingEntities(context, placedCopies(context, copied, [1, 0, 0]).entities, layer);
  if (adding) context.document.apply("Duplicate", adding);
}

/** A paste puts the lowest entity under the mouse, so that the others keep their snapping. Returns those that it copied. */
function fillClipboard(context: EditContext, wereCut: boolean): Entity[] {
  const entities = entitiesToChange(context).map(({ entity }) => entity);
  if (entities.length === 0) return [];
  const { at } = entities.reduce((lowest, each) => (each.at[1] < lowest.at[1] ? each : lowest));
  context.entities.clipboard.value = { ...copyOfEntities(context, entities, at), wereCut };
  context.selection.clipboard.value = undefined;
  return entities;
}

export function copySelected(context: EditContext): void {
  const { length } = fillClipboard(context, false);
  if (length === selectedEntities(context).length)
    context.notices.tell(`Copied ${counted(length, "entity", "entities")}.`);
}

export function cutSelected(context: EditContext): void {
  if (!mayChange(context, selectedEntities(context))) return;
  context.entities.selected.value = fillClipboard(context, true).map(({ id }) => id);
  deleteSelected(context, "Cut");
}

/**
 * Makes the references to entities that were cut from a level follow them into the open one. An entity that undo has
 * brought back has not moved after all.
 */
export function followingMoved(
  { document, entityIndex }: EditContext,
  from: string,
  newIds: ReadonlyMap<string, string>,
): Edit {
  const source = document.project.levels.find(({ name }) => name === from);
  const left = source && entityIndex.idsOf(source);
  return redirectingReferences(document, ({ level, entity }) => {
    const id = level === from && !left?.has(entity) ? newIds.get(entity) : undefined;
    return id === undefined ? undefined : { level: document.level.name, entity: id };
  });
}

export function pasteEntities(context: EditContext, copied: CopiedEntities, origin: Vec3): void {
  const { entities, newIds } = placedCopies(context, copied, origin);
  const adding = addingEntities(context, entities);
  if (!adding) return;
  const following = copied.wereCut ? [followingMoved(context, copied.level, newIds)] : [];
  context.document.apply("Paste", group([...following, adding]));
  context.entities.clipboard.value = { ...copied, wereCut: false };
}
