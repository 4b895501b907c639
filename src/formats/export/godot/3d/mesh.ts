import { bytesOf } from "../../../../base/bytes.ts";
import { lazy } from "../../../../base/collections.ts";
import type { Vec2 } from "../../../../base/space.ts";
import { toSrgb } from "../../../../geometry/color.ts";
import { isTransparent, type Material } from "../../../../geometry/material.ts";
import { originalUv } from "../../../../geometry/swap-material.ts";
import { subtract } from "../../../../geometry/vector.ts";
import { extentOf, type Geometry, type Surface } from "../../../../mesh/surface.ts";
import { SHADOWS, type Shadows } from "../../../../model/settings/family-settings.ts";
import { binaryResource, type Variant } from "../binary.ts";
import type { NodeProperties } from "../text.ts";

/** Bits of `Mesh.ArrayFormat`. */
const FORMAT = {
  vertex: 1,
  normal: 2,
  tangent: 4,
  color: 8,
  uv: 16,
  uv2: 32,
  custom0: 64,
  index: 4096,
  version2: 2 ** 35,
};
const CUSTOM0_RGBA_FLOAT = 7 << 13;
const TRIANGLES = 3;
/** Up to this many vertices, Godot takes indices to be 16-bit. */
const MAX_SHORT_VERTICES = 65536;

/**
 * Writes an ArrayMesh. Its vertices are uncompressed, so that chunks meet exactly. Its materials are set in the scene.
 */
export function meshResource(surfaces: readonly Surface[], lightmapSize?: Vec2): Uint8Array[] {
  return binaryResource("ArrayMesh", {
    ...(lightmapSize && { lightmap_size_hint: { vector2i: lightmapSize } }),
    _surfaces: surfaces.map(surfaceData),
  });
}

/**
 * Returns a mesh's `cast_shadow`, unless that is the default. If its family does not say, shadows are off for a mesh that
 * is entirely transparent, such as water. Godot itself decides for the game's own materials.
 */
export function shadowSetting(surfaces: readonly Pick<Surface, "material">[], wanted?: Shadows): string | undefined {
  const isClear = surfaces.every(({ material }) => isTransparent(material) && !material.original);
  const shadows = wanted ?? (isClear ? "off" : "on");
  return shadows === "on" ? undefined : String(SHADOWS.indexOf(shadows));
}

export function colliderResource(collider: Geometry): Uint8Array[] {
  return binaryResource("ConcavePolygonShape3D", { data: { vector3s: facesOf(collider) } });
}

/** Writes a convex shape as its points alone, since Godot computes their hull. */
export function convexResource({ positions }: Geometry): Uint8Array[] {
  return binaryResource("ConvexPolygonShape3D", { points: { vector3s: positions } });
}

/** Returns the properties of a MeshInstance3D. `mesh` and `materials` hold resource references in Godot's syntax. */
export function instanceProperties(
  surfaces: readonly Pick<Surface, "material">[],
  mesh: string,
  materials: ReadonlyMap<Material, string>,
  shadows?: Shadows,
): NodeProperties {
  const overrides = surfaces.map(({ material }, index) => [
    `surface_material_override/${index}`,
    materials.get(material),
  ]);
  return { cast_shadow: shadowSetting(surfaces, shadows), mesh, ...Object.fromEntries(overrides) };
}

/** The `data` of a ConcavePolygonShape3D. */
export function facesOf({ positions, indices }: Geometry): Float32Array {
  const order = clockwise(indices, new Uint32Array(indices.length));
  const faces = new Float32Array(order.length * 3);
  for (let i = 0; i < order.length; i++)
    for (let axis = 0; axis < 3; axis++) faces[i * 3 + axis] = positions[order[i] * 3 + axis];
  return faces;
}

/** One of an ArrayMesh's `_surfaces`. */
export function surfaceData(surface: Surface): { dictionary: Record<string, Variant | undefined> } {
  const { positions, indices, colors, uvs } = surface;
  const count = positions.length / 3;
  const maps = [FORMAT.uv, FORMAT.uv2, FORMAT.custom0 | CUSTOM0_RGBA_FLOAT].slice(0, uvs.length);
  const attributes = maps.reduce((bits, bit) => bits | bit, colors ? FORMAT.color : 0);
  const { min, max } = extentOf(positions);
  const indexData = new (count <= MAX_SHORT_VERTICES ? Uint16Array : Uint32Array)(indices.length);
  return {
    dictionary: {
      format: FORMAT.version2 + (FORMAT.vertex | FORMAT.normal | FORMAT.tangent | FORMAT.index | attributes),
      primitive: TRIANGLES,
      vertex_data: vertexData(surface),
      vertex_count: count,
      attribute_data: attributes === 0 ? undefined : attributeData(surface),
      aabb: { aabb: [...min, ...subtract(max, min)] },
      index_data: bytesOf(clockwise(indices, indexData)),
      index_count: indices.length,
    },
  };
}

