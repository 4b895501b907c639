import { getOrInsert } from "../../base/collections.ts";
import { cellOfKey, type Vec2 } from "../../base/space.ts";
import { SIDES } from "../../model/mask.ts";
import { FOUR_SIDES, type Side } from "./sides.ts";
import type { WalkGrid } from "./walk-grid.ts";

/** A straight line between two corners of the grid, in cells. */
export type Segment = readonly [from: Vec2, to: Vec2];

/** What keeps bodies on the ground, besides the colliders of solid tiles. */
export interface Walls {
  /** The edges between floors of different heights, and those where the floor ends. */
  ledges: Segment[];
  /**
   * A gate is the ledge under a deck's door. Gates are listed by the height of the ground that leads to them, and
   * bodies on ground of that height pass through.
   */
  gates: Map<number, Segment[]>;
}

/**
 * Whether solid ground has a collider of its own. Under an entrance it has none, and is walled in by ledges and a gate
 * instead, so that a body can step onto the deck.
 */
export const hasCollider = (walkGrid: WalkGrid, x: number, y: number): boolean =>
  walkGrid.groundAt(x, y)?.terrain.collision === "solid" && walkGrid.doorAt(x, y, SIDES) === 0;

export function edgeOf(x: number, y: number, side: Side): Segment {
  const [left, top] = [x + Math.max(side.x, 0), y + Math.max(side.y, 0)];
  return [
    [left, top],
    [left + Math.abs(side.y), top + Math.abs(side.x)],
  ];
}

export function wallsOf(walkGrid: WalkGrid, floorCells = walkGrid.floorCells()): Walls {
  const walls: Walls = { ledges: [], gates: new Map() };
  for (const key of floorCells) {
    const [x, y] = cellOfKey(key);
    for (const side of FOUR_SIDES) {
      if (walkGrid.isEven(x, y, side)) continue;
      const [nextX, nextY] = [x + side.x, y + side.y];
      if (hasCollider(walkGrid, nextX, nextY)) continue;
      const height = walkGrid.floorAt(x, y)?.height ?? 0;
      if (walkGrid.doorAt(nextX, nextY, side.opposite))
        getOrInsert(walls.gates, height, () => []).push(edgeOf(x, y, side));
      // An edge between two floors is visited from both sides, and must be added only once.
      else if (!walkGrid.floorAt(nextX, nextY) || (side.x + side.y > 0 && !walkGrid.doorAt(x, y, side.bit)))
        walls.ledges.push(edgeOf(x, y, side));
    }
  }
  return {
    ledges: joinCollinear(walls.ledges),
    gates: new Map([...walls.gates].map(([height, edges]) => [height, joinCollinear(edges)])),
  };
}

/** Joins the edges that lie in a line into one segment, so that a body sliding along them cannot catch on a joint. */
function joinCollinear(edges: readonly Segment[]): Segment[] {
  return [0, 1].flatMap((axis) => {
    const along = edges
      .filter(([from, to]) => from[axis] !== to[axis])
      .sort(([a], [b]) => a[1 - axis] - b[1 - axis] || a[axis] - b[axis]);
    const segments: Segment[] = [];
    for (const [from, to] of along) {
      const last = segments.at(-1);
      if (last && last[1][0] === from[0] && last[1][1] === from[1]) segments[segments.length - 1] = [last[0], to];
      else segments.push([from, to]);
    }
    return segments;
  });
}
