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
