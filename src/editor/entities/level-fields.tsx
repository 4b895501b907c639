import { useSignal } from "@preact/signals";
import type { VNode } from "preact";
import type { FieldDefinition } from "../../model/entities/fields.ts";
import { assign, group } from "../../model/history.ts";
import { levelFieldsOf } from "../../resolve/entities/definitions.ts";
import type { PanelProps } from "../app.ts";
import { changeLevelFields } from "../core/entities/entity-edits.ts";
import { renamingField } from "../core/entities/field-rewrites.ts";
import { withField } from "../core/entities/with-field.ts";
import { FieldDeclarations } from "../fields/field-declarations.tsx";
import { FieldRows } from "../fields/field-rows.tsx";

/** The level dialog's section for the level's own fields, such as its music. */
export function LevelFieldRows({ app }: PanelProps): VNode {
  const { document, project, level } = app.editor;
  const isDeclaring = useSignal(false);
  const { levelFields = [] } = project;
  const declare = (fields: FieldDefinition[], renamed?: [string, string]): void => {
    const values = renamed ? [renamingField(document, {}, ...renamed)] : [];
    document.apply("Change the fields of levels", group([assign(project, "levelFields", fields), ...values]));
  };
  return (
    <>
      <h3>
        <span>{isDeclaring.value ? "Fields of all levels" : "Fields"}</span>
        <button type="button" onClick={() => Object.assign(isDeclaring, { value: !isDeclaring.value })}>
          {isDeclaring.value ? "Show their values" : "Declare fields"}
        </button>
      </h3>
      {isDeclaring.value ? (
        <FieldDeclarations app={app} fields={levelFields} onChange={declare} />
      ) : (
        <FieldRows
          app={app}
          list={levelFieldsOf(project, level.kind)}
          given={[level.fields]}
          onChange={(name, value) =>
            changeLevelFields(app.editor, `Change ${name}`, withField(level.fields, name, value))
          }
          onRename={(from, to) => document.apply("Move values", renamingField(document, {}, from, to))}
        />
      )}
      {levelFields.length === 0 && !isDeclaring.value && (
        <small>Each level can have values of its own for the game, such as its music.</small>
      )}
    </>
  );
}
