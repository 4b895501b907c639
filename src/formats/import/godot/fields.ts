import type { Affine } from "../../../assets/kits/tile-model.ts";
import { errorIn, type ProblemError } from "../../../base/problem.ts";
import { mapVec3, type Vec2, type Vec3 } from "../../../base/space.ts";
import { Constructed, type Dictionary, type Value } from "./values.ts";

export const IDENTITY: Affine = [
  [1, 0, 0],
  [0, 1, 0],
  [0, 0, 1],
  [0, 0, 0],
];

const isFiniteNumber = (value: Value): value is number => Number.isFinite(value);

/**
 * Reads named values by their type. Godot leaves out a property that has its default, so most methods take a fallback.
 * They throw a `ProblemError` if a value has another type, or is missing and has no fallback.
 */
export class Fields {
  readonly file: string;
  /** The line on which the section with these values starts, or 0 in a binary file. */
  readonly line: number;
  readonly values: Dictionary;

  constructor(file: string, line: number, values: Dictionary) {
    this.file = file;
    this.line = line;
    this.values = values;
  }

  get(key: Value): Exclude<Value, null> | undefined {
    return this.values.get(key) ?? undefined;
  }

  has(key: Value): boolean {
    return this.get(key) !== undefined;
  }

  keys(): string[] {
    return [...this.values.keys()].filter((key) => typeof key === "string");
  }

  number(key: string, fallback?: number): number {
    const value = this.get(key) ?? fallback;
    if (value === undefined || !isFiniteNumber(value)) throw this.wrong(key, "a number");
    return value;
  }

  flag(key: string, fallback = false): boolean {
    const value = this.get(key) ?? fallback;
    if (typeof value !== "boolean") throw this.wrong(key, "true or false");
    return value;
  }

  string(key: string, fallback?: string): string {
    const value = this.get(key) ?? fallback;
    if (typeof value !== "string") throw this.wrong(key, "a string");
    return value;
  }

  bytes(key: string): Uint8Array {
    const value = this.get(key) ?? new Uint8Array();
    if (!(value instanceof Uint8Array)) throw this.wrong(key, "a byte array");
    return value;
  }

  list(key: string): Value[] {
    const value = this.get(key) ?? [];
    if (!Array.isArray(value)) throw this.wrong(key, "an array");
    return value;
  }

  /** Reads a packed array as a plain list of numbers, whose length must be a multiple of `width`. */
  packed(key: string, width: number): readonly number[] {
    const value = this.get(key) ?? [];
    const numbers = value instanceof Constructed ? value.args : value;
    if (!Array.isArray(numbers) || numbers.length % width !== 0 || !numbers.every(isFiniteNumber)) {
      throw this.wrong(key, width > 1 ? `numbers in groups of ${width}` : "numbers");
    }
    return numbers;
  }

  /** Reads a vector, a colour or the like. It must have as many numbers as the fallback. */
  numbers(key: string, fallback: readonly number[]): readonly number[] {
    const numbers = this.has(key) ? this.packed(key, 1) : fallback;
    if (numbers.length !== fallback.length) throw this.wrong(key, `${fallback.length} numbers`);
    return numbers;
  }

  vec2(key: string, fallback: Vec2): Vec2 {
    const [x, y] = this.numbers(key, fallback);
    return [x, y];
  }

  vec3(key: string, fallback: Vec3): Vec3 {
    const [x, y, z] = this.numbers(key, fallback);
    return [x, y, z];
  }

  /** Godot writes a basis row by row, and then the origin. */
  transform(key: string): Affine {
    const numbers = this.numbers(key, IDENTITY.flat());
    const column = (axis: number): Vec3 => mapVec3((row) => numbers[row * 3 + axis]);
    return [column(0), column(1), column(2), mapVec3((axis) => numbers[9 + axis])];
  }

  /**
   * Reads the dictionary at `key`. For one that is nested deeper, pass it as `value`, and `key` is used only in errors.
   */
  dictionary(key: string, value: Value = this.get(key) ?? new Map()): Fields {
    if (!(value instanceof Map)) throw this.wrong(key, "a dictionary");
    return new Fields(this.file, this.line, value);
  }

  /** Makes fields from an array, by giving a name to each of its positions. */
  named(names: readonly string[], values: readonly Value[]): Fields {
    return new Fields(this.file, this.line, new Map(names.map((name, i) => [name, values[i] ?? null])));
  }

  fault(what: string, advice = "Mend the file, or save it again from Godot."): ProblemError {
    return errorIn(this.file, "damaged-file", `${this.line > 0 ? `line ${this.line}: ` : ""}${what}. ${advice}`);
  }

  private wrong(key: string, wanted: string): ProblemError {
    return this.fault(`"${key}" in this section must be ${wanted}`);
  }
}
