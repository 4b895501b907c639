import type { Vec2 } from "../../base/space.ts";
import type { PartRule } from "../../model/settings/part-rules.ts";
import { cellsOfPart, type FoundPart } from "./part.ts";

/** The cell of a part called player, spawn or start. */
export function markedSpawn(parts: readonly FoundPart[]): Vec2 | undefined {
  const isStart = (name = ""): boolean => /^(player|spawn|start|player_?(spawn|start))$/i.test(name);
  const marked = parts.find(({ part }) => isStart(part.kind)) ?? parts.find(({ part }) => isStart(part.object?.name));
  return marked && [marked.part.x, marked.part.y];
}

/** Lists the cells that parts fill in a level seen from the side, and those of them that can be stood on. */
export function partsInSideView(parts: readonly FoundPart[]): { filled: Vec2[]; supports: Vec2[] } {
  const cellsOf = (wanted: (rule: PartRule) => unknown): Vec2[] =>
    parts.flatMap(({ part, rule }) => (rule && wanted(rule) ? cellsOfPart(part, rule.grow) : []));
  return {
    filled: cellsOf(({ collision, scene }) => collision ?? scene),
    supports: cellsOf(({ collision, scene, grow }) => collision ?? (scene && grow === "row")),
  };
}
