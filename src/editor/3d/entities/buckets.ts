import { Box3, type Vector3 } from "three";
import { getOrInsert } from "../../../base/collections.ts";

/** How many metres wide a bucket is. */
const WIDTH = 8;

interface Located {
  place: Vector3;
  bounds: Box3;
}

export interface Bucket<T> {
  items: Set<T>;
  /** Holds the bounds of all items. It does not shrink when one leaves. */
  bounds: Box3;
}

const keyOf = ({ place }: Located): string => `${Math.floor(place.x / WIDTH)} ${Math.floor(place.z / WIDTH)}`;

/** Sorts things into squares of ground, so that a search can pass over all that lie elsewhere. */
export class Buckets<T extends Located> implements Iterable<Bucket<T>> {
  private readonly all = new Map<string, Bucket<T>>();

  add(item: T): void {
    const bucket = getOrInsert(this.all, keyOf(item), () => ({ items: new Set<T>(), bounds: new Box3() }));
    bucket.items.add(item);
    bucket.bounds.union(item.bounds);
  }

  delete(item: T): void {
    const items = this.all.get(keyOf(item))?.items;
    if (items?.delete(item) && items.size === 0) this.all.delete(keyOf(item));
  }

  [Symbol.iterator](): IterableIterator<Bucket<T>> {
    return this.all.values();
  }

  /** The items whose bounds pass a test. The test must also hold for any box around a box for which it holds. */
  *where(test: (bounds: Box3) => boolean): Generator<T> {
    for (const { items, bounds } of this) if (test(bounds)) for (const item of items) if (test(item.bounds)) yield item;
  }

  /** The items whose places are nearest to a point, with the nearest first. */
  nearest(point: Vector3, count: number): T[] {
    const buckets = Array.from(this, ({ items, bounds }) => ({ items, distance: bounds.distanceToPoint(point) }));
    let found: { item: T; distance: number }[] = [];
    for (const { items, distance } of buckets.sort((a, b) => a.distance - b.distance)) {
      if (found.length === count && distance > found[count - 1].distance) break;
      for (const item of items) found.push({ item, distance: item.place.distanceTo(point) });
      found = found.sort((a, b) => a.distance - b.distance).slice(0, count);
    }
    return found.map(({ item }) => item);
  }
}
