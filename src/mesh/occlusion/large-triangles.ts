/** Takes the large triangles out of a chunk's surfaces to be refined, and puts the result back. */

import { firstAtSamePlace } from "../lightmap/faces.ts";
import { indexArray, type Surface } from "../surface.ts";
import { nextCorner, OCCLUSION, previousCorner, Quad, ROW, Triangulation } from "./triangulation.ts";

/** A surface with the occlusion of each of its vertices. */
export interface OccludedSurface {
  surface: Surface;
  occlusion: Float32Array;
}

type Attribute = Float32Array<ArrayBuffer> | Uint16Array<ArrayBuffer>;

/** How far an attribute may be from linear across an edge that counts as inner. */
const TOLERANCE = { float: 2e-4, color: 64 };

export class LargeTriangles {
  readonly mesh = new Triangulation();
  private readonly surfaces: readonly OccludedSurface[];
  /** The surface that each of the mesh's first triangles is in, and its first corner there. */
  private readonly surfaceOfTriangle: number[] = [];
  private readonly firstCorners: number[] = [];
  /** The surface that each of the mesh's vertices is in, and its index there. */
  private readonly surfaceOfVertex: number[] = [];
  private readonly indexOfVertex: number[] = [];

  /** A triangle is large if it has an edge of more than `length` metres. So all that share such an edge are taken. */
  constructor(surfaces: readonly OccludedSurface[], length: number) {
    this.surfaces = surfaces;
    for (const index of surfaces.keys()) this.take(index, length * length);
    this.linkEdges();
    this.findInnerEdges();
  }

  /** The index of the surface that a triangle of the mesh is in. */
  surfaceOf(triangle: number): number {
    return this.surfaceOfTriangle[this.mesh.sources[triangle]];
  }

  /** Returns the surfaces with the mesh as it now is. It can be called only once. */
  putBack(): OccludedSurface[] {
    const { mesh, surfaces, surfaceOfVertex, indexOfVertex, firstCorners } = this;
    const firstBlend = indexOfVertex.length;
    const added = surfaces.map((): number[] => []);
    for (const [a] of mesh.blends) {
      const index = surfaceOfVertex[a];
      indexOfVertex.push(surfaces[index].occlusion.length + added[index].length);
      added[index].push(surfaceOfVertex.push(index) - 1);
    }
    const triangles = surfaces.map((): number[] => []);
    for (let triangle = 0; triangle < mesh.sources.length; triangle++)
      triangles[this.surfaceOf(triangle)].push(triangle);

    return surfaces.map(({ surface, occlusion: known }, index) => {
      if (triangles[index].length === 0) return surfaces[index];
      const count = known.length + added[index].length;
      const more = triangles[index].filter((triangle) => triangle >= firstCorners.length).length;
      const indices = indexArray(count, surface.indices.length + more * 3);
      indices.set(surface.indices);
      let end = surface.indices.length;
      for (const triangle of triangles[index]) {
        const at = triangle < firstCorners.length ? firstCorners[triangle] : end;
        if (at === end) end += 3;
        for (let i = 0; i < 3; i++) indices[at + i] = indexOfVertex[mesh.corners[triangle * 3 + i]];
      }
      const extended = <T extends Attribute>(values: T, size: number): T =>
        this.withBlends(values, size, added[index], firstBlend);
      const [positions, occlusion] = [extended(surface.positions, 3), new Float32Array(count)];
      occlusion.set(known);
      for (const vertex of added[index]) occlusion[indexOfVertex[vertex]] = mesh.rows[vertex * ROW + OCCLUSION];
      const { material, normals, colors, tangents, uvs } = surface;
      return {
        occlusion,
        surface: {
          material,
          indices,
          positions,
          normals: normalized(extended(normals, 3), 3, known.length),
          colors: colors && extended(colors, 4),
          tangents: tangents && normalized(extended(tangents, 4), 4, known.length),
          uvs: uvs.map((uv) => extended(uv, 2)),
        },
      };
    });
  }

  private withBlends<T extends Attribute>(values: T, size: number, added: readonly number[], firstBlend: number): T {
    const { indexOfVertex } = this;
    const isFloat = values instanceof Float32Array;
    const all = new (isFloat ? Float32Array : Uint16Array)(values.length + added.length * size);
    all.set(values);
    for (const vertex of added) {
      const blend = this.mesh.blends[vertex - firstBlend];
      for (let slot = 0; slot < size; slot++) {
        const first = all[indexOfVertex[blend[0]] * size + slot];
        const toB = all[indexOfVertex[blend[1]] * size + slot] - first;
        const toC = all[indexOfVertex[blend[2]] * size + slot] - first;
        const value = first + blend[3] * toB + blend[4] * toC;
        all[indexOfVertex[vertex] * size + slot] = isFloat ? value : Math.round(value);
      }
    }
    return all as T;
  }

