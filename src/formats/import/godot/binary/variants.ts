import { toBase64 } from "../../../../base/bytes.ts";
import { MAX_NESTING } from "../../../../base/limits.ts";
import { float, quote } from "../../../export/godot/text.ts";
import type { BinaryHeader } from "./header.ts";

/** A value of a binary resource, written as a text resource has it. Arrays and dictionaries keep their members apart. */
export type StoredValue = string | StoredValue[] | Map<string, StoredValue>;

export function textOf(value: StoredValue): string {
  if (typeof value === "string") return value;
  if (Array.isArray(value)) return `[${value.map(textOf).join(", ")}]`;
  return `{${Array.from(value, ([key, member]) => `\n${key}: ${textOf(member)}`).join(",")}\n}`;
}

/** The number that stands before a value, for each type that is not just a list of numbers. */
const TAG = {
  nil: 1,
  bool: 2,
  int32: 3,
  real: 4,
  string: 5,
  nodePath: 22,
  rid: 23,
  object: 24,
  dictionary: 26,
  array: 30,
  bytes: 31,
  strings: 34,
  int64: 40,
  float64: 41,
  callable: 42,
  signal: 43,
  stringName: 44,
};

/** A `real` has 32 bits or 64, as the file's header says. */
type Scalar = "real" | "float32" | "float64" | "int32" | "int64";

/** The types that are lists of numbers, by their tags. A packed array starts with its length, in groups of `width`. */
const NUMBER_LISTS: Record<number, [type: string, scalar: Scalar, width: number] | undefined> = {
  10: ["Vector2", "real", 2],
  11: ["Rect2", "real", 4],
  12: ["Vector3", "real", 3],
  13: ["Plane", "real", 4],
  14: ["Quaternion", "real", 4],
  15: ["AABB", "real", 6],
  16: ["Basis", "real", 9],
  17: ["Transform3D", "real", 12],
  18: ["Transform2D", "real", 6],
  20: ["Color", "float32", 4],
  32: ["PackedInt32Array", "int32", 1],
  33: ["PackedFloat32Array", "float32", 1],
  35: ["PackedVector3Array", "real", 3],
  36: ["PackedColorArray", "float32", 4],
  37: ["PackedVector2Array", "real", 2],
  45: ["Vector2i", "int32", 2],
  46: ["Rect2i", "int32", 4],
  47: ["Vector3i", "int32", 3],
  48: ["PackedInt64Array", "int64", 1],
  49: ["PackedFloat64Array", "float64", 1],
  50: ["Vector4", "real", 4],
  51: ["Vector4i", "int32", 4],
  52: ["Projection", "real", 16],
  53: ["PackedVector4Array", "real", 4],
};

/** The ways in which a value refers to a resource. */
const REFERENCE = { none: 0, internal: 2, external: 3 };
/** The highest bit of a count or an index is a flag. */
const [HIGH_BIT_16, HIGH_BIT_32] = [2 ** 15, 2 ** 31];
/** Before this format, every NodePath ended with the name of a property, which could be empty. */
const FORMAT_WITH_PLAIN_NODE_PATHS = 3;

const floatText = (value: number): string =>
  Number.isFinite(value) ? float(value) : Number.isNaN(value) ? "nan" : value > 0 ? "inf" : "inf_neg";

/** Finds the shortest decimal number that is this 32-bit float, so that 0.1 does not become 0.10000000149. */
function shortened(value: number): number {
  for (let digits = 6; digits <= 9 && !Number.isInteger(value); digits++) {
    const short = Number(value.toPrecision(digits));
    if (Math.fround(short) === value) return short;
  }
  return value;
}

/** Reads the properties of a binary resource, at the place where the header's reader is. */
export class VariantReader {
  private readonly header: BinaryHeader;

  constructor(header: BinaryHeader) {
    this.header = header;
  }

  properties(): Map<string, StoredValue> {
    return new Map(this.header.reader.list(() => [this.name(), this.value(0)]));
  }

