import { nearest } from "../../base/suggest.ts";
import type { Entity } from "../../model/entities/entity.ts";
import { readValue } from "../../model/entities/field-values.ts";
import type { FieldDefinition, ValueType } from "../../model/entities/fields.ts";
import type { MapObject } from "../../model/map-object.ts";
import type { Properties, PropertyValue } from "../../model/properties.ts";
import { type EntityDefinition, fieldNamed } from "./definitions.ts";

const holds = ({ type, of }: ValueType, wanted: ValueType["type"]): boolean => (of?.type ?? type) === wanted;

/**
 * The entity and the definition that an object of another editor's map is built from. `properties` are as that editor
 * has them, over those of the rule, and `ofKind` is what the rule's scene declares.
 *
 * A script may be written for either form of a value, such as a Tiled object's number or the node itself. Its variable's
 * type says which it is given.
 */
export function importedEntity(
  { entity, fieldTypes }: MapObject,
  properties: Properties | undefined,
  ofKind: EntityDefinition,
): { entity: Entity; definition: EntityDefinition } {
  if (ofKind.scene === undefined) return { entity, definition: { ...ofKind, fields: fieldTypes } };
  const wanted = (name: string, original: PropertyValue): PropertyValue | undefined => {
    const field = fieldNamed(ofKind, name);
    const suits = (value: PropertyValue | undefined): boolean =>
      !field || (value !== undefined && readValue(field, value, "2d") !== undefined);
    const isUnset = fieldTypes.some((each) => each.name === name) && entity.fields?.[name] === undefined;
    return [original, entity.fields?.[name]].find(suits) ?? (isUnset && !suits(original) ? undefined : original);
  };
  const given = Object.entries(properties ?? {}).map(([name, value]) => [name, wanted(name, value)]);
  // A float stays one unless the script says otherwise. A misspelt name is left without a field, so that it is reported.
  const names = ofKind.fields.map(({ name }) => name);
  const isOpen = ({ name }: FieldDefinition): boolean =>
    names.includes(name) ? holds(fieldNamed(ofKind, name) as FieldDefinition, "any") : !nearest(name, names);
  const floats = fieldTypes.filter((field) => holds(field, "float") && isOpen(field));
  const others = ofKind.fields.filter(({ name }) => !floats.some((field) => field.name === name));
  return {
    entity: { ...entity, fields: Object.fromEntries(given.filter(([, value]) => value !== undefined)) },
    definition: { ...ofKind, fields: [...others, ...floats] },
  };
}
