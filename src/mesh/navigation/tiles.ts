/**
 * Cuts what is solid into square tiles, which are baked one at a time, so that the voxels of a whole level are never in
 * memory.
 */

import { getOrInsert } from "../../base/collections.ts";
import { type Box, cellKey, cellOfKey, type Vec2, type Vec3 } from "../../base/space.ts";
import { IntList } from "../kernel/int-buffers.ts";
import type { Geometry } from "../surface.ts";
import type { VoxelGrid } from "./agent.ts";

/** A tile's side, in voxels. */
export const TILE = 256;

/** What a bake takes from one chunk, in metres. It may reach beyond the chunk. */
export interface Obstacles {
  colliders: readonly Geometry[];
  /** Ground inside these boxes is not walked on. */
  closed: readonly Box[];
}

/** All that decides a tile's polygons. It is measured in voxels, from the corner of the tile's border. */
export interface TileInput {
  /** Nine numbers for each triangle. */
  triangles: Float32Array<ArrayBuffer>;
  /** Six numbers for each box: its least corner, and its greatest. */
  closed: Float32Array<ArrayBuffer>;
}

/** How many voxels around a tile are baked with it, so that it agrees with its neighbours. */
export const borderOf = ({ erosion }: VoxelGrid): number => erosion + 3;

/**
 * Voxels lie half their width off the cells' sides, so that a face on a side falls clearly into one voxel. They also
 * end a little above the cells' tops, so that flat ground does not waver between two.
 */
const OFFSET: Vec3 = [0.5, 0.2, 0.5];

/** Converts a voxel's corner to metres. Ground that is level with a cell's top comes out exactly there. */
export const inMetres = ({ width, height }: VoxelGrid, voxels: number, axis: number): number =>
  axis === 1 ? voxels * height : (voxels + OFFSET[axis]) * width;

interface TileContents {
  /** For each collider, where its triangles in this tile start among its indices. */
  triangles: Map<Geometry, IntList>;
  closed: Box[];
}

/** Hands out each tile that has anything solid in it, north to south and west to east. */
export function* tilesOf(chunks: readonly Obstacles[], grid: VoxelGrid): Generator<{ tile: Vec2; input: TileInput }> {
  const tiles = new Map<number, TileContents>();
  const border = borderOf(grid);
  const tileAt = (metres: number, margin: number): number =>
    Math.floor((metres / grid.width - OFFSET[0] + margin) / TILE);
  function forEachTile(xs: number[], zs: number[], visit: (contents: TileContents) => void): void {
    const [west, east] = [tileAt(Math.min(...xs), -border), tileAt(Math.max(...xs), border)];
    const [north, south] = [tileAt(Math.min(...zs), -border), tileAt(Math.max(...zs), border)];
    for (let z = north; z <= south; z++)
      for (let x = west; x <= east; x++)
        visit(getOrInsert(tiles, cellKey(x, z), () => ({ triangles: new Map(), closed: [] })));
  }

  for (const { colliders, closed } of chunks) {
    for (const collider of colliders) {
      const { positions, indices } = collider;
      for (let first = 0; first < indices.length; first += 3) {
        const [a, b, c] = [indices[first] * 3, indices[first + 1] * 3, indices[first + 2] * 3];
        forEachTile(
          [positions[a], positions[b], positions[c]],
          [positions[a + 2], positions[b + 2], positions[c + 2]],
          ({ triangles }) => getOrInsert(triangles, collider, () => new IntList()).push(first),
        );
      }
    }
    for (const box of closed)
      forEachTile([box.min[0], box.max[0]], [box.min[2], box.max[2]], (contents) => contents.closed.push(box));
  }

  for (const [key, contents] of [...tiles].sort(([a], [b]) => a - b)) {
    const tile = cellOfKey(key);
    if (contents.triangles.size > 0) yield { tile, input: inputOf(tile, contents, grid) };
  }
}

function inputOf([x, z]: Vec2, contents: TileContents, grid: VoxelGrid): TileInput {
  const sizes = [grid.width, grid.height, grid.width];
  const corner = [x * TILE - borderOf(grid), 0, z * TILE - borderOf(grid)];
  const inVoxels = (metres: number, axis: number): number => metres / sizes[axis] - OFFSET[axis] - corner[axis];
  const triangles = new Float32Array([...contents.triangles.values()].reduce((sum, { length }) => sum + length, 0) * 9);
  let at = 0;
  for (const [{ positions, indices }, firsts] of contents.triangles)
    for (const first of firsts.view())
      for (let index = first; index < first + 3; index++)
        for (let axis = 0; axis < 3; axis++) triangles[at++] = inVoxels(positions[indices[index] * 3 + axis], axis);
  const closed = contents.closed.flatMap(({ min, max }) => [...min.map(inVoxels), ...max.map(inVoxels)]);
  return { triangles, closed: Float32Array.from(closed) };
}
