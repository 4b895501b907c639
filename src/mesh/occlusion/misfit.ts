import type { OcclusionField } from "./field.ts";
import { nextCorner, OCCLUSION, ROW, type Triangulation } from "./triangulation.ts";

/** An error in occlusion that the eye does not notice. */
const TOLERANCE = 0.05;
/** A point nearer than this many voxels to a crease is left to the crease, since it would make a sliver. */
const CLEARANCE = 0.4;
const ON_EDGE = 1e-6;

/** How badly a triangle's vertices give the occlusion across it, and where one more would help most. */
export interface Misfit {
  /** The sum of the squared errors. */
  score: number;
  /** The edge that the worst point is on, or -1. On an edge it lies at `u`, and otherwise at `a + u (b - a) + v (c - a)`. */
  edge: number;
  u: number;
  v: number;
}

/** Compares triangles with the field, at the corners and the middles of the cells that they cover. */
export class MisfitFinder {
  private readonly mesh: Triangulation;
  private readonly field: OcclusionField;
  private readonly canSplit: (edge: number) => boolean;
  private found: Misfit | undefined;
  private worst = 0;

  constructor(mesh: Triangulation, field: OcclusionField, canSplit: (edge: number) => boolean) {
    this.mesh = mesh;
    this.field = field;
    this.canSplit = canSplit;
  }

  /** Returns nothing if the triangle is good as it is. */
  of(triangle: number): Misfit | undefined {
    this.found = undefined;
    this.worst = 0;
    for (let edge = triangle * 3; edge < triangle * 3 + 3; edge++)
      if (!this.mesh.isInner[edge] && this.canSplit(edge)) this.scanEdge(edge);
    this.scanInside(triangle * 3);
    return this.found;
  }

  /** The field's occlusion at `a + u (b - a) + v (c - a)`, less what the three vertices give. They are starts of rows. */
  errorAt(a: number, b: number, c: number, u: number, v: number): number {
    const { rows } = this.mesh;
    const w = 1 - u - v;
    const nx = w * rows[a + 3] + u * rows[b + 3] + v * rows[c + 3];
    const ny = w * rows[a + 4] + u * rows[b + 4] + v * rows[c + 4];
    const nz = w * rows[a + 5] + u * rows[b + 5] + v * rows[c + 5];
    const scale = 1 / (Math.sqrt(nx * nx + ny * ny + nz * nz) || 1);
    const x = w * rows[a] + u * rows[b] + v * rows[c];
    const y = w * rows[a + 1] + u * rows[b + 1] + v * rows[c + 1];
    const z = w * rows[a + 2] + u * rows[b + 2] + v * rows[c + 2];
    const given = w * rows[a + OCCLUSION] + u * rows[b + OCCLUSION] + v * rows[c + OCCLUSION];
    return this.field.at(x, y, z, nx * scale, ny * scale, nz * scale) - given;
  }

  private scanEdge(edge: number): void {
    const { rows, corners } = this.mesh;
    const a = corners[edge] * ROW;
    const b = corners[nextCorner(edge)] * ROW;
    let voxels = 0;
    for (let axis = 0; axis < 3; axis++)
      voxels = Math.max(voxels, Math.abs(rows[b + axis] - rows[a + axis]) / this.field.voxel[axis]);
    const steps = Math.max(2, Math.round(voxels / 2));
    for (let step = 1; step < steps; step++) this.note(this.errorAt(a, b, b, step / steps, 0), edge, step / steps, 0);
  }

  private scanInside(first: number): void {
    const { rows, corners, isInner } = this.mesh;
    const { voxel } = this.field;
    const a = corners[first] * ROW;
    const b = corners[first + 1] * ROW;
    const c = corners[first + 2] * ROW;
    // The triangle is seen along the axis that shows most of it, and measured in voxels.
    let [across, down, most] = [0, 0, 0];
    for (let one = 0, other = 2; one < 3; other = one++) {
      const shown = Math.abs(
        (rows[b + one] - rows[a + one]) * (rows[c + other] - rows[a + other]) -
          (rows[b + other] - rows[a + other]) * (rows[c + one] - rows[a + one]),
      );
      if (shown <= most) continue;
      across = one;
      down = other;
      most = shown;
    }
    if (most === 0) return;
    const ax = rows[a + across] / voxel[across];
    const ay = rows[a + down] / voxel[down];
    const bx = rows[b + across] / voxel[across] - ax;
    const by = rows[b + down] / voxel[down] - ay;
    const cx = rows[c + across] / voxel[across] - ax;
    const cy = rows[c + down] / voxel[down] - ay;
    const area = bx * cy - by * cx;
    const leastWeight = (edge: number, x: number, y: number): number =>
      isInner[edge] ? -ON_EDGE : (CLEARANCE * Math.sqrt(x * x + y * y)) / Math.abs(area);
    const leastU = leastWeight(first + 2, cx, cy);
    const leastV = leastWeight(first, bx, by);
    const leastW = leastWeight(first + 1, cx - bx, cy - by);
    if (leastU + leastV + leastW >= 1) return;
    const west = Math.ceil(ax + Math.min(0, bx, cx));
    const east = ax + Math.max(0, bx, cx);
    const last = ay + Math.max(0, by, cy);
    const du = cy / area;
    const dv = -by / area;
    for (let y = Math.ceil(ay + Math.min(0, by, cy)); y <= last; y++) {
      for (let x = west + ((west + y) & 1); x <= east; x += 2) {
        const u = (x - ax) * du - ((y - ay) * cx) / area;
        const v = (x - ax) * dv + ((y - ay) * bx) / area;
        const w = 1 - u - v;
        if (u < leastU || v < leastV || w < leastW || Math.max(u, v, w) > 1 - ON_EDGE) continue;
        const error = this.errorAt(a, b, c, u, v);
        if (v < ON_EDGE) this.note(error, first, u, 0);
        else if (w < ON_EDGE) this.note(error, first + 1, v, 0);
        else if (u < ON_EDGE) this.note(error, first + 2, w, 0);
        else this.note(error, -1, u, v);
      }
    }
  }

  private note(error: number, edge: number, u: number, v: number): void {
    const size = Math.abs(error);
    if (size <= TOLERANCE) return;
    this.found ??= { score: 0, edge, u, v };
    const { found } = this;
    found.score += size * size;
    if (size <= this.worst) return;
    this.worst = size;
    found.edge = edge;
    found.u = u;
    found.v = v;
  }
}
