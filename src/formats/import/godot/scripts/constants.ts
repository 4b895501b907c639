/** The values that a script's expressions can be worked out to, and the engine's constants, operators and functions. */

import { toDegrees, toRadians } from "../../../../geometry/rotation.ts";
import { Constructed, type Value } from "../values.ts";
import { colorFromHsv, colorFromText } from "./colors.ts";
import type { ScriptClass } from "./declarations.ts";

export interface ScriptType {
  /** Godot's name for it, such as `float`, `Array[int]` or `Node3D`. An enum's is `int`. */
  name: string;
  /** The numbers of an enum that a script declares, by name. */
  members?: ReadonlyMap<string, number>;
  script?: ScriptClass;
  /** What a typed array holds. */
  item?: ScriptType;
}

/** What a name or an expression stands for: a type itself, or a value of that type. */
export interface Meaning {
  type: ScriptType;
  isType?: boolean;
  /** This is left out if it is known only when the game runs. A resource is the path of its file. */
  value?: Value;
}

export const UNKNOWN: Meaning = { type: { name: "Variant" } };

export const typed = (name: string, value?: Value): Meaning => ({ type: { name }, value });

/** How many numbers a type of vector has, or nothing for any other type. A rectangle counts as a vector. */
export const sizeOfVector = (name: string): 2 | 3 | 4 | undefined =>
  /^Vector[234]i?$/.test(name)
    ? (Number(name[6]) as 2 | 3 | 4)
    : /^(Rect2i?|Quaternion|Plane)$/.test(name)
      ? 4
      : undefined;

const isWhole = (name: string): boolean => /^(int|\w+\di)$/.test(name);

/** A number, a vector or a colour as a list of numbers. */
export function numbersOf(value: Value | undefined): number[] | undefined {
  const parts = value instanceof Constructed ? value.args : [value];
  return parts.every((part) => typeof part === "number") ? [...parts] : undefined;
}

function ofNumbers(name: string, numbers: readonly number[] | undefined): Meaning {
  const parts = numbers?.map((part) => (isWhole(name) ? Math.trunc(part) : part) + 0);
  return typed(name, parts && (name === "int" || name === "float" ? parts[0] : new Constructed(name, parts)));
}

export const GLOBAL_CONSTANTS = new Map<string, Meaning>([
  ["true", typed("bool", true)],
  ["false", typed("bool", false)],
  ["null", typed("Variant", null)],
  ["PI", typed("float", Math.PI)],
  ["TAU", typed("float", 2 * Math.PI)],
  ["INF", typed("float", Infinity)],
  ["NAN", typed("float", Number.NaN)],
]);

/** Each direction's axis and sign. In 2D, up and down are the other way round. */
const DIRECTIONS = new Map<string, [axis: number, sign: number]>([
  ["RIGHT", [0, 1]],
  ["LEFT", [0, -1]],
  ["UP", [1, 1]],
  ["DOWN", [1, -1]],
  ["BACK", [2, 1]],
  ["FORWARD", [2, -1]],
]);

/** A constant of one of the engine's types, such as `Vector3.UP` or `Color.RED`. */
export function constantOfType(type: string, name: string): Meaning {
  const size = sizeOfVector(type);
  if (type === "Color") return ofNumbers(type, colorFromText(name));
  if (!size) return UNKNOWN;
  const [axis, sign = 0] = DIRECTIONS.get(name) ?? [];
  if (axis === undefined && name !== "ZERO" && name !== "ONE") return typed(type);
  const along = size === 2 && axis === 1 ? -sign : sign;
  return ofNumbers(
    type,
    Array.from({ length: size }, (_, each) => (each === axis ? along : Number(name === "ONE"))),
  );
}

/** A part of a vector or a colour, such as its `x`. */
export function partOf({ type, value }: Meaning, name: string): Meaning {
  const index = [...(type.name === "Color" ? "rgba" : sizeOfVector(type.name) ? "xyzw" : "")].indexOf(name);
  return index < 0 ? UNKNOWN : typed(isWhole(type.name) ? "int" : "float", numbersOf(value)?.[index]);
}

const bitwise =
  (operate: (a: bigint, b: bigint) => bigint) =>
  (a: number, b: number): number =>
    Number.isSafeInteger(a) && Number.isSafeInteger(b) ? Number(operate(BigInt(a), BigInt(b))) : Number.NaN;

