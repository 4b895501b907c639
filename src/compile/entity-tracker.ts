import type { Entity } from "../model/entities/entity.ts";
import type { Layer } from "../model/layer.ts";
import { findEntity } from "../model/level.ts";

/** Follows the entities of some layers, and says which have changed. Its work follows the change, not the level. */
export class EntityTracker {
  private readonly onChange: () => void;
  private readonly changed = new Set<string>();
  /** The ids that were last handed out with an entity. */
  private readonly known = new Set<string>();
  private layers: readonly Layer[] = [];
  private inputs: readonly unknown[] = [];
  private unsubscribers: (() => void)[] = [];

  constructor(onChange: () => void = () => {}) {
    this.onChange = onChange;
  }

  /**
   * Follows these layers from now on. If they or any of the `settings` are not those of the last call, every entity counts
   * as changed.
   */
  follow(layers: readonly Layer[], settings: readonly unknown[]): void {
    const inputs = [...settings, ...layers];
    if (inputs.length === this.inputs.length && inputs.every((each, at) => each === this.inputs[at])) return;
    this.stop();
    [this.layers, this.inputs] = [layers, inputs];
    for (const { entities } of layers) {
      for (const { id } of entities) this.changed.add(id);
      const stop = entities.onChange((before, after) => {
        this.changed.add(((before ?? after) as Entity).id);
        this.onChange();
      });
      this.unsubscribers.push(stop);
    }
  }

  /** Gives each id that has changed since it was last given, with its entity, or with none if that is gone. */
  *take(): Generator<[id: string, entity: Entity | undefined]> {
    for (const id of [...this.changed]) {
      const entity = findEntity(this.layers, id)?.entity;
      this.changed.delete(id);
      if (entity) this.known.add(id);
      else if (!this.known.delete(id)) continue;
      yield [id, entity];
    }
  }

  /** Stops listening to the layers, until the next call of `follow`. Meanwhile every entity counts as gone. */
  stop(): void {
    for (const stop of this.unsubscribers.splice(0)) stop();
    for (const id of this.known) this.changed.add(id);
    [this.layers, this.inputs] = [[], []];
  }
}
