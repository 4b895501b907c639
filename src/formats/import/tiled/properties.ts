import type { FieldType, ValueType } from "../../../model/entities/fields.ts";
import type { Properties, PropertyValue } from "../../../model/properties.ts";
import { isRecord } from "../../schema-faults.ts";
import { type MapField, mapField } from "../maps/tile-map.ts";
import type { TiledProperty } from "./schema.ts";

const ALPHA_FIRST = /^#([\da-f]{2})([\da-f]{6})$/i;

/** Converts Tiled's typed properties to plain values. A colour becomes `#rrggbbaa`, as Godot and CSS read it. */
export function propertiesOf(list: readonly unknown[]): Properties {
  return Object.fromEntries(list.filter(isRecord).map(({ name, type, value }) => [name, plain(type, value)]));
}

function plain(type: unknown, value: unknown): PropertyValue {
  if (Array.isArray(value)) {
    if (type === "members") return propertiesOf(value);
    return value.map((item) => (isRecord(item) ? plain(item.type, item.value) : plain(undefined, item)));
  }
  if (isRecord(value)) return propertiesOf(Object.entries(value).map(([name, value]) => ({ name, value })));
  // JSON gives no type for a member of a class, so there a colour is recognised by its form.
  if (typeof value === "string") return (type ?? "color") === "color" ? value.replace(ALPHA_FIRST, "#$2$1") : value;
  return typeof value === "boolean" || (typeof value === "number" && Number.isFinite(value)) ? value : null;
}

/** The custom data of a tile, a tileset or a layer: its properties, and its class under that name. */
export function dataOf(className: string | undefined, list: readonly TiledProperty[]): Properties | undefined {
  const named = [...(className ? [{ name: "class", type: "string", value: className }] : []), ...list].filter(
    ({ name }) => name,
  );
  return named.length > 0 ? propertiesOf(named) : undefined;
}

/** The names of the floats that are whole, and so would be taken for integers. */
export function floatsIn(list: readonly TiledProperty[]): string[] | undefined {
  const whole = list.filter(({ name, type, value }) => name && type === "float" && Number.isInteger(value));
  return whole.length > 0 ? [...new Set(whole.map(({ name }) => name))].sort() : undefined;
}

/** A file's path is from the map, and not from the game, so it is only text. */
const TYPES = new Map<unknown, FieldType>([
  ["int", "int"],
  ["float", "float"],
  ["bool", "bool"],
  ["string", "text"],
  ["file", "text"],
  ["color", "color"],
  ["object", "entity"],
]);

/** A list has the type of its items, if they all have the same one. */
function typeOf({ type, value }: TiledProperty): ValueType {
  if (type !== "list" || !Array.isArray(value)) return { type: TYPES.get(type) ?? "any" };
  const [first, ...others] = new Set(value.map((item) => isRecord(item) && TYPES.get(item.type)));
  return { type: "list", of: { type: (others.length === 0 && first) || "any" } };
}

/** Tiled writes 0 for no object, and no text for no colour. */
function fieldValue({ type, of }: ValueType, value: PropertyValue): PropertyValue {
  if (of && Array.isArray(value)) return value.map((item) => fieldValue(of, item)).filter((item) => item !== null);
  if (type === "entity") return value ? { entity: String(value) } : null;
  return type === "color" && value === "" ? null : value;
}

/** Converts Tiled's properties to fields. Of two with one name, the later counts. They are sorted, as Tiled shows them. */
export function fieldsOf(list: readonly TiledProperty[]): MapField[] {
  const distinct = [...new Map(list.map((property) => [property.name, property])).values()];
  return distinct
    .sort((a, b) => (a.name < b.name ? -1 : 1))
    .map((property) => {
      const type = typeOf(property);
      return mapField(property.name, type, fieldValue(type, plain(property.type, property.value)));
    });
}
