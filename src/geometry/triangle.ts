import { memoized } from "../base/collections.ts";
import type { Box, Turn, Vec3 } from "../base/space.ts";
import type { Material } from "./material.ts";
import { areaVector, magnitude, normalize } from "./vector.ts";
import { turnVertex, type Vertex } from "./vertex.ts";

/** A triangle's corners run counter-clockwise when seen from the front. */
export interface Triangle {
  material: Material;
  corners: readonly [Vertex, Vertex, Vertex];
}

export type Mesh = readonly Triangle[];

export const normalOf = ({ corners }: Triangle): Vec3 => normalize(areaVector(corners[0], corners[1], corners[2]));
export const areaOf = ({ corners }: Triangle): number => magnitude(areaVector(corners[0], corners[1], corners[2])) / 2;

export const materialsOf = (meshes: readonly Mesh[]): Set<Material> =>
  new Set(meshes.flatMap((mesh) => mesh.map(({ material }) => material)));

/** A vertex that several triangles share is changed once, and they share the result. */
export function mapVertices(mesh: Mesh, change: (vertex: Vertex) => Vertex): Mesh {
  const changed = memoized(change);
  return mesh.map(({ material, corners }) => ({
    material,
    corners: [changed(corners[0]), changed(corners[1]), changed(corners[2])],
  }));
}

export function turnMesh(mesh: Mesh, turn: Turn): Mesh {
  return turn === 0 ? mesh : mapVertices(mesh, (vertex) => turnVertex(vertex, turn));
}

export function boundsOf(mesh: Mesh): Box {
  const min: [number, number, number] = [Infinity, Infinity, Infinity];
  const max: [number, number, number] = [-Infinity, -Infinity, -Infinity];
  for (const { corners } of mesh) {
    for (const corner of corners) {
      for (let axis = 0; axis < 3; axis++) {
        min[axis] = Math.min(min[axis], corner[axis]);
        max[axis] = Math.max(max[axis], corner[axis]);
      }
    }
  }
  return { min, max };
}

/** Whether the triangle lies in the plane where coordinate `axis` equals `at`. */
export function liesIn({ corners }: Triangle, axis: number, at: number): boolean {
  return corners[0][axis] === at && corners[1][axis] === at && corners[2][axis] === at;
}
