/** Writes JSON with one thing on each line, so that files are easy to read, compare and merge. */

/** Writes a value as JSON on one line, with spaces to make it readable. */
export function inline(value: unknown): string {
  // JSON would turn these into null, which reads back as another value.
  if (typeof value === "number" && !Number.isFinite(value)) return String(value);
  if (Array.isArray(value)) return `[${value.map(inline).join(", ")}]`;
  return value instanceof Object ? `{ ${entries(value).join(", ")} }` : JSON.stringify(value);
}

export function entries(object: object): string[] {
  return Object.entries(object).flatMap(([key, value]) =>
    value === undefined ? [] : `${JSON.stringify(key)}: ${inline(value)}`,
  );
}

export function block(open: string, lines: readonly string[], close: string): string {
  return lines.length === 0 ? open + close : `${open}\n  ${lines.join(",\n").replaceAll("\n", "\n  ")}\n${close}`;
}

export const list = (key: string, lines: readonly string[]): string => block(`"${key}": [`, lines, "]");

export const listIfAny = (key: string, lines: readonly string[]): string[] =>
  lines.length > 0 ? [list(key, lines)] : [];
