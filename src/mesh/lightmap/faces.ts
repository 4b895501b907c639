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
  const words = new Int32Array(positions.map((value) => value + 0).buffer);
  const shift = Math.clz32(count * 2);
  const table = new Int32Array(2 ** (32 - shift)).fill(-1);
  return new Int32Array(count).map((_, vertex) => {
    const [x, y, z] = [words[vertex * 3], words[vertex * 3 + 1], words[vertex * 3 + 2]];
    let slot = mix(mix(mix(x) ^ y) ^ z) >>> shift;
    for (; table[slot] >= 0; slot = (slot + 1) % table.length) {
      const at = table[slot] * 3;
      if (words[at] === x && words[at + 1] === y && words[at + 2] === z) return table[slot];
    }
    table[slot] = vertex;
    return vertex;
  });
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
