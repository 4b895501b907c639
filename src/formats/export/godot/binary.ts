import { ByteWriter } from "../../../base/bytes.ts";

/** The Godot values that meshes and shapes need. A `number` is always an integer. */
export type Variant =
  | number
  | Uint8Array
  | Variant[]
  | { dictionary: Record<string, Variant | undefined> }
  | { vector2i: readonly number[] }
  | { aabb: readonly number[] }
  | { vector3s: Float32Array };

/** The type tags of Godot's binary resource format. */
const TAG = {
  int: 3,
  string: 5,
  aabb: 15,
  dictionary: 26,
  array: 30,
  bytes: 31,
  vector3s: 35,
  int64: 40,
  vector2i: 45,
};
/** The format flags say that sub-resource ids are names, and that each external path is followed by a uid. */
const FLAGS = 3;
const RESERVED_WORDS = 11;
const NO_UID = [-1, -1];

/**
 * Writes a `.res` file that holds one resource. Godot loads it directly, with no import step and no text to parse. It
 * refers to no other file, since Godot cannot follow a relative path from a binary resource. It is marked as written by
 * Godot 4.2, whose mesh layout later versions share.
 */
export function binaryResource(type: string, properties: Record<string, Variant>): Uint8Array[] {
  const out = new ByteWriter();
  const names = Object.keys(properties);
  out.text("RSRC");
  // The header says: little-endian, 32-bit reals, engine version 4.2, format 5.
  out.words(0, 0, 4, 2, 5);
  writeString(out, type);
  // The first two words are the 64-bit offset of the import data, of which there is none.
  out.words(0, 0, FLAGS, ...NO_UID, ...new Array<number>(RESERVED_WORDS).fill(0));
  out.words(names.length);
  for (const name of names) writeString(out, name);
  // There are no external resources and one internal resource, which starts right after its own 64-bit offset.
  out.words(0, 1);
  writeString(out, `local://${type}`);
  out.words(out.length + 8, 0);
  writeString(out, type);
  out.words(names.length);
  for (const [index, name] of names.entries()) {
    out.words(index);
    writeVariant(out, properties[name]);
  }
  out.text("RSRC");
  return out.pieces;
}

function writeVariant(out: ByteWriter, value: Variant): void {
  if (typeof value === "number") {
    if (value < 2 ** 31) out.words(TAG.int, value);
    else out.words(TAG.int64, value % 2 ** 32, Math.floor(value / 2 ** 32));
  } else if (value instanceof Uint8Array) {
    out.words(TAG.bytes, value.length);
    out.padded(value);
  } else if (Array.isArray(value)) {
    out.words(TAG.array, value.length);
    for (const item of value) writeVariant(out, item);
  } else if ("dictionary" in value) {
    const entries = Object.entries(value.dictionary).filter(
      (entry): entry is [string, Variant] => entry[1] !== undefined,
    );
    out.words(TAG.dictionary, entries.length);
    for (const [key, item] of entries) {
      out.words(TAG.string);
      writeString(out, key);
      writeVariant(out, item);
    }
  } else if ("vector2i" in value) {
    out.words(TAG.vector2i, ...value.vector2i);
  } else if ("aabb" in value) {
    out.words(TAG.aabb);
    out.bytes(Float32Array.from(value.aabb));
  } else {
    out.words(TAG.vector3s, value.vector3s.length / 3);
    out.bytes(value.vector3s);
  }
}

/** Writes a string's length, then its UTF-8 bytes and a zero. */
function writeString(out: ByteWriter, text: string): void {
  const bytes = new TextEncoder().encode(`${text}\0`);
  out.words(bytes.length);
  out.bytes(bytes);
}
