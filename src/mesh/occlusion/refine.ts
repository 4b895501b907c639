import type { Vec3 } from "../../base/space.ts";
import type { Chunk } from "../../model/chunks.ts";
import type { OcclusionField } from "./field.ts";
import { type Misfit, MisfitFinder } from "./misfit.ts";
import { nextCorner, OCCLUSION, previousCorner, Quad, ROW, type Triangulation } from "./triangulation.ts";

/** An edge of up to this many voxels is never split. That is a little more than a cell, so most edges are left alone. */
const SHORT_EDGE = 2.2;
/** No flip makes a triangle that is thinner than this many voxels, unless the one that it replaces is thinner still. */
const SLIVER = 0.7;
/** Where two diagonals differ by less occlusion than this, the one that makes rounder triangles is taken. */
const ALIKE = 0.04;
/** Each round mends the triangles whose score is at least this share of the worst. */
const ROUND = 0.4;

/** The length in metres up to which an edge is never split. */
export const shortEdgeOf = ({ voxel }: OcclusionField): number => SHORT_EDGE * Math.max(voxel[0], voxel[2]);

/**
 * Adds vertices to a mesh where the occlusion differs most from what its vertices give, and turns its edges to run along
 * the shade. So a long wall's foot takes a few vertices, and not one for each cell.
 */
export class Refiner {
  private readonly mesh: Triangulation;
  private readonly finder: MisfitFinder;
  private readonly quad = new Quad();
  private readonly shortEdge: number;
  private readonly sliver: number;
  private readonly cellSize: Vec3;
  /** The chunk's four sides in metres: west, east, north and south. */
  private readonly sides: number[];

  constructor(mesh: Triangulation, field: OcclusionField, { x, z, size }: Chunk, cellSize: Vec3) {
    this.mesh = mesh;
    this.finder = new MisfitFinder(mesh, field, (edge) => this.isLong(edge) && !this.isShared(edge));
    this.shortEdge = shortEdgeOf(field);
    this.sliver = SLIVER * field.voxel[0];
    this.cellSize = cellSize;
    this.sides = [x, x + 1, z, z + 1].map((side, i) => Math.fround(side * size * cellSize[i & 2]));
  }

  /** Adds about `budget` triangles, the most needed first. Only those that `isShaded` ask for any. */
  refine(budget: number, isShaded: (triangle: number) => boolean): void {
    const { mesh, finder } = this;
    const { sources, isChanged, corners, ring } = mesh;
    const limit = sources.length + budget;
    for (let edge = 0; edge < corners.length; edge++)
      while (this.isShared(edge) && this.isLong(edge)) this.add({ edge, u: 0.5, v: 0 }, -1, false);
    for (let sweep = 0; sweep < 2; sweep++)
      for (let edge = 0; edge < corners.length; edge++) if (ring[edge] > edge && this.shouldFlip(edge)) mesh.flip(edge);

    const misfits: (Misfit | undefined)[] = [];
    while (sources.length < limit) {
      let worst = 0;
      for (let triangle = 0; triangle < sources.length; triangle++) {
        if (isChanged[triangle]) misfits[triangle] = isShaded(triangle) ? finder.of(triangle) : undefined;
        isChanged[triangle] = false;
        worst = Math.max(worst, misfits[triangle]?.score ?? 0);
      }
      if (worst === 0) return;
      for (let triangle = 0; triangle < misfits.length && sources.length < limit; triangle++) {
        const misfit = misfits[triangle];
        if (misfit && !isChanged[triangle] && misfit.score >= worst * ROUND) this.add(misfit, triangle, true);
      }
    }
  }

  private add({ edge, u, v }: Omit<Misfit, "score">, triangle: number, isFlipping: boolean): void {
    const { mesh } = this;
    const { rows, corners } = mesh;
    const [firstNew, first] = [rows.length, triangle * 3];
    const around =
      edge >= 0
        ? mesh.splitEdge(edge, u)
        : mesh.splitTriangle(triangle, mesh.blend(corners[first], corners[first + 1], corners[first + 2], u, v));
    for (let row = firstNew; row < rows.length; row += ROW)
      rows[row + OCCLUSION] += this.finder.errorAt(row, row, row, 0, 0);
    // Each flip joins one more vertex to the new one, so this ends.
    for (let next = around.pop(); isFlipping && next !== undefined; next = around.pop())
      if (this.shouldFlip(next)) around.push(...mesh.flip(next));
  }

  private shouldFlip(edge: number): boolean {
    const { rows, corners, ring, isInner } = this.mesh;
    if (!isInner[edge]) return false;
    const a = corners[edge] * ROW;
    const b = corners[nextCorner(edge)] * ROW;
    const c = corners[previousCorner(edge)] * ROW;
    const d = corners[previousCorner(ring[edge])] * ROW;
    const { alongEdge, alongOther, thinnest, thinnestIfFlipped, isRounderFlipped } = this.quad.measure(
      rows,
      a,
      b,
      c,
      d,
    );
    if (!(thinnestIfFlipped > this.sliver / 200)) return false;
    const byEdge = rows[a + OCCLUSION] + (rows[b + OCCLUSION] - rows[a + OCCLUSION]) * alongEdge;
    const byOther = rows[c + OCCLUSION] + (rows[d + OCCLUSION] - rows[c + OCCLUSION]) * alongOther;
    if (Math.min(thinnest, thinnestIfFlipped) < this.sliver || Math.abs(byEdge - byOther) < ALIKE)
      return isRounderFlipped;
    const error = this.finder.errorAt(a, b, b, alongEdge, 0);
    return Math.abs(error + byEdge - byOther) < Math.abs(error);
  }

  private isLong(edge: number): boolean {
    const x = this.extentOf(edge, 0);
    const y = this.extentOf(edge, 1);
    const z = this.extentOf(edge, 2);
    return x * x + y * y + z * z > this.shortEdge * this.shortEdge;
  }

  /**
   * Whether the next chunk may have an edge too. The mesher keeps each cell's vertices there, so such an edge is within
   * one cell. Both chunks halve it until it is short, whatever the shade, and so they get the same vertices.
   */
  private isShared(edge: number): boolean {
    const { rows, corners, isInner } = this.mesh;
    const { sides } = this;
    const from = corners[edge] * ROW;
    const to = corners[nextCorner(edge)] * ROW;
    const isOnSide =
      (rows[from] === rows[to] && (rows[from] === sides[0] || rows[from] === sides[1])) ||
      (rows[from + 2] === rows[to + 2] && (rows[from + 2] === sides[2] || rows[from + 2] === sides[3]));
    return isOnSide && !isInner[edge] && this.cellSize.every((size, axis) => this.extentOf(edge, axis) < size * 1.01);
  }

  private extentOf(edge: number, axis: number): number {
    const { rows, corners } = this.mesh;
    return Math.abs(rows[corners[edge] * ROW + axis] - rows[corners[nextCorner(edge)] * ROW + axis]);
  }
}
