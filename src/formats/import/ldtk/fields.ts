import type { FieldType, ValueType } from "../../../model/entities/fields.ts";
import type { PropertyValue } from "../../../model/properties.ts";
import { isRecord } from "../../schema-faults.ts";
import { type MapField, mapField } from "../maps/tile-map.ts";
import type { Definitions, LdtkField } from "./schema.ts";

/** A file's path is from the LDtk project, and not from the game, so it is only text. */
const TYPES = new Map<string, FieldType>([
  ["Int", "int"],
  ["Float", "float"],
  ["Bool", "bool"],
  ["String", "text"],
  ["Multilines", "long-text"],
  ["FilePath", "text"],
  ["Color", "color"],
  ["EntityRef", "entity"],
]);

function typeCalled({ enums, externalEnums }: Definitions, name: string): ValueType {
  const identifier = /^(?:Local|Extern)Enum\.(.*)$/.exec(name)?.[1];
  if (identifier === undefined) return { type: TYPES.get(name) ?? "any" };
  const options = [...enums, ...externalEnums].find((each) => each.identifier === identifier)?.values ?? [];
  return options.length > 0 ? { type: "enum", options: options.map(({ id }) => id) } : { type: "text" };
}

/** LDtk gives a point as a cell, and draws it in that cell's middle. */
const pointOf = (value: PropertyValue, grid: number): PropertyValue =>
  isRecord(value) && typeof value.cx === "number" && typeof value.cy === "number"
    ? [(value.cx + 0.5) * grid, (value.cy + 0.5) * grid]
    : value;

const referenceOf = (value: PropertyValue): PropertyValue =>
  isRecord(value) && typeof value.entityIid === "string" && typeof value.levelIid === "string"
    ? { entity: value.entityIid, level: value.levelIid }
    : value;

/** The fields of an entity or of a level. `grid` is the side of the cells that its points are given in. */
export function fieldsOf(definitions: Definitions, fields: readonly LdtkField[], grid: number): MapField[] {
  return fields.map(({ __identifier: name, __type, __value: value }) => {
    const itemType = /^Array<(.*)>$/.exec(__type)?.[1];
    // An array can have places that nothing was chosen for.
    const items = [value].flat().filter((item) => item !== null);
    if ((itemType ?? __type) === "Point")
      return mapField(name, { type: "points" }, value && items.map((item) => pointOf(item, grid)));
    const type = typeCalled(definitions, itemType ?? __type);
    if (itemType === undefined) return mapField(name, type, referenceOf(value));
    return mapField(name, { type: "list", of: type }, items.map(referenceOf));
  });
}
