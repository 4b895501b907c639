import { mapVec3, type Vec3 } from "../../../../base/space.ts";
import { cross, type Point } from "../../../../geometry/vector.ts";
import type { Fields } from "../fields.ts";
import {
  bitsAt,
  decoded,
  FLOAT,
  fromOctahedron,
  HALF,
  type Packing,
  SNORM8,
  tangentFromOctahedron,
  UNORM8,
  UNORM16,
  unpack,
  unpackIndices,
  type VertexLayout,
} from "./packing.ts";
import type { Attribute, SurfaceArrays } from "./surface.ts";

/** Bit positions in `Mesh.ArrayFormat`. Each of the four custom channels has a flag, and three bits for its packing. */
const BIT = {
  normal: 1,
  tangent: 2,
  color: 3,
  uv: 4,
  uv2: 5,
  custom: 6,
  customPacking: 13,
  vertices2D: 25,
  compressed: 29,
  version: 35,
};
/** The packing for each value of `Mesh.ArrayCustomFormat`. */
const CUSTOM_PACKINGS: readonly Packing[] = [
  [UNORM8, 4],
  [SNORM8, 4],
  [HALF, 2],
  [HALF, 4],
  [FLOAT, 1],
  [FLOAT, 2],
  [FLOAT, 3],
  [FLOAT, 4],
];
const PRIMITIVES: Record<number, SurfaceArrays["primitive"]> = { 3: "triangles", 4: "strip" };

type VertexData = Pick<SurfaceArrays, "normal" | "tangent"> & { position?: Attribute };

const signed = (unit: number): number => unit * 2 - 1;

/** Reads one entry of an ArrayMesh's `_surfaces`. */
export function godot4Surface(surface: Fields): SurfaceArrays {
  const format = surface.number("format");
  const has = (bit: number): boolean => bitsAt(format, bit) === 1;
  const version = bitsAt(format, BIT.version, 8);
  if (version > 1) throw surface.fault("a surface is stored in a way that is not known", "Export the tiles as glTF.");
  const compressed = has(BIT.compressed);
  const { position, ...directions } = compressed
    ? compressedVertexData(surface, has)
    : plainVertexData(surface, has, version);
  if (!position || has(BIT.vertices2D)) throw surface.fault("a surface has no 3D positions", "Use a 3D mesh.");

  const uvPacking: Packing = [compressed ? UNORM16 : FLOAT, 2];
  const layout: VertexLayout = {
    color: has(BIT.color) && [UNORM8, 4],
    uv: has(BIT.uv) && uvPacking,
    uv2: has(BIT.uv2) && uvPacking,
  };
  for (let i = 0; i < 4; i++) {
    layout[`custom${i}`] = has(BIT.custom + i) && CUSTOM_PACKINGS[bitsAt(format, BIT.customPacking + i * 3, 3)];
  }
  const { color, uv, uv2, custom0 } = unpack(surface, "attribute_data", [layout]);
  // Compressed UVs that leave the range from 0 to 1 are stored centred on 0.5, with a scale for each map.
  const scale = surface.numbers("uv_scale", [0, 0, 0, 0]);
  const scaled = (map: Attribute | undefined, at: number): Attribute | undefined =>
    compressed && scale.some(Boolean)
      ? decoded(map, (stored) => stored.map((value, i) => (value - 0.5) * scale[at + i]))
      : map;
  return {
    count: surface.number("vertex_count"),
    position,
    ...directions,
    color,
    uv: scaled(uv, 0),
    uv2: scaled(uv2, 2),
    custom0,
    indices: unpackIndices(surface, "index_data"),
    primitive: PRIMITIVES[surface.number("primitive")],
  };
}

/** Godot 4.0 and 4.1 interleave positions, normals and tangents. Later versions put all positions first. */
function plainVertexData(surface: Fields, has: (bit: number) => boolean, version: number): VertexData {
  const positions: VertexLayout = { position: [FLOAT, has(BIT.vertices2D) ? 2 : 3] };
  const directions: VertexLayout = {
    normal: has(BIT.normal) && [UNORM16, 2],
    tangent: has(BIT.tangent) && [UNORM16, 2],
  };
  const blocks = version === 0 ? [{ ...positions, ...directions }] : [positions, directions];
  const { position, normal, tangent } = unpack(surface, "vertex_data", blocks);
  return {
    position,
    normal: decoded(normal, ([u, v]) => fromOctahedron(signed(u), signed(v))),
    tangent: decoded(tangent, ([u, v]) => tangentFromOctahedron(signed(u), signed(v))),
  };
}

/**
 * A compressed position is a fraction of the bounding box. The normal and tangent are the Z and X axes after one
 * rotation, whose axis is stored in the normal's place. The position's fourth number holds the rotation's angle, and
 * its sign is the handedness.
 */
function compressedVertexData(surface: Fields, has: (bit: number) => boolean): VertexData {
  const blocks: VertexLayout[] = [{ place: [UNORM16, 4] }, { axis: has(BIT.normal) && [UNORM16, 2] }];
  const { place, axis } = unpack(surface, "vertex_data", blocks);
  if (!surface.has("aabb")) throw surface.fault('a compressed surface has no "aabb"');
  const box = surface.numbers("aabb", [0, 0, 0, 0, 0, 0]);
  const position = decoded(place, (stored) => mapVec3((i) => box[i] + stored[i] * box[3 + i]));
  if (!place || !axis) return { position };
  const turn = (vertex: number): number => signed(place(vertex)[3]);
  const turned = (vertex: number, direction: Vec3): Vec3 => {
    const [u, v] = axis(vertex);
    return rotate(direction, fromOctahedron(signed(u), signed(v)), -Math.abs(turn(vertex)) * Math.PI);
  };
  return {
    position,
    normal: (vertex) => turned(vertex, [0, 0, 1]),
    tangent: (vertex) => [...turned(vertex, [1, 0, 0]), turn(vertex) > 0 ? 1 : -1],
  };
}

function rotate(point: Point, axis: Point, angle: number): Vec3 {
  const aside = cross(axis, point);
  const inward = cross(axis, aside);
  return mapVec3((i) => point[i] + aside[i] * Math.sin(angle) + inward[i] * (1 - Math.cos(angle)));
}
