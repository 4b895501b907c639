import type { IntList } from "./int-buffers.ts";

/** The vertices around one merged rectangle, from its first corner on. */
export class RectangleBorder {
  count = 0;
  /** For each vertex: the cell that owns it, its kind, and its index in the surface, which the builder fills in. */
  owners = new Int32Array(0);
  kinds = new Int32Array(0);
  indices = new Int32Array(0);
  /** For each vertex, its distance along the border from the first corner, in cells. */
  private distance = new Float64Array(0);

  /** Empties the border, and makes room for this many vertices. */
  start(capacity: number): void {
    this.count = 0;
    if (capacity <= this.owners.length) return;
    this.owners = new Int32Array(capacity * 2);
    this.kinds = new Int32Array(capacity * 2);
    this.indices = new Int32Array(capacity * 2);
    this.distance = new Float64Array(capacity * 2);
  }

  add(owner: number, kind: number, distance: number): void {
    this.owners[this.count] = owner;
    this.kinds[this.count] = kind;
    this.distance[this.count++] = distance;
  }

  /**
   * Triangulates the rectangle by zipping the border's two halves together, from the first corner to the opposite one.
   * Each triangle then has corners on two different sides, so none has zero area, however many vertices lie in a line.
   */
  triangulate(triangles: IntList, halfway: number, clockwise: boolean): void {
    const { indices, distance, count } = this;
    let at = triangles.extend((count - 2) * 3);
    const { values } = triangles;
    const second = clockwise ? 2 : 1;
    let left = count - 1;
    let right = 1;
    let apex = 0;
    for (; ; at += 3) {
      values[at] = indices[apex];
      values[at + second] = indices[right];
      values[at + 3 - second] = indices[left];
      if (right === halfway) break;
      const isRight = left === halfway + 1 || (right < halfway - 1 && distance[right + 1] <= distance[left - 1]);
      apex = isRight ? right++ : left--;
    }
  }
}
