import type { Vec2 } from "../../base/space.ts";
import type { PartRule } from "../../model/settings/part-rules.ts";
import { CellMap } from "../2d/cell-map.ts";
import { cellsOfPart, type FoundPart } from "./part.ts";

/** The cell of a part called player, spawn or start. */
export function markedSpawn(parts: readonly FoundPart[]): Vec2 | undefined {
  const isStart = (name = ""): boolean => /^(player|spawn|start|player_?(spawn|start))$/i.test(name);
  const marked = parts.find(({ part }) => isStart(part.kind)) ?? parts.find(({ part }) => isStart(part.object?.name));
  return marked && [marked.part.x, marked.part.y];
}

/**
 * Finds where to start in a level seen from the side: the leftmost free cell that has something to stand on, and the
 * lowest if there are several.
 */
export function sideViewSpawn(parts: readonly FoundPart[], solid: readonly Vec2[]): Vec2 | undefined {
  const visitCells = (wanted: (rule: PartRule) => unknown, visit: (at: Vec2) => void): void => {
    solid.forEach(visit);
    for (const { part, rule } of parts) if (rule && wanted(rule)) cellsOfPart(part, rule.grow).forEach(visit);
  };
  const filled = new CellMap<true>();
  visitCells(
    ({ collision, scene }) => collision ?? scene,
    ([x, y]) => filled.set(x, y, true),
  );
  let place: Vec2 | undefined;
  visitCells(
    ({ collision, scene, grow }) => collision ?? (scene && grow === "row"),
    ([x, y]) => {
      const isBetter = !place || x < place[0] || (x === place[0] && y - 1 > place[1]);
      if (isBetter && !filled.get(x, y - 1)) place = [x, y - 1];
    },
  );
  return place;
}
