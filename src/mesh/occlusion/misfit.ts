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
/** Twice the area of half a square, and a little more. If a smaller triangle's corners are points, it holds no other. */
const SMALL = 1.01;
const UP = Float32Array.of(0, 1, 0);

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
  private readonly perStep: Float64Array;
  /** The field is asked about these. */
  private readonly point = new Float32Array(3);
  private readonly normal = new Float32Array(3);
  /** Four numbers for each point of level ground that is kept: x, y, z and the occlusion. */
  private readonly known = new Float32Array(KEPT * KEPT * 4).fill(Number.NaN);

  constructor(mesh: Triangulation, field: OcclusionField, canSplit: (edge: number) => boolean) {
    this.mesh = mesh;
    this.field = field;
    this.step = Float64Array.from(field.voxel, (size) => size * STEP);
    this.perStep = this.step.map((size) => 1 / size);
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
    const { point, normal } = this;
    const w = 1 - u - v;
    const nx = w * rows[a + 3] + u * rows[b + 3] + v * rows[c + 3];
    const ny = w * rows[a + 4] + u * rows[b + 4] + v * rows[c + 4];
    const nz = w * rows[a + 5] + u * rows[b + 5] + v * rows[c + 5];
    const scale = 1 / (Math.sqrt(nx * nx + ny * ny + nz * nz) || 1);
    for (let axis = 0; axis < 3; axis++) point[axis] = w * rows[a + axis] + u * rows[b + axis] + v * rows[c + axis];
    normal[0] = nx * scale;
    normal[1] = ny * scale;
    normal[2] = nz * scale;
    const given = w * rows[a + OCCLUSION] + u * rows[b + OCCLUSION] + v * rows[c + OCCLUSION];
    return this.field.at(point, normal, 0) - given;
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
      length = Math.max(length, Math.abs(rows[b + axis] - rows[a + axis]) * this.perStep[axis]);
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
    const { perStep } = this;
    const a = corners[first] * ROW;
    const b = corners[first + 1] * ROW;
    const c = corners[first + 2] * ROW;
    const isLevel = this.isLevel(a, b, c);
    // The triangle is seen along the axis that shows most of it, and measured in steps. Rows run along its longer side.
    const unseen = isLevel ? 1 : facingAxis(rows, a, b, c);
    const one = unseen === 0 ? 1 : 0;
    const other = unseen === 2 ? 1 : 2;
    const across =
      spanOf(rows, a + one, b + one, c + one) > spanOf(rows, a + other, b + other, c + other) ? one : other;
    const down = one + other - across;
    const ax = rows[a + across] * perStep[across];
    const ay = rows[a + down] * perStep[down];
    const bx = rows[b + across] * perStep[across] - ax;
    const by = rows[b + down] * perStep[down] - ay;
    const cx = rows[c + across] * perStep[across] - ax;
    const cy = rows[c + down] * perStep[down] - ay;
    const area = bx * cy - by * cx;
    if (area === 0) return;
    const ab = bx * bx + by * by;
    const bc = (cx - bx) * (cx - bx) + (cy - by) * (cy - by);
    const ca = cx * cx + cy * cy;
    const sliver = Math.max(SLIVER_LENGTH * SLIVER_LENGTH, area * area);
    if (ab > sliver && isInner[first]) this.checkStreak(first, Math.sqrt(ab));
    if (bc > sliver && isInner[first + 1]) this.checkStreak(first + 1, Math.sqrt(bc));
    if (ca > sliver && isInner[first + 2]) this.checkStreak(first + 2, Math.sqrt(ca));
    if (Math.abs(area) < SMALL) return;
    const perArea = 1 / area;
    const leastU = leastWeight(isInner[first + 2], ca, perArea);
    const leastV = leastWeight(isInner[first], ab, perArea);
    const leastW = leastWeight(isInner[first + 1], bc, perArea);
    if (leastU + leastV + leastW >= 1) return;
    // These say how far along a row each weight grows by 1. One that stays the same gets an infinite length.
    const lengthU = area / cy;
    const lengthV = -area / by;
    const lengthW = area / (by - cy);
    const last = Math.floor(ay + Math.max(0, by, cy)) | 0;
    for (let y = Math.ceil(ay + Math.min(0, by, cy)) | 0; y <= last; y++) {
      // Each weight is linear along the row, and so bounds it on one side.
      const uAtA = (ay - y) * cx * perArea;
      const vAtA = (y - ay) * bx * perArea;
      let west = -Infinity;
      let east = Infinity;
      for (let i = 0; i < 3; i++) {
        const length = i === 0 ? lengthU : i === 1 ? lengthV : lengthW;
        const bound = length * (i === 0 ? leastU - uAtA : i === 1 ? leastV - vAtA : leastW - (1 - uAtA - vAtA));
        if (length > 0 && bound > west) west = bound;
        if (length < 0 && bound < east) east = bound;
      }
      if (west > east) continue;
      for (let x = Math.ceil(ax + west) | 0; x <= ax + east; x++) {
        const u = uAtA + (x - ax) * cy * perArea;
        const v = vAtA - (x - ax) * by * perArea;
        const w = 1 - u - v;
        if (u > 1 - ON_EDGE || v > 1 - ON_EDGE || w > 1 - ON_EDGE) continue;
        const error = isLevel
          ? this.levelAt(across === 0 ? x : y, rows[a + 1], across === 0 ? y : x) -
            (w * rows[a + OCCLUSION] + u * rows[b + OCCLUSION] + v * rows[c + OCCLUSION])
          : this.errorAt(a, b, c, u, v);
        if (Math.abs(error) <= TOLERANCE) continue;
        const side = v < ON_EDGE ? 0 : w < ON_EDGE ? 1 : u < ON_EDGE ? 2 : -1;
        this.note(error, side < 0 ? -1 : first + side, side === 1 ? v : side === 2 ? w : u, v);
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
    const { known, step, point } = this;
    const at = ((x & (KEPT - 1)) + (z & (KEPT - 1)) * KEPT) * 4;
    if (known[at] !== x || known[at + 1] !== y || known[at + 2] !== z) {
      known[at] = x;
      known[at + 1] = y;
      known[at + 2] = z;
      point[0] = x * step[0];
      point[1] = y;
      point[2] = z * step[2];
      known[at + 3] = this.field.at(point, UP, 0);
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

/** The least weight that a point may give the corner across from an edge, so as to keep clear of a crease. */
const leastWeight = (isInner: number, squaredLength: number, perArea: number): number =>
  isInner ? -ON_EDGE : CLEARANCE * Math.sqrt(squaredLength) * Math.abs(perArea);

/** Twice the distance between the least and the greatest of three numbers. */
const spanOf = (values: Float32Array, a: number, b: number, c: number): number =>
  Math.abs(values[a] - values[b]) + Math.abs(values[b] - values[c]) + Math.abs(values[c] - values[a]);

/** The axis that a triangle faces most. Its vertices are given as the starts of their rows. */
function facingAxis(rows: Float32Array, a: number, b: number, c: number): number {
  let facing = 0;
  for (let axis = 0, one = 1, other = 2, most = 0; axis < 3; one = other, other = axis++) {
    const shown = Math.abs(
      (rows[b + one] - rows[a + one]) * (rows[c + other] - rows[a + other]) -
        (rows[b + other] - rows[a + other]) * (rows[c + one] - rows[a + one]),
    );
    if (shown <= most) continue;
    facing = axis;
    most = shown;
  }
  return facing;
}
