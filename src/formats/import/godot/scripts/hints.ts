/** What each `@export_…` annotation says of its variable. */

import { toRadians } from "../../../../geometry/rotation.ts";
import type { ValueType } from "../../../../model/entities/fields.ts";

export interface Hint {
  /** The type of a variable that has neither a type nor a value. */
  implies?: string;
  /** Narrows the type of the variable, or of each item if that is an array. */
  narrow?(type: ValueType): ValueType;
  /** A sentence for the field's help. */
  note?: string;
}

/** Reads options such as `"Slow"` and `"Fast:3"`. `numberOf` gives the number of one that has none. */
function numbered(args: readonly string[], numberOf: (index: number, last: number) => number): Map<string, number> {
  let last = -1;
  return new Map(
    args.map((arg, index) => {
      const [name, number] = arg.split(":");
      last = number === undefined ? numberOf(index, last) : Number(number);
      return [name, last];
    }),
  );
}

function unitNote(args: readonly string[]): string | undefined {
  const suffix = args.find((arg) => arg.startsWith("suffix:"))?.slice("suffix:".length);
  return suffix && `In ${suffix.trim()}.`;
}

function range(args: readonly string[]): Hint {
  // Godot's inspector shows degrees for such a variable, but the variable itself holds radians.
  const inRadians = args.includes("radians_as_degrees") || args.includes("radians");
  const [min, max, step] = args.slice(0, 3).map((arg) => {
    const number = inRadians ? toRadians(Number(arg)) : Number(arg);
    return arg !== "" && Number.isFinite(number) ? number : undefined;
  });
  const limits = {
    ...(min !== undefined && !args.includes("or_less") && { min }),
    ...(max !== undefined && !args.includes("or_greater") && { max }),
    ...(step && { step }),
    ...(inRadians && { inRadians }),
  };
  const note = inRadians || args.includes("degrees") ? "In degrees." : unitNote(args);
  return { implies: "float", narrow: (type) => ({ ...type, ...limits }), note };
}

function choice(args: readonly string[]): Hint {
  const members = numbered(args, (_, last) => last + 1);
  const narrow = (type: ValueType): ValueType => ({
    type: "enum",
    options: [...members.keys()],
    ...(type.godotType === "int" && { values: [...members.values()] }),
    godotType: type.godotType,
  });
  return { implies: "int", narrow: args.includes("") ? undefined : narrow };
}

function flags(args: readonly string[]): Hint {
  const named = [...numbered(args, (index) => 2 ** index)];
  return {
    implies: "int",
    narrow: () => ({ type: "int", min: 0, godotType: "int", ...(named.length > 0 && { flags: named }) }),
    note: named.length > 0 ? undefined : "The sum of any of: 1 for layer 1, 2 for layer 2, 4 for layer 3, and so on.",
  };
}

function file(args: readonly string[]): Hint {
  const endings = args.join().match(/(?<=\*)\.[\w.]+/g);
  return { implies: "String", narrow: (type) => ({ ...type, type: "file", ...(endings && { endings }) }) };
}

const HINTS: [name: RegExp, read: (args: readonly string[]) => Hint][] = [
  [/^range$/, range],
  [/^enum$/, choice],
  [/^flags$/, flags],
  [/^(flags|layers)_/, () => flags([])],
  [/^(file|file_path|global_file)$/, file],
  [
    /^multiline/,
    () => ({ implies: "String", narrow: (type) => (type.type === "text" ? { ...type, type: "long-text" } : type) }),
  ],
  [/^(global_)?dir$/, () => ({ implies: "String", note: "The path of a folder." })],
  [/^placeholder/, () => ({ implies: "String" })],
  [/^node_path/, () => ({ implies: "NodePath" })],
  [/^color_no_alpha$/, () => ({ implies: "Color" })],
  [/^exp_easing$/, () => ({ implies: "float" })],
  [/^(none|link)$/, (args) => ({ note: unitNote(args) })],
];

/**
 * `name` is what follows `@export_`, or in lower case what follows `PROPERTY_HINT_`. An argument that could not be worked
 * out is empty.
 */
export const hintOf = (name: string, args: readonly string[]): Hint =>
  HINTS.find(([pattern]) => pattern.test(name))?.[1](args) ?? {};
