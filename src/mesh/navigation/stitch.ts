/**
 * Joins tiles into one mesh. Godot crosses from one triangle to another only where both have the very same edge, so an
 * edge on a seam is split at each vertex of the tile beyond it.
 */

import { getOrInsert } from "../../base/collections.ts";
import type { Vec2 } from "../../base/space.ts";
import { IntList } from "../kernel/int-buffers.ts";
import { type Geometry, indexArray } from "../surface.ts";
import type { VoxelGrid } from "./agent.ts";
import { MOST_CORNERS, NO_CORNER, type TilePolygons } from "./bake-tile.ts";
import { inMetres, TILE } from "./tiles.ts";

export interface BakedTile extends TilePolygons {
  tile: Vec2;
}

const ACROSS = [0, 2];

export function stitch(tiles: readonly BakedTile[], grid: VoxelGrid): Geometry {
  const points = new SeamPoints(grid.headroom / 2);
  const idsByTile = tiles.map(({ tile: [x, z], vertices }) =>
    Int32Array.from({ length: vertices.length / 3 }, (_, index) =>
      points.add([x * TILE + vertices[index * 3], vertices[index * 3 + 1], z * TILE + vertices[index * 3 + 2]]),
    ),
  );
  const triangles = new IntList();
  for (const [index, { corners }] of tiles.entries()) {
    for (let at = 0; at < corners.length; at += MOST_CORNERS) {
      const own = [...corners.subarray(at, at + MOST_CORNERS)].filter((corner) => corner !== NO_CORNER);
      const ids = own.map((corner) => idsByTile[index][corner]);
      const outline = ids.flatMap((id, side) => [id, ...points.between(id, ids[(side + 1) % ids.length])]);
      triangulate(outline, points, triangles);
    }
  }
  const positions = Float32Array.from(points.all.view(), (voxels, at) => inMetres(grid, voxels, at % 3));
  const indices = indexArray(positions.length / 3, triangles.length);
  indices.set(triangles.view());
  return { positions, indices };
}

/** The vertices of all tiles, in voxels. One that lies on a seam is shared by the tiles that meet there. */
class SeamPoints {
  readonly all = new IntList();
  private readonly bySeam = new Map<string, number[]>();
  /** Points that differ less than this in height are on the same floor. */
  private readonly tolerance: number;

  constructor(tolerance: number) {
    this.tolerance = tolerance;
  }

  at(id: number, axis: number): number {
    return this.all.values[id * 3 + axis];
  }

  add(point: number[]): number {
    const seams = ACROSS.filter((axis) => point[axis] % TILE === 0).flatMap((axis) => {
      const along = point[2 - axis] / TILE;
      // A tile's corner ends one stretch of a seam and starts the next.
      return [...new Set([Math.floor(along), Math.ceil(along) - 1])].map((tile) => this.seam(axis, point[axis], tile));
    });
    const isSame = (id: number): boolean =>
      ACROSS.every((axis) => this.at(id, axis) === point[axis]) && Math.abs(this.at(id, 1) - point[1]) < this.tolerance;
    const known = seams[0]?.find(isSame);
    if (known !== undefined) return known;
    const id = this.all.length / 3;
    for (const value of point) this.all.push(value);
    for (const seam of seams) seam.push(id);
    return id;
  }

  /** Returns the points inside an edge, in order. There are none unless the edge lies on a seam. */
  between(from: number, to: number): number[] {
    const axis = ACROSS.find((each) => this.at(from, each) % TILE === 0 && this.at(from, each) === this.at(to, each));
    if (axis === undefined) return [];
    const [start, end] = [this.at(from, 2 - axis), this.at(to, 2 - axis)];
    const share = (id: number): number => (this.at(id, 2 - axis) - start) / (end - start);
    const heightAt = (id: number): number => this.at(from, 1) + share(id) * (this.at(to, 1) - this.at(from, 1));
    return this.seam(axis, this.at(from, axis), Math.floor(Math.min(start, end) / TILE))
      .filter((id) => share(id) > 0 && share(id) < 1 && Math.abs(this.at(id, 1) - heightAt(id)) < this.tolerance)
      .sort((a, b) => share(a) - share(b));
  }

  private seam(axis: number, line: number, tile: number): number[] {
    return getOrInsert(this.bySeam, `${axis} ${line} ${tile}`, () => []);
  }
}

/**
 * Cuts a convex outline into triangles, by its shortest diagonals. Some of its corners may lie in a line, and no
 * triangle is made of those alone.
 */
function triangulate(outline: number[], points: SeamPoints, into: IntList): void {
  const step = (from: number, to: number, axis: number): number => points.at(to, axis) - points.at(from, axis);
  const areaOf = ([a, b, c]: number[]): number => step(a, b, 2) * step(a, c, 0) - step(a, b, 0) * step(a, c, 2);
  const diagonalOf = ([a, , c]: number[]): number => step(a, c, 0) ** 2 + step(a, c, 2) ** 2;
  while (outline.length >= 3) {
    const ears = outline.map((id, index) => [
      outline.at(index - 1) as number,
      id,
      outline[(index + 1) % outline.length],
    ]);
    const whole = ears.reduce((sum, [a, b]) => sum + areaOf([outline[0], a, b]), 0);
    const [ear] = ears
      .filter((each) => areaOf(each) > 0 && (outline.length === 3 || areaOf(each) < whole))
      .sort((a, b) => diagonalOf(a) - diagonalOf(b));
    if (!ear) return;
    for (const id of ear) into.push(id);
    outline.splice(ears.indexOf(ear), 1);
  }
}
