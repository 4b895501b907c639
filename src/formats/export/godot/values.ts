import type { Vec2 } from "../../../base/space.ts";
import type { PropertyValue, Properties as UserProperties } from "../../../model/properties.ts";
import { isRecord } from "../../schema-faults.ts";
import { dictionary, float, number, quote, vector2 } from "./text.ts";

/** Godot's Variant types. */
export const TYPE = { none: 0, bool: 1, int: 2, float: 3, string: 4, vector2: 5, dictionary: 27, array: 28 };

export function isVector(value: PropertyValue): value is { x: number; y: number } {
  return (
    isRecord(value) && typeof value.x === "number" && typeof value.y === "number" && Object.keys(value).length === 2
  );
}

/** Returns the type that Godot gives a value when it reads its `valueText`. */
export function typeOf(value: PropertyValue): number {
  if (value === null) return TYPE.none;
  if (typeof value === "number") return Number.isSafeInteger(value) ? TYPE.int : TYPE.float;
  if (typeof value !== "object") return typeof value === "string" ? TYPE.string : TYPE.bool;
  return Array.isArray(value) ? TYPE.array : isVector(value) ? TYPE.vector2 : TYPE.dictionary;
}

/** Writes a user's value in Godot's syntax. `{ "x": 1, "y": 2 }` becomes a Vector2. */
export function valueText(value: PropertyValue): string {
  if (typeof value === "string") return quote(value);
  if (typeof value === "number") return number(value);
  if (Array.isArray(value)) return `[${value.map(valueText).join(", ")}]`;
  if (value === null || typeof value !== "object") return String(value);
  return isVector(value) ? vector2([value.x, value.y]) : propertiesText(value);
}

/** Writes properties as a Dictionary, even if their only keys are `x` and `y`. */
export const propertiesText = (properties: UserProperties): string =>
  dictionary(Object.fromEntries(Object.entries(properties).map(([key, each]) => [key, valueText(each)])));

/** Writes custom data as a Dictionary. The whole numbers that are named in `floats` stay floats. */
export const dataText = (data: UserProperties, floats: readonly string[] = []): string =>
  dictionary(
    Object.fromEntries(
      Object.entries(data).map(([key, each]) => [
        key,
        typeof each === "number" && floats.includes(key) ? float(each) : valueText(each),
      ]),
    ),
  );

/** Writes a flag that is off by default. */
export const trueIf = (condition: unknown): string | undefined => (condition ? "true" : undefined);

/** Writes a Vector2, or returns undefined if both of its numbers have the `usual` value. */
export const vectorUnless = (usual: number, vector: Vec2): string | undefined =>
  vector.every((value) => value === usual) ? undefined : vector2(vector);

export const boxPoints = (left: number, top: number, right: number, bottom: number): Vec2[] => [
  [left, top],
  [right, top],
  [right, bottom],
  [left, bottom],
];