  /** A name is an index into the file's names. With the high bit, it is the length of a name that follows. */
  private name(): string {
    const { reader, names } = this.header;
    const index = reader.uint32();
    if (index >= HIGH_BIT_32) return reader.string(index - HIGH_BIT_32);
    if (index >= names.length) throw reader.fault(`there is no name with the number ${index}`);
    return names[index];
  }

  private value(depth: number): StoredValue {
    const { reader } = this.header;
    if (depth > MAX_NESTING) throw reader.fault(`values are nested more than ${MAX_NESTING} deep`);
    const member = (): StoredValue => this.value(depth + 1);
    const tag = reader.uint32();
    switch (tag) {
      case TAG.nil:
      case TAG.callable:
      case TAG.signal:
        return "null";
      case TAG.bool:
        return String(reader.uint32() !== 0);
      case TAG.int32:
        return this.number("int32");
      case TAG.int64:
        return this.number("int64");
      case TAG.real:
        return this.number("real");
      case TAG.float64:
        return this.number("float64");
      case TAG.string:
        return quote(reader.string());
      case TAG.stringName:
        return `&${quote(reader.string())}`;
      case TAG.nodePath:
        return `NodePath(${quote(this.nodePath())})`;
      case TAG.rid:
        reader.uint32();
        return "RID()";
      case TAG.object:
        return this.reference();
      case TAG.dictionary:
        return new Map(reader.list(() => [textOf(member()), member()], reader.uint32() % HIGH_BIT_32));
      case TAG.array:
        return reader.list(member, reader.uint32() % HIGH_BIT_32);
      case TAG.strings:
        return `PackedStringArray(${reader.list(() => quote(reader.string())).join(", ")})`;
      case TAG.bytes:
        return this.bytes();
      default:
        return this.numbers(tag);
    }
  }

  private number(scalar: Scalar): string {
    const { reader, hasDoubles } = this.header;
    if (scalar === "int32" || scalar === "int64") return String(reader[scalar]());
    const isDouble = scalar === "float64" || (scalar === "real" && hasDoubles);
    return floatText(isDouble ? reader.float64() : shortened(reader.float32()));
  }

  private numbers(tag: number): string {
    const { reader } = this.header;
    const layout = NUMBER_LISTS[tag];
    if (!layout) throw reader.fault(`a value has the unknown type ${tag}`);
    const [type, scalar, width] = layout;
    const length = type.startsWith("Packed") ? reader.uint32() * width : width;
    return `${type}(${reader.list(() => this.number(scalar), length).join(", ")})`;
  }

  /** The bytes are padded to a multiple of four. */
  private bytes(): string {
    const { reader } = this.header;
    const bytes = reader.bytes(reader.uint32());
    reader.bytes(-bytes.length & 3);
    return `PackedByteArray(${bytes.length > 0 ? `"${toBase64(bytes)}"` : ""})`;
  }

  /** The high bit of the number of properties says that the path is absolute. */
  private nodePath(): string {
    const { reader, format } = this.header;
    const [nodeCount, flagged] = [reader.uint16(), reader.uint16()];
    const propertyCount = (flagged % HIGH_BIT_16) + Number(format < FORMAT_WITH_PLAIN_NODE_PATHS);
    const [nodes, properties] = [nodeCount, propertyCount].map((count) => reader.list(() => this.name(), count));
    return (flagged >= HIGH_BIT_16 ? "/" : "") + [nodes.join("/"), ...properties.filter(Boolean)].join(":");
  }

  /** An external resource's id is its place in the list, counted from 1. */
  private reference(): string {
    const { reader, internals, externals, refersByIndex } = this.header;
    const kind = reader.uint32();
    if (kind === REFERENCE.none) return "null";
    const index = reader.uint32();
    if (kind === REFERENCE.external && index < externals.length) return `ExtResource("${index + 1}")`;
    const id = refersByIndex ? internals.at(index)?.id : String(index);
    if (kind === REFERENCE.internal && id !== undefined) return `SubResource(${quote(id)})`;
    throw reader.fault("a value refers to a resource that the file does not list");
  }
}
