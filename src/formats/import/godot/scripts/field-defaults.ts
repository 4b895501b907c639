import type { FieldDefinition, ValueType } from "../../../../model/entities/fields.ts";
import type { PropertyValue } from "../../../../model/properties.ts";
import { Constructed, type Value } from "../values.ts";
import { colorFromText, colorText } from "./colors.ts";
import { numbersOf, sizeOfVector } from "./constants.ts";

/** Gives a field the default that a script or a scene has for it. One that a level could not store is left out. */
export function withDefault({ default: _, ...field }: FieldDefinition, value: Value | undefined): FieldDefinition {
  const { type, options = [], values } = field;
  const stored = value === undefined ? undefined : storedValue(field, value);
  if (stored !== undefined) return { ...field, default: stored };
  if (type !== "enum" || typeof value !== (values ? "number" : "string")) return field;
  // The variable starts with none of its options. That becomes one, or the first option would seem to be chosen.
  const name = String(value);
  return {
    ...field,
    options: [name, ...options],
    ...(values && { values: [Number(value), ...values] }),
    default: name,
  };
}

function storedValue(type: ValueType, value: Value): PropertyValue | undefined {
  const numbers = numbersOf(value);
  switch (type.type) {
    case "bool":
      return typeof value === "boolean" ? value : undefined;
    case "int":
      return Number.isSafeInteger(Math.trunc(value as number)) && numbers ? Math.trunc(numbers[0]) : undefined;
    case "float":
      return Number.isFinite(value) ? (value as number) : undefined;
    case "text":
    case "long-text":
    case "file":
      return typeof value === "string" ? value : undefined;
    case "enum":
      return type.options?.find((option, index) => (type.values?.[index] ?? option) === value);
    case "color": {
      const channels = typeof value === "string" ? colorFromText(value) : numbers;
      return channels?.length === 4 ? colorText(channels) : undefined;
    }
    case "vector":
      return numbers?.length === type.size && numbers?.every(Number.isFinite) ? numbers : undefined;
    case "points":
      return storedList({ type: "vector", size: type.size }, value);
    case "list":
      return storedList(type.of ?? { type: "any" }, value);
    case "any":
      return asJson(value);
    case "entity":
      // A path that the scene gives leads to one of its own nodes, which is no entity.
      return undefined;
  }
}

function storedList(item: ValueType, value: Value): PropertyValue[] | undefined {
  const items = itemsOf(value)?.map((each) => storedValue(item, each));
  return items?.every((each) => each !== undefined) ? items : undefined;
}

/** A scene writes a packed array as one run of numbers, however many each item has. */
function itemsOf(value: Value): readonly Value[] | undefined {
  if (Array.isArray(value) || value instanceof Uint8Array) return [...value];
  const [, item] = (value instanceof Constructed && /^Packed(.+)Array$/.exec(value.type)) || [];
  if (!item) return undefined;
  const [{ args }, size] = [value as Constructed, item === "Color" ? 4 : sizeOfVector(item)];
  if (!size) return args;
  return Array.from(
    { length: args.length / size },
    (_, at) => new Constructed(item, args.slice(at * size, (at + 1) * size)),
  );
}

function asJson(value: Value): PropertyValue | undefined {
  if (typeof value === "number") return Number.isFinite(value) ? value : undefined;
  if (typeof value !== "object" || value === null) return value;
  if (!(value instanceof Map)) return storedList({ type: "any" }, value);
  const entries = [...value].map(([key, item]) => [key, asJson(item)] as const);
  const isJson = entries.every(([key, item]) => typeof key === "string" && item !== undefined);
  return isJson ? Object.fromEntries(entries) : undefined;
}
