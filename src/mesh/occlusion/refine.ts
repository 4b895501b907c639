import { mapVec3, type Vec3 } from "../../base/space.ts";
import type { Chunk } from "../../model/chunks.ts";
import type { OcclusionField } from "./field.ts";
import { type Misfit, MisfitFinder } from "./misfit.ts";
import { Quad } from "./quad.ts";
import { nextCorner, OCCLUSION, previousCorner, ROW, type Triangulation } from "./triangulation.ts";

/** An edge that spans up to this many voxels on each axis is never split. That is a little more than a cell, so most edges are left alone. */
const SHORT_EDGE = 2.2;
/** No flip makes a triangle that is thinner than this many voxels, unless the one that it replaces is thinner still. */
const SLIVER = 0.7;
/** Where two diagonals differ by less occlusion than this, the one that makes rounder triangles is taken. */
const ALIKE = 0.04;
/** Each round mends the triangles whose score is at least this share of the worst. */
const ROUND = 0.4;
/** A misfit with no more than this score is slight. */
const SLIGHT = 0.01;

/** The metres that an edge which is never split may span on each axis. */
export const shortEdgeOf = ({ voxel }: OcclusionField): Vec3 => mapVec3((axis) => SHORT_EDGE * voxel[axis]);

/**
 * Adds vertices to a mesh where the occlusion differs most from what its vertices give, and turns its edges to run along
 * the shade. So a long wall's foot takes a few vertices, and not one for each cell.
 */
export class Refiner {
  private readonly mesh: Triangulation;
  private readonly finder: MisfitFinder;
  private readonly around: number[] = [];
  private readonly quad = new Quad();
  private readonly shortEdge: Float64Array;
  private readonly sliver: number;
  private readonly cellSize: Float64Array;
  /** The chunk's four sides in metres: west, east, north and south. */
  private readonly sides: Float32Array;

  constructor(mesh: Triangulation, field: OcclusionField, { x, z, size }: Chunk, cellSize: Vec3) {
    this.mesh = mesh;
    this.finder = new MisfitFinder(mesh, field, (edge) => this.isLong(edge) && !this.isShared(edge));
    this.shortEdge = Float64Array.from(shortEdgeOf(field));
    this.sliver = SLIVER * field.voxel[0];
    this.cellSize = Float64Array.from(cellSize, (side) => side * 1.01);
    this.sides = Float32Array.from([x, x + 1, z, z + 1], (side, i) => side * size * cellSize[i & 2]);
  }

  /** Adds about `budget` triangles, the most needed first. Only those that `isShaded` ask for any. */
  refine(budget: number, isShaded: (triangle: number) => boolean): void {
    const { mesh } = this;
    const limit = mesh.triangleCount + budget;
    this.splitSharedEdges();
    this.flipAll();
    const misfits: Misfit[] = [];
    while (mesh.triangleCount < limit) {
      this.updateMisfits(misfits, isShaded);
      if (misfits.length === 0) return;
      this.mendWorst(misfits, limit);
    }
  }

  private splitSharedEdges(): void {
    const { mesh } = this;
    const first = mesh.vertexCount;
    for (let edge = 0; edge < mesh.triangleCount * 3; edge++)
      while (this.isShared(edge) && this.isLong(edge)) mesh.splitEdge(edge, 0.5, []);
    this.shadeFrom(first);
  }

  private flipAll(): void {
    const { mesh } = this;
    for (let edge = 0; edge < mesh.triangleCount * 3; edge++)
      if (mesh.ring[edge] > edge && this.shouldFlip(edge)) mesh.flip(edge);
  }

  /** Replaces the misfits of the triangles that have changed. */
  private updateMisfits(misfits: Misfit[], isShaded: (triangle: number) => boolean): void {
    const { isChanged, triangleCount } = this.mesh;
    let kept = 0;
    for (let i = 0; i < misfits.length; i++) if (!isChanged[misfits[i].triangle]) misfits[kept++] = misfits[i];
    misfits.length = kept;
    for (let triangle = 0; triangle < triangleCount; triangle++) {
      if (!isChanged[triangle]) continue;
      isChanged[triangle] = 0;
      const misfit = isShaded(triangle) && this.finder.of(triangle);
      if (misfit) misfits.push(misfit);
    }
  }

  private mendWorst(misfits: readonly Misfit[], limit: number): void {
    const { mesh } = this;
    let worst = 0;
    for (let i = 0; i < misfits.length; i++) if (misfits[i].score > worst) worst = misfits[i].score;
    // Among small misfits the order no longer matters, and each round costs a pass over them all.
    const least = worst > SLIGHT ? ROUND * worst : 0;
    for (let i = 0; i < misfits.length && mesh.triangleCount < limit; i++)
      if (misfits[i].score >= least && !mesh.isChanged[misfits[i].triangle]) this.mend(misfits[i]);
  }

  private mend({ triangle, edge, u, v }: Misfit): void {
    const { mesh, around } = this;
    const first = mesh.vertexCount;
    if (edge >= 0) mesh.splitEdge(edge, u, around);
    else mesh.splitTriangle(triangle, u, v, around);
    this.shadeFrom(first);
    // Each flip joins one more vertex to the new one, so this ends.
    for (let next = around.pop(); next !== undefined; next = around.pop()) {
      if (!this.shouldFlip(next)) continue;
      around.push(next, previousCorner(mesh.ring[next]));
      mesh.flip(next);
    }
  }

  private shadeFrom(first: number): void {
    const { rows, vertexCount } = this.mesh;
    for (let row = first * ROW; row < vertexCount * ROW; row += ROW)
      rows[row + OCCLUSION] += this.finder.errorAt(row, row, row, 0, 0);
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
    return !this.isWithin(edge, this.shortEdge);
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
    return isOnSide && !isInner[edge] && this.isWithin(edge, this.cellSize);
  }

  private isWithin(edge: number, size: Float64Array): boolean {
    const { rows, corners } = this.mesh;
    const from = corners[edge] * ROW;
    const to = corners[nextCorner(edge)] * ROW;
    for (let axis = 0; axis < 3; axis++) if (Math.abs(rows[from + axis] - rows[to + axis]) > size[axis]) return false;
    return true;
  }
}
