import type { RecastBuildContext, RecastCompactHeightfield, RecastPolyMesh } from "recast-navigation";
import { errorOf } from "../../base/problem.ts";
import type { VoxelGrid } from "./agent.ts";
import { groundKinds, NOT_WALKABLE } from "./ground-kinds.ts";
import { rampFeet } from "./ramp-feet.ts";
import { loadedRecast } from "./recast.ts";
import { borderOf, TILE, type TileInput } from "./tiles.ts";

/** The walkable ground of one tile, as convex polygons that run counter-clockwise from above. */
export interface TilePolygons {
  /** Three numbers for each vertex, in voxels. Across they count from the tile's corner, and upward from 0. */
  vertices: Int32Array;
  /** `MOST_CORNERS` numbers for each polygon: its vertices, and then `NO_CORNER` if it has fewer. */
  corners: Uint16Array;
}

export const MOST_CORNERS = 6;
export const NO_CORNER = 0xffff;

/** Recast keeps a height in 13 bits. */
const MOST_LAYERS = 8000;
/** In voxels: how far an outline may stray from them, and the longest edge along a wall. */
const [OUTLINE_ERROR, LONGEST_EDGE] = [1, 64];
/** In square voxels: a separate patch that is smaller is dropped, and a region that is smaller joins another. */
const [LEAST_ISLAND, LEAST_REGION] = [16, 400];

const NOTHING: TilePolygons = { vertices: new Int32Array(0), corners: new Uint16Array(0) };

/** Runs Recast on one tile. Everything is given to it in voxels, so that far tiles are as exact as near ones. */
export function bakeTile(input: TileInput, grid: VoxelGrid): TilePolygons {
  const kinds = groundKinds(input.triangles, grid);
  const [low, high] = walkableHeights(input.triangles, kinds);
  if (low > high) return NOTHING;
  const [bottom, top] = [Math.floor(low) - 2, Math.ceil(high) + grid.headroom + 2];
  // A tile with more height than Recast can count gets taller voxels.
  const layer = Math.ceil((top - bottom) / MOST_LAYERS);
  if (layer * 3 > grid.headroom) {
    const metres = Math.round((high - low) * grid.height);
    const message = `There is ground ${metres} m above other ground, which is too far for one navigation mesh. Move it to a level of its own.`;
    throw errorOf("limit-exceeded", message);
  }

  const recast = loadedRecast();
  const context = new recast.RecastBuildContext(false);
  const [ground, outlines, mesh] = [recast.allocCompactHeightfield(), recast.allocContourSet(), recast.allocPolyMesh()];
  try {
    findGround(context, ground, { ...input, kinds, bottom, top, layer }, grid);
    expectDone(recast.buildDistanceField(context, ground));
    expectDone(recast.buildRegions(context, ground, borderOf(grid), LEAST_ISLAND, LEAST_REGION));
    expectDone(recast.buildContours(context, ground, OUTLINE_ERROR, LONGEST_EDGE, outlines));
    expectDone(recast.buildPolyMesh(context, outlines, MOST_CORNERS, mesh));
    return polygonsOf(mesh, bottom, layer);
  } finally {
    recast.freePolyMesh(mesh);
    recast.freeContourSet(outlines);
    recast.freeCompactHeightfield(ground);
    context.destroy();
  }
}

function expectDone(isDone: boolean): void {
  if (!isDone) throw errorOf("limit-exceeded", "The ground is too intricate to bake. Give the agent a larger radius.");
}

function walkableHeights(triangles: Float32Array, kinds: Uint8Array): [low: number, high: number] {
  let [low, high] = [Infinity, -Infinity];
  for (let at = 1; at < triangles.length; at += 3) {
    if (kinds[Math.floor(at / 9)] === NOT_WALKABLE) continue;
    low = Math.min(low, triangles[at]);
    high = Math.max(high, triangles[at]);
  }
  return [low, high];
}

/** A tile's input, with the heights between which it is baked, and how many of the grid's voxels make one layer. */
interface LayeredTile extends TileInput {
  kinds: Uint8Array;
  bottom: number;
  top: number;
  layer: number;
}

/** Fills `ground` with the voxels on which the agent's middle can stand. */
function findGround(
  context: RecastBuildContext,
  ground: RecastCompactHeightfield,
  { triangles, closed, kinds, bottom, top, layer }: LayeredTile,
  grid: VoxelGrid,
): void {
  const recast = loadedRecast();
  const side = TILE + 2 * borderOf(grid);
  const [headroom, climb] = [Math.floor(grid.headroom / layer), Math.ceil(grid.climb / layer)];
  const solid = recast.allocHeightfield();
  const [points, indices, areas] = [new recast.FloatArray(), new recast.IntArray(), new recast.UnsignedCharArray()];
  try {
    points.copy(triangles);
    indices.copy(Int32Array.from({ length: kinds.length * 3 }, (_, index) => index));
    areas.copy(kinds);
    expectDone(recast.createHeightfield(context, solid, side, side, [0, bottom, 0], [side, top, side], 1, layer));
    expectDone(
      recast.rasterizeTriangles(context, points, kinds.length * 3, indices, areas, kinds.length, solid, climb),
    );
    recast.filterLowHangingWalkableObstacles(context, climb, solid);
    recast.filterWalkableLowHeightSpans(context, headroom, solid);
    expectDone(recast.buildCompactHeightfield(context, headroom, climb, solid, ground));
  } finally {
    for (const array of [points, indices, areas]) array.destroy();
    recast.freeHeightfield(solid);
  }
  const corner = (at: number): [number, number, number] => [closed[at], closed[at + 1], closed[at + 2]];
  for (let at = 0; at < closed.length; at += 6)
    recast.markBoxArea(context, corner(at), corner(at + 3), NOT_WALKABLE, ground);
  for (const [x, y, z] of rampFeet(triangles, grid))
    recast.markBoxArea(context, [x, y - 1, z], [x, y + grid.climb, z], NOT_WALKABLE, ground);
  expectDone(recast.erodeWalkableArea(context, grid.erosion, ground));
  // This gives a speck of one kind of ground to the kind around it.
  expectDone(recast.medianFilterWalkableArea(context, ground));
}

function polygonsOf(mesh: RecastPolyMesh, bottom: number, layer: number): TilePolygons {
  return {
    vertices: Int32Array.from({ length: mesh.nverts() * 3 }, (_, at) =>
      at % 3 === 1 ? bottom + mesh.verts(at) * layer : mesh.verts(at),
    ),
    // In Recast, each polygon's vertices are followed by as many neighbours.
    corners: Uint16Array.from({ length: mesh.npolys() * MOST_CORNERS }, (_, at) =>
      mesh.polys(at + Math.floor(at / MOST_CORNERS) * MOST_CORNERS),
    ),
  };
}
