import type { BoxIndexer } from "../../base/box-indexer.ts";
import { TURNS, type Turn } from "../../base/space.ts";
import type { KitRules } from "./shape-rules.ts";

/** The role of whatever bears weight in the cell with this index, on any layer. */
export type RoleAt = (index: number) => Exclude<KitRules["role"], "scenery"> | undefined;

/** The way that stairs should rise: toward a ledge, and best of all from open, walkable ground. North on a tie. */
export function faceLedge(indexer: BoxIndexer, index: number, footing: RoleAt): Turn {
  const [east, up, south] = indexer.strides;
  const scores = [-south, east, south, -east].map((ahead) => {
    const next = footing(index + ahead);
    const aboveNext = footing(index + ahead + up);
    const belowPrevious = footing(index - ahead - up);
    const ledge = aboveNext === "slope" || (next === "ground" && !aboveNext);
    const open = !footing(index - ahead);
    const flight = aboveNext === "slope" || (open && belowPrevious === "slope");
    return (ledge ? 16 : 0) + (open ? 8 : 0) + (flight ? 4 : 0) + (open && belowPrevious ? 2 : 0) + (next ? 1 : 0);
  });
  return TURNS[scores.indexOf(Math.max(...scores))];
}
