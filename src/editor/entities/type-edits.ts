import type { Entity } from "../../model/entities/entity.ts";
import type { EntityType } from "../../model/entities/fields.ts";
import { putEntity } from "../../model/entities/put-entity.ts";
import { assign, type Edit, group } from "../../model/history.ts";
import type { LayerEntity } from "../../model/level.ts";
import type { Editor } from "../core/editor.ts";
import { renamingField } from "../core/entities/field-rewrites.ts";
import { unusedName } from "../core/named-lists.ts";

/** One of the project's own types. A built-in type has no settings. */
export const typeNamed = ({ project }: Editor, name: string): EntityType | undefined =>
  project.entities?.find((type) => type.name === name);

/** The entities of a type, in every level. */
export const entitiesOfType = ({ project }: Editor, name: string): LayerEntity[] =>
  project.levels
    .flatMap(({ layers }) => layers)
    .flatMap((layer) => [...layer.entities].flatMap((entity) => (entity.type === name ? [{ layer, entity }] : [])));

/** Adds a type with no scene, and returns its name. */
export function addType(editor: Editor): string {
  const { project, document } = editor;
  const name = unusedName("thing", [...editor.entityIndex.definitions.values()]);
  document.apply("Add type", assign(project, "entities", [...(project.entities ?? []), { name }]));
  editor.chooseEntityType(name);
  return name;
}

function replacing({ project }: Editor, type: EntityType, next: EntityType | undefined): Edit {
  const types = project.entities?.flatMap((each) => (each === type ? (next ?? []) : each));
  return assign(project, "entities", types);
}

/** Replaces each entity of a type, or deletes it if `change` gives nothing. */
function changingEntities(editor: Editor, name: string, change: (entity: Entity) => Entity | undefined): Edit {
  editor.document.touchAllLevels();
  const all = entitiesOfType(editor, name);
  return group(all.map(({ layer, entity }) => putEntity(layer.entities, entity.id, change(entity))));
}

/** If a field was renamed, its values follow on every entity of the type. */
export function changeType(editor: Editor, type: EntityType, next: EntityType, renamed?: [string, string]): void {
  const values = renamed ? [renamingField(editor.document, { type: type.name }, ...renamed)] : [];
  editor.document.apply("Change type", group([replacing(editor, type, next), ...values]));
}

/** The entities keep their ids, since those name their nodes. */
export function renameType(editor: Editor, type: EntityType, name: string): void {
  const { typeName, pending } = editor.entities;
  const edits = [
    replacing(editor, type, { ...type, name }),
    changingEntities(editor, type.name, (entity) => ({ ...entity, type: name })),
    assign(typeName, "value", name),
    assign(pending, "value", pending.value && { kind: "place", type: name }),
  ];
  editor.document.apply("Rename type", group(edits));
}

/** Deletes a type, and its entities in every level. */
export function removeType(editor: Editor, type: EntityType): void {
  const edits = [replacing(editor, type, undefined), changingEntities(editor, type.name, () => undefined)];
  editor.document.apply("Delete type", group(edits));
  editor.selectEntities([]);
}
