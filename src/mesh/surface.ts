import type { BoxIndexer } from "../base/box-indexer.ts";
import { type Box, mapVec3, type Vec2, type Vec3 } from "../base/space.ts";
import { SCALE_MAP } from "../geometry/atlas.ts";
import { unit } from "../geometry/color.ts";
import type { Material } from "../geometry/material.ts";
import { PROJECTIONS } from "../geometry/projection.ts";
import { cross, normalize } from "../geometry/vector.ts";
import { COLOR, NORMAL, PROJECTION, TANGENT, UV, VERTEX_LENGTH, type Vertex } from "../geometry/vertex.ts";
import type { VertexTable } from "./tiles/vertex-table.ts";

/** Indexed, counter-clockwise triangles, in metres from the level's origin. */
export interface Geometry {
  positions: Float32Array<ArrayBuffer>;
  indices: Uint16Array<ArrayBuffer> | Uint32Array<ArrayBuffer>;
}

/** What one draw call draws. */
export interface Surface extends Geometry {
  material: Material;
  normals: Float32Array<ArrayBuffer>;
  /** Linear RGBA, in which 65535 is 1. It is left out where all vertices are white. */
  colors?: Uint16Array<ArrayBuffer>;
  /** Four numbers for each vertex: x, y, z and the handedness. */
  tangents?: Float32Array<ArrayBuffer>;
  uvs: Float32Array<ArrayBuffer>[];
}

/** One family's part of a chunk, with one surface for each material. */
export interface FamilyMesh {
  family: string;
  surfaces: Surface[];
  /** The size in texels of the lightmap that its second UV map is laid out for, if it is. */
  lightmapSize?: Vec2;
}

/** What it takes to draw something once. */
export interface Cost {
  triangles: number;
  drawCalls: number;
}

export function addCost(total: Cost, { triangles, drawCalls }: Cost): void {
  total.triangles += triangles;
  total.drawCalls += drawCalls;
}

export function costOf(surfaces: readonly Surface[]): Cost {
  return { triangles: surfaces.reduce((sum, { indices }) => sum + indices.length / 3, 0), drawCalls: surfaces.length };
}

/**
 * The part of a surface that comes from one span of a chunk. Each vertex is two numbers: a cell's index and a kind of
 * vertex.
 */
export interface SurfacePart {
  indexer: BoxIndexer;
  vertices: Int32Array;
  indices: Int32Array;
}

export function extentOf(positions: Float32Array): Box {
  let west = Infinity;
  let bottom = Infinity;
  let north = Infinity;
  let east = -Infinity;
  let top = -Infinity;
  let south = -Infinity;
  for (let at = 0; at < positions.length; at += 3) {
    const x = positions[at];
    const y = positions[at + 1];
    const z = positions[at + 2];
    if (x < west) west = x;
    if (x > east) east = x;
    if (y < bottom) bottom = y;
    if (y > top) top = y;
    if (z < north) north = z;
    if (z > south) south = z;
  }
  return { min: [west, bottom, north], max: [east, top, south] };
}

/** Makes an index array of 16-bit numbers if there are few enough vertices, and of 32-bit numbers otherwise. */
export const indexArray = (vertices: number, length: number): Geometry["indices"] =>
  vertices < 0xffff ? new Uint16Array(length) : new Uint32Array(length);

const HAS_COLOR = 16;
const HAS_TANGENT = 32;
const PROJECTED = 64;

/** Turns what the kernel has built into arrays that an engine can draw. */
export class SurfaceWriter {
  private readonly table: VertexTable;
  private readonly cellSize: Vec3;
  /**
   * A row of `VERTEX_LENGTH` numbers for each kind of vertex. It holds the vertex as it will be written, except that
   * the position is within its cell. The colour is packed into two of the numbers.
   */
  private rows = new Float32Array(0);
  /** Flags for each kind of vertex: a bit for each UV map that it has, `HAS_COLOR`, `HAS_TANGENT` and `PROJECTED`. */
  private readonly traits: number[] = [];

  constructor(table: VertexTable, cellSize: Vec3) {
    this.table = table;
    this.cellSize = cellSize;
  }

  geometry(parts: readonly SurfacePart[]): Geometry {
    this.addNewKinds();
    const count = vertexCountOf(parts);
    const positions = new Float32Array(count * 3);
    const indices = indexArray(
      count,
      parts.reduce((sum, part) => sum + part.indices.length, 0),
    );
    let [first, written] = [0, 0];
    for (const part of parts) {
      this.writePositions(part, positions.subarray(first * 3));
      indices.set(first === 0 ? part.indices : part.indices.map((index) => first + index), written);
      first += part.vertices.length / 2;
      written += part.indices.length;
    }
    return { positions, indices };
  }

  surface(parts: readonly SurfacePart[], material: Material): Surface {
    const { positions, indices } = this.geometry(parts);
    const traits = parts.reduce((bits, { vertices }) => bits | this.traitsIn(vertices), 0);
    const attribute = (slot: number, size: number): Float32Array<ArrayBuffer> =>
      new Float32Array(this.gather(parts, slot, size));
    const uvs = [0, 1, 2, 3].filter((map) => traits & (1 << map)).map((map) => attribute(UV + map * 2, 2));
    if (traits & PROJECTED) {
      if (!material.atlas) uvs.length = 1;
      project(positions, attribute(PROJECTION, 1), uvs[material.atlas ? SCALE_MAP : 0], material.original?.uvOffset);
    }
    return {
      positions,
      indices,
      material,
      normals: attribute(NORMAL, 3),
      colors: traits & HAS_COLOR ? new Uint16Array(this.gather(parts, COLOR, 2)) : undefined,
      tangents: traits & HAS_TANGENT ? attribute(TANGENT, 4) : undefined,
      uvs,
    };
  }

