import type { OcclusionField } from "./field.ts";
import { nextCorner, OCCLUSION, ROW, type Triangulation } from "./triangulation.ts";

/** An error in occlusion that the eye does not notice. */
const TOLERANCE = 0.05;
/** A point nearer than this many steps to a crease is left to the crease, since it would make a sliver. */
const CLEARANCE = 0.2;
const ON_EDGE = 1e-6;
/** Points are compared this many voxels apart. */
const STEP = 2;
/** The side of the square of points that are kept. It is a power of two. */
const KEPT = 64;
/** A triangle is a sliver if it is more than this many steps long, and less than one wide. */
const SLIVER_LENGTH = 4;
/** A streak is looked for this many steps from its dark end. */
const STREAK = 1.5;

/** How badly a triangle's vertices give the occlusion across it, and where one more would help most. */
export interface Misfit {
  triangle: number;
  /** The sum of the squared errors. */
  score: number;
  /** The edge that the worst point is on, or -1. On an edge it lies at `u`, and otherwise at `a + u (b - a) + v (c - a)`. */
  edge: number;
  u: number;
  v: number;
}

/** Compares triangles with the field, at the corners of the cells that they cover. */
export class MisfitFinder {
  private readonly mesh: Triangulation;
  private readonly field: OcclusionField;
  private readonly canSplit: (edge: number) => boolean;
  /** The misfit of the triangle that is being looked at, and the size of its worst error. */
  private score = Number.NaN;
  private edge = -1;
  private u = Number.NaN;
  private v = Number.NaN;
  private worst = TOLERANCE;
  private readonly step: Float64Array;
  /** Four numbers for each point of level ground that is kept: x, y, z and the occlusion. */
  private readonly known = new Float32Array(KEPT * KEPT * 4).fill(Number.NaN);

  constructor(mesh: Triangulation, field: OcclusionField, canSplit: (edge: number) => boolean) {
    this.mesh = mesh;
    this.field = field;
    this.step = Float64Array.from(field.voxel, (size) => size * STEP);
    this.canSplit = canSplit;
  }

