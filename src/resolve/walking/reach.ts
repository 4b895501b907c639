import { cellOfKey, type Vec2 } from "../../base/space.ts";
import { CellMap } from "../2d/cell-map.ts";
import { FOUR_SIDES } from "./sides.ts";
import { across, canStand, deckToStandOn, type Place, step } from "./steps.ts";
import type { WalkGrid } from "./walk-grid.ts";

type PlaceTest = (place: Place) => boolean;

/** Splits a level's places into regions, each of what can be walked to from its first place and is in no earlier one. */
class Regions {
  private readonly land: WalkGrid;
  /** By level. */
  private readonly seen: CellMap<true>[];

  constructor(land: WalkGrid) {
    this.land = land;
    this.seen = Array.from({ length: land.deckHeights.length + 1 }, () => new CellMap());
  }

  from(start: Place, allows: PlaceTest = () => true): Place[] {
    const region: Place[] = [];
    const add = (place: Place | undefined): void => {
      if (!place || this.has(place) || !allows(place)) return;
      this.seen[place.level].set(place.x, place.y, true);
      region.push(place);
    };
    add(start);
    for (const place of region) {
      // Most sides lead to where it has been, which is quicker to tell than whether they can be crossed.
      for (const side of FOUR_SIDES) if (!this.has(across(this.land, place, side))) add(step(this.land, place, side));
    }
    return region;
  }

  /** From each place of a level that can be stood on, in reading order, if `starts` agrees. */
  fromEach(level: number, { starts, allows }: { starts?: PlaceTest; allows?: PlaceTest } = {}): Place[][] {
    const regions: Place[][] = [];
    for (const key of level === 0 ? this.land.floorCells() : this.land.deckCells(level)) {
      const [x, y] = cellOfKey(key);
      const place = { x, y, level };
      if (!this.has(place) && canStand(this.land, place) && (starts?.(place) ?? true))
        regions.push(this.from(place, allows));
    }
    return regions;
  }

  private has({ x, y, level }: Place): boolean {
    return this.seen[level].get(x, y) === true;
  }
}

/** The cells of each deck that has no door. */
export function closedDecks(land: WalkGrid): Place[][] {
  return land.deckHeights
    .flatMap((_, index) => new Regions(land).fromEach(index + 1, { allows: ({ level }) => level > 0 }))
    .filter((deck) => deck.every(({ x, y, level }) => land.deckAt(x, y, level)?.doors === 0));
}

/** The stretches of land, with the decks that they lead to, that cannot be walked to from a cell. */
export function outOfReach(land: WalkGrid, [x, y]: Vec2): Place[][] {
  const regions = new Regions(land);
  regions.from({ x, y, level: deckToStandOn(land, x, y) });
  // Land that a deck lies on need not be reached.
  return regions.fromEach(0, { starts: (place) => land.topDeck(place.x, place.y) === 0 });
}

/** A cell under the open sky, in the middle of the largest stretch of land. */
export function middleOfGround(land: WalkGrid): Vec2 | undefined {
  const [largest = []] = new Regions(land).fromEach(0).sort((a, b) => b.length - a.length);
  const open = largest.filter(({ x, y }) => land.topDeck(x, y) === 0);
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
