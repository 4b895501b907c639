import { Matrix4, type Object3D, Vector3 } from "three";
import { allValuesOf } from "../compile/entity-data.ts";
import type { TrackedLevel } from "../compile/level-tracker.ts";
import type { Properties } from "../model/properties.ts";
import type { BakeSettings } from "../model/settings/bake-settings.ts";
import { type Environment, environmentOf } from "../model/settings/environment.ts";
import { type Atmosphere, atmosphereOf } from "../render/three/atmosphere.ts";
import { EntityObjects } from "../render/three/entity-objects.ts";
import { LevelObject, type UpdateOptions } from "../render/three/level-object.ts";
import { Daylight } from "../render/three/lights.ts";
import { playerHeightOf } from "../resolve/3d/player-size.ts";
import { levelFieldsOf } from "../resolve/entities/definitions.ts";
import { FollowedEntities } from "./followed-entities.ts";
import type { ChunkGeometry } from "./level-chunks.ts";
import { type LevelArea, LevelCollision } from "./level-collision.ts";
import { spawnOf } from "./level-spawn.ts";
import { assetsOf, type PublicLevel, type PublicProject } from "./project.ts";

export type { UpdateOptions } from "../render/three/level-object.ts";
export type { CellHit } from "../render/three/pick.ts";

/**
 * A level as a three.js object, with all that a game needs of it. Change the level in any way, and `update` remeshes what
 * the change touches.
 *
 * ```ts
 * const view = new LevelView(project, project.levels[0]);
 * scene.add(view);
 * view.level.layers[0].set([3, 1, 4], { family: "grass" });
 * view.update({ milliseconds: 4, near: camera.position }); // on each frame
 * ```
 */
export class LevelView extends LevelObject<PublicProject, PublicLevel> {
  // These have private names, so that they cannot clash with those of a program's own subclass.
  readonly #followed = new FollowedEntities();
  readonly #objects = new EntityObjects();
  readonly #daylight = new Daylight();
  #collision: LevelCollision | undefined;

  constructor(project: PublicProject, level: PublicLevel, { ao }: Pick<BakeSettings, "ao"> = {}) {
    super(project, level, assetsOf);
    this.ao = ao;
    if (!level.frame) return;
    const [x, y, z, origin] = level.frame.map((column) => new Vector3(...column));
    this.applyMatrix4(new Matrix4().makeBasis(x, y, z).setPosition(origin));
  }

  /**
   * The entities as of the last `update`, by id. Each object has its scene's meshes and its lights as children. Its
   * `userData` has `id`, `type` and the value of all its `fields`, and in its own metres any `box` and `points`.
   */
  entities(): ReadonlyMap<string, Object3D> {
    return this.#objects.byId;
  }

  /** Where the player's feet start, in the view's own space. */
  spawn(): Vector3 {
    return new Vector3(...spawnOf(this.project, this.level));
  }

  /** A mesh of the solid cells for each chunk. The list stays the same object until cells change, and so does each mesh. */
  colliders(): readonly ChunkGeometry[] {
    return this.#collisionNow().colliders;
  }

  /** The boxes of each family that detects bodies without blocking them. */
  areas(): readonly LevelArea[] {
    return this.#collisionNow().areas;
  }

  /** The value of each of the level's own fields: the given one, or else the default. */
  fields(): Properties {
    return allValuesOf(levelFieldsOf(this.project, "3d"), this.level.fields);
  }

  /** The level's sea, sky and light, and the height of its player, with the defaults filled in. */
  environment(): Environment & { playerHeight: number } {
    const { level, project } = this;
    return { ...environmentOf("3d", level.environment), playerHeight: playerHeightOf(level, project.cellSize) };
  }

  /** The level's sun and ambient light, which follow its environment. They shine only if you add them to your scene. */
  daylight(): Object3D {
    this.#daylight.show(this.environment());
    return this.#daylight;
  }

  /** A new sky and haze for the level's environment as it is now. Use them as `Object.assign(scene, view.atmosphere())`. */
  atmosphere(): Atmosphere {
    return atmosphereOf(this.environment(), this.project.cellSize[0]);
  }

  override update(options?: UpdateOptions): boolean {
    const objects = this.#objects;
    for (const { id, data, mesh } of this.#followed.changes(this.project, this.level)) {
      if (data) objects.put(data, mesh);
      else objects.delete(id);
    }
    // The view of a level with no entities has only meshes as children.
    if (objects.byId.size === 0) objects.removeFromParent();
    else if (!objects.parent) this.add(objects);
    if (this.#daylight.parent) this.daylight();
    return super.update(options);
  }

  override dispose(): void {
    this.#followed.stop();
    this.#collision?.stop();
    this.#objects.removeFromParent().free();
    super.dispose();
  }

  #collisionNow(): ReturnType<LevelCollision["of"]> {
    const { project, level } = this;
    const tracked: TrackedLevel = { project, assets: assetsOf(project), level, ceiling: Infinity };
    this.#collision ??= new LevelCollision(tracked);
    return this.#collision.of(tracked);
  }
}
