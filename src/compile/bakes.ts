/** What a build bakes of a 3D level, on request: its ambient occlusion, its navigation mesh, and the UVs of its lightmap. */

import { getOrInsert } from "../base/collections.ts";
import { counted, errorOf, type Problem, problem, problemIn, quoteAll } from "../base/problem.ts";
import type { ProblemCode } from "../base/problem-codes.ts";
import type { Vec2, Vec3 } from "../base/space.ts";
import { isTransparent } from "../geometry/material.ts";
import { coverageOf, hasOverlappingLightmapUvs, spareUvMapOf, withMovedTextures } from "../mesh/lightmap/uv-maps.ts";
import { type Agent, agentOf } from "../mesh/navigation/agent.ts";
import { NAVMESH_PASSES, NavmeshBaker, obstaclesOf, placedObstacles } from "../mesh/navigation/navmesh.ts";
import type { Obstacles } from "../mesh/navigation/tiles.ts";
import { ignoresShade } from "../mesh/occlusion/shade.ts";
import type { PassName } from "../mesh/passes/passes.ts";
import type { Geometry } from "../mesh/surface.ts";
import type { Chunk } from "../model/chunks.ts";
import type { Frame, Level3D } from "../model/level.ts";
import type { Project } from "../model/project.ts";
import { BAKE_SIZES, type BakeSettings, bakeSettingsOf } from "../model/settings/bake-settings.ts";
import type { ChunkCache } from "./chunk-cache.ts";
import type { CompiledChunk } from "./chunk-compiler.ts";

/** A mesh whose triangles cover less of its lightmap than this is warned of. */
const PROMISED_COVERAGE = 0.4;

const NO_SHADE_IN_GRIDMAP =
  "the cells of a GridMap share their meshes, so they get no ambient occlusion. Build merged chunks to have it, or turn it off.";

/**
 * @internal Returns a level's frame if its up is not that of its scene. Agents walk by the scene's up, so the navigation mesh of such
 * a level is in the scene's space, and not in the level's.
 */
export const tiltedFrameOf = ({ frame }: Level3D): Frame | undefined =>
  frame && (frame[1][0] !== 0 || frame[1][1] < 0 || frame[1][2] !== 0) ? frame : undefined;

export interface BakedNavmesh extends Geometry {
  agent: Agent;
}

/** Returns the bake settings of a build. What a program gives has not been through the schema, so it is checked here. */
export function checkedBakeSettings(project: Project, options: BakeSettings): BakeSettings {
  const settings = bakeSettingsOf(project, options);
  const { ao, navmesh, lightmap, ...sizes } = settings;
  const { min, max } = BAKE_SIZES;
  for (const [name, size] of Object.entries(sizes))
    if (!(size >= min && size <= max))
      throw errorOf("invalid-value", `${name} is ${size}. Give from ${min} to ${max} metres.`);
  return settings;
}

