import { hashOf } from "../../../../base/hash.ts";
import { errorOf } from "../../../../base/problem.ts";
import type { Mask } from "../../../../model/mask.ts";

/**
 * An item id has 16 bits. The lower half of the ids is split into pages of 4 tiers by 256 masks, and the upper half is
 * for hashed names.
 */
const HALF = 0x8000;
const TIER_LENGTH = 256;
const PAGE_LENGTH = 4 * TIER_LENGTH;

/** Gives out the ids of one MeshLibrary. An item's id does not depend on the other items, unless two hashes collide. */
export class ItemIds {
  private readonly hashed = new Set<number>();

  /**
   * Returns `mask + 256 * tier + 1024 * page`. An item with no page, or with one past the last, gets its id from its
   * name.
   */
  byMask(name: string, mask: Mask, tier: number, page: number | undefined): number {
    if (page === undefined || page * PAGE_LENGTH >= HALF) return this.byName(name);
    return mask + tier * TIER_LENGTH + page * PAGE_LENGTH;
  }

  byName(name: string): number {
    if (this.hashed.size === HALF) {
      const message = `A MeshLibrary has no id left for item "${name}". Use fewer families or variants.`;
      throw errorOf("limit-exceeded", message);
    }
    let slot = hashOf(name) % HALF;
    while (this.hashed.has(slot)) slot = (slot + 1) % HALF;
    this.hashed.add(slot);
    return HALF + slot;
  }
}
