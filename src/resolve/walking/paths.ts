import TinyQueue from "tinyqueue";
import { canStand, type Place, placeKey, stepsFrom } from "./steps.ts";
import type { WalkGrid } from "./walk-grid.ts";

interface Visit {
  place: Place;
  before?: Visit;
  walked: number;
  /** The distance walked so far, plus the straight distance that is left. */
  estimate: number;
}

/** Finds a shortest path with A*, including both of its ends. Returns nothing if there is no path. */
export function findPath(walkGrid: WalkGrid, from: Place, to: Place): Place[] | undefined {
  if (!canStand(walkGrid, to)) return undefined;
  const distance = (a: Place, b: Place): number => Math.hypot(a.x - b.x, a.y - b.y);
  const open = new TinyQueue<Visit>([{ place: from, walked: 0, estimate: 0 }], (a, b) => a.estimate - b.estimate);
  const done = new Set<string>();
  for (let visit = open.pop(); visit; visit = open.pop()) {
    const key = placeKey(visit.place);
    if (key === placeKey(to)) return routeOf(visit);
    if (done.has(key)) continue;
    done.add(key);
    for (const place of stepsFrom(walkGrid, visit.place)) {
      const walked = visit.walked + distance(visit.place, place);
      if (!done.has(placeKey(place)))
        open.push({ place, before: visit, walked, estimate: walked + distance(place, to) });
    }
  }
  return undefined;
}

function routeOf(last: Visit): Place[] {
  const route: Place[] = [];
  for (let visit: Visit | undefined = last; visit; visit = visit.before) route.push(visit.place);
  return route.reverse();
}
