/** What a build bakes of a 3D level, on request: its navigation mesh, and the UVs of its lightmap. */

import { getOrInsert } from "../base/collections.ts";
import { errorOf, type Problem, problemIn, quoteAll } from "../base/problem.ts";
import type { Vec3 } from "../base/space.ts";
import { hasOverlappingLightmapUvs, withMovedTextures } from "../mesh/lightmap/uv-maps.ts";
import { type Agent, agentOf } from "../mesh/navigation/agent.ts";
import { NAVMESH_PASSES, NavmeshBaker, obstaclesOf } from "../mesh/navigation/navmesh.ts";
import type { Obstacles } from "../mesh/navigation/tiles.ts";
import type { PassName } from "../mesh/passes/passes.ts";
import type { Geometry } from "../mesh/surface.ts";
import type { Level3D } from "../model/level.ts";
import type { Project } from "../model/project.ts";
import { BAKE_SIZES, type BakeSettings, bakeSettingsOf } from "../model/settings/bake-settings.ts";
import type { ChunkCache } from "./chunk-cache.ts";
import type { CompiledChunk } from "./chunk-compiler.ts";

export interface BakedNavmesh extends Geometry {
  agent: Agent;
}

/** Returns the bake settings of a build. What a program gives has not been through the schema, so it is checked here. */
export function checkedBakeSettings(project: Project, options: BakeSettings): BakeSettings {
  const settings = bakeSettingsOf(project, options);
  const { navmesh, lightmap, ...sizes } = settings;
  const { min, max } = BAKE_SIZES;
  for (const [name, size] of Object.entries(sizes))
    if (!(size >= min && size <= max))
      throw errorOf("invalid-value", `${name} is ${size}. Give from ${min} to ${max} metres.`);
  return settings;
}

/** Adds to an exporter's passes those that the bakes need. */
export const withBakePasses = (passes: readonly PassName[], { navmesh }: BakeSettings): PassName[] => [
  ...new Set([...passes, ...(navmesh ? NAVMESH_PASSES : [])]),
];

/** Each level's baker is kept for as long as its chunks are, so that a rebuild bakes only what has changed. */
const bakers = new WeakMap<ChunkCache, Map<string, NavmeshBaker>>();

/** Sees one level's chunks on their way to an exporter. */
export class LevelBakes {
  private readonly level: Level3D;
  private readonly cellSize: Vec3;
  private readonly settings: BakeSettings;
  private readonly obstacles: Obstacles[] = [];
  /** The meshes whose own second UV map cannot serve for a lightmap. */
  private readonly overlapping = new Set<string>();

  constructor(level: Level3D, cellSize: Vec3, settings: BakeSettings) {
    this.level = level;
    this.cellSize = cellSize;
    this.settings = settings;
  }

  /** Returns the chunk as an exporter that asked for these passes should see it. */
  take(compiled: CompiledChunk, passes: readonly PassName[]): CompiledChunk {
    const { navmesh, lightmap } = this.settings;
    if (navmesh) this.obstacles.push(obstaclesOf(compiled, this.cellSize));
    const taken = { ...compiled };
    for (const name of NAVMESH_PASSES) if (!passes.includes(name)) delete taken[name];
    if (lightmap) return { ...taken, meshes: taken.meshes?.map(withMovedTextures) };
    for (const mesh of taken.meshes ?? [])
      if (!this.overlapping.has(mesh.family) && hasOverlappingLightmapUvs(mesh)) this.overlapping.add(mesh.family);
    return taken;
  }

  /** Bakes the navigation mesh of the chunks that were taken, if one is wanted. */
  navmesh(cache: ChunkCache | undefined): BakedNavmesh | undefined {
    const { level, cellSize, settings } = this;
    if (!settings.navmesh) return undefined;
    const kept = cache ? getOrInsert(bakers, cache, () => new Map()) : new Map<string, NavmeshBaker>();
    const agent = agentOf(settings, level, cellSize);
    return { ...getOrInsert(kept, level.name, () => new NavmeshBaker()).bake(this.obstacles, agent, cellSize), agent };
  }

  problems(): Problem[] {
    if (this.overlapping.size === 0) return [];
    const names = quoteAll([...this.overlapping]);
    const message = `the second UV map of ${names} repeats in each cell, so no lightmap can be baked on it. Turn on lightmap UVs to get one that does not.`;
    return [{ ...problemIn(this.level.file, "warning", "lightmap-uvs-overlap", message), level: this.level.name }];
  }
}
