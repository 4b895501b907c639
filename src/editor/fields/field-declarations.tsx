/** The form in which fields are declared, for types that have no script to read them from, and for levels. */

import { useSignal } from "@preact/signals";
import { ArrowUp, ChevronDown, ChevronRight, Plus, X } from "lucide-preact";
import type { VNode } from "preact";
import { defaultValue, readValue } from "../../model/entities/field-values.ts";
import { FIELD_TYPES, type FieldDefinition, type FieldType, type ValueType } from "../../model/entities/fields.ts";
import type { PanelProps } from "../app.ts";
import { moved, nameError, unusedName } from "../core/named-lists.ts";
import { Choice, IconButton, Row, TextInput } from "../ui/controls.tsx";
import { ValueInput } from "./value-input.tsx";

const TYPE_LABELS: Record<FieldType, string> = {
  bool: "On or off",
  int: "Whole number",
  float: "Number",
  text: "Text",
  "long-text": "Long text",
  enum: "One of a list",
  color: "Colour",
  vector: "Vector",
  file: "File",
  list: "List",
  entity: "Entity",
  points: "Points",
  any: "Any JSON",
};

const typeOptions = (types: readonly FieldType[]): [string, string][] => types.map((type) => [type, TYPE_LABELS[type]]);

/** A type with the settings that it cannot do without. */
const newValueType = (type: FieldType): ValueType => ({
  type,
  ...(type === "enum" && { options: ["first", "second"] }),
  ...(type === "list" && { of: { type: "text" } }),
});

interface DeclarationsProps extends PanelProps {
  fields: readonly FieldDefinition[];
  /** `renamed` is given when a field has another name, so that its values can follow. */
  onChange(fields: FieldDefinition[], renamed?: [from: string, to: string]): void;
}

export function FieldDeclarations({ app, fields, onChange }: DeclarationsProps): VNode {
  const open = useSignal<number | undefined>(undefined);
  const add = (): void => {
    open.value = fields.length;
    onChange([...fields, { name: unusedName("field", fields).replace("-", "_"), type: "text" }]);
  };
  return (
    <div class="declarations">
      {fields.map((field, index) => {
        const { name, group, doc } = field;
        const isOpen = open.value === index;
        const change = (next: FieldDefinition): void => onChange(fields.with(index, next));
        return (
          <fieldset key={index} aria-label={`Field ${name}`}>
            <header>
              <IconButton
                label={`Settings of ${name}`}
                tip=""
                icon={isOpen ? ChevronDown : ChevronRight}
                onClick={() => Object.assign(open, { value: isOpen ? undefined : index })}
              />
              <TextInput
                label={`Name of ${name}`}
                value={name}
                validate={(wanted) => nameError(wanted, name, fields)}
                onChange={(to) => onChange(fields.with(index, { ...field, name: to }), [name, to])}
              />
              <Choice
                label={`Type of ${name}`}
                value={field.type}
                options={typeOptions(FIELD_TYPES)}
                onChange={(type) => change({ name, group, doc, ...newValueType(type as FieldType) })}
              />
              <IconButton
                label={`Remove ${name}`}
                tip=""
                icon={X}
                onClick={() => onChange(fields.toSpliced(index, 1))}
              />
            </header>
            {isOpen && <FieldSettings app={app} field={field} onChange={change} />}
            {isOpen && index > 0 && (
              <IconButton
                label="Move up"
                tip=""
                icon={ArrowUp}
                wide
                onClick={() => [onChange(moved(fields, field, -1)), Object.assign(open, { value: index - 1 })]}
              />
            )}
          </fieldset>
        );
      })}
      <IconButton label="Add a field" tip="" icon={Plus} wide class="filled" onClick={add} />
    </div>
  );
}

const anyText = (): undefined => undefined;

