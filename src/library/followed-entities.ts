import { type EntityData, entityData } from "../compile/entity-data.ts";
import { EntityTracker } from "../compile/entity-tracker.ts";
import type { Mesh } from "../geometry/triangle.ts";
import type { Entity } from "../model/entities/entity.ts";
import { type EntityDefinitions, entityDefinitions } from "../resolve/entities/definitions.ts";
import { assetsOf, type PublicLevel, type PublicProject } from "./project.ts";

const NO_MESH: Mesh = [];

/** @internal Follows the entities on a 3D level's visible layers. */
export class FollowedEntities {
  private readonly tracker = new EntityTracker();
  /** Each entity as it was last given, so that hiding one layer does not disturb the entities of another. */
  private readonly given = new Map<string, Entity>();
  private definitions: EntityDefinitions = new Map();
  private settings: readonly unknown[] = [];

  /**
   * Gives each entity that has changed since it was last given, with its scene's triangles. One that is gone has no
   * `data`.
   */
  *changes(project: PublicProject, level: PublicLevel): Generator<{ id: string; data?: EntityData; mesh: Mesh }> {
    const assets = assetsOf(project);
    const settings = [project.entities, project.families, project.cellSize, assets.scenes, assets.packs];
    if (settings.some((each, index) => each !== this.settings[index])) {
      [this.settings, this.definitions] = [settings, entityDefinitions(project, assets, "3d")];
      this.given.clear();
    }
    this.tracker.follow(level.view ? [] : level.layers.filter(({ visible }) => visible), settings);
    for (const [id, entity] of this.tracker.take()) {
      if (entity && entity === this.given.get(id)) continue;
      if (entity) this.given.set(id, entity);
      else this.given.delete(id);
      const definition = entity && this.definitions.get(entity.type);
      const data = entity && entityData(entity, definition, project.cellSize);
      // A prop is drawn with its chunk.
      yield { id, data, mesh: (!definition?.model && definition?.gameScene?.look.mesh) || NO_MESH };
    }
  }

  stop(): void {
    this.tracker.stop();
    this.given.clear();
  }
}
