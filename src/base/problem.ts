import type { ProblemCode } from "./problem-codes.ts";
import type { Vec2, Vec3 } from "./space.ts";

/** What a program can do about a problem, once the person agrees. */
export type Fix =
  /** Build again with `force`, which replaces or removes the file. */
  | { kind: "overwrite" }
  /** Move a deck's cells from the layers of one height to a layer of another. */
  | { kind: "move-deck"; from: number; to: number; cells: readonly Vec2[] };

export type Severity = "error" | "warning";

/** Something wrong with the input. The message is for people, and names the file, the place and what to do. */
export interface Problem {
  /** Programs go by this, never by the message. Only a problem that your own code makes can be without one. */
  code?: ProblemCode;
  severity: Severity;
  message: string;
  file?: string;
  level?: string;
  cell?: Vec3 | Vec2;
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

/** A problem that belongs to no one file. */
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

/** An error to throw that belongs to no one file. */
export function errorOf(code: ProblemCode, message: string): ProblemError {
  return new ProblemError([problem("error", code, message)]);
}

export function errorIn(file: string, code: ProblemCode, message: string): ProblemError {
  return new ProblemError([problemIn(file, "error", code, message)]);
}

/** With `strict`, a warning counts too. */
export function throwOnError(problems: Problem[], strict = false): void {
  if (problems.some(({ severity }) => strict || severity === "error")) throw new ProblemError(problems);
}

/** The problems that a caught error carries. Any other error is thrown on. */
export function problemsOf(error: unknown): Problem[] {
  if (error instanceof ProblemError) return error.problems;
  throw error;
}

/** The result of some work, or nothing if the input is at fault. */
export async function unlessFaulty<T>(work: Promise<T>): Promise<T | undefined> {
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

/** `1 cell`, `9,000 cells`. */
export function counted(count: number, noun: string): string {
  return `${String(count).replace(/\B(?=(\d{3})+$)/g, ",")} ${noun}${count === 1 ? "" : "s"}`;
}

/** `(4, 7)`, or `(4, 7) and 2 more cells`. */
export function placeAndMore(first: Vec2 | Vec3, count: number): string {
  return `(${first.join(", ")})${count > 1 ? ` and ${counted(count - 1, "more cell")}` : ""}`;
}
