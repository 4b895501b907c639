import type { Fields } from "../fields.ts";
import {
  bitsAt,
  decoded,
  FLOAT,
  fromOctahedron,
  HALF,
  type Packing,
  SNORM8,
  SNORM16,
  tangentFromOctahedron,
  UNORM8,
  UNORM16,
  unpack,
  unpackIndices,
  type VertexLayout,
} from "./packing.ts";
import type { Attribute, SurfaceArrays } from "./surface.ts";

/** The slots are in the order of `Mesh.ArrayType`, which is also the order of a format's lowest bits. */
const SLOTS = ["position", "normal", "tangent", "color", "uv", "uv2", "bones", "weights", "indices"] as const;
type Slot = (typeof SLOTS)[number];

/**
 * Bit positions in `Mesh.ArrayFormat`. Starting at `compressed`, each slot has a bit that says whether it is
 * compressed.
 */
const BIT = { compressed: 9, vertices2D: 18, wideBones: 19, octahedral: 21 };
const PRIMITIVES: Record<number, SurfaceArrays["primitive"]> = { 4: "triangles", 5: "strip", 6: "fan" };

/** Reads one `surfaces/N` property of an ArrayMesh. */
export function godot3Surface(surface: Fields): SurfaceArrays {
  const arrays = surface.has("arrays") ? fromArrays(surface) : fromBytes(surface);
  return { ...arrays, primitive: PRIMITIVES[surface.number("primitive")] };
}

/** Reads a surface that is stored as plain arrays, as exporters write it. */
function fromArrays(surface: Fields): Omit<SurfaceArrays, "primitive"> {
  const arrays = surface.named(SLOTS, surface.list("arrays"));
  const count = arrays.packed("position", 3).length / 3;
  const attribute = (slot: Slot, width: number): Attribute | undefined => {
    const numbers = arrays.packed(slot, width);
    if (numbers.length === 0) return undefined;
    if (numbers.length !== count * width)
      throw surface.fault(`a surface's ${slot} array does not fit its ${count} vertices`);
    return (vertex) => numbers.slice(vertex * width, (vertex + 1) * width);
  };
  const position = attribute("position", 3);
  if (!position) throw surface.fault("a surface has no positions");
  return {
    count,
    position,
    normal: attribute("normal", 3),
    tangent: attribute("tangent", 4),
    color: attribute("color", 4),
    uv: attribute("uv", 2),
    uv2: attribute("uv2", 2),
    indices: arrays.packed("indices", 1),
  };
}

function fromBytes(surface: Fields): Omit<SurfaceArrays, "primitive"> {
  const format = surface.number("format");
  if (bitsAt(format, BIT.vertices2D)) throw surface.fault("a surface has no 3D positions", "Use a 3D mesh.");
  const { position, normal, tangent, color, uv, uv2 } = unpack(surface, "array_data", [layoutOf(format)]);
  if (!position) throw surface.fault("a surface has no positions");
  const count = surface.number("vertex_count");
  checkBounds(surface, position, count);
  const octahedral = bitsAt(format, BIT.octahedral) === 1;
  return {
    count,
    position,
    normal: octahedral ? decoded(normal, ([u, v]) => fromOctahedron(u, v)) : normal,
    tangent: octahedral ? decoded(tangent, ([u, v]) => tangentFromOctahedron(u, v)) : tangent,
    color,
    uv,
    uv2,
    indices: unpackIndices(surface, "array_index_data"),
  };
}

function layoutOf(format: number): VertexLayout {
  const has = (slot: Slot): boolean => bitsAt(format, SLOTS.indexOf(slot)) === 1;
  const small = (slot: Slot): boolean => bitsAt(format, BIT.compressed + SLOTS.indexOf(slot)) === 1;
  const either = (slot: Slot, compressed: Packing, plain: Packing) => has(slot) && (small(slot) ? compressed : plain);
  // Octahedral normals and tangents use one byte per number only if both are compressed, and so can share four bytes.
  const folded: Packing = [has("tangent") && small("normal") && small("tangent") ? SNORM8 : SNORM16, 2];
  const octahedral = bitsAt(format, BIT.octahedral) === 1;
  return {
    position: either("position", [HALF, 4], [FLOAT, 3]),
    normal: octahedral ? has("normal") && folded : either("normal", [SNORM8, 4], [FLOAT, 3]),
    tangent: octahedral ? has("tangent") && folded : either("tangent", [SNORM8, 4], [FLOAT, 4]),
    color: either("color", [UNORM8, 4], [FLOAT, 4]),
    uv: either("uv", [HALF, 2], [FLOAT, 2]),
    uv2: either("uv2", [HALF, 2], [FLOAT, 2]),
    bones: has("bones") && [bitsAt(format, BIT.wideBones) ? UNORM16 : UNORM8, 4],
    weights: either("weights", [UNORM16, 4], [FLOAT, 4]),
  };
}

/**
 * Detects Godot 3's `split_stream` setting, which stores all positions first. The file does not record the setting, but
 * the positions then read as nonsense outside the surface's bounds.
 */
function checkBounds(surface: Fields, position: Attribute, count: number): void {
  if (!surface.has("aabb")) return;
  const box = surface.numbers("aabb", [0, 0, 0, 0, 0, 0]);
  const slack = 0.01 * Math.max(1, ...box.map(Math.abs));
  for (let vertex = 0; vertex < count; vertex++) {
    const point = position(vertex);
    if ([0, 1, 2].every((i) => point[i] >= box[i] - slack && point[i] <= box[i] + box[3 + i] + slack)) continue;
    const advice = "Turn off the project setting rendering/misc/mesh_storage/split_stream, and export it again.";
    throw surface.fault("a surface's vertices lie outside its own bounds", advice);
  }
}
