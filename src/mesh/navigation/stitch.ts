/**
 * Joins tiles' polygons into one mesh. Godot crosses from one triangle to another only where both have the very same
 * edge, so an edge is split at each vertex that lies on it.
 */

import { getOrInsert } from "../../base/collections.ts";
import { cellKey, type Vec2 } from "../../base/space.ts";
import { edgeKey } from "../../geometry/connectivity.ts";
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
  const points = new MeshPoints(grid.headroom / 2);
  const idsByTile = tiles.map((tile) => points.addTile(tile));
  const triangles = new IntList();
  for (const [index, { corners }] of tiles.entries()) {
    const polygons = Array.from({ length: corners.length / MOST_CORNERS }, (_, polygon) =>
      [...corners.subarray(polygon * MOST_CORNERS, (polygon + 1) * MOST_CORNERS)]
        .filter((corner) => corner !== NO_CORNER)
        .map((corner) => idsByTile[index][corner]),
    );
    // Recast may join two polygons by a third that has no area. That one is left out, so its neighbours must meet.
    const ofSlivers = new Set(polygons.filter((ids) => points.areaOf(ids) === 0).flat());
    const edges = new Set<number>();
    for (const ids of polygons) {
      const outline = ids.flatMap((from, side) => {
        const to = ids[(side + 1) % ids.length];
        const others = [...points.onSeamOf(from, to), ...(ofSlivers.has(from) && ofSlivers.has(to) ? ofSlivers : [])];
        return [from, ...points.between(from, to, new Set(others))];
      });
      for (const triangle of triangulate(outline, points)) {
        // Where outlines cross, a triangle may fold over another. Godot warns of the edge that they then share.
        const keys = triangle.map((from, side) => edgeKey(from, triangle[(side + 1) % 3], points.all.length));
        if (keys.some((key) => edges.has(key))) continue;
        for (const key of keys) edges.add(key);
        for (const id of triangle) triangles.push(id);
      }
    }
  }
  const positions = Float32Array.from(points.all.view(), (voxels, at) => inMetres(grid, voxels, at % 3));
  const indices = indexArray(positions.length / 3, triangles.length);
  indices.set(triangles.view());
  return { positions, indices };
}

/** The vertices of all tiles, in voxels. One that lies on a seam is shared by the tiles that meet there. */
class MeshPoints {
  readonly all = new IntList();
  private readonly bySeam = new Map<string, number[]>();
  /** Points that differ less than this in height are on the same floor. */
  private readonly tolerance: number;

  constructor(tolerance: number) {
    this.tolerance = tolerance;
  }

  /** Returns the id of each of a tile's vertices. */
  addTile({ tile: [x, z], vertices }: BakedTile): Int32Array {
    const byColumn = new Map<number, number[]>();
    return Int32Array.from({ length: vertices.length / 3 }, (_, index) => {
      const [east, up, south] = vertices.subarray(index * 3, index * 3 + 3);
      const point = [x * TILE + east, up, z * TILE + south];
      const seams = this.seamsAt(point);
      return this.add(point, seams.length > 0 ? seams : [getOrInsert(byColumn, cellKey(east, south), () => [])]);
    });
  }

  /** How far it is from one point to another along an axis. */
  step(from: number, to: number, axis: number): number {
    return this.at(to, axis) - this.at(from, axis);
  }

  /** Returns twice a polygon's area as seen from above. It is below 0 if the polygon runs clockwise. */
  areaOf([first, ...ids]: number[]): number {
    const fan = (a: number, b: number): number =>
      this.step(first, a, 2) * this.step(first, b, 0) - this.step(first, a, 0) * this.step(first, b, 2);
    return ids.slice(1).reduce((sum, id, index) => sum + fan(ids[index], id), 0);
  }

  /** Returns the points of the seam on which an edge lies, if it lies on one. */
  onSeamOf(from: number, to: number): number[] {
    const axis = ACROSS.find((each) => this.at(from, each) % TILE === 0 && this.step(from, to, each) === 0);
    if (axis === undefined) return [];
    const start = Math.min(this.at(from, 2 - axis), this.at(to, 2 - axis));
    return this.seam(axis, this.at(from, axis), Math.floor(start / TILE));
  }

  /** Returns those of the `others` that lie inside an edge, in order. */
  between(from: number, to: number, others: Iterable<number>): number[] {
    const axis = this.step(from, to, 0) === 0 ? 2 : 0;
    const share = (id: number): number => this.step(from, id, axis) / this.step(from, to, axis);
    const isLevel = (id: number): boolean =>
      Math.abs(this.step(from, id, 1) - share(id) * this.step(from, to, 1)) < this.tolerance;
    return [...others]
      .filter((id) => share(id) > 0 && share(id) < 1 && isLevel(id) && this.areaOf([from, to, id]) === 0)
      .sort((a, b) => share(a) - share(b));
  }

  private at(id: number, axis: number): number {
    return this.all.values[id * 3 + axis];
  }

  /** Finds a point in the first of some lists, or else adds it to all of them. */
  private add(point: number[], lists: number[][]): number {
    const isSame = (id: number): boolean =>
      ACROSS.every((axis) => this.at(id, axis) === point[axis]) && Math.abs(this.at(id, 1) - point[1]) < this.tolerance;
    const known = lists[0].find(isSame);
    if (known !== undefined) return known;
    const id = this.all.length / 3;
    for (const value of point) this.all.push(value);
    for (const list of lists) list.push(id);
    return id;
  }

  private seamsAt(point: number[]): number[][] {
    return ACROSS.filter((axis) => point[axis] % TILE === 0).flatMap((axis) => {
      const along = point[2 - axis] / TILE;
      // A tile's corner ends one stretch of a seam and starts the next.
      return [...new Set([Math.floor(along), Math.ceil(along) - 1])].map((tile) => this.seam(axis, point[axis], tile));
    });
  }

  private seam(axis: number, line: number, tile: number): number[] {
    return getOrInsert(this.bySeam, `${axis} ${line} ${tile}`, () => []);
  }
}

/**
 * Cuts a convex outline into triangles, by its shortest diagonals. Some of its corners may lie in a line, and no
 * triangle is made of those alone.
 */
function* triangulate(outline: number[], points: MeshPoints): Generator<number[]> {
  const diagonalOf = ([a, , c]: number[]): number => points.step(a, c, 0) ** 2 + points.step(a, c, 2) ** 2;
  while (outline.length >= 3) {
    const ears = outline.map((id, index) => [
      outline.at(index - 1) as number,
      id,
      outline[(index + 1) % outline.length],
    ]);
    const whole = points.areaOf(outline);
    const [ear] = ears
      .filter((each) => points.areaOf(each) > 0 && (outline.length === 3 || points.areaOf(each) < whole))
      .sort((a, b) => diagonalOf(a) - diagonalOf(b));
    if (!ear) return;
    yield ear;
    outline.splice(ears.indexOf(ear), 1);
  }
}
