import { getOrInsert } from "../base/collections.ts";
import type { Problem } from "../base/problem.ts";
import { errorOf } from "../base/problem.ts";
import type { Box, Vec3 } from "../base/space.ts";
import { isBlank } from "../compile/chunk-compiler.ts";
import type { EntityData } from "../compile/entity-data.ts";
import type { TrackedLevel } from "../compile/level-tracker.ts";
import { LevelTracker } from "../compile/level-tracker.ts";
import { PlainSlices } from "../formats/export/gltf/plain-slices.ts";
import type { Material } from "../geometry/material.ts";
import type { Mesh } from "../geometry/triangle.ts";
import { wholeCollider } from "../mesh/passes/collider.ts";
import { surfacesOfMesh } from "../mesh/whole-mesh.ts";
import type { Chunk } from "../model/chunks.ts";
import { chunkName } from "../model/chunks.ts";
import type { BakeSettings } from "../model/settings/bake-settings.ts";
import { missingShapeProblems } from "../resolve/3d/missing-shapes.ts";
import { FollowedEntities } from "./followed-entities.ts";
import { spawnOf } from "./level-spawn.ts";
import type { PublicLevel, PublicProject } from "./project.ts";
import { assetsOf } from "./project.ts";

/** Counter-clockwise triangles. Positions are in metres from the level's origin, with three numbers each. */
export interface ChunkGeometry {
  positions: Float32Array;
  indices: Uint16Array | Uint32Array;
}

/** What one draw call draws. */
export interface ChunkSurface extends ChunkGeometry {
  normals: Float32Array;
  /** Linear RGBA, in which 65535 is 1. It is left out where all vertices are white. */
  colors?: Uint16Array;
  /** One array for each UV map. */
  uvs: Float32Array[];
  /**
   * The material's settings mean what they do in glTF. Surfaces that look the same share one object, in every chunk.
   */
  material: Readonly<Omit<Material, "atlas">>;
}

/** A square of the project's `chunkSize` x `chunkSize` columns. Chunk (1, 0) starts at x = `chunkSize`. */
export interface LevelChunk {
  x: number;
  z: number;
  meshes: { family: string; surfaces: ChunkSurface[] }[];
  /** All solid families as one mesh. */
  collider?: ChunkGeometry;
  /** The boxes, in metres, of the families that detect bodies without blocking them. */
  areas: { family: string; boxes: Box[]; blocksNavigation?: boolean }[];
  problems: Problem[];
}

/**
 * A 3D level's meshes, colliders and areas, chunk by chunk, for any renderer or physics engine.
 *
 * ```ts
 * const chunks = new LevelChunks(project, project.levels[0]);
 * for (const { x, z, meshes, collider } of chunks.update()) replaceChunk(x, z, meshes, collider); // on each frame
 * ```
 */
export class LevelChunks {
  private readonly project: PublicProject;
  private readonly level: PublicLevel;
  private readonly tracker: LevelTracker;
  private readonly size: number;
  private readonly slices = new PlainSlices();
  readonly #ao: boolean | undefined;
  readonly #followed = new FollowedEntities();
  readonly #surfaces = new WeakMap<Mesh, ChunkSurface[]>();
  private readonly stale = new Map<string, Chunk>();
  /** The chunks that were last handed out with anything in them. */
  private readonly filled = new Map<string, Chunk>();

  /** `ao` goes before the project's `bake.ao`. */
  constructor(project: PublicProject, level: PublicLevel, { ao }: Pick<BakeSettings, "ao"> = {}) {
    if (level.view) throw errorOf("wrong-input", `Level "${level.name}" is 2D, and only a 3D level has chunks.`);
    this.project = project;
    this.level = level;
    this.#ao = ao;
    this.size = project.chunkSize;
    this.tracker = new LevelTracker(this.tracked(), this.size, (chunk) => this.stale.set(chunkName(chunk), chunk));
  }

  /**
   * Gives each chunk that may have changed since it was last given, which the first time is all of them. A chunk that has
   * been emptied comes once more, with nothing in it. Each is compiled when the loop asks for it, so a loop that ends early
   * leaves the rest for the next call.
   */
  *update(): Generator<LevelChunk> {
    const { tracker, level, stale, filled } = this;
    const all = tracker.follow(this.tracked());
    for (const chunk of all ? [...all, ...filled.values()] : []) stale.set(chunkName(chunk), chunk);
    // A chunk that the caller makes stale again, within its loop, waits for the next call.
    for (const [name, chunk] of [...stale]) {
      const { compiler, shown } = tracker;
      const compiled = compiler.compile(chunk, compiler.resolve(shown, chunk, level.seed), [
        "meshes",
        "colliders",
        "areas",
      ]);
      const { meshes = [], colliders, areas = [], missing } = compiled;
      stale.delete(name);
      if (!isBlank(compiled) || missing.length > 0) filled.set(name, chunk);
      else if (!filled.delete(name)) continue;
      const problems = missingShapeProblems(level, missing);
      const collider = wholeCollider(colliders);
      yield { x: chunk.x, z: chunk.z, meshes: this.slices.splitMeshes(meshes), collider, areas, problems };
    }
  }

  /**
   * Gives each entity that has changed since it was last given, which the first time is all of them. One that is gone
   * comes once more, as `undefined`. Entities of one type share the `surfaces` of their scene.
   */
  *updateEntities(): Generator<[id: string, entity: (EntityData & { surfaces: ChunkSurface[] }) | undefined]> {
    for (const { id, data, mesh } of this.#followed.changes(this.project, this.level))
      yield [id, data && { ...data, surfaces: getOrInsert(this.#surfaces, mesh, () => surfacesOfMesh(mesh)) }];
  }

  /** Where the player's feet start, in metres. */
  spawn(): Vec3 {
    return spawnOf(this.project, this.level);
  }

  /** Stops following the level. */
  dispose(): void {
    this.#followed.stop();
    this.tracker.stop();
  }

  private tracked(): TrackedLevel {
    const { project, level } = this;
    return { project, assets: assetsOf(project), level, ceiling: Infinity, ao: this.#ao ?? project.bake?.ao };
  }
}
