/**
 * A mesh that can be given more vertices without changing its shape or opening a crack.
 *
 * Corner `3 * t + i` belongs to triangle `t`, and also stands for the edge that leads from it to the triangle's next corner.
 */

export const nextCorner = (corner: number): number => (corner % 3 === 2 ? corner - 2 : corner + 1);
export const previousCorner = (corner: number): number => (corner % 3 === 0 ? corner + 2 : corner - 1);

/** A vertex's row holds its position, its normal and its occlusion. */
export const ROW = 7;
export const OCCLUSION = 6;

/** A vertex that was added, as the point `a + u (b - a) + v (c - a)` among three earlier ones. */
export type Blend = readonly [a: number, b: number, c: number, u: number, v: number];

export class Triangulation {
  readonly rows: number[] = [];
  /** The vertex at each corner. */
  readonly corners: number[] = [];
  /** The edges that lie in the same place form a ring, whatever their surfaces. This gives each the next. */
  readonly ring: number[] = [];
  /** Whether an edge parts two triangles across which every attribute is linear, so that flipping it changes nothing. */
  readonly isInner: boolean[] = [];
  /** For each triangle, the one that it was cut from at first, or itself. */
  readonly sources: number[] = [];
  /** The added vertices, which come after all others. */
  readonly blends: Blend[] = [];
  /** Whether each triangle has changed since this was last cleared. */
  readonly isChanged: boolean[] = [];

  /** Adds a vertex, whose occlusion is left to the caller. */
  blend(a: number, b: number, c: number, u: number, v: number): number {
    const { rows } = this;
    for (let slot = 0; slot < ROW; slot++) {
      const first = rows[a * ROW + slot];
      rows.push(Math.fround(first + u * (rows[b * ROW + slot] - first) + v * (rows[c * ROW + slot] - first)));
    }
    this.blends.push([a, b, c, u, v]);
    return rows.length / ROW - 1;
  }

  /** Cuts a triangle in three at a vertex within it. Returns the three edges around that vertex. */
  splitTriangle(triangle: number, vertex: number): number[] {
    const first = triangle * 3;
    const [second, third] = [this.cutOff(first + 1, vertex), this.cutOff(first + 2, vertex)];
    this.corners[first + 2] = vertex;
    this.pair(first + 1, second + 2);
    this.pair(second + 1, third + 2);
    this.pair(third + 1, first + 2);
    return [first, second, third];
  }

  /**
   * Cuts every triangle along an edge in two, a fraction of the way along it. Returns the edges around the new vertices,
   * of which there is one for each set of attributes.
   */
  splitEdge(edge: number, fraction: number): number[] {
    const { corners, ring, rows, isInner } = this;
    const edges = [edge];
    for (let other = ring[edge]; other !== edge; other = ring[other]) edges.push(other);
    const start = corners[edge] * ROW;
    const [atStart, atEnd, around]: number[][] = [[], [], []];
    let vertex = -1;
    for (const each of edges) {
      const [from, to] = [corners[each], corners[nextCorner(each)]];
      const isSameWay = [0, 1, 2].every((axis) => rows[from * ROW + axis] === rows[start + axis]);
      // Each blend starts from the same end, so that all give the same position to the last bit.
      const [a, b] = isSameWay ? [from, to] : [to, from];
      if (vertex < 0 || !isInner[each]) vertex = this.blend(a, b, b, fraction, 0);
      const half = this.cutOff(nextCorner(each), vertex);
      corners[nextCorner(each)] = vertex;
      this.pair(nextCorner(each), half + 1);
      isInner[half + 2] = isInner[each];
      atStart.push(isSameWay ? each : half + 2);
      atEnd.push(isSameWay ? half + 2 : each);
      around.push(half, previousCorner(each));
    }
    for (const halves of [atStart, atEnd])
      for (const [index, half] of halves.entries()) ring[half] = halves[(index + 1) % halves.length];
    return around;
  }

  /** Swaps an inner edge for the other diagonal. Returns the two edges that then face the corner which it faced. */
  flip(edge: number): number[] {
    const { corners } = this;
    const twin = this.ring[edge];
    const [after, afterTwin] = [nextCorner(edge), nextCorner(twin)];
    this.move(afterTwin, edge);
    this.move(after, twin);
    corners[after] = corners[previousCorner(twin)];
    corners[afterTwin] = corners[previousCorner(edge)];
    this.pair(after, afterTwin);
    return [edge, previousCorner(twin)];
  }

  /** Adds a triangle from an edge to a vertex, and hands it the edge's neighbours. Returns its copy of the edge. */
  private cutOff(edge: number, vertex: number): number {
    const { corners } = this;
    const first = corners.length;
    corners.push(corners[edge], corners[nextCorner(edge)], vertex);
    this.ring.push(first, first + 1, first + 2);
    this.isInner.push(false, false, false);
    this.sources.push(this.sources[Math.floor(edge / 3)]);
    this.isChanged.push(true);
    this.move(edge, first);
    return first;
  }

  private move(from: number, to: number): void {
    const { ring } = this;
    let before = from;
    while (ring[before] !== from) before = ring[before];
    ring[before] = to;
    ring[to] = ring[from];
    this.isInner[to] = this.isInner[from];
  }

  private pair(edge: number, twin: number): void {
    this.ring[edge] = twin;
    this.ring[twin] = edge;
    this.isInner[edge] = this.isInner[twin] = true;
    this.isChanged[Math.floor(edge / 3)] = this.isChanged[Math.floor(twin / 3)] = true;
  }
}

/** Two triangles `abc` and `bad` that share the edge `ab`. One object is measured again for each edge, to save garbage. */
export class Quad {
  /** Where the diagonals cross, as a fraction of `ab` and of `cd`. The quad is convex if the first is from 0 to 1. */
  alongEdge = 0;
  alongOther = 0;
  /** The heights of the thinner triangle on `ab`, and of the thinner one on `cd`. */
  thinnest = 0;
  thinnestIfFlipped = 0;
  /** Whether `cd` gives rounder triangles, by Delaunay's rule. */
  isRounderFlipped = false;

  /** The vertices are given as the starts of their rows. */
  measure(rows: readonly number[], a: number, b: number, c: number, d: number): this {
    // These are the squares of four lengths, and the dot products of `ab` with `ac` and `ad`.
    let ab = 0;
    let ac = 0;
    let ad = 0;
    let cd = 0;
    let cAlong = 0;
    let dAlong = 0;
    for (let axis = 0; axis < 3; axis++) {
      const toB = rows[b + axis] - rows[a + axis];
      const toC = rows[c + axis] - rows[a + axis];
      const toD = rows[d + axis] - rows[a + axis];
      ab += toB * toB;
      ac += toC * toC;
      ad += toD * toD;
      cd += (toD - toC) * (toD - toC);
      cAlong += toB * toC;
      dAlong += toB * toD;
    }
    const cHeight = Math.sqrt(Math.max(0, ac - (cAlong * cAlong) / ab));
    const dHeight = Math.sqrt(Math.max(0, ad - (dAlong * dAlong) / ab));
    this.alongOther = cHeight / (cHeight + dHeight);
    this.alongEdge = (cAlong + (dAlong - cAlong) * this.alongOther) / ab;
    this.thinnest = Math.min(cHeight, dHeight);
    this.thinnestIfFlipped = Math.min(this.alongEdge, 1 - this.alongEdge) * (cHeight + dHeight) * Math.sqrt(ab / cd);
    this.isRounderFlipped = (ac - cAlong) * dHeight + (ad - dAlong) * cHeight < -1e-6 * ab;
    return this;
  }
}
