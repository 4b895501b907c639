import type { Vec2, Vec3 } from "../../../../base/space.ts";
import { normalize, type Point } from "../../../../geometry/vector.ts";
import type { Fields } from "../fields.ts";
import type { Attribute } from "./surface.ts";

/** One way to store a number, little-endian. */
interface Scalar {
  size: number;
  read(view: DataView, at: number): number;
}

/** Decodes a 16-bit float, which has a sign bit, five bits of exponent and ten bits of fraction. */
function fromHalf(bits: number): number {
  const [sign, exponent, fraction] = [bits & 0x8000 ? -1 : 1, (bits >> 10) & 31, (bits & 1023) / 1024];
  if (exponent === 31) return fraction === 0 ? sign * Infinity : Number.NaN;
  return sign * (exponent === 0 ? fraction * 2 ** -14 : (1 + fraction) * 2 ** (exponent - 15));
}

export const FLOAT: Scalar = { size: 4, read: (view, at) => view.getFloat32(at, true) };
export const HALF: Scalar = { size: 2, read: (view, at) => fromHalf(view.getUint16(at, true)) };
export const UNORM8: Scalar = { size: 1, read: (view, at) => view.getUint8(at) / 0xff };
export const UNORM16: Scalar = { size: 2, read: (view, at) => view.getUint16(at, true) / 0xffff };
export const SNORM8: Scalar = { size: 1, read: (view, at) => Math.max(-1, view.getInt8(at) / 0x7f) };
export const SNORM16: Scalar = { size: 2, read: (view, at) => Math.max(-1, view.getInt16(at, true) / 0x7fff) };

export type Packing = readonly [scalar: Scalar, width: number];

/** Vertex attributes in the order in which they are interleaved. An attribute that the surface lacks is `false`. */
export type VertexLayout = Record<string, Packing | false>;

const sizeOf = (packing: Packing | false): number => (packing ? packing[0].size * packing[1] : 0);
const strideOf = (layout: VertexLayout): number => Object.values(layout).reduce((sum, each) => sum + sizeOf(each), 0);
const viewOf = (bytes: Uint8Array): DataView => new DataView(bytes.buffer, bytes.byteOffset, bytes.length);

/** Reads the attributes in a surface's byte array, which must hold exactly these blocks, one after another. */
export function unpack(
  surface: Fields,
  key: string,
  blocks: readonly VertexLayout[],
): Partial<Record<string, Attribute>> {
  const [view, count] = [viewOf(surface.bytes(key)), surface.number("vertex_count")];
  const needed = blocks.reduce((sum, layout) => sum + strideOf(layout) * count, 0);
  if (view.byteLength !== needed || !Number.isInteger(count)) {
    throw surface.fault(`"${key}" has ${view.byteLength} bytes, but ${count} vertices of its format take ${needed}`);
  }
  const attributes: Record<string, Attribute> = {};
  let blockStart = 0;
  for (const layout of blocks) {
    const stride = strideOf(layout);
    let offset = blockStart;
    for (const [name, packing] of Object.entries(layout)) {
      if (!packing) continue;
      const [start, [{ size, read }, length]] = [offset, packing];
      attributes[name] = (vertex) => Array.from({ length }, (_, i) => read(view, start + vertex * stride + i * size));
      offset += sizeOf(packing);
    }
    blockStart += stride * count;
  }
  return attributes;
}

export function unpackIndices(surface: Fields, key: string): Uint32Array {
  const [view, length] = [viewOf(surface.bytes(key)), surface.number("index_count", 0)];
  const size = length === 0 && view.byteLength === 0 ? 2 : view.byteLength / length;
  if ((size !== 2 && size !== 4) || !Number.isInteger(length)) {
    throw surface.fault(`"${key}" has ${view.byteLength} bytes for ${length} indices`);
  }
  return Uint32Array.from({ length }, (_, i) =>
    size === 2 ? view.getUint16(i * 2, true) : view.getUint32(i * 4, true),
  );
}

/**
 * Extracts bits from a format number. It uses arithmetic, since a format has more than the 32 bits that `&` handles.
 */
export const bitsAt = (format: number, first: number, count = 1): number =>
  Math.floor(format / 2 ** first) % 2 ** count;

/** Decodes an octahedrally encoded direction. Both numbers are from -1 to 1. */
export function fromOctahedron(u: number, v: number): Vec3 {
  const z = 1 - Math.abs(u) - Math.abs(v);
  const fold = (value: number): number => value + (value >= 0 ? 1 : -1) * Math.min(z, 0);
  return normalize([fold(u), fold(v), z]);
}

/** Decodes an octahedrally encoded tangent. The sign of its second number holds the handedness. */
export const tangentFromOctahedron = (u: number, v: number): number[] => [
  ...fromOctahedron(u, Math.abs(v) * 2 - 1),
  v >= 0 ? 1 : -1,
];

export function decoded(attribute: Attribute | undefined, decode: (stored: Point) => Point): Attribute | undefined {
  return attribute && ((vertex) => decode(attribute(vertex)));
}

/** Splits a 32-bit word into two signed 16-bit numbers, the lower first. */
export const halves = (word: number): Vec2 => [(word << 16) >> 16, word >> 16];