function FieldSettings(props: PanelProps & { field: FieldDefinition; onChange(field: FieldDefinition): void }): VNode {
  const { app, field, onChange } = props;
  const { kind } = app.editor.level;
  const { name, of } = field;
  /** A default that no longer suits the field, such as an option that is gone, is dropped. */
  const retype = (settings: Partial<ValueType>): void => {
    const next = { ...field, ...settings };
    onChange({ ...next, default: field.default === undefined ? undefined : readValue(next, field.default, kind) });
  };
  const itemTypes = FIELD_TYPES.filter((type) => type !== "list" && type !== "points");
  return (
    <>
      {of && (
        <Row label="Of">
          <Choice
            label={`Items of ${name}`}
            value={of.type}
            options={typeOptions(itemTypes)}
            onChange={(type) => retype({ of: newValueType(type as FieldType) })}
          />
        </Row>
      )}
      <TypeSettings
        name={name}
        type={of ?? field}
        onChange={(settings) => retype(of ? { of: { ...of, ...settings } } : settings)}
      />
      {(of ?? field).type !== "entity" && (
        <Row label="Default">
          <ValueInput
            app={app}
            label={`Default of ${name}`}
            type={field}
            value={defaultValue(field, kind)}
            onChange={(value) => onChange({ ...field, default: value })}
          />
        </Row>
      )}
      {(["group", "doc"] as const).map((key) => (
        <Row key={key} label={key === "doc" ? "Help" : "Group"}>
          <TextInput
            label={`${key === "doc" ? "Help" : "Group"} of ${name}`}
            value={field[key] ?? ""}
            validate={anyText}
            onChange={(text) => onChange({ ...field, [key]: text || undefined })}
          />
        </Row>
      ))}
    </>
  );
}

const listed = (text: string): string[] => [...new Set(text.split(",").map((each) => each.trim()))].filter(Boolean);

function TypeSettings(props: { name: string; type: ValueType; onChange(settings: Partial<ValueType>): void }): VNode {
  const { name, type, onChange } = props;
  const limitError = (key: "min" | "max", text: string): string | undefined => {
    const limits: ValueType = { ...type, [key]: text === "" ? undefined : Number(text) };
    const { min = -Infinity, max = Infinity } = limits;
    if (!Number.isFinite(Number(text))) return "Give a number, or nothing.";
    return min > max ? "The least cannot be above the most." : undefined;
  };
  return (
    <>
      {["int", "float"].includes(type.type) && (
        <Row label="Range">
          {(["min", "max"] as const).map((key) => (
            <TextInput
              key={key}
              label={`${key === "min" ? "Least" : "Most"} ${name}`}
              placeholder={key === "min" ? "Least" : "Most"}
              value={String(type[key] ?? "")}
              validate={(text) => limitError(key, text)}
              onChange={(text) => onChange({ [key]: text === "" ? undefined : Number(text) })}
            />
          ))}
        </Row>
      )}
      {type.type === "enum" && (
        <Row label="Options" note="Put commas between them.">
          <TextInput
            label={`Options of ${name}`}
            value={type.options?.join(", ") ?? ""}
            validate={(text) => (listed(text).length > 0 ? undefined : "Give an option or more.")}
            onChange={(text) => onChange({ options: listed(text), values: type.values && [...listed(text).keys()] })}
          />
        </Row>
      )}
      {type.type === "enum" && (
        <Row label="Given as" note="A C# or GDScript enum takes a number.">
          <Choice
            label={`How ${name} is given`}
            value={type.values ? "number" : "name"}
            options={[
              ["name", "Its name"],
              ["number", "Its number, from 0"],
            ]}
            onChange={(how) =>
              onChange({ values: how === "name" ? undefined : type.options?.map((_, index) => index) })
            }
          />
        </Row>
      )}
      {type.type === "vector" && (
        <Row label="Numbers">
          <Choice
            label={`Size of ${name}`}
            value={String(type.size ?? "")}
            options={[["", "2 in 2D, and 3 in 3D"], "2", "3", "4"]}
            onChange={(size) => onChange({ size: size ? (Number(size) as ValueType["size"]) : undefined })}
          />
        </Row>
      )}
    </>
  );
}
