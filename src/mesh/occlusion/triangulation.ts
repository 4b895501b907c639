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

/** Returns the array if it has a length, and otherwise a longer copy. */
function withRoom<T extends Float32Array | Int32Array | Uint8Array>(values: T, length: number): T {
  if (values.length >= length) return values;
  const longer = new (values.constructor as new (length: number) => T)(length * 2);
  longer.set(values);
  return longer;
}

/** Its arrays are longer than what they hold, and are replaced as it grows. */
export class Triangulation {
  vertexCount = 0;
  triangleCount = 0;
  rows: Float32Array;
  /** Three earlier vertices `a`, `b` and `c` for each one that was added, and two weights: it is `a + u (b - a) + v (c - a)`. */
  parents: Int32Array;
  weights: Float32Array;
  /** The vertex at each corner. */
  corners: Int32Array;
  /** The edges that lie in the same place form a ring, whatever their surfaces. This gives each the next. */
  ring: Int32Array;
  /** 1 for an edge between two triangles across which every attribute is linear, so that flipping it changes nothing. */
  isInner: Uint8Array;
  /** The caller may mark an edge with 1, to look at it only once. The mark is lost when the edge is split. */
  isSettled: Uint8Array;
  /** For each triangle, the one that it was cut from at first, or itself. */
  sources: Int32Array;
  /** 1 for each triangle that has changed since this was last cleared. */
  isChanged: Uint8Array;

  /** It starts with triangles and vertices that the caller has to fill in, and with no edge linked to another. */
  constructor(triangleCount: number, vertexCount: number) {
    const [triangles, vertices] = [triangleCount * 2, vertexCount + (triangleCount >> 1)];
    this.triangleCount = triangleCount;
    this.vertexCount = vertexCount;
    this.rows = new Float32Array(vertices * ROW);
    this.parents = new Int32Array(vertices * 3);
    this.weights = new Float32Array(vertices * 2);
    this.corners = new Int32Array(triangles * 3);
    this.ring = numbered(triangles * 3, triangleCount * 3);
    this.isInner = new Uint8Array(triangles * 3);
    this.isSettled = new Uint8Array(triangles * 3);
    this.sources = numbered(triangles, triangleCount);
    this.isChanged = new Uint8Array(triangles).fill(1);
  }

  /** Cuts a triangle in three at `a + u (b - a) + v (c - a)`. The edges around the new vertex are added to `around`. */
  splitTriangle(triangle: number, u: number, v: number, around: number[]): void {
    const first = triangle * 3;
    const vertex = this.blend(this.corners[first], this.corners[first + 1], this.corners[first + 2], u, v);
    const second = this.cutOff(first + 1, vertex);
    const third = this.cutOff(first + 2, vertex);
    this.corners[first + 2] = vertex;
    this.pair(first + 1, second + 2);
    this.pair(second + 1, third + 2);
    this.pair(third + 1, first + 2);
    around.push(first, second, third);
  }

  /**
   * Cuts every triangle along an edge in two, a fraction of the way along it. There is a new vertex for each set of
   * attributes, and the edges around them are added to `around`.
   */
  splitEdge(edge: number, fraction: number, around: number[]): void {
    const start = this.corners[edge];
    let vertex = -1;
    let atEnd = -1;
    for (let each = edge, following = -1; following !== edge; each = following) {
      following = this.ring[each];
      const from = this.corners[each];
      const to = this.corners[nextCorner(each)];
      const isSameWay = this.isSamePlace(from, start);
      // Each blend starts from the same end, so that all give the same position to the last bit.
      const end = isSameWay ? to : from;
      if (vertex < 0 || !this.isInner[each]) vertex = this.blend(isSameWay ? from : to, end, end, fraction, 0);
      const half = this.cutOff(nextCorner(each), vertex);
      this.corners[nextCorner(each)] = vertex;
      this.pair(nextCorner(each), half + 1);
      this.isInner[half + 2] = this.isInner[each];
      this.isSettled[each] = 0;
      this.ring[each] = each;
      if (each === edge) atEnd = half + 2;
      else {
        this.link(isSameWay ? each : half + 2, edge);
        this.link(isSameWay ? half + 2 : each, atEnd);
      }
      around.push(half, previousCorner(each));
    }
  }

  /** Swaps an inner edge for the other diagonal. Its own corner and the one before its twin then face what it faced. */
  flip(edge: number): void {
    const { corners } = this;
    const twin = this.ring[edge];
    const after = nextCorner(edge);
    const afterTwin = nextCorner(twin);
    this.move(afterTwin, edge);
    this.move(after, twin);
    corners[after] = corners[previousCorner(twin)];
    corners[afterTwin] = corners[previousCorner(edge)];
    this.pair(after, afterTwin);
  }

  /** Adds an edge that is alone to the ring of another. */
  link(edge: number, other: number): void {
    this.ring[edge] = this.ring[other];
    this.ring[other] = edge;
  }

  private isSamePlace(a: number, b: number): boolean {
    const { rows } = this;
    for (let axis = 0; axis < 3; axis++) if (rows[a * ROW + axis] !== rows[b * ROW + axis]) return false;
    return true;
  }

  private blend(a: number, b: number, c: number, u: number, v: number): number {
    const vertex = this.vertexCount++;
    if (this.parents.length <= vertex * 3) this.grow();
    const { rows, parents, weights } = this;
    parents[vertex * 3] = a;
    parents[vertex * 3 + 1] = b;
    parents[vertex * 3 + 2] = c;
    weights[vertex * 2] = u;
    weights[vertex * 2 + 1] = v;
    for (let slot = 0; slot < ROW; slot++) {
      const first = rows[a * ROW + slot];
      rows[vertex * ROW + slot] = first + u * (rows[b * ROW + slot] - first) + v * (rows[c * ROW + slot] - first);
    }
    return vertex;
  }

  /** Adds a triangle from an edge to a vertex, and hands it the edge's neighbours. Returns its copy of the edge. */
  private cutOff(edge: number, vertex: number): number {
    const triangle = this.triangleCount++;
    if (this.sources.length <= triangle) this.grow();
    const { corners } = this;
    const first = triangle * 3;
    corners[first] = corners[edge];
    corners[first + 1] = corners[nextCorner(edge)];
    corners[first + 2] = vertex;
    this.ring[first + 2] = first + 2;
    this.sources[triangle] = this.sources[(edge / 3) | 0];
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
    this.isSettled[to] = this.isSettled[from];
  }

  private pair(edge: number, twin: number): void {
    this.ring[edge] = twin;
    this.ring[twin] = edge;
    this.isInner[edge] = this.isInner[twin] = 1;
    this.isChanged[(edge / 3) | 0] = this.isChanged[(twin / 3) | 0] = 1;
  }

  private grow(): void {
    const { vertexCount, triangleCount } = this;
    this.rows = withRoom(this.rows, vertexCount * ROW);
    this.parents = withRoom(this.parents, vertexCount * 3);
    this.weights = withRoom(this.weights, vertexCount * 2);
    this.corners = withRoom(this.corners, triangleCount * 3);
    this.ring = withRoom(this.ring, triangleCount * 3);
    this.isInner = withRoom(this.isInner, triangleCount * 3);
    this.isSettled = withRoom(this.isSettled, triangleCount * 3);
    this.sources = withRoom(this.sources, triangleCount);
    this.isChanged = withRoom(this.isChanged, triangleCount);
  }
}

/** Makes an array whose first `count` items are their own indices. */
function numbered(length: number, count: number): Int32Array {
  const values = new Int32Array(length);
  for (let i = 0; i < count; i++) values[i] = i;
  return values;
}
