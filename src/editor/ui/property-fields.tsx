import { Plus, Undo2, X } from "lucide-preact";
import type { VNode } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { Properties, PropertyValue } from "../../model/properties.ts";
import { nameError, unusedName } from "../core/named-lists.ts";
import { Check, Choice, IconButton, NumberInput, TextInput } from "./controls.tsx";

/** The types that a property can have, each with its first value. */
const TYPES: Record<string, PropertyValue> = { Number: 0, Text: "", "On/off": false, Vector: { x: 0, y: 0 }, JSON: [] };
const ANY_NUMBER = { decimal: true, min: -Number.MAX_SAFE_INTEGER, max: Number.MAX_SAFE_INTEGER };

function isVector(value: PropertyValue): value is { x: number; y: number } {
  return (
    value instanceof Object &&
    Object.entries(value)
      .map(([key, part]) => key + typeof part)
      .sort()
      .join() === "xnumber,ynumber"
  );
}

function typeOf(value: PropertyValue): string {
  if (typeof value === "object") return isVector(value) ? "Vector" : "JSON";
  return Object.keys(TYPES).find((type) => typeof TYPES[type] === typeof value) as string;
}

export function jsonError(text: string): string | undefined {
  try {
    JSON.parse(text);
    return undefined;
  } catch {
    return 'Give JSON, such as [1, 2] or {"open": true}.';
  }
}

function ValueField({
  label,
  value,
  onChange,
}: {
  label: string;
  value: PropertyValue;
  onChange(value: PropertyValue): void;
}): VNode {
  if (typeof value === "number") return <NumberInput label={label} value={value} {...ANY_NUMBER} onChange={onChange} />;
  if (typeof value === "string")
    return <TextInput label={label} value={value} validate={() => undefined} onChange={onChange} />;
  if (typeof value === "boolean") return <Check label={label} checked={value} onChange={onChange} />;
  if (!isVector(value))
    return (
      <TextInput
        label={label}
        value={JSON.stringify(value)}
        validate={jsonError}
        onChange={(text) => onChange(JSON.parse(text))}
      />
    );
  return (
    <>
      {(["x", "y"] as const).map((axis) => (
        <span key={axis} class="axis" data-axis={axis}>
          <NumberInput
            label={`${label} ${axis}`}
            value={value[axis]}
            {...ANY_NUMBER}
            onChange={(part) => onChange({ ...value, [axis]: part })}
          />
        </span>
      ))}
    </>
  );
}

interface FieldsProps {
  own: Properties | undefined;
  /** These are shown too. One that is changed becomes an own property. */
  inherited?: Properties;
  /** Names that cannot be given. */
  reserved?: readonly string[];
  onChange(own: Properties): void;
}

/** Edits a list of named values. */
export function PropertyFields({ own = {}, inherited = {}, reserved = [], onChange }: FieldsProps): VNode {
  const all = { ...inherited, ...own };
  // A cell keeps its properties sorted, so a row goes by when its name was first seen, and a rename moves nothing.
  const rows = useRef<string[]>([]);
  rows.current = [...new Set([...rows.current.filter((name) => Object.hasOwn(all, name)), ...Object.keys(all)])];
  const names = rows.current.map((name) => ({ name }));
  const set = (name: string, value: PropertyValue): void => onChange({ ...own, [name]: value });
  const remove = (name: string): void =>
    onChange(Object.fromEntries(Object.entries(own).filter(([key]) => key !== name)));
  const rename = (from: string, to: string): void => {
    rows.current = rows.current.map((name) => (name === from ? to : name));
    onChange(Object.fromEntries(Object.entries(own).map(([key, value]) => [key === from ? to : key, value])));
  };
  // The name of a property that has just been added is ready to be typed over.
  const [list, isAdding] = [useRef<HTMLDivElement>(null), useRef(false)];
  useLayoutEffect(() => {
    if (!isAdding.current) return;
    isAdding.current = false;
    const name = list.current?.querySelector<HTMLInputElement>("fieldset:last-of-type > input");
    name?.focus();
    name?.select();
  });
  const add = (): void => {
    isAdding.current = true;
    set(unusedName("property", names), 0);
  };
  return (
    <div class="properties" ref={list}>
      {rows.current.map((name, row) => {
        const [isOwn, isInherited] = [own, inherited].map((each) => Object.hasOwn(each, name));
        return (
          <fieldset key={row} aria-label={`Property ${name}`} class={isOwn && isInherited ? "changed" : ""}>
            {isInherited ? (
              <b>{name}</b>
            ) : (
              <TextInput
                label={`Name of ${name}`}
                value={name}
                validate={(next) =>
                  nameError(next, name, [...names, ...["__proto__", ...reserved].map((taken) => ({ name: taken }))])
                }
                onChange={(next) => rename(name, next)}
              />
            )}
            <Choice
              label={`Type of ${name}`}
              value={typeOf(all[name])}
              options={Object.keys(TYPES)}
              onChange={(type) => set(name, TYPES[type])}
            />
            <IconButton
              label={`${isInherited ? "Reset" : "Remove"} ${name}`}
              tip={isInherited ? "Use the rule's" : "Remove"}
              icon={isInherited ? Undo2 : X}
              disabled={!isOwn}
              onClick={() => remove(name)}
            />
            <div>
              <ValueField label={name} value={all[name]} onChange={(value) => set(name, value)} />
            </div>
          </fieldset>
        );
      })}
      <IconButton label="Add a property" tip="" icon={Plus} wide class="filled" onClick={add} />
    </div>
  );
}
