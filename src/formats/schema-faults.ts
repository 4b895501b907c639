/** Says in plain words how a value differs from its schema. */
import * as z from "zod";
import { quoteAll } from "../base/problem.ts";
import { suggest } from "../base/suggest.ts";

export type JsonPath = readonly PropertyKey[];

interface Fault {
  path: JsonPath;
  /** The message is in full sentences, and starts with the place of the fault. */
  message: string;
}

export const isRecord = (value: unknown): value is Record<string, unknown> =>
  typeof value === "object" && value !== null && !Array.isArray(value);

const KINDS = new Map([
  ["string", "text in quotes"],
  ["number", "a number"],
  ["int", "a whole number"],
  ["boolean", "true or false"],
  ["array", "a list in [ ]"],
  ["object", "an object in { }"],
]);

function shown(value: unknown): string {
  if (typeof value === "object" && value !== null) return Array.isArray(value) ? "a list" : "an object";
  if (Number.isNaN(value)) return "text";
  return typeof value === "string" ? JSON.stringify(value.slice(0, 40)) : String(value);
}

const expected = (what: string, input: unknown): string =>
  input === undefined ? `this is missing. Give ${what}` : `expected ${what}, but found ${shown(input)}`;

/** Words an issue whose schema has no message of its own. Each unknown key gets its own line. */
function wordsFor(issue: z.core.$ZodRawIssue): string {
  const { input } = issue;
  switch (issue.code) {
    case "unrecognized_keys": {
      const keys = issue.inst instanceof z.ZodObject ? Object.keys(issue.inst.shape) : [];
      const all = `The keys here are ${quoteAll(keys.filter((key) => key !== "$schema"))}`;
      return issue.keys.map((key) => `there is no key ${shown(key)}. ${suggest(key, keys, all)}`).join("\n");
    }
    case "invalid_value": {
      const fault = expected(issue.values.map(shown).join(" or "), input);
      const words = issue.values.filter((value) => typeof value === "string");
      return typeof input === "string" ? `${fault}. ${suggest(input, words, "")}`.trim() : fault;
    }
    case "invalid_type":
      return expected(KINDS.get(issue.expected) ?? "another kind of value", input);
    case "too_small":
      return typeof input === "number" ? expected(`${issue.minimum} or more`, input) : "this must not be empty";
    case "too_big":
      return typeof input === "number"
        ? expected(`${issue.maximum} or less`, input)
        : `this is past the limit of ${issue.maximum} entries`;
    case "not_multiple_of":
      return expected(`a multiple of ${issue.divisor}`, input);
    default:
      return expected("another value", input);
  }
}

/**
 * Replaces a union's issue with the issues of the one alternative that has the value's type, if there is exactly one.
 */
function innermost(issue: z.core.$ZodIssue): z.core.$ZodIssue[] {
  if (issue.code !== "invalid_union") return [issue];
  const fitting = issue.errors.filter((all) => all.every(({ code, path }) => code !== "invalid_type" || path.length));
  if (fitting.length !== 1) return [issue];
  return fitting[0].flatMap((inner) => innermost({ ...inner, path: [...issue.path, ...inner.path] }));
}

/** Formats a path within a JSON value, as in `layers[0].name`. */
const placeOf = (path: JsonPath): string =>
  path.map((key, depth) => (typeof key === "number" ? `[${key}]` : `${depth ? "." : ""}${String(key)}`)).join("");

function faultsOf(issues: readonly z.core.$ZodIssue[]): Fault[] {
  const withUnknownKeys = new Set(
    issues.filter(({ code }) => code === "unrecognized_keys").map(({ path }) => placeOf(path)),
  );
  const faultyLists = new Set(issues.filter(({ input }) => Array.isArray(input)).map(({ path }) => placeOf(path)));
  const faults = new Map<string, Fault>();
  const add = (place: JsonPath, path: JsonPath, words: string): void => {
    const message = `${place.length > 0 ? `${placeOf(place)}: ` : ""}${words}${/[.?]$/.test(words) ? "" : "."}`;
    // A mistake that is repeated throughout a list is reported only once.
    const kind = message.replace(/\[\d+\]/g, "");
    if (!faults.has(kind)) faults.set(kind, { path, message });
  };
  for (const issue of issues) {
    const { path, message, input } = issue;
    const parent = path.length > 0 ? placeOf(path.slice(0, -1)) : undefined;
    // If a list is itself at fault, such as by its length, faults in its values are only consequences.
    if (parent && faultyLists.has(parent)) continue;
    // If a key is missing beside an unknown one, it was most likely misspelt, and the unknown key is reported already.
    if (parent !== undefined && input === undefined && withUnknownKeys.has(parent)) continue;
    if (issue.code === "unrecognized_keys") {
      for (const [index, words] of message.split("\n").entries()) add(path, [...path, issue.keys[index]], words);
    } else add(path, path, message);
  }
  return [...faults.values()];
}

/** Returns the value as the schema parses it, or else at least one fault. */
export function check<T>(schema: z.ZodType<T>, value: unknown): { data: T } | { faults: Fault[] } {
  const result = schema.safeParse(value, { error: wordsFor, reportInput: true });
  return result.success ? { data: result.data } : { faults: faultsOf(result.error.issues.flatMap(innermost)) };
}
