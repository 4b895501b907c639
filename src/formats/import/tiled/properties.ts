import type { Properties, PropertyValue } from "../../../model/properties.ts";
import { isRecord } from "../../schema-faults.ts";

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
