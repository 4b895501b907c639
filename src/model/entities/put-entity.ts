import type { Edit } from "../history.ts";
import type { Entity } from "./entity.ts";
import type { EntitySet } from "./entity-set.ts";

/** The edit that gives an id to an entity, or that deletes the entity with that id if none is given. */
export function putEntity(entities: EntitySet, id: string, entity: Entity | undefined): Edit {
  let other = entity;
  const swap = (): void => {
    const before = entities.get(id);
    if (other) entities.set(other);
    else entities.delete(id);
    other = before;
  };
  return { apply: swap, revert: swap };
}
