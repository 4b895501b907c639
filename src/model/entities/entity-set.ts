import { Listeners } from "../../base/listeners.ts";
import { checkEntity, type Entity, tidyEntity } from "./entity.ts";

/** The entities of one layer, by id. Changing one costs the same however many there are. */
export class EntitySet implements Iterable<Entity> {
  private readonly byId = new Map<string, Entity>();
  private readonly listeners = new Listeners<[before: Entity | undefined, after: Entity | undefined]>();

  get size(): number {
    return this.byId.size;
  }

  get(id: string): Entity | undefined {
    return this.byId.get(id);
  }

  /** Adds an entity, or replaces the one with its id. It throws a `RangeError` for a bad id or place. */
  set(entity: Entity): void {
    checkEntity(entity);
    this.replace(entity.id, tidyEntity(entity));
  }

  delete(id: string): void {
    this.replace(id, undefined);
  }

  /** Goes through the entities in no set order. */
  [Symbol.iterator](): IterableIterator<Entity> {
    return this.byId.values();
  }

  /**
   * Calls a function after each change, undo included. `before` is undefined for a new entity, and `after` for a deleted
   * one. Returns a function that stops the calls.
   */
  onChange(listener: (before: Entity | undefined, after: Entity | undefined) => void): () => void {
    return this.listeners.add(listener);
  }

  private replace(id: string, after: Entity | undefined): void {
    const before = this.byId.get(id);
    if (after) this.byId.set(id, after);
    else this.byId.delete(id);
    if (before || after) this.listeners.call(before, after);
  }
}
