import { errorOf } from "../../../../base/problem.ts";
import type { Mask } from "../../../../model/mask.ts";
import { hashOf } from "../hash.ts";

/** A GridMap has 16 bits for an item. The lower half is pages of 4 tiers by 256 masks, and the upper is hashed. */
const HALF = 0x8000;
const TIER_LENGTH = 256;
const PAGE_LENGTH = 4 * TIER_LENGTH;

/** Gives out the ids of one MeshLibrary. An item's id does not depend on which others there are, unless two hashes meet. */
export class ItemIds {
  private readonly hashed = new Set<number>();

  /** `mask + 256 * tier + 1024 * page`, as far as there are pages. */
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
