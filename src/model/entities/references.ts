/** References between entities, as they lie in the values of fields. */

import type { Properties, PropertyValue } from "../properties.ts";

/** The value of a field that points at an entity. Without a `level`, that is in the same level. */
export type EntityReference = { entity: string; level?: string };

/** A reference is known by its shape alone, so that copies and renames find it even in a field that has lost its type. */
export function isReference(value: PropertyValue | undefined): value is EntityReference {
  if (typeof value !== "object" || value === null || Array.isArray(value)) return false;
  const { entity, level = "", ...others } = value;
  return typeof entity === "string" && typeof level === "string" && Object.keys(others).length === 0;
}

/** The reference to an entity, as it is written in the level called `from`. */
export const referenceTo = (entity: string, level: string, from: string): EntityReference =>
  level === from ? { entity } : { entity, level };

/** Every reference among some fields, those in lists included, with the name of its field. */
export function referencesIn(fields: Properties | undefined): [field: string, reference: EntityReference][] {
  const within = (value: PropertyValue): EntityReference[] =>
    Array.isArray(value) ? value.flatMap(within) : isReference(value) ? [value] : [];
  return Object.entries(fields ?? {}).flatMap(([name, value]) =>
    within(value).map((reference): [string, EntityReference] => [name, reference]),
  );
}

/**
 * Passes each reference through `change`, which returns it, another one, or nothing to remove it. If none changes, the
 * result is the same object.
 */
export function mapReferences(
  fields: Properties | undefined,
  change: (reference: EntityReference, field: string) => EntityReference | undefined,
): Properties | undefined {
  let hasChanged = false;
  const within = (value: PropertyValue, field: string): PropertyValue[] => {
    if (Array.isArray(value)) return [value.flatMap((item) => within(item, field))];
    if (!isReference(value)) return [value];
    const next = change(value, field);
    hasChanged ||= next?.entity !== value.entity || next.level !== value.level;
    return next ? [next] : [];
  };
  const entries = Object.entries(fields ?? {}).flatMap(([name, value]) =>
    within(value, name).map((next) => [name, next] as const),
  );
  return hasChanged ? Object.fromEntries(entries) : fields;
}
