/** Tools for finding out which triangles of a mesh share positions and edges. */

import type { Point } from "./vector.ts";
import { positionKey } from "./vertex.ts";

/** Gives each distinct position an id, counting from 0. */
export class PointSet {
  readonly points: Point[] = [];
  private readonly ids = new Map<number | string, number>();

  idOf(point: Point): number {
    const key = positionKey(point);
    let id = this.ids.get(key);
    if (id === undefined) {
      id = this.points.push(point) - 1;
      this.ids.set(key, id);
    }
    return id;
  }
}

/** Returns a unique number for the directed edge between two ids. `count` is the number of ids. */
export const edgeKey = (from: number, to: number, count: number): number => from * count + to;

/** A union-find structure. It groups a list's items as pairs of them, given by index, are joined. */
export class DisjointSets<T> {
  private readonly items: readonly T[];
  private readonly parents: number[];

  constructor(items: readonly T[]) {
    this.items = items;
    this.parents = items.map((_, index) => index);
  }

  join(a: number, b: number): void {
    this.parents[this.root(a)] = this.root(b);
  }

  /** Returns the groups in the order of their first items. */
  groups(): T[][] {
    const groups = new Map<number, T[]>();
    this.items.forEach((item, index) => {
      const root = this.root(index);
      if (!groups.get(root)?.push(item)) groups.set(root, [item]);
    });
    return [...groups.values()];
  }

  private root(index: number): number {
    const { parents } = this;
    let at = index;
    while (parents[at] !== at) {
      parents[at] = parents[parents[at]];
      at = parents[at];
    }
    return at;
  }
}
