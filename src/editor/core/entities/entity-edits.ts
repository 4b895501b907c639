/** The edits of the selected entities. Each is one step of undo. */

import { counted } from "../../../base/problem.ts";
import { addVec3, to3D, type Vec3 } from "../../../base/space.ts";
import { type Entity, ID_ADVICE, ID_PATTERN } from "../../../model/entities/entity.ts";
import { putEntity } from "../../../model/entities/put-entity.ts";
import { assign, type Edit, group, paint } from "../../../model/history.ts";
import { Layer } from "../../../model/layer.ts";
import type { Properties, PropertyValue } from "../../../model/properties.ts";
import type { LevelEntity } from "../../../resolve/entities/level-entities.ts";
import { givingPartId, keepingPartIds } from "../2d/kept-ids.ts";
import { partAt } from "../2d/layer-parts.ts";
import type { EditContext } from "../context.ts";
import { protectionOf } from "../document.ts";
import { unusedLayerName } from "../named-lists.ts";
import { layerRefusal } from "../stroke.ts";
import { redirectingReferences } from "./field-rewrites.ts";
import { rounded } from "./snapping.ts";
import { withField } from "./with-field.ts";

export const selectedEntities = ({ entities, entityIndex }: EditContext): LevelEntity[] =>
  entities.selected.value.flatMap((id) => entityIndex.find(id) ?? []);

/** The selected entities that have a place of their own. A part lies where its icons are painted. */
export const movableEntities = (context: EditContext): LevelEntity[] =>
  selectedEntities(context).filter(({ part }) => !part);

/** Like `movableEntities`, but it also tells the person if parts are selected, since those will be left out. */
export function entitiesToChange(context: EditContext): LevelEntity[] {
  if (selectedEntities(context).some(({ part }) => part))
    context.notices.tell("A part is moved and copied with its cells. Use the Select tool, which takes entities too.");
  return movableEntities(context);
}

export const selecting = ({ entities }: EditContext, ids: readonly string[]): Edit =>
  assign(entities.selected, "value", ids);

/** Whether some entities may be changed. If one is on a locked layer, the person is told so. */
export function mayChange({ notices }: EditContext, all: readonly { layer: Layer }[]): boolean {
  const refusal = layerRefusal(all);
  if (refusal) notices.tell(`${refusal}.`);
  return all.length > 0 && !refusal;
}

/** Replaces each selected entity that has a place of its own. */
export function changeSelected(context: EditContext, label: string, change: (entity: Entity) => Entity): void {
  const all = entitiesToChange(context);
  if (!mayChange(context, all)) return;
  context.document.apply(
    label,
    group(all.map(({ layer, entity }) => putEntity(layer.entities, entity.id, change(entity)))),
  );
}

export const nudgeSelected = (context: EditContext, by: Vec3): void =>
  changeSelected(context, "Move", (entity) => ({ ...entity, at: rounded(addVec3(entity.at, by)) }));

/** The values that are an entity's own. A part's rule may give it more. */
export function ownFields({ tiles }: EditContext, { layer, entity, part }: LevelEntity): Properties | undefined {
  return part ? partAt(layer, [part.part.x, part.part.y], tiles.rules)?.own : entity.fields;
}

/** Repaints each of a part's cells, so that whatever is left of the part after an edit still has its fields. */
function repaintingPart({ tiles }: EditContext, { layer, part }: LevelEntity, properties: Properties | null): Edit {
  const cells = (part && partAt(layer, [part.part.x, part.part.y], tiles.rules)?.cells) ?? [];
  return paint(
    layer,
    cells.map((at) => {
      const cell = layer.get2D(...at);
      return [to3D(at), cell && properties ? { ...cell, properties } : undefined];
    }),
  );
}

/** Changes the own fields of some entities, which may be parts. */
export function changeFields(
  context: EditContext,
  label: string,
  all: readonly LevelEntity[],
  change: (own: Properties) => Properties | undefined,
): void {
  if (!mayChange(context, all)) return;
  const edits = all.map((each) => {
    const { layer, entity, part } = each;
    const fields = change(ownFields(context, each) ?? {}) ?? {};
    const edit = part
      ? repaintingPart(context, each, fields)
      : putEntity(layer.entities, entity.id, { ...entity, fields });
    return { edit, fields };
  });
  const keeping = keepingPartIds(context, { all: edits.flatMap(({ fields }) => Object.values(fields)) });
  context.document.apply(label, group([...edits.map(({ edit }) => edit), keeping]));
}

