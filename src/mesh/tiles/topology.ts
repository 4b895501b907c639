import { getOrInsert, lazy, memoized } from "../../base/collections.ts";
import { DisjointSets, edgeKey } from "../../geometry/connectivity.ts";
import { isOpaque, type Material } from "../../geometry/material.ts";
import { solidsOf } from "../../geometry/solids.ts";
import { areaOf, type Mesh, normalOf } from "../../geometry/triangle.ts";
import { sameDirection } from "../../geometry/vector.ts";
import type { Vertex } from "../../geometry/vertex.ts";
import { VertexTable } from "./vertex-table.ts";

/** What is true of a mesh at any turn, and so is worked out once. Triangles are given by their index. */
export interface Topology {
  /** Each distinct vertex of each material. */
  vertices: { vertex: Vertex; material: Material }[];
  /** Three indices into `vertices` for each triangle. Triangles with no area are left out. */
  triangles: number[][];
  /** A facet is a flat, connected set of triangles with no seam in any attribute. It is culled or merged as a whole. */
  facets: number[][];
  /**
   * Whether a triangle is part of a closed solid. The first counts only opaque materials. The solids are found at the first
   * call, since a mesh with no face in a side of its cell never needs them.
   */
  inOpaqueSolid(triangle: number): boolean;
  inSolid(triangle: number): boolean;
}

/** `seams` are faces that help to close the mesh's solids, but are no part of it. */
export function topologyOf(whole: Mesh, seams: Mesh = []): Topology {
  const mesh = whole.filter((triangle) => areaOf(triangle) > 0);
  const materials = [...new Set(mesh.map(({ material }) => material))];
  const table = new VertexTable();
  const vertices: Topology["vertices"] = [];
  const places = new Map<number, number>();
  const placers = materials.map((material, surface) =>
    memoized((vertex: Vertex) =>
      getOrInsert(places, table.cornerOf(vertex, surface), () => vertices.push({ vertex, material }) - 1),
    ),
  );
  const triangles = mesh.map(({ material, corners }) => corners.map(placers[materials.indexOf(material)]));
  const opaque = mesh.filter(({ material }) => isOpaque(material));
  const opaqueSolids = lazy(
    () => new Set(solidsOf([...opaque, ...seams.filter(({ material }) => isOpaque(material))])),
  );
  const solids = opaque.length === mesh.length ? opaqueSolids : lazy(() => new Set(solidsOf([...mesh, ...seams])));
  return {
    vertices,
    triangles,
    facets: facetsOf(mesh, triangles, vertices.length),
    inOpaqueSolid: (triangle) => opaqueSolids().has(mesh[triangle]),
    inSolid: (triangle) => solids().has(mesh[triangle]),
  };
}

function facetsOf(mesh: Mesh, triangles: readonly number[][], vertexCount: number): number[][] {
  const facets = new DisjointSets([...triangles.keys()]);
  const normals = mesh.map(normalOf);
  const owners = new Map<number, number>();
  triangles.forEach((corners, index) => {
    for (let i = 0; i < 3; i++) {
      const other = owners.get(edgeKey(corners[(i + 1) % 3], corners[i], vertexCount));
      if (other !== undefined && sameDirection(normals[index], normals[other])) facets.join(index, other);
      owners.set(edgeKey(corners[i], corners[(i + 1) % 3], vertexCount), index);
    }
  });
  return facets.groups();
}
