import type { Vec2 } from "../../base/space.ts";
import type { PartRule } from "../../model/settings/part-rules.ts";
import type { GridSpace } from "../../model/tiles/grid.ts";
import { cellsOfPart, type FoundPart } from "./part.ts";

/** A layer's parts, and where its cells lie. The offset is in pixels. */
interface PlacedParts {
  parts: readonly FoundPart[];
  space: GridSpace;
  offset: Vec2;
}

const isStart = (name = ""): boolean => /^(player|spawn|start|player_?(spawn|start))$/i.test(name);

/** Finds a part called player, spawn or start, and returns the pixel in the middle of its first cell or smaller box. */
export function markedSpawn(layers: readonly PlacedParts[]): Vec2 | undefined {
  for (const nameOf of [({ part }: FoundPart) => part.kind, ({ part }: FoundPart) => part.object?.name]) {
    for (const { parts, space, offset } of layers) {
      const marked = parts.find((found) => isStart(nameOf(found)));
      if (!marked) continue;
      const size = marked.part.object?.size ?? space.size;
      const [x, y] = marked.position.map((at, axis) => offset[axis] + at + Math.min(size[axis], space.size[axis]) / 2);
      return [x, y];
    }
  }
  return undefined;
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