  private take(index: number, squaredLength: number): void {
    const { mesh } = this;
    const { surface, occlusion } = this.surfaces[index];
    const { positions, normals, indices } = surface;
    const taken = new Int32Array(occlusion.length).fill(-1);
    for (let first = 0; first < indices.length; first += 3) {
      const a = indices[first] * 3;
      const b = indices[first + 1] * 3;
      const c = indices[first + 2] * 3;
      const longest = Math.max(
        squaredDistance(positions, a, b),
        squaredDistance(positions, b, c),
        squaredDistance(positions, c, a),
      );
      if (longest <= squaredLength) continue;
      for (let corner = first; corner < first + 3; corner++) {
        const vertex = indices[corner];
        if (taken[vertex] < 0) {
          const at = vertex * 3;
          taken[vertex] = this.indexOfVertex.push(vertex) - 1;
          this.surfaceOfVertex.push(index);
          mesh.rows.push(positions[at], positions[at + 1], positions[at + 2]);
          mesh.rows.push(normals[at], normals[at + 1], normals[at + 2], occlusion[vertex]);
        }
        mesh.ring.push(mesh.corners.push(taken[vertex]) - 1);
        mesh.isInner.push(false);
      }
      mesh.sources.push(this.firstCorners.push(first) - 1);
      mesh.isChanged.push(true);
      this.surfaceOfTriangle.push(index);
    }
  }

  private linkEdges(): void {
    const { rows, corners, ring } = this.mesh;
    const positions = new Float32Array(this.indexOfVertex.length * 3);
    for (let at = 0; at < positions.length; at++) positions[at] = rows[((at / 3) | 0) * ROW + (at % 3)];
    const places = firstAtSamePlace(positions);
    // Each place has a linked list of the edges whose other end is a later place.
    const [heads, next] = [new Int32Array(places.length).fill(-1), new Int32Array(corners.length)];
    const ends = new Int32Array(corners.length);
    for (let edge = 0; edge < corners.length; edge++) {
      const from = places[corners[edge]];
      const to = places[corners[nextCorner(edge)]];
      const start = Math.min(from, to);
      ends[edge] = Math.max(from, to);
      let same = heads[start];
      while (same >= 0 && ends[same] !== ends[edge]) same = next[same];
      if (same >= 0) {
        ring[edge] = ring[same];
        ring[same] = edge;
      } else {
        next[edge] = heads[start];
        heads[start] = edge;
      }
    }
  }

  private findInnerEdges(): void {
    const { rows, corners, ring, isInner } = this.mesh;
    const { indexOfVertex } = this;
    const quad = new Quad();
    let [a, b, c, d] = [0, 0, 0, 0];
    // An attribute is linear over a quad if both diagonals give it the same value where they cross.
    const isLinear = (values: Attribute | undefined, size: number, tolerance = TOLERANCE.float): boolean => {
      for (let slot = 0; values && slot < size; slot++) {
        const atA = values[indexOfVertex[a] * size + slot];
        const atC = values[indexOfVertex[c] * size + slot];
        const byEdge = atA + (values[indexOfVertex[b] * size + slot] - atA) * quad.alongEdge;
        const byOther = atC + (values[indexOfVertex[d] * size + slot] - atC) * quad.alongOther;
        if (!(Math.abs(byEdge - byOther) <= tolerance)) return false;
      }
      return true;
    };
    for (let edge = 0; edge < corners.length; edge++) {
      const twin = ring[edge];
      a = corners[edge];
      b = corners[nextCorner(edge)];
      if (twin <= edge || ring[twin] !== edge || corners[twin] !== b || corners[nextCorner(twin)] !== a) continue;
      c = corners[previousCorner(edge)];
      d = corners[previousCorner(twin)];
      quad.measure(rows, a * ROW, b * ROW, c * ROW, d * ROW);
      const { positions, normals, colors, tangents, uvs } = this.surfaces[this.surfaceOfVertex[a]].surface;
      isInner[edge] = isInner[twin] =
        isLinear(positions, 3) &&
        isLinear(normals, 3) &&
        isLinear(colors, 4, TOLERANCE.color) &&
        isLinear(tangents, 4) &&
        uvs.every((uv) => isLinear(uv, 2));
    }
  }
}

function squaredDistance(positions: Float32Array, a: number, b: number): number {
  const x = positions[a] - positions[b];
  const y = positions[a + 1] - positions[b + 1];
  const z = positions[a + 2] - positions[b + 2];
  return x * x + y * y + z * z;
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
