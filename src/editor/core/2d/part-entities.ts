import { getOrInsert } from "../../../base/collections.ts";
import { cellKey, type Vec2 } from "../../../base/space.ts";
import type { Layer } from "../../../model/layer.ts";
import type { LevelEntity } from "../../../resolve/entities/level-entities.ts";
import { cellsOfPart } from "../../../resolve/parts/part.ts";
import type { EditContext } from "../context.ts";

/** For each list of entities that was asked about: the part in each cell of each layer. */
const partsByCell = new WeakMap<readonly LevelEntity[], Map<Layer, Map<number, LevelEntity>>>();

function indexOfParts(all: readonly LevelEntity[]): Map<Layer, Map<number, LevelEntity>> {
  const layers = new Map<Layer, Map<number, LevelEntity>>();
  for (const each of all) {
    if (!each.part?.rule) continue;
    const cells = getOrInsert(layers, each.layer, () => new Map());
    for (const at of cellsOfPart(each.part.part, each.part.rule.grow)) cells.set(cellKey(...at), each);
  }
  return layers;
}

/** The parts that lie in a cell of the open level, from the front to the back. */
export function partEntitiesAt({ entityIndex: { shown } }: EditContext, at: Vec2): LevelEntity[] {
  const layers = getOrInsert(partsByCell, shown, () => indexOfParts(shown));
  return [...layers.values()].flatMap((cells) => cells.get(cellKey(...at)) ?? []).reverse();
}
