/** Writes the values of fields in Godot's syntax, each with the type that its variable has. */

import { mapVec3, type Vec3 } from "../../../../base/space.ts";
import { itemTypeOf, numbersIn } from "../../../../model/entities/field-values.ts";
import type { FieldType, ValueType } from "../../../../model/entities/fields.ts";
import { type EntityReference, isReference } from "../../../../model/entities/references.ts";
import type { LevelKind } from "../../../../model/level.ts";
import type { Properties, PropertyValue } from "../../../../model/properties.ts";
import { isRecord } from "../../../schema-faults.ts";
import { color, float, number, quote, real } from "../text.ts";
import { propertiesText, valueText } from "../values.ts";

/** What a value's text depends on, besides its type. The two functions return nothing for what cannot be written. */
export interface ValueContext {
  kind: LevelKind;
  /** The size of one of the entity's own cells, in its node's units. */
  extent: Vec3;
  reference(reference: EntityReference, type: ValueType): string | undefined;
  file(path: string, type: ValueType): string | undefined;
}

/** The type of the items of each of Godot's packed arrays. */
const PACKED: Record<string, string> = {
  PackedByteArray: "int",
  PackedInt32Array: "int",
  PackedInt64Array: "int",
  PackedFloat32Array: "float",
  PackedFloat64Array: "float",
  PackedStringArray: "String",
  PackedColorArray: "Color",
  PackedVector2Array: "Vector2",
  PackedVector3Array: "Vector3",
  PackedVector4Array: "Vector4",
};

/** An array of these is written with its type. Godot gives an array of any class or enum the variable's type itself. */
const PLAIN_TYPE = /^(bool|int|float|String|StringName|NodePath|Color|Vector[234]i?)$/;
const VECTOR_TYPE = /^(Vector[234]i?|Rect2i?|Quaternion|Plane)$/;

/** Writes a list as the kind of array that its variable is. `items` are in Godot's syntax already. */
function arrayText(items: readonly string[], godotType = ""): string {
  if (Object.hasOwn(PACKED, godotType)) {
    // A packed array lists the numbers of all its vectors or colours in one row.
    const inRow = items.map((item) => /^\w+\((.*)\)$/.exec(item)?.[1] ?? item);
    return `${godotType}(${inRow.join(", ")})`;
  }
  const list = `[${items.join(", ")}]`;
  return PLAIN_TYPE.test(itemOfArray(godotType) ?? "") ? `${godotType}(${list})` : list;
}

const itemOfArray = (godotType = ""): string | undefined =>
  Object.hasOwn(PACKED, godotType) ? PACKED[godotType] : /^Array\[(.+)\]$/.exec(godotType)?.[1];

function vectorText(parts: readonly number[], { godotType = "", whole }: Partial<ValueType>): string {
  const name = VECTOR_TYPE.test(godotType) ? godotType : `Vector${parts.length}${whole ? "i" : ""}`;
  return `${name}(${parts.map((part) => real(name.endsWith("i") ? Math.round(part) : part)).join(", ")})`;
}

function stringText(text: string, { godotType }: ValueType): string {
  if (godotType === "NodePath") return `NodePath(${quote(text)})`;
  return godotType === "StringName" ? `&${quote(text)}` : quote(text);
}

/** The type of a list's items, with the Godot type that the list's own implies. */
export const itemsOf = (type: ValueType): ValueType => ({
  godotType: itemOfArray(type.godotType),
  godotClass: type.godotClass,
  ...itemTypeOf(type),
});

/** A value that has no type is written as JSON has it, except that a reference is still a reference. */
function untypedText(value: PropertyValue, context: ValueContext): string {
  if (Array.isArray(value)) return arrayText(value.map((item) => untypedText(item, context)));
  return (isReference(value) && context.reference(value, { type: "any" })) || valueText(value);
}

/** What a variable that cannot be null has in place of a reference. */
const NO_ENTITY = new Map<string | undefined, string>([
  ["NodePath", 'NodePath("")'],
  ["String", '""'],
  ["Dictionary", "{}"],
]);

type Writer = (value: never, type: ValueType, context: ValueContext) => string | undefined;

const WRITERS: Record<FieldType, Writer> = {
  bool: (value: boolean) => String(value),
  int: number,
  float,
  text: stringText,
  "long-text": stringText,
  color,
  vector: vectorText,
  any(value: PropertyValue, type, context) {
    if (numbersIn(type)) return `${type.godotType}(${(value as number[]).map(real).join(", ")})`;
    const isDictionary = type.godotType?.startsWith("Dictionary") && isRecord(value) && !isReference(value);
    return isDictionary ? propertiesText(value as Properties) : untypedText(value, context);
  },
  enum: (name: string, type) => type.values?.[type.options?.indexOf(name) ?? 0]?.toString() ?? stringText(name, type),
  file: (path: string, type, { file }) => (type.godotClass === "resource" ? file(path, type) : stringText(path, type)),
  entity: (value: EntityReference | null, type, { reference }) =>
    (value && reference(value, type)) ?? NO_ENTITY.get(type.godotType) ?? "null",
  points(points: number[][], type, { kind, extent }) {
    const { godotType = kind === "2d" ? "PackedVector2Array" : "PackedVector3Array" } = type;
    const inUnits = (point: number[]): readonly number[] =>
      kind === "2d" ? [point[0] * extent[0], point[1] * extent[2]] : mapVec3((axis) => point[axis] * extent[axis]);
    const items = points.map((point) => vectorText(inUnits(point), { godotType: itemOfArray(godotType) }));
    return arrayText(items, godotType);
  },
  list(items: PropertyValue[], type, context) {
    const itemType = itemsOf(type);
    const texts = items.map((item) => fieldText(item, itemType, context) ?? "null");
    return arrayText(texts, type.godotType);
  },
};

/** Writes a value that `readValue` has accepted for this type. It returns nothing for a file that is not loaded. */
export const fieldText = (value: PropertyValue, type: ValueType, context: ValueContext): string | undefined =>
  WRITERS[type.type](value as never, type, context);