  /** Returns nothing if the triangle is good as it is. */
  of(triangle: number): Misfit | undefined {
    this.score = 0;
    this.worst = TOLERANCE;
    if (this.isUnderside(triangle * 3)) return undefined;
    const { isInner, isSettled } = this.mesh;
    for (let edge = triangle * 3; edge < triangle * 3 + 3; edge++) {
      if (isInner[edge] || isSettled[edge]) continue;
      const before = this.score;
      if (this.canSplit(edge)) this.scanCrease(edge);
      isSettled[edge] = Number(this.score === before);
    }
    this.scanInside(triangle * 3);
    const { score, edge, u, v } = this;
    return score > 0 ? { triangle, score, edge, u, v } : undefined;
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

  private isUnderside(first: number): boolean {
    const { rows, corners } = this.mesh;
    for (let corner = first; corner < first + 3; corner++)
      if (rows[corners[corner] * ROW + 1] > this.field.floor || rows[corners[corner] * ROW + 4] >= 0) return false;
    return true;
  }

  private scanCrease(edge: number): void {
    const { rows, corners } = this.mesh;
    const a = corners[edge] * ROW;
    const b = corners[nextCorner(edge)] * ROW;
    let length = 0;
    for (let axis = 0; axis < 3; axis++)
      length = Math.max(length, Math.abs(rows[b + axis] - rows[a + axis]) / this.step[axis]);
    const steps = Math.max(2, Math.round(length));
    // Shade changes fastest near a corner, so the points next to both ends are looked at, and every third between them.
    for (let step = 1; step < steps; step = step === steps - 1 ? steps : Math.min(step + 3, steps - 1))
      this.note(this.errorAt(a, b, b, step / steps, 0), edge, step / steps, 0);
  }

  /** A sliver may pass between all the points, and still draw a streak along an edge from a dark corner. */
  private checkStreak(edge: number, length: number): void {
    const { rows, corners } = this.mesh;
    const a = corners[edge] * ROW;
    const b = corners[nextCorner(edge)] * ROW;
    const darkening = rows[b + OCCLUSION] - rows[a + OCCLUSION];
    if (Math.abs(darkening) < 2 * TOLERANCE) return;
    const along = darkening < 0 ? STREAK / length : 1 - STREAK / length;
    this.note(this.errorAt(a, b, b, along, 0), edge, along, 0);
  }

  private scanInside(first: number): void {
    const { rows, corners, isInner } = this.mesh;
    const { step } = this;
    const a = corners[first] * ROW;
    const b = corners[first + 1] * ROW;
    const c = corners[first + 2] * ROW;
    // The triangle is seen along the axis that shows most of it, and measured in steps.
    let across = 0;
    let down = 0;
    let most = 0;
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
    const perX = 1 / step[across];
    const perY = 1 / step[down];
    const ax = rows[a + across] * perX;
    const ay = rows[a + down] * perY;
    const bx = rows[b + across] * perX - ax;
    const by = rows[b + down] * perY - ay;
    const cx = rows[c + across] * perX - ax;
    const cy = rows[c + down] * perY - ay;
    const perArea = 1 / (bx * cy - by * cx);
    for (let i = 0; i < 3; i++) {
      const x = i === 0 ? bx : i === 1 ? cx - bx : cx;
      const y = i === 0 ? by : i === 1 ? cy - by : cy;
      const squared = x * x + y * y;
      if (isInner[first + i] && squared > SLIVER_LENGTH ** 2 && squared * perArea * perArea > 1)
        this.checkStreak(first + i, Math.sqrt(squared));
    }
    const leastU = leastWeight(isInner[first + 2], cx, cy, perArea);
    const leastV = leastWeight(isInner[first], bx, by, perArea);
    const leastW = leastWeight(isInner[first + 1], cx - bx, cy - by, perArea);
    if (leastU + leastV + leastW >= 1) return;
    const isLevel = across === 0 && this.isLevel(a, b, c);
    const last = ay + Math.max(0, by, cy);
    for (let y = Math.ceil(ay + Math.min(0, by, cy)); y <= last; y++) {
      // Each weight is linear along the row, and so bounds it on one side.
      const uAtA = (ay - y) * cx * perArea;
      const vAtA = (y - ay) * bx * perArea;
      let west = Math.min(0, bx, cx);
      let east = Math.max(0, bx, cx);
      for (let i = 0; i < 3; i++) {
        const slope = (i === 0 ? cy : i === 1 ? -by : by - cy) * perArea;
        const lacking = i === 0 ? leastU - uAtA : i === 1 ? leastV - vAtA : leastW - (1 - uAtA - vAtA);
        if (slope > 0) west = Math.max(west, lacking / slope);
        else if (slope < 0) east = Math.min(east, lacking / slope);
        else if (lacking > 0) east = -Infinity;
      }
      for (let x = Math.ceil(ax + west); x <= ax + east; x++) {
        const u = uAtA + (x - ax) * cy * perArea;
        const v = vAtA - (x - ax) * by * perArea;
        const w = 1 - u - v;
        if (u > 1 - ON_EDGE || v > 1 - ON_EDGE || w > 1 - ON_EDGE) continue;
        const error = isLevel
          ? this.levelAt(x, rows[a + 1], y) -
            (w * rows[a + OCCLUSION] + u * rows[b + OCCLUSION] + v * rows[c + OCCLUSION])
          : this.errorAt(a, b, c, u, v);
        if (v < ON_EDGE) this.note(error, first, u, 0);
        else if (w < ON_EDGE) this.note(error, first + 1, v, 0);
        else if (u < ON_EDGE) this.note(error, first + 2, w, 0);
        else this.note(error, -1, u, v);
      }
    }
  }

  private isLevel(a: number, b: number, c: number): boolean {
    const { rows } = this.mesh;
    const looksUp = rows[a + 4] === 1 && rows[b + 4] === 1 && rows[c + 4] === 1;
    return looksUp && rows[a + 1] === rows[b + 1] && rows[a + 1] === rows[c + 1];
  }

  /** The occlusion of level ground, at whole steps along x and z. Each point is asked for many times, so it is kept. */
  private levelAt(x: number, y: number, z: number): number {
    const { known, step } = this;
    const at = ((x & (KEPT - 1)) + (z & (KEPT - 1)) * KEPT) * 4;
    if (known[at] !== x || known[at + 1] !== y || known[at + 2] !== z) {
      known[at] = x;
      known[at + 1] = y;
      known[at + 2] = z;
      known[at + 3] = this.field.at(x * step[0], y, z * step[2], 0, 1, 0);
    }
    return known[at + 3];
  }

  private note(error: number, edge: number, u: number, v: number): void {
    const size = Math.abs(error);
    if (size <= TOLERANCE) return;
    this.score += size * size;
    if (size <= this.worst) return;
    this.worst = size;
    this.edge = edge;
    this.u = u;
    this.v = v;
  }
}

/** The least weight that a point may give the corner across from the edge (x, y), so as to keep clear of a crease. */
const leastWeight = (isInner: number, x: number, y: number, perArea: number): number =>
  isInner ? -ON_EDGE : CLEARANCE * Math.sqrt(x * x + y * y) * Math.abs(perArea);
