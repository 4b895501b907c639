import { diagonalProblems } from "../assets/kits/diagonals/families.ts";
import type { LoadedFamily } from "../assets/kits/families.ts";
import { loadedFamilies } from "../assets/kits/families.ts";
import type { Viewer } from "../assets/kits/family-material.ts";
import { textureProblems } from "../assets/kits/texture-problems.ts";
import type { ProjectWithAssets } from "../assets/store.ts";
import { lazy } from "../base/collections.ts";
import type { Problem } from "../base/problem.ts";
import { throwOnError } from "../base/problem.ts";
import type { Vec3 } from "../base/space.ts";
import { texelSizeOf } from "../mesh/lightmap/unwrap.ts";
import type { PassName } from "../mesh/passes/passes.ts";
import { atlasMeshNames } from "../mesh/share-atlases.ts";
import type { FamilyMesh } from "../mesh/surface.ts";
import type { Chunk } from "../model/chunks.ts";
import type { Level3D } from "../model/level.ts";
import type { Properties } from "../model/properties.ts";
import type { BakeSettings } from "../model/settings/bake-settings.ts";
import type { MissingShape } from "../resolve/3d/missing-shapes.ts";
import { missingShapeProblems } from "../resolve/3d/missing-shapes.ts";
import type { ResolvedChunk } from "../resolve/3d/resolved-chunk.ts";
import { checkSpawn, spawnPoint } from "../resolve/3d/spawn.ts";
import { type LevelEntity, levelEntities } from "../resolve/entities/level-entities.ts";
import { doorwayProblems } from "../resolve/rooms/doorway-problems.ts";
import { type BakedNavmesh, checkedBakeSettings, LevelBakes, unusedBakeOptions, withBakePasses } from "./bakes.ts";
import type { ChunkCache } from "./chunk-cache.ts";
import type { CompiledChunk } from "./chunk-compiler.ts";
import { ChunkCompiler } from "./chunk-compiler.ts";
import { entityProblems, rememberedIds } from "./entity-problems.ts";
import { type ModelNode, ModelNodes } from "./model-nodes.ts";
import type { SelectedLevel, Selection } from "./select.ts";

export interface MeshOptions extends BakeSettings {
  /** A kit to use in place of every family's own, such as `cube`. */
  kit?: string;
  /** When this is false, every cell's whole shape is copied. The picture is the same, but has many more triangles. */
  optimize?: boolean;
  /** @internal What the meshes are made for, which an exporter says. */
  viewer?: Viewer;
}

export interface CompileOptions extends Selection, MeshOptions {
  /** Called after each chunk. */
  onProgress?: (done: number, total: number) => void;
  /** @internal A cache that follows the same levels, and may hold some of their chunks already. */
  cache?: ChunkCache;
}

/** A chunk on its way to an exporter. */
export interface StreamedChunk extends CompiledChunk {
  /** Returns the shape of each cell. The result is valid only until the next chunk is taken. */
  resolved(): ResolvedChunk;
  /** Compiles only its props and rooms, for an exporter that has asked for neither meshes nor colliders. */
  modelsAlone(): Pick<CompiledChunk, "meshes" | "instances" | "colliders">;
}

/** What an exporter is given of a 3D level. */
export interface CompiledLevel3D extends SelectedLevel<Level3D> {
  families: readonly LoadedFamily[];
  /**
   * Every name that a mesh can have, whether it is painted or not, so that node and file names do not depend on what is
   * painted.
   */
  meshNames: readonly string[];
  /** The custom data of the families that have some. */
  data: ReadonlyMap<string, Properties>;
  cellSize: Vec3;
  /** The props are not among these. */
  entities: readonly LevelEntity[];
  /** The nodes of props and rooms. The list is whole once the chunks have been gone through. */
  modelNodes: readonly ModelNode[];
  /** The place of the player's feet, in metres. */
  spawn(): Vec3;
  /** Each chunk is compiled when it is asked for, so this can be gone through only once. */
  chunks: Iterable<StreamedChunk>;
  /** Bakes the navigation mesh, if one is wanted. The chunks must have been gone through first. */
  navmesh(): BakedNavmesh | undefined;
  /** The side of a lightmap's texel in metres, if the meshes have UVs for one. */
  texelSize: number | undefined;
}

