import type { ProblemCode } from "./problem-codes.ts";
import type { Vec2, Vec3 } from "./space.ts";

/** What a program can do about a problem, once the person agrees. */
export type Fix =
  /** Build again with `force`, which replaces or removes the file. */
  | { kind: "overwrite" }
  /** Move a deck's cells from the layers of one height to a layer of another. */
  | { kind: "move-deck"; from: number; to: number; cells: readonly Vec2[] }
  /**
   * Move a field's values to another name, or remove them if there is no `to`. That is done on every entity of the
   * `type`, or on every `part` of that kind, or with neither on every level.
   */
  | { kind: "rename-field"; type?: string; part?: string; from: string; to?: string }
  /**
   * Point a field's references to `from` at `to`, or remove them if there is no `to`. The field is the entity's, or the
   * level's own if there is no `entity`.
   */
  | { kind: "relink"; level: string; entity?: string; field: string; from: EntityAddress; to?: EntityAddress };

/** An entity's id, and the name of its level. */
export interface EntityAddress {
  level: string;
  entity: string;
}

export type Severity = "error" | "warning";

/** Something wrong with the input. The message is for people, and names the file, the place and what to do. */
export interface Problem {
  /** Programs should check this, never the message. It is missing only from problems that your own code makes. */
  code?: ProblemCode;
  severity: Severity;
  message: string;
  file?: string;
  level?: string;
  cell?: Vec3 | Vec2;
  /** The id of the entity that it is about, in `level`. */
  entity?: string;
  fix?: Fix;
}

/** Thrown when the input is at fault and the work cannot go on. Any other error is a fault of Tilewright's. */
export class ProblemError extends Error {
  readonly problems: Problem[];

  constructor(problems: Problem[]) {
    super(problems.map(({ message }) => message).join("\n"));
    this.name = "ProblemError";
    this.problems = problems;
  }
}

/** Makes a problem that is not about a particular file. */
export function problem(severity: Severity, code: ProblemCode, message: string): Problem {
  return { code, severity, message };
}

export function problemIn(file: string, severity: Severity, code: ProblemCode, message: string): Problem {
  return { code, severity, message: `${file}: ${message}`, file };
}

/** A problem's message without the name of this file in front, for use within a longer message about the same file. */
export function reasonIn(file: string, { message }: Problem): string {
  return message.startsWith(`${file}: `) ? message.slice(file.length + 2) : message;
}

/** Makes an error to throw that is not about a particular file. */
export function errorOf(code: ProblemCode, message: string): ProblemError {
  return new ProblemError([problem("error", code, message)]);
}

export function errorIn(file: string, code: ProblemCode, message: string): ProblemError {
  return new ProblemError([problemIn(file, "error", code, message)]);
}

/** Throws if any of the problems is an error. With `strict`, a warning throws too. */
export function throwOnError(problems: Problem[], strict = false): void {
  if (problems.some(({ severity }) => strict || severity === "error")) throw new ProblemError(problems);
}

/** Returns the problems that a caught `ProblemError` carries. Any other error is thrown again. */
export function problemsOf(error: unknown): Problem[] {
  if (error instanceof ProblemError) return error.problems;
  throw error;
}

/** Returns the result of some work, or nothing if it throws a `ProblemError`. */
export async function ignoringProblems<T>(work: Promise<T>): Promise<T | undefined> {
  try {
    return await work;
  } catch (error) {
    problemsOf(error);
    return undefined;
  }
}

export function quoteAll(names: readonly string[]): string {
  return names.map((name) => `"${name}"`).join(", ");
}

/** Writes a number with its noun, such as `1 cell` or `9,000 cells`. */
export function counted(count: number, noun: string, plural = `${noun}s`): string {
  return `${String(count).replace(/\B(?=(\d{3})+$)/g, ",")} ${count === 1 ? noun : plural}`;
}

/** Names the first of some cells for a message, such as `(4, 7)` or `(4, 7) and 2 more cells`. */
export function placeAndMore(first: Vec2 | Vec3, count: number): string {
  return `(${first.join(", ")})${count > 1 ? ` and ${counted(count - 1, "more cell")}` : ""}`;
}
