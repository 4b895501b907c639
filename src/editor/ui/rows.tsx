/** The rows that several forms have. */

import type { VNode } from "preact";
import type { Vec2, Vec3 } from "../../base/space.ts";
import type { Named } from "../core/named-lists.ts";
import { nameError } from "../core/named-lists.ts";
import { Check, NumberInput, Row, TextInput } from "./controls.tsx";

interface VectorProps<V> {
  label: string;
  note?: string;
  value: V;
  onChange(value: V): void;
  limits?: { min: number; max: number; decimal: boolean };
}

/** The limits of a size in pixels. */
export const PIXELS = { min: 1, max: 16384, decimal: false };
/** The limits of Godot's `z_index`. */
export const Z_INDEX = { min: -4096, max: 4096 };
/** The limits of a length in metres. */
export const METRES = { min: 0.001, max: 1000, decimal: true };

export function VectorRow<V extends Vec2 | Vec3>({ label, note, value, onChange, limits }: VectorProps<V>): VNode {
  return (
    <Row label={label} note={note}>
      {["x", "y", "z"].slice(0, value.length).map((name, axis) => (
        <span key={name} class="axis" data-axis={name}>
          <NumberInput
            label={`${label} ${name}`}
            value={value[axis]}
            {...limits}
            onChange={(part) => onChange(Object.assign([], value, { [axis]: part }))}
          />
        </span>
      ))}
    </Row>
  );
}

interface NameProps {
  name: string;
  /** The things from whose names it must differ. */
  among: Named;
  note?: string;
  onChange(name: string): void;
}

export function NameRow({ name, among, note, onChange }: NameProps): VNode {
  return (
    <Row label="Name" note={note}>
      <TextInput label="Name" value={name} validate={(wanted) => nameError(wanted, name, among)} onChange={onChange} />
    </Row>
  );
}

interface JoinsProps {
  others: readonly string[];
  joins: readonly string[];
  note?: string;
  onChange(joins: string[]): void;
}

export function JoinsRow({ others, joins, note, onChange }: JoinsProps): VNode | null {
  if (others.length === 0) return null;
  return (
    <Row label="Joins" note={note}>
      <fieldset aria-label="Joins">
        {others.map((name) => (
          <Check
            key={name}
            label={name}
            checked={joins.includes(name)}
            onChange={(on) => onChange(on ? [...joins, name] : joins.filter((each) => each !== name))}
          />
        ))}
      </fieldset>
    </Row>
  );
}
