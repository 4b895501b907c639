/** Takes the large triangles out of a chunk's surfaces to be refined, and puts the result back. */

import type { Vec3 } from "../../base/space.ts";
import { firstAtSamePlace } from "../lightmap/faces.ts";
import { indexArray, type Surface } from "../surface.ts";
import { Quad } from "./quad.ts";
import { nextCorner, OCCLUSION, previousCorner, ROW, Triangulation } from "./triangulation.ts";

/** A surface with the occlusion of each of its vertices. */
export interface OccludedSurface {
  surface: Surface;
  occlusion: Float32Array;
}

type Attribute = Float32Array<ArrayBuffer> | Uint16Array<ArrayBuffer>;

/** How far an attribute may be from linear across an edge that counts as inner. */
const TOLERANCE = { float: 2e-4, color: 64 };

/** One surface's large triangles. They are numbered in the mesh from `firstTriangle` on, and so are their vertices. */
interface Part extends OccludedSurface {
  firstTriangle: number;
  firstVertex: number;
  /** Where each triangle starts in the surface's indices. */
  starts: Int32Array;
  /** Each vertex's index in the surface. */
  vertices: Int32Array;
  /** For each of the surface's vertices, its place in `vertices` plus one, or 0. */
  places: Int32Array;
}

export class LargeTriangles {
  readonly mesh: Triangulation;
  private readonly parts: Part[] = [];
  /** The surface that each of the mesh's first triangles is in. */
  private readonly owners: Int32Array;
  private readonly firstAddedVertex: number;

  /** A triangle is large if it is more than `size` across on any axis. So all that share a long edge are taken. */
  constructor(surfaces: readonly OccludedSurface[], size: Vec3) {
    let [firstTriangle, firstVertex] = [0, 0];
    for (const { surface, occlusion } of surfaces) {
      const { starts, vertices, places } = findLarge(surface, ...size);
      this.parts.push({ surface, occlusion, starts, vertices, places, firstTriangle, firstVertex });
      firstTriangle += starts.length;
      firstVertex += vertices.length;
    }
    this.mesh = new Triangulation(firstTriangle, firstVertex);
    this.owners = new Int32Array(firstTriangle);
    this.firstAddedVertex = firstVertex;
    const positions = new Float32Array(firstVertex * 3);
    for (const [index, part] of this.parts.entries()) {
      this.owners.fill(index, part.firstTriangle, part.firstTriangle + part.starts.length);
      copyVertices(part, this.mesh.rows, positions);
      copyCorners(part, this.mesh.corners);
    }
    linkEdges(this.mesh, firstAtSamePlace(positions));
    for (const part of this.parts) findInnerEdges(part, this.mesh);
  }

  /** The index of the surface that a triangle of the mesh is in. */
  surfaceOf(triangle: number): number {
    return this.owners[this.mesh.sources[triangle]];
  }

  /** Returns the surfaces with the mesh as it now is. */
  putBack(): OccludedSurface[] {
    const { mesh, parts, owners } = this;
    const { vertexCount, triangleCount, parents } = mesh;
    // These give each of the mesh's vertices its surface, and its index there.
    const [surfaces, indices] = [new Int32Array(vertexCount), new Int32Array(vertexCount)];
    for (const [index, { firstVertex, vertices }] of parts.entries()) {
      surfaces.fill(index, firstVertex, firstVertex + vertices.length);
      indices.set(vertices, firstVertex);
    }
    const added = parts.map(() => ({ vertices: [] as number[], triangles: [] as number[] }));
    for (let vertex = this.firstAddedVertex; vertex < vertexCount; vertex++) {
      const index = surfaces[parents[vertex * 3]];
      surfaces[vertex] = index;
      indices[vertex] = parts[index].occlusion.length + added[index].vertices.push(vertex) - 1;
    }
    for (let triangle = owners.length; triangle < triangleCount; triangle++)
      added[this.surfaceOf(triangle)].triangles.push(triangle);
    return parts.map((part, index) =>
      part.starts.length > 0 ? refined(part, mesh, indices, added[index].vertices, added[index].triangles) : part,
    );
  }
}

