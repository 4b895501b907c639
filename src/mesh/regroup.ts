import { getOrInsert } from "../base/collections.ts";
import type { Material } from "../geometry/material.ts";
import { type Geometry, indexArray, type Surface } from "./surface.ts";

type Attribute = Float32Array<ArrayBuffer> | Uint16Array<ArrayBuffer>;

const emptyLike = <T extends Attribute>(values: T, length: number): T =>
  (values instanceof Float32Array ? new Float32Array(length) : new Uint16Array(length)) as T;

/**
 * Splits a surface by the key that `keyOf` gives each triangle. The parts are sorted by key, and keep only the vertices
 * that they use.
 */
export function splitSurface(surface: Surface, keyOf: (triangle: number) => number): [key: number, part: Surface][] {
  const groups = new Map<number, number[]>();
  for (let triangle = 0; triangle < surface.indices.length / 3; triangle++) {
    getOrInsert(groups, keyOf(triangle), () => []).push(triangle);
  }
  return [...groups].sort(([a], [b]) => a - b).map(([key, triangles]) => [key, partOf(surface, triangles)]);
}

function partOf(surface: Surface, triangles: number[]): Surface {
  const places = new Int32Array(surface.positions.length / 3).fill(-1);
  const kept: number[] = [];
  const renumbered = new Uint32Array(triangles.length * 3);
  for (let i = 0; i < renumbered.length; i++) {
    const vertex = surface.indices[triangles[(i / 3) | 0] * 3 + (i % 3)];
    if (places[vertex] < 0) places[vertex] = kept.push(vertex) - 1;
    renumbered[i] = places[vertex];
  }
  return withVertices(surface, kept, renumbered);
}

/** Returns a surface made of copies of the listed vertices. `corners` are its triangles, as places in that list. */
export function withVertices(
  { material, positions, normals, colors, tangents, uvs }: Surface,
  kept: ArrayLike<number>,
  corners: ArrayLike<number>,
): Surface {
  const pick = <T extends Attribute>(values: T, size: number): T => {
    const picked = emptyLike(values, kept.length * size);
    for (let i = 0; i < picked.length; i++) picked[i] = values[kept[(i / size) | 0] * size + (i % size)];
    return picked;
  };
  const indices = indexArray(kept.length, corners.length);
  indices.set(corners);
  return {
    material,
    indices,
    positions: pick(positions, 3),
    normals: pick(normals, 3),
    colors: colors && pick(colors, 4),
    tangents: tangents && pick(tangents, 4),
    uvs: uvs.map((uv) => pick(uv, 2)),
  };
}

/** Joins the surfaces that have the same material, in the order in which the materials first appear. */
export function joinByMaterial(surfaces: readonly Surface[]): Surface[] {
  const groups = new Map<Material, Surface[]>();
  for (const surface of surfaces) getOrInsert(groups, surface.material, () => []).push(surface);
  return [...groups.values()].map((group) => (group.length === 1 ? group[0] : join(group)));
}

/** Joins the triangles of several meshes. A single mesh keeps its arrays. */
export function joinGeometry(parts: readonly Geometry[]): Geometry {
  if (parts.length === 1) return { positions: parts[0].positions, indices: parts[0].indices };
  const positions = new Float32Array(parts.reduce((sum, part) => sum + part.positions.length, 0));
  const indices = indexArray(
    positions.length / 3,
    parts.reduce((sum, part) => sum + part.indices.length, 0),
  );
  let [first, written] = [0, 0];
  for (const part of parts) {
    positions.set(part.positions, first * 3);
    for (const vertex of part.indices) indices[written++] = first + vertex;
    first += part.positions.length / 3;
  }
  return { positions, indices };
}

function join(surfaces: readonly Surface[]): Surface {
  const counts = surfaces.map(({ positions }) => positions.length / 3);
  const total = counts.reduce((sum, count) => sum + count);
  const gather = <T extends Attribute>(into: T, valuesOf: (surface: Surface) => T | undefined): T => {
    let at = 0;
    surfaces.forEach((surface, index) => {
      into.set(valuesOf(surface) ?? [], at);
      at += (counts[index] * into.length) / total;
    });
    return into;
  };
  const floats = (size: number) => new Float32Array(total * size);
  return {
    material: surfaces[0].material,
    ...joinGeometry(surfaces),
    normals: gather(floats(3), ({ normals }) => normals),
    colors: surfaces.some(({ colors }) => colors)
      ? gather(new Uint16Array(total * 4).fill(0xffff), ({ colors }) => colors)
      : undefined,
    tangents: surfaces.every(({ tangents }) => tangents) ? gather(floats(4), ({ tangents }) => tangents) : undefined,
    uvs: Array.from({ length: Math.max(...surfaces.map(({ uvs }) => uvs.length)) }, (_, map) =>
      gather(floats(2), ({ uvs }) => uvs[map]),
    ),
  };
}