/** The operators with two operands. One with a higher rank binds more tightly. */
export const OPERATORS = new Map<string, [rank: number, operate: (a: number, b: number) => number]>([
  ["|", [1, bitwise((a, b) => a | b)]],
  ["^", [2, bitwise((a, b) => a ^ b)]],
  ["&", [3, bitwise((a, b) => a & b)]],
  ["<<", [4, (a, b) => a * 2 ** b]],
  [">>", [4, (a, b) => Math.floor(a / 2 ** b)]],
  ["+", [5, (a, b) => a + b]],
  ["-", [5, (a, b) => a - b]],
  ["*", [6, (a, b) => a * b]],
  ["/", [6, (a, b) => a / b]],
  ["%", [6, (a, b) => a % b]],
  ["**", [8, (a, b) => a ** b]],
]);
/** The rank of a minus sign before one operand. */
export const SIGN_RANK = 7;

export function operate(sign: string, left: Meaning, right: Meaning): Meaning {
  const names = [left.type.name, right.type.name];
  if (names[0] === "String") {
    const joins = sign === "+" && typeof left.value === "string" && typeof right.value === "string";
    return typed("String", joins ? `${left.value}${right.value}` : undefined);
  }
  const wide = names.find((name) => sizeOfVector(name) || name === "Color");
  if (!names.every((name) => name === wide || name === "int" || name === "float")) return UNKNOWN;
  const name = names.includes("float") ? (wide?.replace(/i$/, "") ?? "float") : (wide ?? "int");
  const [a, b, operator] = [numbersOf(left.value), numbersOf(right.value), OPERATORS.get(sign)];
  if (!a || !b || !operator) return typed(name);
  const length = Math.max(a.length, b.length);
  return ofNumbers(
    name,
    Array.from({ length }, (_, index) => operator[1](a[index] ?? a[0], b[index] ?? b[0])),
  );
}

/** Functions of numbers, with the type of their result. Without one, it is the arguments'. */
const FUNCTIONS = new Map<string, [work: (...args: number[]) => number, type?: string]>([
  ["int", [(value = 0) => value, "int"]],
  ["float", [(value = 0) => value, "float"]],
  ["deg_to_rad", [toRadians, "float"]],
  ["rad_to_deg", [toDegrees, "float"]],
  ["sqrt", [Math.sqrt, "float"]],
  ["pow", [Math.pow, "float"]],
  ["abs", [Math.abs]],
  ["min", [Math.min]],
  ["max", [Math.max]],
]);

/** The result of one of the engine's functions or constructors. A static function is named like `Color.html`. */
export function callEngine(name: string, args: readonly Meaning[]): Meaning | undefined {
  const values = args.map(({ value }) => value);
  const parts = values.map((value) => (typeof value === "string" ? colorFromText(value) : numbersOf(value)));
  const numbers = parts.every((part) => part !== undefined) ? parts.flat() : undefined;
  const [work, result] = FUNCTIONS.get(name) ?? [];
  if (work) {
    const type = result ?? (args.every((arg) => arg.type.name === "int") ? "int" : "float");
    return ofNumbers(type, numbers && typeof values[0] !== "string" ? [work(...numbers)] : undefined);
  }
  if (/^rand[fi](_range)?$/.test(name)) return typed(name.startsWith("randf") ? "float" : "int");
  const size = sizeOfVector(name);
  if (size) return ofNumbers(name, args.length === 0 ? Array(size).fill(0) : numbers);
  if (name === "Color" || name === "Color.html") {
    // A colour may be followed by another alpha.
    const [red = 0, green = 0, blue = 0, ...alphas] = numbers ?? [];
    return ofNumbers("Color", numbers && [red, green, blue, alphas.at(-1) ?? 1]);
  }
  if (name === "Color8" || name === "Color.from_rgba8")
    return ofNumbers("Color", numbers && [...numbers, 255].slice(0, 4).map((part) => part / 255));
  if (name === "Color.from_hsv") return ofNumbers("Color", numbers && colorFromHsv(numbers));
  if (name.startsWith("Color.")) return typed("Color");
  if (/^(String|StringName|NodePath)$/.test(name)) return typed(name, args.length === 0 ? "" : values[0]);
  if (name.endsWith("Array")) return typed(name, args.length === 0 ? [] : values[0]);
  return undefined;
}
