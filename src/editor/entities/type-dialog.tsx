import type { VNode } from "preact";
import { counted } from "../../base/problem.ts";
import { BUILT_IN_TYPES, type EntityType } from "../../model/entities/fields.ts";
import type { EntityDefinition } from "../../resolve/entities/definitions.ts";
import type { PanelProps } from "../app.ts";
import type { Editor } from "../core/editor.ts";
import { isSideView } from "../core/level-kinds.ts";
import { FieldDeclarations } from "../fields/field-declarations.tsx";
import { StandInRows } from "../play/stand-in-rows.tsx";
import { SceneChoice } from "../scenes/file-choice.tsx";
import { Choice, Row } from "../ui/controls.tsx";
import { closeDialog } from "../ui/open-dialog.ts";
import { NameRow } from "../ui/rows.tsx";
import { SettingsDialog } from "../ui/settings-dialog.tsx";
import { changeType, entitiesOfType, removeType, renameType, typeNamed } from "./type-edits.ts";

/** A type's entities may be in other levels, out of sight, so the person is asked first. */
async function askToRemove(editor: Editor, type: EntityType): Promise<void> {
  const all = entitiesOfType(editor, type.name);
  const items = editor.project.levels.flatMap(({ name, layers }) => {
    const { length } = all.filter(({ layer }) => layers.includes(layer));
    return length > 0 ? `${counted(length, "entity", "entities")} in "${name}"` : [];
  });
  const question = {
    title: `Delete "${type.name}"?`,
    text: "This also deletes:",
    items,
    note: "Undo brings all of it back.",
  };
  if (all.length > 0 && !(await editor.questions.confirm({ ...question, action: "Delete all", isDestructive: true })))
    return;
  closeDialog();
  removeType(editor, type);
}

function aboutScene({ scene, gameScene }: EntityDefinition): string | undefined {
  if (scene === undefined) return undefined;
  if (!gameScene) return "The scene cannot be read. See the problems.";
  const names = gameScene.fields.map(({ name }) => name).join(", ");
  if (names) return `Its script exports ${names}.`;
  return gameScene.otherProperties
    ? "Its script exports nothing."
    : "Its fields cannot be read, so declare them below.";
}

export function EntityTypeDialog({ app }: PanelProps): VNode | null {
  const { editor } = app;
  const type = typeNamed(editor, editor.entities.typeName.value);
  const definition = type && editor.entityIndex.definitions.get(type.name);
  if (!type || !definition) return null;
  const change = (settings: Partial<EntityType>): void => changeType(editor, type, { ...type, ...settings });
  return (
    <SettingsDialog editor={editor} title="Entity type" deletion={() => askToRemove(editor, type)}>
      <NameRow
        name={type.name}
        among={[...editor.entityIndex.definitions.values()]}
        onChange={(name) => renameType(editor, type, name)}
      />
      <Row label="Scene" note={aboutScene(definition)}>
        <SceneChoice value={type.scene} onChange={(scene) => change({ scene: scene || undefined, base: undefined })} />
      </Row>
      {type.scene === undefined && (
        <Row label="Based on" note="It becomes that, with more fields.">
          <Choice
            label="Based on"
            value={definition.base}
            options={BUILT_IN_TYPES}
            onChange={(name) => change({ base: BUILT_IN_TYPES.find((base) => base === name && base !== "marker") })}
          />
        </Row>
      )}
      {type.scene !== undefined && isSideView(editor.level) && (
        <StandInRows of={type} definition={definition} onChange={(standIn) => change({ standIn })} />
      )}
      <Row label="Colour">
        <input
          type="color"
          aria-label="Colour"
          value={definition.color}
          onChange={({ currentTarget }) => change({ color: currentTarget.value })}
        />
      </Row>
      <h3>Declared fields</h3>
      <FieldDeclarations
        app={app}
        fields={type.fields ?? []}
        onChange={(fields, renamed) => changeType(editor, type, { ...type, fields }, renamed)}
      />
    </SettingsDialog>
  );
}
