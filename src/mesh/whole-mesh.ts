import { BoxIndexer } from "../base/box-indexer.ts";
import type { Mesh } from "../geometry/triangle.ts";
import { type Surface, SurfaceWriter } from "./surface.ts";
import { carryOf, kindOf, VertexTable } from "./tiles/vertex-table.ts";

/** Converts a mesh without culling or merging, into one surface for each material. Equal vertices are shared. */
export function surfacesOfMesh(mesh: Mesh): Surface[] {
  const table = new VertexTable();
  const indexer = new BoxIndexer({ min: [0, 0, 0], max: [2, 2, 2] });
  const writer = new SurfaceWriter(table, [1, 1, 1]);
  return [...new Set(mesh.map(({ material }) => material))].map((material) => {
    const used = mesh.flatMap((triangle) =>
      triangle.material === material ? triangle.corners.map((vertex) => table.cornerOf(vertex, 0)) : [],
    );
    const places = new Map([...new Set(used)].map((corner, index) => [corner, index]));
    const vertices = [...places.keys()].flatMap((corner) => [
      indexer.index(carryOf(corner) & 1, (carryOf(corner) >> 1) & 1, carryOf(corner) >> 2),
      kindOf(corner),
    ]);
    return writer.surface(
      [
        {
          indexer,
          vertices: Int32Array.from(vertices),
          indices: Int32Array.from(used, (corner) => places.get(corner) as number),
        },
      ],
      material,
    );
  });
}
