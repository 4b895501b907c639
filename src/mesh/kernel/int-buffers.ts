/** A growing list of 32-bit integers. */
export class IntList {
  values = new Int32Array(16);
  length = 0;

  /**
   * Lengthens the list, and returns the index of the first new entry. New entries hold old values until they are
   * written.
   */
  extend(count: number): number {
    const start = this.length;
    this.length += count;
    if (this.length > this.values.length) this.grow();
    return start;
  }

  push(value: number): void {
    if (++this.length > this.values.length) this.grow();
    this.values[this.length - 1] = value;
  }

  clear(): void {
    this.length = 0;
  }

  view(): Int32Array {
    return this.values.subarray(0, this.length);
  }

  private grow(): void {
    const longer = new Int32Array(this.length * 3);
    longer.set(this.values);
    this.values = longer;
  }
}

/**
 * Returns an array of at least `length` zeros, reusing `kept` if it is long enough. Only the first `length` are
 * cleared.
 */
export function zeroed(kept: Int32Array<ArrayBuffer>, length: number): Int32Array<ArrayBuffer> {
  return kept.length < length ? new Int32Array(length) : kept.fill(0, 0, length);
}

/**
 * A map from a cell and a key to an integer. Each cell has a linked list of its entries, and a bit for each key in that
 * list, so most new keys are recognised without a search.
 */
export class CellKeyMap {
  /** Two numbers for each cell: the bits of its keys, and where its list starts in `links`, or 0 if it has none. */
  private heads = new Int32Array(0);
  /** The entries of all the lists. Each is three numbers: `key, value, next`. */
  private links = new Int32Array(0);
  private end = 1;

  clear(cells: number): void {
    if (this.end > 1 || this.heads.length < cells * 2)
      this.heads = zeroed(this.heads, Math.max(cells * 2, this.heads.length));
    this.end = 1;
  }

  /** Makes room for this many calls of {@link keep}. */
  reserve(count: number): void {
    if (this.end + count * 3 <= this.links.length) return;
    const longer = new Int32Array((this.end + count * 3) * 2);
    longer.set(this.links);
    this.links = longer;
  }

  has(cell: number, key: number): boolean {
    return this.find(cell, key) !== 0;
  }

  /** Returns the value for a cell and a key. If there is none yet, it stores `value` and returns that. */
  keep(cell: number, key: number, value: number): number {
    const { heads, links, end } = this;
    const found = this.find(cell, key);
    if (found !== 0) return links[found + 1];
    links[end] = key;
    links[end + 1] = value;
    links[end + 2] = heads[cell * 2 + 1];
    heads[cell * 2] |= 1 << key;
    heads[cell * 2 + 1] = end;
    this.end = end + 3;
    return value;
  }

  private find(cell: number, key: number): number {
    const { heads, links } = this;
    let at = heads[cell * 2] & (1 << key) ? heads[cell * 2 + 1] : 0;
    while (at !== 0 && links[at] !== key) at = links[at + 2];
    return at;
  }
}
