import { nearest } from "../../base/suggest.ts";
import { oddFileIn, readValue } from "../../model/entities/field-values.ts";
import type { FieldDefinition } from "../../model/entities/fields.ts";
import type { Properties } from "../../model/properties.ts";
import type { FieldList } from "./definitions.ts";

/**
 * Guesses which field a value that has lost its own was meant for. That is one with a close name, if there is one. A
 * renamed variable may look nothing like its old name, so otherwise it is the nearest that could hold the value, and that
 * none of the `others` of its type has a value for yet.
 */
export function likelyNewName(
  { fields, levelKind }: FieldList,
  from: string,
  given: Properties,
  others: readonly Properties[],
): string | undefined {
  const namesOf = (some: readonly FieldDefinition[]): string[] => some.map(({ name }) => name);
  const free = fields.filter(({ name }) => !Object.hasOwn(given, name));
  const couldHold = (field: FieldDefinition): boolean =>
    field.type !== "any" && readValue(field, given[from], levelKind) !== undefined && !oddFileIn(field, given[from]);
  const unused = free.filter((field) => couldHold(field) && !others.some((each) => Object.hasOwn(each, field.name)));
  return nearest(from, namesOf(free)) ?? nearest(from, namesOf(unused), Infinity);
}