function findLarge(
  { positions, indices }: Surface,
  width: number,
  height: number,
  depth: number,
): Pick<Part, "starts" | "vertices" | "places"> {
  const starts = new Int32Array(indices.length / 3);
  const vertices = new Int32Array(positions.length / 3);
  const places = new Int32Array(vertices.length);
  let triangleCount = 0;
  let vertexCount = 0;
  for (let first = 0; first < indices.length; first += 3) {
    const a = indices[first] * 3;
    const b = indices[first + 1] * 3;
    const c = indices[first + 2] * 3;
    const isLarge =
      isWider(positions[a], positions[b], positions[c], width) ||
      isWider(positions[a + 2], positions[b + 2], positions[c + 2], depth) ||
      isWider(positions[a + 1], positions[b + 1], positions[c + 1], height);
    if (!isLarge) continue;
    starts[triangleCount++] = first;
    for (let corner = first; corner < first + 3; corner++) {
      if (places[indices[corner]] !== 0) continue;
      vertices[vertexCount++] = indices[corner];
      places[indices[corner]] = vertexCount;
    }
  }
  return { starts: starts.subarray(0, triangleCount), vertices: vertices.subarray(0, vertexCount), places };
}

const isWider = (a: number, b: number, c: number, size: number): boolean =>
  Math.abs(a - b) > size || Math.abs(b - c) > size || Math.abs(c - a) > size;

function copyVertices(
  { surface, occlusion, vertices, firstVertex }: Part,
  rows: Float32Array,
  alone: Float32Array,
): void {
  const { positions, normals } = surface;
  for (let i = 0; i < vertices.length; i++) {
    const row = (firstVertex + i) * ROW;
    for (let axis = 0; axis < 3; axis++) {
      rows[row + axis] = alone[(firstVertex + i) * 3 + axis] = positions[vertices[i] * 3 + axis];
      rows[row + 3 + axis] = normals[vertices[i] * 3 + axis];
    }
    rows[row + OCCLUSION] = occlusion[vertices[i]];
  }
}

function copyCorners(
  { surface: { indices }, starts, places, firstTriangle, firstVertex }: Part,
  corners: Int32Array,
): void {
  for (let i = 0; i < starts.length * 3; i++)
    corners[firstTriangle * 3 + i] = firstVertex + places[indices[starts[(i / 3) | 0] + (i % 3)]] - 1;
}

/** `places` is equal for vertices that lie in the same place. */
function linkEdges(mesh: Triangulation, places: Int32Array): void {
  const { corners } = mesh;
  const count = mesh.triangleCount * 3;
  // Each place has a linked list of the edges whose other end is a later place.
  const heads = new Int32Array(places.length).fill(-1);
  const next = new Int32Array(count);
  const ends = new Int32Array(count);
  for (let edge = 0; edge < count; edge++) {
    const from = places[corners[edge]];
    const to = places[corners[nextCorner(edge)]];
    const start = Math.min(from, to);
    ends[edge] = Math.max(from, to);
    let same = heads[start];
    while (same >= 0 && ends[same] !== ends[edge]) same = next[same];
    if (same >= 0) mesh.link(edge, same);
    else {
      next[edge] = heads[start];
      heads[start] = edge;
    }
  }
}

function findInnerEdges({ surface, vertices, starts, firstTriangle, firstVertex }: Part, mesh: Triangulation): void {
  const { rows, corners, ring, isInner } = mesh;
  const { positions, normals, colors, tangents, uvs } = surface;
  const floats = [positions, normals, ...(tangents ? [tangents] : []), ...uvs];
  const count = positions.length / 3;
  const quad = new Quad();
  const own = new Int32Array(4);
  for (let edge = firstTriangle * 3; edge < (firstTriangle + starts.length) * 3; edge++) {
    const twin = ring[edge];
    const a = corners[edge];
    const b = corners[nextCorner(edge)];
    if (twin <= edge || ring[twin] !== edge || corners[twin] !== b || corners[nextCorner(twin)] !== a) continue;
    const c = corners[previousCorner(edge)];
    const d = corners[previousCorner(twin)];
    quad.measure(rows, a * ROW, b * ROW, c * ROW, d * ROW);
    own[0] = vertices[a - firstVertex];
    own[1] = vertices[b - firstVertex];
    own[2] = vertices[c - firstVertex];
    own[3] = vertices[d - firstVertex];
    let isAlike = !colors || isLinear(colors, 4, own, quad, TOLERANCE.color);
    for (let i = 0; isAlike && i < floats.length; i++)
      isAlike = isLinear(floats[i], (floats[i].length / count) | 0, own, quad, TOLERANCE.float);
    isInner[edge] = isInner[twin] = Number(isAlike);
  }
}

