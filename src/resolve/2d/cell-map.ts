import { getOrInsert } from "../../base/collections.ts";
import { cellKey } from "../../base/space.ts";

const patchOf = (x: number, y: number): number => cellKey(x >> 4, y >> 4);
const indexInPatch = (x: number, y: number): number => ((y & 15) << 4) | (x & 15);

/**
 * Stores a value for each 2D cell, in patches of 16 x 16. For a whole level it is far smaller and faster than a `Map`.
 */
export class CellMap<T> {
  private readonly patches = new Map<number, (T | undefined)[]>();
  private recentKey = Number.NaN;
  private recent: (T | undefined)[] | undefined;

  get(x: number, y: number): T | undefined {
    const key = patchOf(x, y);
    if (key !== this.recentKey) {
      this.recentKey = key;
      this.recent = this.patches.get(key);
    }
    return this.recent?.[indexInPatch(x, y)];
  }

  set(x: number, y: number, value: T): void {
    const key = patchOf(x, y);
    if (key !== this.recentKey || !this.recent) {
      this.recentKey = key;
      this.recent = getOrInsert(this.patches, key, () => new Array(256).fill(undefined));
    }
    this.recent[indexInPatch(x, y)] = value;
  }
}