/** Reverses the winding of each triangle, since Godot's front faces run clockwise. */
function clockwise<T extends Uint16Array | Uint32Array>(indices: Geometry["indices"], into: T): T {
  for (let i = 0; i < indices.length; i += 3) {
    into[i] = indices[i];
    into[i + 1] = indices[i + 2];
    into[i + 2] = indices[i + 1];
  }
  return into;
}

/**
 * Packs all positions first, and then each vertex's normal and tangent, octahedrally encoded as two 16-bit numbers
 * each.
 */
function vertexData({ positions, normals, tangents }: Surface): Uint8Array {
  const count = positions.length / 3;
  const data = new Uint8Array(count * 20);
  data.set(bytesOf(positions));
  const packed = new Uint16Array(data.buffer, count * 12);
  for (let i = 0; i < count; i++) {
    const x = normals[i * 3];
    const y = normals[i * 3 + 1];
    const z = normals[i * 3 + 2];
    packDirection(x, y, z, packed, i * 4);
    if (tangents) packDirection(tangents[i * 4], tangents[i * 4 + 1], tangents[i * 4 + 2], packed, i * 4 + 2);
    else if (Math.abs(z) < 0.9) packDirection(y, -x, 0, packed, i * 4 + 2);
    else packDirection(0, z, -y, packed, i * 4 + 2);
    // A tangent's second number also holds the handedness: the upper half of its range is right-handed.
    const upper = 0x8000 + Math.max(1, packed[i * 4 + 3] >> 1);
    packed[i * 4 + 3] = tangents && tangents[i * 4 + 3] < 0 ? 0xffff - upper : upper;
    // Godot reserves (0, 65535), and (65535, 65535) is the same direction.
    if (packed[i * 4 + 2] === 0 && packed[i * 4 + 3] === 0xffff) packed[i * 4 + 2] = 0xffff;
  }
  return data;
}

function packDirection(x: number, y: number, z: number, into: Uint16Array, at: number): void {
  const sum = Math.abs(x) + Math.abs(y) + Math.abs(z);
  const u = z >= 0 ? x / sum : (1 - Math.abs(y / sum)) * (x >= 0 ? 1 : -1);
  const v = z >= 0 ? y / sum : (1 - Math.abs(x / sum)) * (y >= 0 ? 1 : -1);
  into[at] = (u * 0.5 + 0.5) * 0xffff;
  into[at + 1] = (v * 0.5 + 0.5) * 0xffff;
}

const srgbBytes = lazy(() =>
  Uint8Array.from({ length: 0x10000 }, (_, linear) => Math.round(toSrgb(linear / 0xffff) * 255)),
);

const linearBytes = lazy(() => Uint8Array.from({ length: 0x10000 }, (_, linear) => Math.round(linear / 257)));

/**
 * Interleaves each vertex's four colour bytes, its first two UV maps, and its other two UV maps as CUSTOM0. Colours are
 * sRGB, the only encoding that the Compatibility and Forward+ renderers can both be made to show alike. One of the
 * game's own materials gets its colours and its first UV map as it expects them.
 */
function attributeData({ positions, colors, uvs, material }: Surface): Uint8Array {
  const count = positions.length / 3;
  const firstUv = colors ? 1 : 0;
  const words = firstUv + (uvs.length > 2 ? 8 : uvs.length * 2);
  const floats = new Float32Array(count * words);
  const bytes = bytesOf(floats);
  const { original } = material;
  const encoded = original && original.vertexColors !== "srgb" ? linearBytes() : srgbBytes();
  for (let i = 0; colors && i < count; i++) {
    for (let channel = 0; channel < 3; channel++) bytes[i * words * 4 + channel] = encoded[colors[i * 4 + channel]];
    bytes[i * words * 4 + 3] = colors[i * 4 + 3] >> 8;
  }
  uvs.slice(0, 4).forEach((uv, map) => {
    const own = original && map === 0 ? uv.map((value, i) => originalUv(material, value, i & 1)) : uv;
    for (let i = 0; i < own.length; i++) floats[(i >> 1) * words + firstUv + map * 2 + (i & 1)] = own[i];
  });
  return bytes;
}
