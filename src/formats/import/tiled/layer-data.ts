import { decompress } from "fzstd";
import { concatenate, fromBase64 } from "../../../base/bytes.ts";
import { errorIn, type ProblemError } from "../../../base/problem.ts";
import type { TiledChunk, TiledLayer } from "./schema.ts";

const GID_BYTES = 4;
const UNWRITTEN = 0xff;

/** Each decompressor stops soon after `size` bytes. If the data has another length than `size`, so does its result. */
const UNPACKERS: Record<
  TiledLayer["compression"],
  (bytes: Uint8Array<ArrayBuffer>, size: number) => Promise<Uint8Array>
> = {
  "": async (bytes) => bytes,
  gzip: (bytes, size) => inflate("gzip", bytes, size),
  zlib: (bytes, size) => inflate("deflate", bytes, size),
  zstd: async (bytes, size) => {
    // Given a buffer, the decoder does not allocate the sizes that the data claims. It does not report how much it
    // wrote, though, so the buffer is filled with a marker first.
    const room = decompress(bytes, new Uint8Array(size + GID_BYTES).fill(UNWRITTEN));
    const written = room.findLastIndex((byte) => byte !== UNWRITTEN) + 1;
    return room.subarray(0, Math.ceil(written / GID_BYTES) * GID_BYTES);
  },
};

async function inflate(format: CompressionFormat, bytes: Uint8Array<ArrayBuffer>, size: number): Promise<Uint8Array> {
  const reader = new Blob([bytes]).stream().pipeThrough(new DecompressionStream(format)).getReader();
  const pieces: Uint8Array[] = [];
  for (let length = 0; length <= size; ) {
    const { value } = await reader.read();
    if (!value) return concatenate(pieces);
    pieces.push(value);
    length += value.length;
  }
  await reader.cancel();
  return concatenate(pieces);
}

/** Decodes the global tile ids of a layer or a chunk, row by row, with their flip bits. */
export async function gidsOf(
  file: string,
  layer: TiledLayer,
  { data, width, height }: TiledChunk,
): Promise<Uint32Array> {
  const fault = (what: string): ProblemError =>
    errorIn(file, "damaged-file", `the layer "${layer.name}" ${what}. Save the map again from Tiled.`);
  const area = width * height;
  const checkCount = (count: number): void => {
    if (count !== area)
      throw fault(`has data for ${count < area ? "fewer" : "more"} cells than its ${width} x ${height}`);
  };

  if (typeof data === "string" && layer.encoding === "base64") {
    let bytes: Uint8Array;
    try {
      bytes = await UNPACKERS[layer.compression](fromBase64(data), area * GID_BYTES);
    } catch {
      throw fault(`has broken ${layer.compression || "base64"} data`);
    }
    checkCount(bytes.length / GID_BYTES);
    return new Uint32Array(bytes.buffer, bytes.byteOffset, area);
  }

  const values = typeof data === "string" ? (data.match(/[^\s,]+/g) ?? []).map(Number) : (data ?? []);
  checkCount(values.length);
  return new Uint32Array(area).map((_, i) => {
    const value = values[i];
    if (typeof value === "number" && value >>> 0 === value) return value;
    throw fault(`has a value that is no tile, in column ${i % width} of row ${Math.floor(i / width)}`);
  });
}
