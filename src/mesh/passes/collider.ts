import { COLLIDER } from "../../assets/kits/colliders.ts";
import type { LoadedFamily } from "../../assets/kits/families.ts";
import type { Shape } from "../../assets/kits/kit.ts";
import { getOrInsert } from "../../base/collections.ts";
import type { Mesh } from "../../geometry/triangle.ts";
import { turnMesh } from "../../geometry/triangle.ts";
import { vertex } from "../../geometry/vertex.ts";
import type { Placement } from "../../resolve/3d/autotiler.ts";
import { MeshKernel } from "../kernel/kernel.ts";
import type { Geometry } from "../surface.ts";
import type { TileShape } from "../tiles/prepared-tiles.ts";
import { PreparedTiles } from "../tiles/prepared-tiles.ts";
import type { Pass } from "./pass.ts";

const NOTHING: TileShape = { group: 0, turn: 0, mesh: [] };

/** Makes the collider, which is one mesh for all solid families. A chunk with no solid cells has none. */
export const colliderPass: Pass<Geometry | undefined> = {
  reach: 1,
  start({ placements, cellSize }) {
    const byShape = new Map<Shape, TileShape[]>();
    // Most shapes collide as the same plain block, and equal meshes then share one prepared tile.
    const byMesh = new Map<string, TileShape>();
    const shapeOf = (id: number): TileShape => {
      const placement = placements[id] as Placement<LoadedFamily>;
      if (placement.family.collision !== "solid") return NOTHING;
      const turns = getOrInsert(byShape, placement.shape, () => []);
      if (!turns[placement.turn]) {
        const mesh = colliderMesh(placement);
        turns[placement.turn] = getOrInsert(byMesh, JSON.stringify(mesh), () => ({ group: 0, turn: 0, mesh }));
      }
      return turns[placement.turn];
    };
    const tiles = new PreparedTiles({ shapeOf, members: new Int32Array(placements.length) }, true);
    // A T-junction does a physics engine no harm, but a capsule snags on the slivers that stitching adds.
    const kernel = new MeshKernel(tiles, cellSize, false);
    return ({ spans }) => {
      const [built] = kernel.build(spans);
      return built && kernel.writer.geometry(built.parts);
    };
  },
};

/** Returns a placement's collider with positions only, so that no colour or normal keeps its faces from merging. */
export function colliderMesh({ shape, turn }: Placement<LoadedFamily>): Mesh {
  return turnMesh(shape.collider?.() ?? shape.mesh(), turn).map(({ corners: [a, b, c] }) => ({
    material: COLLIDER,
    corners: [vertex(a, [0, 1, 0]), vertex(b, [0, 1, 0]), vertex(c, [0, 1, 0])],
  }));
}
