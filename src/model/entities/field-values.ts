/** Says whether a value suits its field, and gives it the one form that exporters and the editor expect. */

import { quoteAll } from "../../base/problem.ts";
import type { LevelKind } from "../level.ts";
import type { PropertyValue } from "../properties.ts";
import type { FieldDefinition, FieldType, ValueType } from "./fields.ts";
import { isReference } from "./references.ts";

interface TypeRules {
  /** What a value must be, as the end of a sentence. */
  wanted(type: ValueType, kind: LevelKind): string;
  /** Returns the value in its usual form, or nothing if it does not suit. */
  read(value: PropertyValue, type: ValueType, kind: LevelKind): PropertyValue | undefined;
  empty(type: ValueType, kind: LevelKind): PropertyValue;
}

const dimensionsOf = (kind: LevelKind): 2 | 3 => (kind === "2d" ? 2 : 3);
export const vectorSize = ({ size }: ValueType, kind: LevelKind): number => size ?? dimensionsOf(kind);
export const itemTypeOf = ({ of }: ValueType): ValueType => of ?? { type: "any" };

/** A vector is a list of numbers. Part rules write one as `{ "x": 1, "y": 2 }`, so that is read too. */
function readVector(value: PropertyValue, size: number, isWhole = false): number[] | undefined {
  if (typeof value !== "object" || value === null || Object.keys(value).length !== size) return undefined;
  const parts = Array.isArray(value) ? value : [..."xyzw"].slice(0, size).map((axis) => value[axis]);
  return parts.every(isWhole ? Number.isSafeInteger : Number.isFinite) ? (parts as number[]) : undefined;
}

function readEach(
  value: PropertyValue,
  read: (item: PropertyValue) => PropertyValue | undefined,
): PropertyValue[] | undefined {
  const items = Array.isArray(value) ? value.map(read) : [undefined];
  return items.every((item) => item !== undefined) ? items : undefined;
}

const simple = (wanted: string, empty: PropertyValue, suits: (value: PropertyValue) => boolean): TypeRules => ({
  wanted: () => wanted,
  read: (value) => (suits(value) ? value : undefined),
  empty: () => empty,
});

const isText = (value: PropertyValue): value is string => typeof value === "string";

/** Godot's types that have no field type of their own, but are only so many numbers. */
const NUMBERS_IN = new Map([
  ["AABB", 6],
  ["Transform2D", 6],
  ["Basis", 9],
  ["Transform3D", 12],
  ["Projection", 16],
]);
export const numbersIn = (type: ValueType): number | undefined => NUMBERS_IN.get(type.godotType ?? "");
const isDictionary = (type: ValueType): boolean => type.godotType?.startsWith("Dictionary") ?? false;

export const isColor = (value: PropertyValue): boolean => isText(value) && /^#([0-9a-f]{2}){3,4}$/i.test(value);

const RULES: Record<FieldType, TypeRules> = {
  bool: simple("true or false", false, (value) => typeof value === "boolean"),
  int: simple("a whole number", 0, Number.isSafeInteger),
  float: simple("a number", 0, Number.isFinite),
  text: simple("text", "", isText),
  "long-text": simple("text", "", isText),
  file: simple("the path of a file", "", isText),
  color: simple("a colour such as #ffcc00", "#000000", isColor),
  entity: simple('an entity, such as { "entity": "key_1" }', null, (value) => value === null || isReference(value)),
  any: {
    wanted(type) {
      const count = numbersIn(type);
      return count
        ? `a list of ${count} numbers, as a scene file has them`
        : isDictionary(type)
          ? "an object in { }"
          : "any value";
    },
    read(value, type) {
      const count = numbersIn(type);
      if (count) return Array.isArray(value) ? readVector(value, count) : undefined;
      return !isDictionary(type) || (typeof value === "object" && !Array.isArray(value)) ? value : undefined;
    },
    empty: () => null,
  },
  enum: {
    wanted: ({ options = [] }) => `one of ${quoteAll(options)}`,
    read(value, { options = [], values = [] }) {
      if (typeof value === "number") return options[values.indexOf(value)];
      return isText(value) && options.includes(value) ? value : undefined;
    },
    empty: ({ options = [] }) => options[0] ?? "",
  },
  vector: {
    wanted: (type, kind) => `a list of ${vectorSize(type, kind)}${type.whole ? " whole" : ""} numbers`,
    read: (value, type, kind) => readVector(value, vectorSize(type, kind), type.whole),
    empty: (type, kind) => Array<number>(vectorSize(type, kind)).fill(0),
  },
  points: {
    wanted: (_, kind) => `a list of points with ${dimensionsOf(kind)} numbers each`,
    read: (value, _, kind) => readEach(value, (point) => readVector(point, dimensionsOf(kind))),
    empty: () => [],
  },
  list: {
    wanted: (type, kind) => `a list in which each item is ${wantedBy(itemTypeOf(type), kind)}`,
    read: (value, type, kind) => readEach(value, (item) => readValue(itemTypeOf(type), item, kind)),
    empty: () => [],
  },
};

/** Returns a value in its field's usual form, or nothing if it does not suit the field. */
export const readValue = (type: ValueType, value: PropertyValue, kind: LevelKind): PropertyValue | undefined =>
  RULES[type.type].read(value, type, kind);

/** What a field's values must be, in words that can end a sentence. */
export const wantedBy = (type: ValueType, kind: LevelKind): string => RULES[type.type].wanted(type, kind);

export const emptyValue = (type: ValueType, kind: LevelKind): PropertyValue => RULES[type.type].empty(type, kind);

export function defaultValue(field: FieldDefinition, kind: LevelKind): PropertyValue {
  return (field.default === undefined ? undefined : readValue(field, field.default, kind)) ?? emptyValue(field, kind);
}

/** Whether a value that suits its type is also within the type's limits. */
export function isInRange(type: ValueType, value: PropertyValue): boolean {
  const { min = -Infinity, max = Infinity } = type;
  if (Array.isArray(value)) return value.every((item) => isInRange(type.of ?? type, item));
  return typeof value !== "number" || (value >= min && value <= max);
}

/** Brings each number of a value within its type's limits. */
export function clamped(type: ValueType, value: PropertyValue): PropertyValue {
  const { min = -Infinity, max = Infinity } = type;
  if (Array.isArray(value)) return value.map((item) => clamped(type.of ?? type, item));
  return typeof value === "number" ? Math.min(Math.max(value, min), max) : value;
}

/** Finds a path, in a file's or a list's value, whose ending is none of those that its type has. */
export function oddFileIn(type: ValueType, value: PropertyValue): string | undefined {
  const { endings = [] } = type.of ?? type;
  // A plugin may import any kind of file as a game's own class of resource, whose only known endings are Godot's.
  if (endings.every((ending) => /^\.t?res$/.test(ending))) return undefined;
  const hasEnding = (path: string): boolean =>
    endings.some((ending) => path.toLowerCase().endsWith(ending.toLowerCase()));
  return [value]
    .flat()
    .filter(isText)
    .find((path) => path !== "" && !path.startsWith("uid://") && !hasEnding(path));
}