/** An attribute is linear over a quad if both diagonals give it the same value where they cross. */
function isLinear(values: Attribute, size: number, corners: Int32Array, quad: Quad, tolerance: number): boolean {
  for (let slot = 0; slot < size; slot++) {
    const atA = values[corners[0] * size + slot];
    const atC = values[corners[2] * size + slot];
    const byEdge = atA + (values[corners[1] * size + slot] - atA) * quad.alongEdge;
    const byOther = atC + (values[corners[3] * size + slot] - atC) * quad.alongOther;
    if (!(Math.abs(byEdge - byOther) <= tolerance)) return false;
  }
  return true;
}

/** Returns a part's surface with the vertices and triangles that were added. `indexOf` numbers the mesh's vertices in it. */
function refined(
  part: Part,
  mesh: Triangulation,
  indexOf: Int32Array,
  vertices: readonly number[],
  triangles: readonly number[],
): OccludedSurface {
  const { material, positions, normals, colors, tangents, uvs } = part.surface;
  const known = part.occlusion.length;
  const occlusion = new Float32Array(known + vertices.length);
  occlusion.set(part.occlusion);
  for (const vertex of vertices) occlusion[indexOf[vertex]] = mesh.rows[vertex * ROW + OCCLUSION];
  const extended = <T extends Attribute>(values: T, size: number): T => {
    const all = new (values instanceof Float32Array ? Float32Array : Uint16Array)(occlusion.length * size);
    all.set(values);
    blendInto(all, size, vertices, mesh, indexOf);
    return all as T;
  };
  const indices = indexArray(occlusion.length, part.surface.indices.length + triangles.length * 3);
  writeIndices(indices, part, mesh.corners, indexOf, triangles);
  const surface = {
    material,
    indices,
    positions: extended(positions, 3),
    normals: normalized(extended(normals, 3), 3, known),
    colors: colors && extended(colors, 4),
    tangents: tangents && normalized(extended(tangents, 4), 4, known),
    uvs: uvs.map((uv) => extended(uv, 2)),
  };
  return { surface, occlusion };
}

function writeIndices(
  into: Surface["indices"],
  { surface: { indices }, starts, firstTriangle }: Part,
  corners: Int32Array,
  indexOf: Int32Array,
  added: readonly number[],
): void {
  into.set(indices);
  for (let i = 0; i < starts.length + added.length; i++) {
    const isOld = i < starts.length;
    const to = isOld ? starts[i] : indices.length + (i - starts.length) * 3;
    const from = (isOld ? firstTriangle + i : added[i - starts.length]) * 3;
    for (let corner = 0; corner < 3; corner++) into[to + corner] = indexOf[corners[from + corner]];
  }
}

function blendInto(
  values: Attribute,
  size: number,
  vertices: readonly number[],
  { parents, weights }: Triangulation,
  indexOf: Int32Array,
): void {
  const rounding = values instanceof Float32Array ? 0 : 0.5;
  for (let i = 0; i < vertices.length; i++) {
    const vertex = vertices[i];
    for (let slot = 0; slot < size; slot++) {
      const first = values[indexOf[parents[vertex * 3]] * size + slot];
      const toB = values[indexOf[parents[vertex * 3 + 1]] * size + slot] - first;
      const toC = values[indexOf[parents[vertex * 3 + 2]] * size + slot] - first;
      values[indexOf[vertex] * size + slot] =
        first + weights[vertex * 2] * toB + weights[vertex * 2 + 1] * toC + rounding;
    }
  }
}

/** Gives the directions from vertex `first` on a length of 1. One between two opposites has no length, and points up. */
function normalized<T extends Float32Array>(values: T, size: number, first: number): T {
  for (let at = first * size; at < values.length; at += size) {
    const length = Math.sqrt(
      values[at] * values[at] + values[at + 1] * values[at + 1] + values[at + 2] * values[at + 2],
    );
    for (let axis = 0; axis < 3; axis++)
      values[at + axis] = length > 0 ? values[at + axis] / length : Number(axis === 1);
    if (size === 4) values[at + 3] = values[at + 3] < 0 ? -1 : 1;
  }
  return values;
}
