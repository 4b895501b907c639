/** The controls for numbers, sets of flags, angles and vectors. */

import type { VNode } from "preact";
import { toDegrees, toRadians } from "../../geometry/rotation.ts";
import { clamped } from "../../model/entities/field-values.ts";
import type { ValueType } from "../../model/entities/fields.ts";
import type { PropertyValue } from "../../model/properties.ts";
import { Check, NumberInput } from "../ui/controls.tsx";
import type { ValueProps } from "./value-props.ts";

function limitsOf({ type, whole, min, max }: ValueType): { min: number; max: number; decimal: boolean } {
  return {
    min: min ?? -Number.MAX_SAFE_INTEGER,
    max: max ?? Number.MAX_SAFE_INTEGER,
    decimal: type !== "int" && !whole,
  };
}

function NumberValue({ label, type, value, onChange }: ValueProps): VNode {
  const { min, max, step = type.type === "int" ? 1 : 0.01 } = type;
  return (
    <>
      {min !== undefined && max !== undefined && (
        <input
          type="range"
          aria-label={`${label} slider`}
          {...{ min, max, step }}
          value={value as number}
          onChange={({ currentTarget }) => onChange(currentTarget.valueAsNumber)}
        />
      )}
      <NumberInput label={label} value={value as number} {...limitsOf(type)} onChange={onChange} />
    </>
  );
}

export function IntValue(props: ValueProps): VNode {
  const { label, type, onChange } = props;
  if (!type.flags) return <NumberValue {...props} />;
  // Flags may go past the 32 bits that JavaScript's operators have.
  const value = BigInt(props.value as number);
  return (
    <fieldset aria-label={label}>
      {type.flags.map(([name, number]) => {
        const bits = BigInt(number);
        const toggle = (isOn: boolean): void => onChange(Number(isOn ? value | bits : value & ~bits));
        return <Check key={name} label={name} checked={(value & bits) === bits} onChange={toggle} />;
      })}
    </fieldset>
  );
}

export function FloatValue(props: ValueProps): VNode {
  const { type, value, onChange } = props;
  if (!type.inRadians) return <NumberValue {...props} />;
  const [min, max, step, degrees] = [type.min, type.max, type.step, value as number].map((angle) =>
    angle === undefined ? undefined : Number(toDegrees(angle).toFixed(2)),
  );
  const inRadians = (next: PropertyValue): void => onChange(clamped(type, toRadians(next as number)));
  return <NumberValue {...props} type={{ type: "float", min, max, step }} value={degrees ?? 0} onChange={inRadians} />;
}

export function VectorValue({ label, type, value, onChange }: Omit<ValueProps, "app">): VNode {
  const parts = value as number[];
  return (
    <>
      {parts.map((part, index) => (
        <span key={index} class="axis" data-axis={"xyzw"[index]}>
          <NumberInput
            label={`${label} ${"xyzw"[index]}`}
            value={part}
            {...limitsOf(type)}
            onChange={(next) => onChange(parts.with(index, next))}
          />
        </span>
      ))}
    </>
  );
}
