import { foldName } from "../../../base/names.ts";
import type { PropertyValue } from "../../../model/properties.ts";
import type { LevelEntity } from "../../../resolve/entities/level-entities.ts";

/** A part with no scene and no fields is only scenery, such as a tile of grass. There may be thousands of those. */
export const isScenery = ({ part, definition, entity }: LevelEntity): boolean =>
  part !== undefined && !part.source && !definition?.scene && !entity.fields;

const wordsOf = (value: PropertyValue): string[] =>
  typeof value === "object" && value !== null ? Object.values(value).flatMap(wordsOf) : [String(value)];

/** Finds the entities that have every word of a query in their id, type, layer or values. Scenery is left out. */
export function searchEntities(all: readonly LevelEntity[], query: string): LevelEntity[] {
  const words = foldName(query).split(/\s+/).filter(Boolean);
  return all.filter((each) => {
    if (isScenery(each) || words.length === 0) return !isScenery(each);
    const { id, type, fields = {} } = each.entity;
    const text = foldName([id, type, each.layer.name, ...wordsOf({ ...fields })].join("\n"));
    return words.every((word) => text.includes(word));
  });
}