  /** A vertex's position depends only on its cell and kind, so chunks that meet there agree to the last bit. */
  private writePositions({ indexer, vertices }: SurfacePart, positions: Float32Array): void {
    const { rows } = this;
    const [width, height, depth] = this.cellSize;
    const [west, bottom, north] = indexer.box.min;
    const { width: across, strides } = indexer;
    const up = strides[0];
    const [perUp, perAcross] = [1 / up, 1 / across];
    for (let i = 0, at = 0; i < vertices.length; i += 2, at += 3) {
      // This gives the same results as the indexer's `x`, `y` and `z`, without their slow divisions.
      const column = ((vertices[i] + 0.5) * perUp) | 0;
      const z = ((column + 0.5) * perAcross) | 0;
      const row = vertices[i + 1] * VERTEX_LENGTH;
      positions[at] = (west + (column - z * across) + rows[row]) * width;
      positions[at + 1] = (bottom + (vertices[i] - column * up) + rows[row + 1]) * height;
      positions[at + 2] = (north + z + rows[row + 2]) * depth;
    }
  }

  private traitsIn(vertices: Int32Array): number {
    let traits = 0;
    for (let i = 1; i < vertices.length; i += 2) traits |= this.traits[vertices[i]];
    return traits;
  }

  /** Copies `size` words of each vertex's row, bit for bit. */
  private gather(parts: readonly SurfacePart[], slot: number, size: number): ArrayBuffer {
    const rows = new Int32Array(this.rows.buffer);
    const into = new Int32Array(vertexCountOf(parts) * size);
    let at = 0;
    for (const { vertices } of parts) {
      copyWords(vertices, rows.subarray(slot), size, into.subarray(at));
      at += (vertices.length / 2) * size;
    }
    return into.buffer;
  }

  private addNewKinds(): void {
    const { vertices } = this.table;
    if (this.rows.length < vertices.length * VERTEX_LENGTH) {
      const longer = new Float32Array(vertices.length * VERTEX_LENGTH * 2);
      longer.set(this.rows);
      this.rows = longer;
    }
    for (let kind = this.traits.length; kind < vertices.length; kind++) {
      this.traits.push(writeRow(vertices[kind], this.cellSize, this.rows.subarray(kind * VERTEX_LENGTH)));
    }
  }
}

const vertexCountOf = (parts: readonly SurfacePart[]): number =>
  parts.reduce((sum, { vertices }) => sum + vertices.length / 2, 0);

function copyWords(vertices: Int32Array, rows: Int32Array, size: number, into: Int32Array): void {
  for (let i = 1, at = 0; i < vertices.length; i += 2, at += size) {
    const from = vertices[i] * VERTEX_LENGTH;
    into[at] = rows[from];
    if (size > 1) into[at + 1] = rows[from + 1];
    if (size > 2) into[at + 2] = rows[from + 2];
    if (size > 3) into[at + 3] = rows[from + 3];
  }
}

/** Multiplies a UV map by each vertex's place in the world. A family's surface is projected wholly or not at all. */
function project(
  positions: Float32Array,
  projections: Float32Array,
  scale: Float32Array,
  offset: readonly number[] = [0, 0],
): void {
  for (let i = 0; i < projections.length; i++) {
    const { u, v } = PROJECTIONS[projections[i]];
    const [x, y, z] = [positions[i * 3], positions[i * 3 + 1], positions[i * 3 + 2]];
    scale[i * 2] *= x * u[0] + y * u[1] + z * u[2];
    scale[i * 2 + 1] *= x * v[0] + y * v[1] + z * v[2];
    if (offset[0] !== 0) scale[i * 2] += offset[0];
    if (offset[1] !== 0) scale[i * 2 + 1] += offset[1];
  }
}

/**
 * Writes a vertex's row, with its normal and tangent adjusted for the cell's size, and returns its traits. A vertex
 * without a tangent gets one at right angles to its normal, in case it shares a surface with vertices that have
 * tangents.
 */
function writeRow(vertex: Vertex, cellSize: Vec3, row: Float32Array): number {
  const handedness = vertex.length > TANGENT ? vertex[TANGENT + 3] : 0;
  const normal = normalize(mapVec3((axis) => vertex[NORMAL + axis] / cellSize[axis]));
  const tangent = handedness
    ? mapVec3((axis) => vertex[TANGENT + axis] * cellSize[axis])
    : cross(normal, Math.abs(normal[2]) < 0.9 ? [0, 0, 1] : [1, 0, 0]);
  row.set(vertex);
  row.set(normal, NORMAL);
  row.set(normalize(tangent), TANGENT);
  row[TANGENT + 3] = handedness || 1;
  let traits = ((1 << (Math.max(0, vertex.length - UV) >> 1)) - 1) | (handedness ? HAS_TANGENT : 0);
  if (vertex.length > PROJECTION) traits |= PROJECTED;
  const color = new Uint16Array(row.buffer, row.byteOffset + COLOR * 4, 4);
  for (let channel = 0; channel < 4; channel++) {
    if (vertex[COLOR + channel] !== 1) traits |= HAS_COLOR;
    color[channel] = Math.round(unit(vertex[COLOR + channel]) * 0xffff);
  }
  return traits;
}
