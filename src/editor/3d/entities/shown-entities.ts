import type { SceneLook } from "../../../assets/game-scene.ts";
import { getOrInsert } from "../../../base/collections.ts";
import { mapVec3, type Vec3 } from "../../../base/space.ts";
import { EntityTracker } from "../../../compile/entity-tracker.ts";
import type { Entity } from "../../../model/entities/entity.ts";
import { type EntityReference, referencesIn } from "../../../model/entities/references.ts";
import type { Layer } from "../../../model/layer.ts";
import { Look } from "../../../render/three/look.ts";
import { decodeTextures } from "../../../render/three/textures.ts";
import type { EntityDefinitions } from "../../../resolve/entities/definitions.ts";
import { whereabouts } from "../../core/entity-anchors.ts";
import { Buckets } from "./buckets.ts";
import { announceDecoded } from "./pictures.ts";
import { type ShownEntity, shownEntity } from "./shown-entity.ts";

/** All that decides which entities are shown and how, other than the entities themselves. */
export interface EntitySetting {
  levelName: string;
  layers: readonly Layer[];
  definitions: EntityDefinitions;
  cellSize: Vec3;
  /** The lowest floor that is cut away. What stands on the cells below it is still shown. */
  ceiling: number;
}

/** What stands on the highest cells that are shown stays, unless it is in a room that is cut away. */
function isCutAway(entity: Entity, { ceiling, layers, definitions, cellSize }: EntitySetting): boolean {
  if (ceiling === Infinity) return false;
  const at = whereabouts(entity, definitions.get(entity.type), cellSize);
  if (at[1] < ceiling) return false;
  return at[1] >= ceiling + 1 || layers.some((layer) => layer.get(mapVec3((axis) => Math.floor(at[axis]))));
}

/** The entities that the 3D view shows, by id and by place, and the references among them. */
export class ShownEntities {
  readonly byId = new Map<string, ShownEntity>();
  readonly byPlace = new Buckets<ShownEntity>();
  private readonly tracker: EntityTracker;
  /** For each id, the shown entities that refer to it. */
  private readonly referrers = new Map<string, Set<string>>();
  private readonly looks = new Map<SceneLook, Look>();
  private setting: EntitySetting;

  constructor(setting: EntitySetting, onChange: () => void) {
    this.setting = setting;
    this.tracker = new EntityTracker(onChange);
  }

  /** Takes in what has changed, and returns each entity that did, as it was and as it is. */
  update(setting: EntitySetting): { id: string; before?: ShownEntity; after?: ShownEntity }[] {
    const { levelName, layers, definitions, cellSize, ceiling } = setting;
    const old = this.setting;
    const isAllStale = levelName !== old.levelName || definitions !== old.definitions || cellSize !== old.cellSize;
    this.setting = setting;
    if (isAllStale) this.dropUnusedLooks();
    this.tracker.follow(layers, [levelName, definitions, cellSize, ceiling]);
    return [...this.tracker.take()].flatMap(([id, found]) => {
      const [before, entity] = [this.byId.get(id), found && !isCutAway(found, setting) ? found : undefined];
      if (!isAllStale && entity === before?.entity) return [];
      const after = entity && this.describe(entity);
      if (before) this.delete(before);
      if (after) this.add(after);
      return { id, before, after };
    });
  }

  /** Works out what is drawn of any entity, such as a ghost. */
  describe(entity: Entity): ShownEntity {
    const definition = this.setting.definitions.get(entity.type);
    const source = definition?.gameScene?.look;
    return shownEntity(
      entity,
      definition,
      source?.mesh.length ? this.lookOf(source) : undefined,
      this.setting.cellSize,
    );
  }

  /** An entity's references. One has a `level` only if that is another level. */
  referencesOf({ entity }: ShownEntity): EntityReference[] {
    return referencesIn(entity.fields).map(([, { entity: id, level }]) => ({
      entity: id,
      level: level === this.setting.levelName ? undefined : level,
    }));
  }

  referrersOf(id: string): Iterable<string> {
    return this.referrers.get(id) ?? [];
  }

  private add(shown: ShownEntity): void {
    this.byId.set(shown.entity.id, shown);
    this.byPlace.add(shown);
    for (const [, { entity }] of referencesIn(shown.entity.fields))
      getOrInsert(this.referrers, entity, () => new Set()).add(shown.entity.id);
  }

  private delete(shown: ShownEntity): void {
    this.byId.delete(shown.entity.id);
    this.byPlace.delete(shown);
    for (const [, { entity }] of referencesIn(shown.entity.fields)) this.referrers.get(entity)?.delete(shown.entity.id);
  }

  private lookOf(source: SceneLook): Look {
    return getOrInsert(this.looks, source, () => {
      const { mesh } = source;
      void decodeTextures(mesh).then(announceDecoded);
      return new Look(mesh);
    });
  }

  private dropUnusedLooks(): void {
    const used = new Set(Array.from(this.setting.definitions.values(), ({ gameScene }) => gameScene?.look));
    for (const [source, look] of this.looks) {
      if (used.has(source)) continue;
      look.dispose();
      this.looks.delete(source);
    }
  }
}
