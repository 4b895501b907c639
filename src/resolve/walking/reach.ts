import { cellOfKey, type Vec2 } from "../../base/space.ts";
import { CellMap } from "../2d/cell-map.ts";
import { FOUR_SIDES } from "./sides.ts";
import { canStand, deckToStandOn, type Place, placeAcross, step } from "./steps.ts";
import type { WalkGrid } from "./walk-grid.ts";

type PlaceTest = (place: Place) => boolean;

/**
 * Splits a level into regions by flood fill. A region is all that can be walked to from its first place, apart from
 * what an earlier region has taken.
 */
class Regions {
  private readonly walkGrid: WalkGrid;
  /** One map for each deck number. */
  private readonly seen: CellMap<true>[];

  constructor(walkGrid: WalkGrid) {
    this.walkGrid = walkGrid;
    this.seen = Array.from({ length: walkGrid.deckHeights.length + 1 }, () => new CellMap());
  }

  from(start: Place, allows: PlaceTest = () => true): Place[] {
    const region: Place[] = [];
    const add = (place: Place | undefined): void => {
      if (!place || this.has(place) || !allows(place)) return;
      this.seen[place.deckNumber].set(place.x, place.y, true);
      region.push(place);
    };
    add(start);
    for (const place of region) {
      // Most sides lead to a place that has been seen, and checking that is faster than checking whether they can be
      // crossed.
      for (const side of FOUR_SIDES)
        if (!this.has(placeAcross(this.walkGrid, place, side))) add(step(this.walkGrid, place, side));
    }
    return region;
  }

  /**
   * Goes through the places of one deck number in reading order, and starts a region from each new one that can be
   * stood on and that `starts` accepts.
   */
  fromEach(deckNumber: number, { starts, allows }: { starts?: PlaceTest; allows?: PlaceTest } = {}): Place[][] {
    const regions: Place[][] = [];
    for (const key of deckNumber === 0 ? this.walkGrid.floorCells() : this.walkGrid.deckCells(deckNumber)) {
      const [x, y] = cellOfKey(key);
      const place = { x, y, deckNumber };
      if (!this.has(place) && canStand(this.walkGrid, place) && (starts?.(place) ?? true))
        regions.push(this.from(place, allows));
    }
    return regions;
  }

  private has({ x, y, deckNumber }: Place): boolean {
    return this.seen[deckNumber].get(x, y) === true;
  }
}

/** The cells of each deck that has no door. */
export function closedDecks(walkGrid: WalkGrid): Place[][] {
  return walkGrid.deckHeights
    .flatMap((_, index) => new Regions(walkGrid).fromEach(index + 1, { allows: ({ deckNumber }) => deckNumber > 0 }))
    .filter((deck) => deck.every(({ x, y, deckNumber }) => walkGrid.deckAt(x, y, deckNumber)?.doors === 0));
}

/** Finds the regions of ground that cannot be walked to from a cell, along with the decks that they lead to. */
export function unreachableRegions(walkGrid: WalkGrid, [x, y]: Vec2): Place[][] {
  const regions = new Regions(walkGrid);
  regions.from({ x, y, deckNumber: deckToStandOn(walkGrid, x, y) });
  // Ground that lies under a deck need not be reached.
  return regions.fromEach(0, { starts: (place) => walkGrid.topDeck(place.x, place.y) === 0 });
}

/** A cell under the open sky, in the middle of the largest stretch of ground. */
export function middleOfGround(walkGrid: WalkGrid): Vec2 | undefined {
  const [largest = []] = new Regions(walkGrid).fromEach(0).sort((a, b) => b.length - a.length);
  const open = largest.filter(({ x, y }) => walkGrid.topDeck(x, y) === 0);
  const [midX, midY] = (["x", "y"] as const).map(
    (axis) => open.reduce((sum, place) => sum + place[axis], 0) / open.length,
  );
  let nearest: Vec2 | undefined;
  let least = Infinity;
  for (const { x, y } of open) {
    const distance = Math.hypot(x - midX, y - midY);
    if (distance < least) [nearest, least] = [[x, y], distance];
  }
  return nearest;
}

/** The height of the highest walkable ground that is on or beside some cells. */
export function groundHeightAround(walkGrid: WalkGrid, cells: readonly Vec2[]): number | undefined {
  const heights = cells.flatMap(([x, y]) =>
    [{ x: 0, y: 0 }, ...FOUR_SIDES].flatMap((side) => walkGrid.floorAt(x + side.x, y + side.y)?.height ?? []),
  );
  return heights.length > 0 ? heights.reduce((a, b) => Math.max(a, b)) : undefined;
}
