import { foldName } from "../../../base/names.ts";
import type { PropertyValue } from "../../../model/properties.ts";
import type { LevelEntity } from "../../../resolve/entities/level-entities.ts";
import { isDecoration } from "../../../resolve/parts/part.ts";

const wordsOf = (value: PropertyValue): string[] =>
  typeof value === "object" && value !== null ? Object.values(value).flatMap(wordsOf) : [String(value)];

/** Finds the entities that have every word of a query in their id, type, layer or values. Decoration, such as a tile of grass, is left out. */
export function searchEntities(all: readonly LevelEntity[], query: string): LevelEntity[] {
  const words = foldName(query).split(/\s+/).filter(Boolean);
  const placedFirst = [...all.filter(({ part }) => !part), ...all.filter(({ part }) => part)];
  return placedFirst.filter((each) => {
    if (each.part && isDecoration(each.part)) return false;
    if (words.length === 0) return true;
    const { id, type, fields = {} } = each.entity;
    const text = foldName([id, type, each.layer.name, ...wordsOf({ ...fields })].join("\n"));
    return words.every((word) => text.includes(word));
  });
}
