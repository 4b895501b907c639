import { toBase64 } from "../../../base/bytes.ts";
import type { Variant } from "./binary.ts";
import { dictionary, type NodeProperties, real } from "./text.ts";

/** Writes a value as it appears in a text resource of format 4. */
export function variantText(value: Variant): string {
  if (typeof value === "number") return String(value);
  if (value instanceof Uint8Array) return `PackedByteArray("${toBase64(value)}")`;
  if (Array.isArray(value)) return `[${value.map(variantText).join(", ")}]`;
  if ("dictionary" in value) return dictionary(variantProperties(value.dictionary));
  if ("aabb" in value) return `AABB(${value.aabb.map(real).join(", ")})`;
  return `PackedVector3Array(${Array.from(value.vector3s, real).join(", ")})`;
}

export function variantProperties(entries: Record<string, Variant | undefined>): NodeProperties {
  return Object.fromEntries(
    Object.entries(entries).map(([key, value]) => [key, value === undefined ? undefined : variantText(value)]),
  );
}
