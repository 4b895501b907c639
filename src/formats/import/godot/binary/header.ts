/** The start of a binary resource: how it is stored, what it is, and the tables of what it holds and refers to. */

import { decompress } from "fzstd";
import { concatenate } from "../../../../base/bytes.ts";
import { MAX_RESOURCE_BYTES } from "../../../../base/limits.ts";
import { errorIn } from "../../../../base/problem.ts";
import { UID } from "../paths.ts";
import { ByteReader } from "./byte-reader.ts";

export interface BinaryHeader {
  /** It reads the whole file, which is no longer compressed. */
  reader: ByteReader;
  godot: 3 | 4;
  format: number;
  type: string;
  uid?: string;
  scriptClass?: string;
  /** Whether vectors and transforms have 64-bit numbers, as in a Godot that was built with double precision. */
  hasDoubles: boolean;
  /** Whether an internal resource is referred to by its place in the list. If not, it is by its id, which is a number. */
  refersByIndex: boolean;
  /** The names of properties, which are referred to by their place in this list. */
  names: string[];
  externals: { type: string; path: string; uid?: string }[];
  /** The last one is the file's main resource. */
  internals: { id: string; offset: number }[];
}

const MAGIC = { plain: "RSRC", compressed: "RSCC" };
const FLAG = { namedIds: 1, uids: 2, doubles: 4, scriptClass: 8 };
const RESERVED_BYTES = 44;
const NEWEST_FORMAT = 6;
/** The value of `FileAccess.CompressionMode` with which Godot 3 and 4 save every compressed resource. */
const ZSTD = 2;

const magicOf = (bytes: Uint8Array): string => String.fromCharCode(...bytes.subarray(0, 4));

/** Godot's binary resources have many endings, such as `.res`, `.scn` and `.meshlib`, but all start alike. */
export const isBinaryResource = (bytes: Uint8Array): boolean => Object.values(MAGIC).includes(magicOf(bytes));

export function readHeader(file: string, bytes: Uint8Array): BinaryHeader {
  const stored = new ByteReader(file, bytes);
  stored.bytes(MAGIC.plain.length);
  checkSize(file, bytes.length);
  const reader = magicOf(bytes) === MAGIC.compressed ? decompressed(stored) : stored;
  const isBigEndian = reader.uint32() !== 0;
  // This word once told of 64-bit numbers. A flag does so now.
  reader.uint32();
  reader.littleEndian = !isBigEndian;
  const [godot, minor, format] = reader.list(() => reader.uint32(), 3);
  if ((godot !== 3 && godot !== 4) || format > NEWEST_FORMAT) {
    const fault = `Godot ${godot}.${minor} saved this in binary format ${format}, which is not known.`;
    throw errorIn(file, "unsupported-format", `${fault} Save it from Godot 3 or 4, as a .tres or .tscn file.`);
  }
  const type = reader.string();
  // This is where the import settings once lay.
  reader.int64();
  const flags = reader.uint32();
  const has = (flag: number): boolean => (flags & flag) !== 0;
  const uid = uidText(reader.int64());
  const scriptClass = has(FLAG.scriptClass) ? reader.string() : undefined;
  reader.bytes(RESERVED_BYTES);
  return {
    reader,
    godot,
    format,
    type,
    uid: has(FLAG.uids) ? uid : undefined,
    scriptClass,
    hasDoubles: has(FLAG.doubles),
    refersByIndex: has(FLAG.namedIds),
    names: reader.list(() => reader.string()),
    externals: reader.list(() => ({
      type: reader.string(),
      path: reader.string(),
      uid: has(FLAG.uids) ? uidText(reader.int64()) : undefined,
    })),
    internals: reader.list(() => ({ id: reader.string().replace("local://", ""), offset: Number(reader.int64()) })),
  };
}

/** A compressed file lists the sizes of its blocks, and then has the blocks, each compressed by itself. */
function decompressed(stored: ByteReader): ByteReader {
  const [mode, blockSize, total] = stored.list(() => stored.uint32(), 3);
  if (mode !== ZSTD) {
    const advice = "Save it again from Godot 3 or 4.";
    throw errorIn(stored.file, "unsupported-format", `it is not compressed with Zstandard. ${advice}`);
  }
  checkSize(stored.file, total);
  const sizes = stored.list(() => stored.uint32(), Math.floor(total / blockSize) + 1);
  const blocks = sizes.map((size, index) => {
    const [block, length] = [stored.bytes(size), Math.min(blockSize, total - index * blockSize)];
    try {
      // Given a buffer, the decoder does not allocate the sizes that the data claims.
      return length === 0 ? new Uint8Array() : decompress(block, new Uint8Array(length));
    } catch {
      throw stored.fault("a part of the file cannot be decompressed");
    }
  });
  return new ByteReader(stored.file, concatenate(blocks));
}

function checkSize(file: string, bytes: number): void {
  if (bytes <= MAX_RESOURCE_BYTES) return;
  const advice = "In Godot, save its meshes and images as files of their own.";
  throw errorIn(
    file,
    "limit-exceeded",
    `it holds more than ${MAX_RESOURCE_BYTES / 2 ** 20} MB, which is the limit. ${advice}`,
  );
}

/** Godot writes a uid in base 34, with these digits. */
const UID_DIGITS = "abcdefghijklmnopqrstuvwxy012345678";

/** A negative number means that there is no uid. */
function uidText(id: bigint): string | undefined {
  if (id < 0n) return undefined;
  return UID + Array.from(id.toString(UID_DIGITS.length), (digit) => UID_DIGITS[Number.parseInt(digit, 36)]).join("");
}
