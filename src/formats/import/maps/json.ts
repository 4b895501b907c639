import type * as z from "zod";
import { MAX_NESTING } from "../../../base/limits.ts";
import { errorIn, type ProblemError } from "../../../base/problem.ts";
import { check } from "../../schema-faults.ts";

export const tooDeep = (file: string): ProblemError =>
  errorIn(
    file,
    "limit-exceeded",
    `its values are nested more than ${MAX_NESTING} deep. Use fewer groups or classes within each other.`,
  );

const isDeeper = (value: unknown, depth: number): boolean =>
  typeof value === "object" &&
  value !== null &&
  (depth === 0 || (Array.isArray(value) ? value : Object.values(value)).some((each) => isDeeper(each, depth - 1)));

/** Parses a JSON file that another editor wrote. `editor` is that editor's name, for use in messages. */
export function parseJson(file: string, text: string, editor: string): unknown {
  let value: unknown;
  try {
    value = JSON.parse(text);
  } catch (error) {
    if (!(error instanceof SyntaxError)) throw error;
    throw errorIn(
      file,
      "damaged-file",
      `this is not valid JSON (${error.message.split("\n")[0]}). Save it again from ${editor}.`,
    );
  }
  if (isDeeper(value, MAX_NESTING)) throw tooDeep(file);
  return value;
}

export function validated<T>(file: string, value: unknown, schema: z.ZodType<T>, editor: string): T {
  const result = check(schema, value);
  if ("data" in result) return result.data;
  throw errorIn(file, "damaged-file", `${result.faults[0].message} Mend the file, or save it again from ${editor}.`);
}
