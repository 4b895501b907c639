import { BLOB_MASKS, type Mask } from "../../model/mask.ts";
import type { Kit } from "./kit.ts";
import { ShapeTable } from "./shape-table.ts";

/** The masks that no shape, at any turn, gives. */
export function missingMasks(kit: Kit): Mask[] {
  if (kit.hasNoMasks) return [...BLOB_MASKS];
  const table = new ShapeTable(kit);
  return BLOB_MASKS.filter((mask) => table.choice(mask, 0).missing);
}
