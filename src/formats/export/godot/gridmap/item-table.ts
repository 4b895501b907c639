import { getOrInsert } from "../../../../base/collections.ts";
import { hashOf } from "../../../../base/hash.ts";
import type { Mask } from "../../../../model/mask.ts";
import { quote } from "../text.ts";

/** An item, a mask, and a bit for each tier at which the item serves that mask. */
type Row = [id: number, mask: Mask, tiers: number];

/**
 * The autotiler's choices, as the addon's `item_table.gd` reads them from a MeshLibrary. A row needs no orientation,
 * since each mask has items of its own that are turned already.
 */
export class ItemTable {
  /** By the prefix of a family's items, and then by `id * 256 + mask`. */
  private readonly rows = new Map<string, Map<number, Row>>();

  add(prefix: string, id: number, mask: Mask, tier: number): void {
    const rows = getOrInsert(this.rows, prefix, () => new Map<number, Row>());
    getOrInsert(rows, id * 256 + mask, (): Row => [id, mask, 0])[2] |= 1 << tier;
  }

  /**
   * The table as JSON in a string, since Godot reports an error on loading a Dictionary into a MeshLibrary that has no
   * item 0. Its hash of all of the library's `items`, in the order of their ids, shows whether they were edited since.
   */
  text(items: readonly { id: number; name: string }[]): string {
    const hash = hashOf(items.map(({ id, name }) => `${id} ${name}\n`).join(""));
    const families = [...this.rows].map(([prefix, rows]) => [
      prefix,
      [...rows.values()].sort(([a], [b]) => a - b).flat(),
    ]);
    return quote(JSON.stringify({ names_hash: hash, rows: Object.fromEntries(families) }));
  }
}
