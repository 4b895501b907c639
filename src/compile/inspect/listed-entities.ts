import type { Vec2, Vec3 } from "../../base/space.ts";
import { placement2D } from "../../model/entities/entity.ts";
import type { LevelKind } from "../../model/level.ts";
import type { Properties } from "../../model/properties.ts";
import { valuesOf } from "../../resolve/entities/definitions.ts";
import type { LevelEntity } from "../../resolve/entities/level-entities.ts";

/** An entity as a level's file has it: its place is in cells, and in 2D has two numbers, and its rotation one. */
export interface ListedEntity {
  id: string;
  type: string;
  layer: string;
  at: Vec2 | Vec3;
  rotation?: number | Vec3;
  scale?: Vec2 | Vec3;
  /** The values that it was given, and the defaults of its type's other fields as far as those are known. */
  fields?: Properties;
}

/** Lists the entities that layers hold, which leaves out the parts that come from icons. */
export function listedEntities(all: readonly LevelEntity[], kind: LevelKind): ListedEntity[] {
  return all.flatMap(({ layer, entity: built, definition, part }) => {
    const entity = part ? part.source?.entity : built;
    if (!entity) return [];
    const { at, rotation, scale } = kind === "2d" ? placement2D(entity) : entity;
    const fields = { ...entity.fields, ...(definition && !part && valuesOf(definition, entity.fields)) };
    return {
      id: entity.id,
      type: entity.type,
      layer: layer.name,
      at,
      ...(entity.rotation && { rotation }),
      ...(entity.scale && { scale }),
      ...(Object.keys(fields).length > 0 && { fields }),
    };
  });
}
