import { getOrInsert } from "../../../base/collections.ts";
import { cellKey } from "../../../base/space.ts";
import { type CellRect, cellsOfRect, rectsMeet } from "./rect.ts";

/** The side of a bucket, in cells. */
const BUCKET = 16;
/** A thing that covers more buckets than this is in none, and is looked at by every search. */
const MOST_BUCKETS = 64;
/** Past this many changes, everything is taken to have changed. */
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
  /** What each key that has been set or deleted since `takeChanges` had then. */
  private before = new Map<Key, Entry<T> | undefined>();
  private readonly isSame: (a: T, b: T) => boolean;

  /** `isSame` says whether two values look alike, so that putting one in the other's place is no change. */
  constructor(isSame: (a: T, b: T) => boolean = Object.is) {
    this.isSame = isSame;
  }

  get(key: Key): T | undefined {
    return this.entries.get(key)?.value;
  }

  /** The rectangle of a thing, in a list that is empty if there is no such thing. */
  rectsOf(key: Key): CellRect[] {
    const entry = this.entries.get(key);
    return entry ? [entry.rect] : [];
  }

  keys(): Key[] {
    return [...this.entries.keys()];
  }

  set(key: Key, rect: CellRect, value: T): void {
    this.delete(key);
    const entry = { rect, value };
    this.entries.set(key, entry);
    for (const bucket of this.bucketsFor(rect)) bucket.add(entry);
  }

  delete(key: Key): void {
    const entry = this.entries.get(key);
    if (!this.before.has(key)) this.before.set(key, entry);
    if (!entry) return;
    this.entries.delete(key);
    for (const bucket of this.bucketsFor(entry.rect)) bucket.delete(entry);
  }

  /** The things whose rectangles meet one, in no set order. */
  within(area: CellRect = EVERYWHERE): T[] {
    const keys = bucketsOf(area, this.entries.size);
    const near = keys
      ? new Set([...this.large, ...keys.flatMap((key) => [...(this.buckets.get(key) ?? [])])])
      : this.entries.values();
    return [...near].filter(({ rect }) => rectsMeet(rect, area)).map(({ value }) => value);
  }

  /** Returns rectangles that cover what differs from how it was at the last call, however it got there. */
  takeChanges(): CellRect[] {
    const { before } = this;
    this.before = new Map();
    if (before.size > MOST_CHANGES) return [EVERYWHERE];
    return [...before].flatMap(([key, old]) => {
      const now = this.entries.get(key);
      if (old && now && this.isSame(old.value, now.value)) return [];
      return [old?.rect, now?.rect].filter((rect) => rect !== undefined);
    });
  }

  private bucketsFor(rect: CellRect): Set<Entry<T>>[] {
    return bucketsOf(rect, MOST_BUCKETS)?.map((key) => getOrInsert(this.buckets, key, () => new Set())) ?? [this.large];
  }
}
