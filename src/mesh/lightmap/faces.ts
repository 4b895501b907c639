import { areaVector, magnitude } from "../../geometry/vector.ts";
import type { Geometry } from "../surface.ts";

/** A surface's triangles, with what charting needs to know of each. */
export interface Faces extends Geometry {
  areas: Float64Array;
  /** Three numbers for each triangle. */
  normals: Float64Array;
  /** For each corner, the triangle beyond the edge that starts there, or -1. */
  neighbours: Int32Array;
}

export function facesOfSurface({ positions, indices }: Geometry): Faces {
  const areas = new Float64Array(indices.length / 3);
  const normals = new Float64Array(indices.length);
  const pointAt = (corner: number): number[] => {
    const at = indices[corner] * 3;
    return [positions[at], positions[at + 1], positions[at + 2]];
  };
  for (let first = 0; first < indices.length; first += 3) {
    const normal = areaVector(pointAt(first), pointAt(first + 1), pointAt(first + 2));
    const length = magnitude(normal);
    areas[first / 3] = length / 2;
    for (let axis = 0; axis < 3; axis++) normals[first + axis] = normal[axis] / (length || 1);
  }
  return { positions, indices, areas, normals, neighbours: neighboursOf(indices, firstAtSamePlace(positions)) };
}

/** Returns for each vertex the first that has the same position, so that a seam in a colour or a normal ends no chart. */
export function firstAtSamePlace(positions: Float32Array): Int32Array {
  const count = positions.length / 3;
  const words = new Int32Array(positions.buffer, positions.byteOffset, positions.length);
  const shift = Math.clz32(count * 2);
  const table = new Int32Array(2 ** (32 - shift)).fill(-1);
  const firsts = new Int32Array(count);
  for (let vertex = 0, own = 0; vertex < count; vertex++, own += 3) {
    // The signs are shifted out, so that 0 and -0 start at the same slot.
    let slot = mix(mix(mix(words[own] << 1) ^ (words[own + 1] << 1)) ^ (words[own + 2] << 1)) >>> shift;
    for (; table[slot] >= 0; slot = (slot + 1) & (table.length - 1)) {
      const at = table[slot] * 3;
      const isSame =
        positions[at] === positions[own] &&
        positions[at + 1] === positions[own + 1] &&
        positions[at + 2] === positions[own + 2];
      if (isSame) break;
    }
    if (table[slot] < 0) table[slot] = vertex;
    firsts[vertex] = table[slot];
  }
  return firsts;
}

const mix = (word: number): number => Math.imul(word ^ (word >>> 15), 0x9e3779b1);

function neighboursOf(indices: Geometry["indices"], places: Int32Array): Int32Array {
  const endOf = (corner: number): number => places[indices[corner % 3 === 2 ? corner - 2 : corner + 1]];
  // Each place has a linked list of the corners that lie there.
  const [heads, next] = [new Int32Array(places.length).fill(-1), new Int32Array(indices.length)];
  for (let corner = 0; corner < indices.length; corner++) {
    next[corner] = heads[places[indices[corner]]];
    heads[places[indices[corner]]] = corner;
  }
  return next.map((_, corner) => {
    let other = heads[endOf(corner)];
    while (other >= 0 && endOf(other) !== places[indices[corner]]) other = next[other];
    return Math.floor(other / 3);
  });
}
