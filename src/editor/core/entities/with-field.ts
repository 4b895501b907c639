import type { Properties, PropertyValue } from "../../../model/properties.ts";

/** A copy of some fields with one of them set, or without it if there is no value. */
export function withField(fields: Properties | undefined, name: string, value: PropertyValue | undefined): Properties {
  const others = Object.entries(fields ?? {}).filter(([key]) => key !== name);
  return Object.fromEntries(value === undefined ? others : [...others, [name, value]]);
}
