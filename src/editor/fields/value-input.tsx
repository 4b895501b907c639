/** A control for each type of field. */

import { ArrowUp, PenLine, Plus, X } from "lucide-preact";
import type { VNode } from "preact";
import { emptyValue, isColor, itemTypeOf } from "../../model/entities/field-values.ts";
import type { FieldType, ValueType } from "../../model/entities/fields.ts";
import type { PropertyValue } from "../../model/properties.ts";
import { moved } from "../core/named-lists.ts";
import { GameFileChoice } from "../scenes/file-choice.tsx";
import { Choice, IconButton, TextInput } from "../ui/controls.tsx";
import { jsonError } from "../ui/property-fields.tsx";
import { FloatValue, IntValue, VectorValue } from "./number-inputs.tsx";
import { ReferenceInput } from "./reference-input.tsx";
import type { ValueProps } from "./value-props.ts";
import { VerbatimText } from "./verbatim-text.tsx";

/** The browser's picker has no alpha, so that is kept from the old value, and can be typed. */
function ColorValue({ label, value, onChange }: ValueProps): VNode {
  const hex = value as string;
  const validate = (text: string): string | undefined =>
    isColor(text) ? undefined : "Give a colour such as #ffcc00, or #ffcc0080 with alpha.";
  return (
    <>
      <input
        type="color"
        aria-label={`${label} picker`}
        value={hex.slice(0, 7)}
        onChange={({ currentTarget }) => onChange(currentTarget.value + hex.slice(7))}
      />
      <TextInput label={label} value={hex} validate={validate} onChange={onChange} />
    </>
  );
}

function ListValue({ type, ...props }: ValueProps): VNode {
  const { app, label, canPick, onChange } = props;
  const { pending } = app.editor.entities;
  const isDrawing = pending.value?.kind === "draw" && pending.value.field === label;
  const items = props.value as PropertyValue[];
  const itemType: ValueType = type.type === "points" ? { type: "vector" } : itemTypeOf(type);
  const reorder = (index: number): void => onChange(moved([...items.keys()], index, -1).map((from) => items[from]));
  const added = (type.type === "points" && items.at(-1)) || emptyValue(itemType, app.editor.level.kind);
  return (
    <ol class="items">
      {items.map((item, index) => (
        <li key={index}>
          <div>
            <ValueInput
              {...props}
              label={`${label} ${index + 1}`}
              type={itemType}
              value={item}
              onChange={(next) => onChange(items.with(index, next))}
            />
          </div>
          {type.type === "list" && (
            <IconButton
              label={`Move ${label} ${index + 1} up`}
              tip=""
              icon={ArrowUp}
              disabled={index === 0}
              onClick={() => reorder(index)}
            />
          )}
          <IconButton
            label={`Remove ${label} ${index + 1}`}
            tip=""
            icon={X}
            onClick={() => onChange(items.toSpliced(index, 1))}
          />
        </li>
      ))}
      <li>
        <button type="button" class="filled" aria-label={`Add to ${label}`} onClick={() => onChange([...items, added])}>
          <Plus size={15} aria-hidden="true" /> Add
        </button>
        {type.type === "points" && canPick && (
          <button
            type="button"
            class="filled"
            aria-label={`Draw ${label}`}
            aria-pressed={isDrawing}
            onClick={() => Object.assign(pending, { value: isDrawing ? undefined : { kind: "draw", field: label } })}
          >
            <PenLine size={15} aria-hidden="true" /> Draw
          </button>
        )}
      </li>
    </ol>
  );
}

const INPUTS: Record<FieldType, (props: ValueProps) => VNode> = {
  bool: ({ label, value, onChange }) => (
    <input
      type="checkbox"
      aria-label={label}
      checked={value === true}
      onChange={({ currentTarget }) => onChange(currentTarget.checked)}
    />
  ),
  int: IntValue,
  float: FloatValue,
  text: ({ label, value, onChange }) => <VerbatimText label={label} value={value as string} onChange={onChange} />,
  "long-text": ({ label, value, onChange }) => (
    <VerbatimText label={label} value={value as string} isLong onChange={onChange} />
  ),
  enum: ({ label, type, value, onChange }) => (
    <Choice
      label={label}
      value={value as string}
      options={(type.options ?? []).map((name) => [name, name || "None"] as const)}
      onChange={onChange}
    />
  ),
  color: ColorValue,
  vector: VectorValue,
  file: ({ label, type, value, onChange }) => (
    <GameFileChoice label={label} value={value as string} endings={type.endings} onChange={onChange} />
  ),
  list: ListValue,
  points: ListValue,
  entity: ReferenceInput,
  any: ({ label, value, onChange }) => (
    <TextInput
      label={label}
      value={JSON.stringify(value)}
      validate={jsonError}
      onChange={(text) => onChange(JSON.parse(text))}
    />
  ),
};

export function ValueInput(props: ValueProps): VNode {
  const Input = INPUTS[props.type.type];
  return <Input {...props} />;
}
