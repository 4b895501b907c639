import type { Vec2 } from "../../base/space.ts";
import type { WalkGrid } from "./walk-grid.ts";

/** How much of a tall picture is drawn over the decks that pass behind it. */
export interface BeforeDecks {
  /** It is drawn over this deck, the lower ones, and the bodies on them. */
  deckNumber: number;
  /** This many rows at its foot stay on the ground, where a body can walk in front of them. */
  rowsOnGround: number;
}

/**
 * Says whether a picture that stands on a cell hides the decks that it overlaps. `size` is in cells.
 *
 * A cliff takes a row for each step of height, so a deck that lies n above the ground is over the row n to its south. What
 * stands farther south than that, such as a tower, is in front of it. What stands nearer, such as its pier, is under it.
 */
export function beforeDecks(walkGrid: WalkGrid, [x, y]: Vec2, [width, height]: Vec2): BeforeDecks | undefined {
  const aside = Math.ceil((width - 1) / 2);
  const ground = walkGrid.groundAt(x, y)?.height ?? 0;
  let found: BeforeDecks | undefined;
  for (const [index, deckHeight] of walkGrid.deckHeights.entries()) {
    const deckNumber = index + 1;
    let nearest = Infinity;
    for (let column = x - aside; column <= x + aside; column++)
      for (let up = 0; up < Math.min(height, nearest); up++)
        if (walkGrid.deckAt(column, y - up, deckNumber)) nearest = up;
    if (nearest <= Math.max(0, deckHeight - ground)) break;
    if (nearest < Infinity) found = { deckNumber, rowsOnGround: Math.min(nearest, found?.rowsOnGround ?? nearest) };
  }
  return found;
}