/** Warns of sizes that are given for a bake that is off. A project may keep them for later, so only options count. */
export function unusedBakeOptions(options: BakeSettings, settings: BakeSettings): Problem[] {
  const unused = (message: string): Problem => problem("warning", "unused-option", message);
  const hasAgent = (options.agentRadius ?? options.agentHeight ?? options.agentClimb) !== undefined;
  return [
    ...(hasAgent && !settings.navmesh
      ? [unused("The agent's size is not used, since no navigation mesh is baked. Turn that on too.")]
      : []),
    ...(options.texelSize !== undefined && !settings.lightmap
      ? [unused("The texel size is not used, since lightmap UVs are off. Turn them on too.")]
      : []),
  ];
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
  private readonly families: Project["families"];
  private readonly settings: BakeSettings;
  private readonly obstacles: Obstacles[] = [];
  /** The meshes whose own second UV map cannot serve for a lightmap. */
  private readonly overlapping = new Set<string>();
  /** The materials with a texture on the second UV map, which the lightmap has taken. */
  private readonly displaced = new Set<string>();
  /** The game's own materials that read the second UV map. */
  private readonly readingUv2 = new Set<string>();
  /** The meshes that cover too little of their lightmaps. */
  private readonly crowded: { family: string; chunk: Chunk; coverage: number; size: Vec2 }[] = [];
  /** The families that their materials keep unmerged, and that so have no lightmap. */
  private readonly unlit = new Set<string>();
  /** The game's own materials that do not show the vertex colours, and so show no ambient occlusion. */
  private readonly unshaded = new Set<string>();
  /** Whether ambient occlusion is wanted of cells that get no meshes, since they go into a GridMap. */
  private hasUnshadedCells = false;

  constructor(level: Level3D, project: Pick<Project, "cellSize" | "families">, settings: BakeSettings) {
    this.level = level;
    this.cellSize = project.cellSize;
    this.families = project.families;
    this.settings = settings;
  }

  /** Returns the chunk as an exporter that asked for these passes should see it. */
  take(compiled: CompiledChunk, passes: readonly PassName[]): CompiledChunk {
    const { navmesh } = this.settings;
    if (navmesh) {
      const [obstacles, frame] = [obstaclesOf(compiled, this.cellSize), tiltedFrameOf(this.level)];
      this.obstacles.push(frame ? placedObstacles(obstacles, frame) : obstacles);
    }
    this.hasUnshadedCells ||= !!this.settings.ao && passes.includes("instances") && !passes.includes("meshes");
    const taken = { ...compiled };
    for (const name of NAVMESH_PASSES) if (!passes.includes(name)) delete taken[name];
    return this.takeMeshes(taken);
  }

  /** Notes what keeps a chunk's meshes from showing a bake, and moves the textures that a lightmap displaces. */
  takeMeshes(compiled: CompiledChunk): CompiledChunk {
    const { chunk, meshes, instances = [] } = compiled;
    for (const { family } of this.settings.lightmap ? instances : []) {
      const { merge, scatter } = this.families.find(({ name }) => name === family) ?? {};
      if (merge !== false && !scatter) this.unlit.add(family);
    }
    for (const mesh of meshes ?? []) {
      const { family, surfaces, lightmapSize: size } = mesh;
      for (const { material } of this.settings.ao ? surfaces : [])
        if (ignoresShade(material) && !isTransparent(material)) this.unshaded.add(material.name);
      if (!size) {
        if (!this.overlapping.has(family) && hasOverlappingLightmapUvs(mesh)) this.overlapping.add(family);
        continue;
      }
      for (const { material } of surfaces) {
        if (material.original?.readsUv2) this.readingUv2.add(material.name);
        if (spareUvMapOf(material) !== undefined) this.displaced.add(material.name);
      }
      const coverage = coverageOf(mesh);
      if (coverage > 0 && coverage < PROMISED_COVERAGE) this.crowded.push({ family, chunk, coverage, size });
    }
    return this.settings.lightmap ? { ...compiled, meshes: meshes?.map(withMovedTextures) } : compiled;
  }

  /** Bakes the navigation mesh of the chunks that were taken, if one is wanted. An empty one is added to `problems`. */
  navmesh(cache: ChunkCache | undefined, problems: Problem[]): BakedNavmesh | undefined {
    const { level, cellSize, settings } = this;
    if (!settings.navmesh) return undefined;
    const kept = cache ? getOrInsert(bakers, cache, () => new Map()) : new Map<string, NavmeshBaker>();
    const agent = agentOf(settings, level, cellSize);
    const mesh = getOrInsert(kept, level.name, () => new NavmeshBaker()).bake(this.obstacles, agent, cellSize);
    if (mesh.indices.length === 0 && this.obstacles.some(({ colliders }) => colliders.length > 0)) {
      const [radius, height] = [agent.radius, agent.height].map((size) => Number(size.toFixed(2)));
      const message = `the navigation mesh is empty, since an agent with a radius of ${radius} m and a height of ${height} m can stand nowhere. Make the agent smaller, or the floors wider.`;
      problems.push(this.warning("empty-navmesh", message));
    }
    return { ...mesh, agent };
  }

  problems(): Problem[] {
    const warning = (names: Set<string>, code: ProblemCode, message: (quoted: string) => string): Problem[] =>
      names.size > 0 ? [this.warning(code, message(quoteAll([...names])))] : [];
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
      ...warning(
        this.readingUv2,
        "not-exported",
        (names) =>
          `the lightmap takes the second UV map, which the material ${names} reads as UV2, so it will look different. Keep that data in UV, COLOR or CUSTOM0. Or set the family's "merge" to false, which keeps its UV2 in a Godot scene but gives it no lightmap.`,
      ),
      ...warning(
        this.unlit,
        "not-lightmapped",
        (names) =>
          `no lightmap is laid out for ${names}, whose materials need each model's own vertices. They are lit by its probes. In a project, set a family's "merge" to true to give it one, or to false to keep it so.`,
      ),
      ...this.crowdingProblems(),
      ...warning(
        this.unshaded,
        "not-occluded",
        (names) =>
          `ambient occlusion is baked into vertex colours, which the material ${names} does not show. Turn on its Vertex Color > Use as Albedo, or multiply ALBEDO by COLOR.rgb in its shader, and build again.`,
      ),
      ...(this.hasUnshadedCells ? [this.warning("not-occluded", NO_SHADE_IN_GRIDMAP)] : []),
    ];
  }

  private crowdingProblems(): Problem[] {
    const [worst, ...others] = this.crowded.toSorted((a, b) => a.coverage - b.coverage);
    if (!worst) return [];
    const { family, chunk, coverage, size } = worst;
    const fault = `the mesh of "${family}" in chunk (${chunk.x}, ${chunk.z}) covers only ${Math.floor(coverage * 100)}% of its lightmap of ${size.join(" x ")} texels, since it has so many small faces.`;
    const more =
      others.length > 0
        ? ` Coverage is under ${PROMISED_COVERAGE * 100}% in ${counted(others.length, "more mesh", "more meshes")}.`
        : "";
    const advice = 'It can still be baked. Lower the project\'s "chunkSize", so that more maps share the faces.';
    return [this.warning("lightmap-crowded", `${fault}${more} ${advice}`)];
  }

  private warning(code: ProblemCode, message: string): Problem {
    return { ...problemIn(this.level.file, "warning", code, message), level: this.level.name };
  }
}