/** Changes the open level's own fields. */
export function changeLevelFields(context: EditContext, label: string, fields: Properties | undefined): void {
  const { document } = context;
  document.apply(label, group([assign(document.level, "fields", fields), keepingPartIds(context, fields)]));
}

/** Gives a field of the selected entities a value, or with none its default. */
export const setField = (context: EditContext, name: string, value: PropertyValue | undefined): void =>
  changeFields(context, `Change ${name}`, selectedEntities(context), (own) => withField(own, name, value));

/** The layer that new entities go to: the one that was picked for them, or else the last one that has entities. */
export function entityLayerOf({
  document: { level },
  choice,
}: Pick<EditContext, "document" | "choice">): Layer | undefined {
  const forEntities = level.layers.filter(({ entities, name }) => entities.size > 0 || name === ENTITY_LAYER);
  const picked = choice.layerIsPicked.value ? choice.layerIn(level) : undefined;
  return picked ?? forEntities.findLast((layer) => !protectionOf(layer)) ?? forEntities.at(-1);
}

/** Adds entities and selects them. A level that has no layer for them gets one. */
export function addingEntities(context: EditContext, added: readonly Entity[], wanted?: Layer): Edit | undefined {
  const { level } = context.document;
  const layer = wanted ?? entityLayerOf(context) ?? new Layer(unusedLayerName(ENTITY_LAYER, level.layers));
  if (!mayChange(context, [{ layer }])) return undefined;
  return group([
    ...(level.layers.includes(layer) ? [] : [assign(level, "layers", [...level.layers, layer])]),
    ...added.map((entity) => putEntity(layer.entities, entity.id, entity)),
    selecting(
      context,
      added.map(({ id }) => id),
    ),
  ]);
}

const ENTITY_LAYER = "Entities";

export function deleteSelected(context: EditContext, label = "Delete"): void {
  const all = selectedEntities(context);
  if (!mayChange(context, all)) return;
  const edits = all.map((each) =>
    each.part ? repaintingPart(context, each, null) : putEntity(each.layer.entities, each.entity.id, undefined),
  );
  context.document.apply(label, group([...edits, selecting(context, [])]));
  const gone = new Set(all.map(({ entity }) => entity.id));
  const broken = context.entityIndex.links.filter(({ to, level }) => level === undefined && gone.has(to)).length;
  if (broken > 0 && label === "Delete")
    context.notices.tell(`That leaves ${counted(broken, "reference")} with no target. See the problems.`);
}

/** Says what is wrong with giving an entity another id, if anything is. */
export function idError({ document, entityIndex }: EditContext, id: string, current: string): string | undefined {
  if (!ID_PATTERN.test(id)) return `A${ID_ADVICE.slice(1)}.`;
  return id !== current && entityIndex.idsOf(document.level).has(id) ? `"${id}" is taken.` : undefined;
}

/** Gives an entity another id. The references to it follow, in every level. */
export function renameEntity(context: EditContext, found: LevelEntity, id: string): void {
  if (!mayChange(context, [found])) return;
  const { document } = context;
  const [level, old] = [document.level.name, found.entity.id];
  const references = redirectingReferences(document, (target) =>
    target.level === level && target.entity === old ? { level, entity: id } : undefined,
  );
  const renaming = found.part ? givingPartId(found, id) : movingId(found.layer, old, id);
  document.apply("Rename entity", group([references, renaming, selecting(context, [id])]));
}

/** The entity is read when the edit is applied, since it may refer to itself, and so have changed just before. */
function movingId({ entities }: Layer, from: string, to: string): Edit {
  const move = (old: string, id: string): void => {
    const entity = entities.get(old) as Entity;
    entities.delete(old);
    entities.set({ ...entity, id });
  };
  return { apply: () => move(from, to), revert: () => move(to, from) };
}

export function moveSelectedToLayer(context: EditContext, target: Layer): void {
  const all = movableEntities(context);
  if (!mayChange(context, [...all, { layer: target }])) return;
  const edits = all.flatMap(({ layer, entity }) => [
    putEntity(layer.entities, entity.id, undefined),
    putEntity(target.entities, entity.id, entity),
  ]);
  context.document.apply("Move to layer", group(edits));
}
