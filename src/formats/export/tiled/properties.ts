/** Writes fields and custom data as Tiled's typed properties. */

import { isColor, itemTypeOf } from "../../../model/entities/field-values.ts";
import type { FieldDefinition, ValueType } from "../../../model/entities/fields.ts";
import { type EntityReference, isReference } from "../../../model/entities/references.ts";
import type { Properties, PropertyValue } from "../../../model/properties.ts";
import type { TmjProperty, TmjValue } from "./json.ts";

/** What a value's property depends on, besides its type. */
export interface PropertyContext {
  fields?: readonly FieldDefinition[];
  reference?(reference: EntityReference): TmjValue;
}

const AXES = ["x", "y", "z", "w"];
const MAX_INT = 2 ** 31 - 1;

export const floatFields = (names: readonly string[] = []): FieldDefinition[] =>
  names.map((name) => ({ name, type: "float" }));

/** Custom data as a class, if it has one under that name, and as properties. `floats` names those that are no integers. */
export function classAndProperties(
  data: Properties = {},
  floats?: readonly string[],
): { class?: string; properties?: TmjProperty[] } {
  const { class: name, ...others } = data;
  const isClass = typeof name === "string";
  return {
    class: isClass ? name : undefined,
    properties: tmjProperties(isClass ? others : data, { fields: floatFields(floats) }),
  };
}

/** Tiled writes a colour's alpha first. */
export const tiledColor = (color: string): string => `#${color.slice(7) || "ff"}${color.slice(1, 7)}`;

/** Returns nothing for a value that is not set, since Tiled has no null. */
function typedValue(value: PropertyValue, field: ValueType, context: PropertyContext): TmjValue | undefined {
  const { type } = field;
  if (value === null) return type === "entity" ? { type: "object", value: 0 } : undefined;
  if (typeof value === "boolean") return { type: "bool", value };
  if (typeof value === "number")
    return { type: type !== "float" && Number.isInteger(value) && Math.abs(value) <= MAX_INT ? "int" : "float", value };
  if (typeof value === "string") {
    if (type === "color" && isColor(value)) return { type: "color", value: tiledColor(value) };
    return { type: "string", value };
  }
  if (!Array.isArray(value)) return (isReference(value) && context.reference?.(value)) || { type: "class", value };
  if (type === "vector")
    return { type: "class", value: Object.fromEntries(value.map((part, axis) => [AXES[axis], part])) };
  const itemType: ValueType = type === "points" ? { type: "vector" } : itemTypeOf(field);
  return { type: "list", value: value.flatMap((item) => typedValue(item, itemType, context) ?? []) };
}

/** The properties are sorted by name, as Tiled saves them. With none, the result is undefined. */
export function tmjProperties(
  values: Properties | undefined,
  context: PropertyContext = {},
): TmjProperty[] | undefined {
  const properties = Object.entries(values ?? {}).flatMap(([name, value]) => {
    const typed = typedValue(value, context.fields?.find((field) => field.name === name) ?? { type: "any" }, context);
    return typed ? { name, ...typed } : [];
  });
  return properties.length > 0 ? properties.sort((a, b) => (a.name < b.name ? -1 : 1)) : undefined;
}