/** The compiler that a build with these options uses, in any thread. */
export function compilerFor(
  { project, assets }: ProjectWithAssets,
  options: MeshOptions,
  passes: readonly PassName[],
): ChunkCompiler {
  const { kit, optimize, viewer } = options;
  const families = loadedFamilies(project, assets, kit);
  // Godot is given no meshes when it is given GridMaps, whose items can only be turned by quarters.
  const isGridMap = viewer === "godot" && !passes.includes("meshes");
  const bakeSettings = checkedBakeSettings(project, options);
  return new ChunkCompiler(isGridMap ? families.map((family) => ({ ...family, scatter: undefined })) : families, {
    cellSize: project.cellSize,
    optimize,
    shareAtlases: true,
    viewer,
    partsApart: true,
    ao: bakeSettings.ao,
    texelSize: texelSizeOf(bakeSettings, project.cellSize),
  });
}

/**
 * Hands out 3D levels one at a time, whose chunks stream through the given passes. It adds what is wrong with the levels to
 * `problems` as it goes, and throws at the end if that includes an error.
 */
export function* compileLevels3D(
  source: ProjectWithAssets,
  levels: readonly SelectedLevel<Level3D>[],
  passes: readonly PassName[],
  options: CompileOptions,
  problems: Problem[],
): Generator<CompiledLevel3D> {
  const { project, assets } = source;
  const { cache, kit, onProgress } = options;
  const bakeSettings = checkedBakeSettings(project, options);
  const allPasses = withBakePasses(passes, bakeSettings);
  const compiler = cache?.compiler ?? compilerFor(source, options, passes);
  problems.push(...textureProblems(project, assets, kit), ...unusedBakeOptions(options, bakeSettings));
  problems.push(...diagonalProblems(compiler.families));
  const entitiesByLevel = levels.map(({ layers }) => levelEntities(source, "3d", layers));
  const idsOf = rememberedIds(source);
  for (const [index, selected] of levels.entries())
    problems.push(...entityProblems(source, selected, entitiesByLevel[index], idsOf));
  throwOnError(problems);

  const chunksByLevel = levels.map(({ layers }) => compiler.models.chunksOf(layers, project.chunkSize));
  const total = chunksByLevel.flat().length;
  let done = 0;

  function* chunksOfLevel(
    selected: SelectedLevel<Level3D>,
    chunks: readonly Chunk[],
    bakes: LevelBakes,
    nodes: ModelNodes,
  ): Generator<StreamedChunk> {
    const { level, layers } = selected;
    const missing: MissingShape[][] = [];
    for (const chunk of chunks) {
      const resolved = lazy(() => compiler.resolve(layers, chunk, level.seed));
      const cells = cache?.get(selected, chunk) ?? compiler.compileCells(chunk, resolved(), allPasses);
      cache?.keep(selected, cells);
      const models = compiler.models.placeIn(layers, chunk, level.seed);
      const shade = (meshes: FamilyMesh[]): FamilyMesh[] => (bakeSettings.ao ? resolved().shade(meshes) : meshes);
      const compiled = compiler.withModels(cells, models, shade);
      nodes.add(models.placed);
      nodes.addCells(cells.lights ?? []);
      missing.push(compiled.missing);
      const modelsAlone = (): CompiledChunk =>
        bakes.takeMeshes(
          compiler.withModels({ chunk, missing: [], meshes: [], instances: [], colliders: [] }, models, shade),
        );
      yield { ...bakes.take(compiled, passes), resolved, modelsAlone };
      onProgress?.(++done, total);
    }
    // A pinned shape is named after one in the family's own kit, so a kit that replaces it is not expected to have it.
    const reported = missing.flat().filter(({ lacks }) => !kit || lacks !== "pinned shape");
    problems.push(
      ...missingShapeProblems(level, reported),
      ...checkSpawn(level, layers),
      ...doorwayProblems(level, layers, compiler.families, project.cellSize),
      ...bakes.problems(),
    );
  }

  const { families } = compiler;
  const { cellSize } = project;
  const meshNames = [...families.map(({ name }) => name), ...atlasMeshNames(families).values()];
  const data = new Map(project.families.flatMap(({ name, data }) => (data ? [[name, data] as const] : [])));
  for (const [index, selected] of levels.entries()) {
    const spawn = (): Vec3 => spawnPoint(selected.level, selected.layers, families, cellSize);
    const bakes = new LevelBakes(selected.level, project, bakeSettings);
    const nodes = new ModelNodes(selected.level, project.levels, cellSize);
    yield {
      ...selected,
      families,
      meshNames,
      data,
      cellSize,
      entities: entitiesByLevel[index].filter(({ definition }) => !definition?.model),
      modelNodes: nodes.all,
      spawn,
      chunks: chunksOfLevel(selected, chunksByLevel[index], bakes, nodes),
      navmesh: () => bakes.navmesh(cache, problems),
      texelSize: texelSizeOf(bakeSettings, cellSize),
    };
  }
  throwOnError(problems);
}
