import { getOrInsert } from "../../../base/collections.ts";
import { cellKey } from "../../../base/space.ts";
import { type CellRect, cellsOfRect, rectsMeet } from "./rect.ts";

/** The side of a bucket, in cells. */
const BUCKET = 16;
/** A thing that covers more buckets than this is in none, and is looked at by every search. */
const MOST_BUCKETS = 64;
/** Past this many changed rectangles, everything is taken to have changed. */
const MOST_CHANGES = 256;
const EVERYWHERE: CellRect = [-Infinity, -Infinity, Infinity, Infinity];

interface Entry<T> {
  rect: CellRect;
  value: T;
}

/** The keys of the buckets that a rectangle meets, unless there are more than `limit`. */
function bucketsOf(rect: CellRect, limit: number): number[] | undefined {
  const [left, top, right, bottom] = rect.map((edge) => Math.floor(edge / BUCKET));
  if ((right + 1 - left) * (bottom + 1 - top) > limit) return undefined;
  return cellsOfRect([left, top, right + 1, bottom + 1]).map((at) => cellKey(...at));
}

/** Finds things by the rectangles that they cover. A search costs what lies near it, and a change what it covers. */
export class RectIndex<Key, T> {
  private readonly entries = new Map<Key, Entry<T>>();
  private readonly buckets = new Map<number, Set<Entry<T>>>();
  private readonly large = new Set<Entry<T>>();
  private changed: CellRect[] = [];

  get(key: Key): T | undefined {
    return this.entries.get(key)?.value;
  }

  keys(): Key[] {
    return [...this.entries.keys()];
  }

  set(key: Key, rect: CellRect, value: T): void {
    this.delete(key);
    const entry = { rect, value };
    this.entries.set(key, entry);
    for (const bucket of this.bucketsFor(rect)) bucket.add(entry);
    this.noteChange(rect);
  }

  delete(key: Key): void {
    const entry = this.entries.get(key);
    if (!entry) return;
    this.entries.delete(key);
    for (const bucket of this.bucketsFor(entry.rect)) bucket.delete(entry);
    this.noteChange(entry.rect);
  }

  /** The things whose rectangles meet one, in no set order. */
  within(area: CellRect = EVERYWHERE): T[] {
    const keys = bucketsOf(area, this.entries.size);
    const near = keys
      ? new Set([...this.large, ...keys.flatMap((key) => [...(this.buckets.get(key) ?? [])])])
      : this.entries.values();
    return [...near].filter(({ rect }) => rectsMeet(rect, area)).map(({ value }) => value);
  }

  /** Returns rectangles that cover all that has been set or deleted since the last call. */
  takeChanges(): CellRect[] {
    return this.changed.splice(0);
  }

  private bucketsFor(rect: CellRect): Set<Entry<T>>[] {
    return bucketsOf(rect, MOST_BUCKETS)?.map((key) => getOrInsert(this.buckets, key, () => new Set())) ?? [this.large];
  }

  private noteChange(rect: CellRect): void {
    if (this.changed.push(rect) > MOST_CHANGES) this.changed = [EVERYWHERE];
  }
}
