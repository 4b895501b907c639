import { to2D, type Vec2 } from "../../base/space.ts";
import { referencesIn } from "../../model/entities/references.ts";
import { findEntity, type Level } from "../../model/level.ts";
import type { Editor } from "../core/editor.ts";

/** One end of a link. Its place is in the level's own cells, and is missing if the level has no such entity. */
export interface LinkEnd {
  level: Level;
  id: string;
  at?: Vec2;
}

/** A reference from an entity to one in another level. */
export interface LevelLink {
  from: LinkEnd & { at: Vec2 };
  to: LinkEnd;
  isDoor: boolean;
  /** Its place in the list, which tells it apart from the others. */
  index: number;
}

/** Finds the references between levels. An entity on a hidden layer is not in the game, and so makes none. */
export function linksBetweenLevels({ project, entityIndex }: Editor): LevelLink[] {
  const byName = new Map(project.levels.map((level) => [level.name, level]));
  // The index's lists may have old places for the entities that were placed, and their layers have the present ones.
  const placeOf = (level: Level, id: string): Vec2 | undefined => {
    const placed = findEntity(level.layers, id);
    const found = placed ?? entityIndex.allOf(level).find(({ entity }) => entity.id === id);
    return found && to2D(found.entity.at);
  };
  const hasReferences = (level: Level): boolean =>
    level.layers.some(
      ({ entities, palette }) => entities.size > 0 || palette.some((cell) => referencesIn(cell?.properties).length > 0),
    );
  const links: LevelLink[] = [];
  for (const level of project.levels.filter(hasReferences)) {
    for (const { layer, entity, definition } of entityIndex.allOf(level)) {
      if (!layer.visible || !entity.fields) continue;
      for (const [, { entity: id, level: name = level.name }] of referencesIn(entity.fields)) {
        const target = byName.get(name);
        if (!target || target === level) continue;
        links.push({
          from: { level, id: entity.id, at: to2D((layer.entities.get(entity.id) ?? entity).at) },
          to: { level: target, id, at: placeOf(target, id) },
          isDoor: definition?.base === "door",
          index: links.length,
        });
      }
    }
  }
  return links;
}
