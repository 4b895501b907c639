/** What a build bakes of a 3D level, on request: its navigation mesh, and the UVs of its lightmap. */

import { getOrInsert } from "../base/collections.ts";
import { errorOf, type Problem, problemIn, quoteAll } from "../base/problem.ts";
import type { ProblemCode } from "../base/problem-codes.ts";
import type { Vec3 } from "../base/space.ts";
import { hasOverlappingLightmapUvs, spareUvMapOf, withMovedTextures } from "../mesh/lightmap/uv-maps.ts";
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
  /** The materials with a texture on the second UV map, which the lightmap has taken. */
  private readonly displaced = new Set<string>();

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
    if (lightmap) {
      for (const { material } of taken.meshes?.flatMap(({ surfaces }) => surfaces) ?? [])
        if (spareUvMapOf(material) !== undefined) this.displaced.add(material.name);
      return { ...taken, meshes: taken.meshes?.map(withMovedTextures) };
    }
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
    const { file, name: level } = this.level;
    const warning = (names: Set<string>, code: ProblemCode, message: (quoted: string) => string): Problem[] =>
      names.size > 0 ? [{ ...problemIn(file, "warning", code, message(quoteAll([...names]))), level }] : [];
    return [
      ...warning(
        this.overlapping,
        "lightmap-uvs-overlap",
        (names) =>
          `the second UV map of ${names} repeats in each cell, so no lightmap can be baked on it. Turn on lightmap UVs to get one that does not.`,
      ),
      ...warning(
        this.displaced,
        "not-exported",
        (names) =>
          `the lightmap takes the second UV map, by which a texture of the material ${names} was laid out. That map is now a later one, which Godot's standard material cannot use. Lay the texture out by the first, or remove it.`,
      ),
    ];
  }
}
