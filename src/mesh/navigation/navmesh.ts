import type { Affine } from "../../assets/kits/tile-model.ts";
import { type Box, mapVec3, type Vec3 } from "../../base/space.ts";
import { transformGeometry } from "../models/transform.ts";
import type { Products } from "../passes/passes.ts";
import { extentOf, type Geometry } from "../surface.ts";
import { type Agent, voxelGridOf } from "./agent.ts";
import { bakeTile, type TilePolygons } from "./bake-tile.ts";
import { type BakedTile, stitch } from "./stitch.ts";
import { type Obstacles, type TileInput, tilesOf } from "./tiles.ts";

/** The passes whose products a bake is made from. */
export const NAVMESH_PASSES = ["colliders", "areas"] as const;

/** An area closes the ground up to this share of a cell above its bottom, so a bank or a deck at the cell's top stays open. */
export const CLOSED_HEIGHT = 0.625;

export function obstaclesOf({ colliders = [], areas = [] }: Partial<Products>, cellSize: Vec3): Obstacles {
  const blocking = areas.flatMap(({ blocksNavigation, boxes }) => (blocksNavigation ? boxes : []));
  const floorOf = ({ min, max }: Box): Box => ({
    min,
    max: [max[0], Math.min(max[1], min[1] + CLOSED_HEIGHT * cellSize[1]), max[2]],
  });
  return { colliders, closed: blocking.map(floorOf) };
}

/** Takes obstacles into another space. A closed box becomes the upright box around it. */
export function placedObstacles({ colliders, closed }: Obstacles, affine: Affine): Obstacles {
  const placedBox = ({ min, max }: Box): Box => {
    const corners = [0, 1, 2, 3, 4, 5, 6, 7].flatMap((bits) =>
      mapVec3((axis) => ((bits >> axis) & 1 ? max : min)[axis]),
    );
    const points = { positions: Float32Array.from(corners), indices: new Uint32Array() };
    return extentOf(transformGeometry(points, affine).positions);
  };
  return { colliders: colliders.map((each) => transformGeometry(each, affine)), closed: closed.map(placedBox) };
}

/** Bakes one level's navigation mesh, again and again. Only the tiles that differ from the last bake's are baked anew. */
export class NavmeshBaker {
  private known = new Map<string, TilePolygons>();

  /** Returns triangles that face up, in metres. `prepareNavmesh` must have finished. */
  bake(chunks: readonly Obstacles[], agent: Agent, cellSize: Vec3): Geometry {
    const grid = voxelGridOf(agent, cellSize);
    const used = new Map<string, TilePolygons>();
    const tiles: BakedTile[] = [];
    for (const { tile, input } of tilesOf(chunks, grid)) {
      const key = `${Object.values(grid)} ${fingerprintOf(input)}`;
      const polygons = used.get(key) ?? this.known.get(key) ?? bakeTile(input, grid);
      used.set(key, polygons);
      tiles.push({ tile, ...polygons });
    }
    this.known = used;
    return stitch(tiles, grid);
  }
}

/** Returns two independent 32-bit hashes of a tile's input, with its sizes. */
function fingerprintOf({ triangles, closed }: TileInput): string {
  let [first, second] = [1, 1];
  for (const { buffer } of [triangles, closed]) {
    for (const word of new Int32Array(buffer)) {
      first = Math.imul(first ^ word, 0x9e3779b1);
      first ^= first >>> 15;
      second = Math.imul(second + word, 0x85ebca6b);
      second ^= second >>> 13;
    }
  }
  return `${triangles.length} ${closed.length} ${first} ${second}`;
}
