import { Settings2, X } from "lucide-preact";
import type { VNode } from "preact";
import { counted } from "../../base/problem.ts";
import type { FieldDefinition } from "../../model/entities/fields.ts";
import type { Properties } from "../../model/properties.ts";
import { fieldNamed, suitsLevel } from "../../resolve/entities/definitions.ts";
import type { LevelEntity } from "../../resolve/entities/level-entities.ts";
import type { PanelProps } from "../app.ts";
import { offerLinkBack } from "../core/entities/door-links.ts";
import {
  changeFields,
  changeSelected,
  idError,
  moveSelectedToLayer,
  ownFields,
  renameEntity,
  selectedEntities,
  setField,
} from "../core/entities/entity-edits.ts";
import { renamingField } from "../core/entities/field-rewrites.ts";
import { layerRefusal } from "../core/stroke.ts";
import { FieldRows } from "../fields/field-rows.tsx";
import { PartHeader } from "../part-rules/part-header.tsx";
import { Choice, IconButton, TextInput } from "../ui/controls.tsx";
import { openDialog } from "../ui/open-dialog.ts";
import { TransformRows } from "./transform-rows.tsx";
import { typeNamed } from "./type-edits.ts";
import { TypeIcon } from "./type-icon.tsx";

type SelectionProps = PanelProps & { all: readonly LevelEntity[] };

/** The panel of the selected entities. Several of one type are edited together. */
export function Inspector({ app }: PanelProps): VNode {
  const { editor } = app;
  const all = selectedEntities(editor);
  if (all.length === 0) return <small class="nothing">Select an entity to see its fields.</small>;
  const [{ entity, definition, part }] = all;
  const isOneType = all.every((each) => each.entity.type === entity.type && !each.part === !part);
  const refusal = layerRefusal(all);
  const openType = (): void => {
    editor.entities.typeName.value = entity.type;
    openDialog("entity type");
  };
  const setOthers = (others: Properties): void =>
    changeFields(editor, "Change properties", selectedEntities(editor), (own) => ({
      ...Object.fromEntries(Object.entries(own).filter(([name]) => definition && fieldNamed(definition, name))),
      ...others,
    }));
  return (
    <section class="inspector" aria-label="Inspector" key={editor.entities.selected.value.slice(0, 50).join("/")}>
      <header>
        {isOneType && !part && <TypeIcon app={app} definition={definition} />}
        {all.length === 1 ? (
          <TextInput
            label="Id"
            value={entity.id}
            validate={(id) => idError(editor, id, entity.id)}
            onChange={(id) => renameEntity(editor, editor.entityIndex.find(entity.id) ?? all[0], id)}
          />
        ) : (
          <h2>{counted(all.length, "entity", "entities")}</h2>
        )}
        {isOneType && !part && typeNamed(editor, entity.type) && (
          <IconButton label="Its type" icon={Settings2} onClick={openType} />
        )}
        <IconButton
          label="Deselect"
          tip=""
          icon={X}
          onClick={() => Object.assign(editor.entities.selected, { value: [] })}
        />
      </header>
      {refusal && <p>{refusal}.</p>}
      <div class="scrolls" inert={refusal !== undefined}>
        {all.length === 1 && <PartHeader app={app} of={all[0]} />}
        {isOneType && definition && (
          <FieldRows
            app={app}
            list={definition}
            given={all.map((each) => ownFields(editor, each))}
            inherited={part?.rule?.properties}
            canPick
            onChange={(name, value) => {
              setField(editor, name, value);
              if (name === "to") offerLinkBack(editor);
            }}
            onOthers={all.length === 1 && !definition.otherNames ? setOthers : undefined}
            onRename={(from, to) => {
              const holder = { [part ? "part" : "type"]: entity.type };
              editor.document.apply("Move values", renamingField(editor.document, holder, from, to));
            }}
          />
        )}
        {!isOneType && <SharedFields app={app} all={all} />}
        {!all.some((each) => each.part) && <PlacementRows app={app} all={all} />}
      </div>
    </section>
  );
}

/** The fields that entities of several types all have, as those of a script that they inherit from. */
function SharedFields({ app, all }: SelectionProps): VNode {
  const { editor } = app;
  const definitions = [...new Set(all.map(({ definition }) => definition))];
  const isShared = ({ name, type }: FieldDefinition): boolean =>
    definitions.every((each) => each && fieldNamed(each, name)?.type === type);
  const list = { levelKind: editor.level.kind, fields: definitions[0]?.fields.filter(isShared) ?? [] };
  const given = all.map((each) =>
    Object.fromEntries(Object.entries(ownFields(editor, each) ?? {}).filter(([name]) => fieldNamed(list, name))),
  );
  return (
    <FieldRows app={app} list={list} given={given} canPick onChange={(name, value) => setField(editor, name, value)} />
  );
}

/** Offers some names. If the entities do not all have the same one, a blank entry is chosen. */
function SharedChoice(props: {
  label: string;
  values: string[];
  names: string[];
  onChange(name: string): void;
}): VNode {
  const { label, values, names, onChange } = props;
  const shared = values.every((value) => value === values[0]) ? values[0] : "";
  const options = names.includes(shared) ? names : [[shared, shared || "Several"] as const, ...names];
  return (
    <div class="field">
      <span>{label}</span>
      <div>
        <Choice label={label} value={shared} options={options} onChange={onChange} />
      </div>
    </div>
  );
}

function PlacementRows({ app, all }: SelectionProps): VNode {
  const { editor } = app;
  const layers = editor.document.editableLayers;
  return (
    <div class="fields placement">
      {all.length === 1 && <TransformRows app={app} entity={all[0].entity} />}
      <SharedChoice
        label="Type"
        values={all.map(({ entity }) => entity.type)}
        names={[...editor.entityIndex.definitions.values()].filter(suitsLevel).map(({ name }) => name)}
        onChange={(type) => changeSelected(editor, "Change type", (entity) => ({ ...entity, type }))}
      />
      <SharedChoice
        label="Layer"
        values={all.map(({ layer }) => layer.name)}
        names={layers.map(({ name }) => name)}
        onChange={(name) => moveSelectedToLayer(editor, layers[layers.findIndex((layer) => layer.name === name)])}
      />
    </div>
  );
}
