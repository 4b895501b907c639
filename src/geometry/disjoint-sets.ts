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
