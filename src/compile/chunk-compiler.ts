import type { LoadedFamily } from "../assets/kits/families.ts";
import { lazy } from "../base/collections.ts";
import type { Box, Vec3 } from "../base/space.ts";
import { contains, growBox } from "../base/space.ts";
import { FamilyLooks } from "../mesh/family-looks.ts";
import { unwrap } from "../mesh/lightmap/unwrap.ts";
import { MODEL_PASSES, type ModelOptions } from "../mesh/models/model-passes.ts";
import { Occluders } from "../mesh/occlusion/occluders.ts";
import { shadeMeshes } from "../mesh/occlusion/shade.ts";
import type { Pass, PassContext } from "../mesh/passes/pass.ts";
import type { PassName, Products } from "../mesh/passes/passes.ts";
import { PASS_REACH, PASSES } from "../mesh/passes/passes.ts";
import type { FamilyMesh } from "../mesh/surface.ts";
import type { Chunk } from "../model/chunks.ts";
import { spansOf } from "../model/chunks.ts";
import type { Layer } from "../model/layer.ts";
import { Autotiler } from "../resolve/3d/autotiler.ts";
import type { MissingShape } from "../resolve/3d/missing-shapes.ts";
import type { ResolvedChunk, Span } from "../resolve/3d/resolved-chunk.ts";
import { Scatterer } from "../resolve/3d/scatter.ts";
import { type ChunkModels, ModelPlacer } from "../resolve/models/chunk-models.ts";
import type { PlacedModel } from "../resolve/models/placed-model.ts";

/** A chunk with the products of the passes that were run on it. */
export interface CompiledChunk extends Partial<Products> {
  chunk: Chunk;
  missing: MissingShape[];
}

/** Whether a chunk has nothing to draw or to collide with. */
export const isBlank = ({ meshes, instances, colliders, areas }: CompiledChunk): boolean =>
  !meshes?.length && !instances?.length && !colliders?.length && !areas?.length;

/** A chunk whose shapes have been chosen, and whose props and rooms are placed when they are first asked for. */
export interface ChunkWithModels extends ResolvedChunk {
  models(): ChunkModels;
  shade: Shade;
}

/** Bakes ambient occlusion into some of a chunk's meshes, if that is on. */
type Shade = (meshes: FamilyMesh[]) => FamilyMesh[];

export type CompilerSettings = Pick<PassContext, "cellSize"> &
  Partial<Pick<PassContext, "optimize" | "shareAtlases">> &
  ModelOptions & {
    /** If this is given, compiled meshes get UVs for a lightmap whose texels are this many metres wide. */
    texelSize?: number;
    /** Whether meshes get ambient occlusion. */
    ao?: boolean;
  };

type Runners = { [Name in PassName]?: (chunk: ResolvedChunk) => Products[Name] };

const passCalled = <Name extends PassName>(name: Name): Pass<Products[Name]> =>
  (PASSES as { [Each in PassName]: Pass<Products[Each]> })[name];

/**
 * Chooses the shapes of a chunk's cells, and runs passes on the result. It caches what it works out about each shape,
 * so use the same compiler for as long as the families stay the same.
 */
export class ChunkCompiler {
  readonly families: readonly LoadedFamily[];
  readonly cellSize: Vec3;
  readonly autotiler: Autotiler<LoadedFamily>;
  readonly looks: FamilyLooks;
  readonly models: ModelPlacer;
  /** It is there only if ambient occlusion is on. */
  readonly occluders: Occluders | undefined;
  private readonly modelOptions: ModelOptions;
  private readonly context: PassContext;
  private readonly scatterer: Scatterer;
  private readonly runners: Runners = {};
  private readonly texelSize: number | undefined;
  private spans: Span[] = [];

  constructor(
    families: readonly LoadedFamily[],
    { cellSize, optimize = true, shareAtlases = false, texelSize, ao, ...modelOptions }: CompilerSettings,
  ) {
    this.families = families;
    this.cellSize = cellSize;
    this.texelSize = texelSize;
    this.models = new ModelPlacer(families, cellSize);
    this.modelOptions = { ...modelOptions, hasLightmap: texelSize !== undefined };
    const { viewer = "other" } = modelOptions;
    this.autotiler = new Autotiler(families);
    const { placements } = this.autotiler;
    this.scatterer = new Scatterer(placements, cellSize);
    this.occluders = ao ? new Occluders(this.autotiler, this.models, cellSize) : undefined;
    this.looks = new FamilyLooks(placements, cellSize, viewer);
    this.context = { families, placements, looks: this.looks, cellSize, optimize, shareAtlases, viewer };
  }

  /**
   * Chooses the shapes of a chunk's cells. The result is valid until the next call, which reuses its arrays. Cells at
   * `ceiling` and above are left out, but they still count as neighbours, so the cells below keep their shapes.
   */
  resolve(layers: readonly Layer[], chunk: Chunk, seed: number, ceiling = Infinity): ChunkWithModels {
    const below = ({ min, max }: Box): Box => ({ min, max: [max[0], Math.min(max[1], ceiling), max[2]] });
    // Shade needs the shapes farther out than the passes do. One wide tiling serves both.
    const withMargin = (box: Box): Box => this.occluders?.boxAround(box) ?? growBox(box, PASS_REACH);
    const spans = spansOf(layers, chunk)
      .filter(({ min }) => min[1] < ceiling)
      .map((whole, index) => ({
        box: below(whole),
        tiling: this.autotiler.resolve(layers, below(withMargin(whole)), seed, this.spans[index]?.tiling),
      }));
    this.spans = spans;
    const missing = spans.flatMap(({ box, tiling }) => tiling.missing.filter(({ at }) => contains(box, at)));
    const { placements } = this.autotiler;
    const placeCell = this.scatterer.placerFor(layers, seed);
    const models = lazy(() => this.models.placeIn(layers, chunk, seed, ceiling));
    const resolved = { spans, placements, missing, placeCell };
    return { ...resolved, models, shade: this.shadeOf(resolved, layers, chunk, seed, ceiling) };
  }

  /** Returns the product of one pass, for the chunk's cells and its models together. */
  run<Name extends PassName>(name: Name, resolved: ChunkWithModels): Products[Name] {
    return this.addModelsTo(name, this.runOnCells(name, resolved), resolved.models().placed);
  }

  compile(chunk: Chunk, resolved: ChunkWithModels, passes: readonly PassName[]): CompiledChunk {
    return this.withModels(this.compileCells(chunk, resolved, passes), resolved.models(), resolved.shade);
  }

  /** The first half of `compile`. It takes most of the time, so it is what threads share out and what builds keep. */
  compileCells(chunk: Chunk, resolved: ChunkWithModels, passes: readonly PassName[]): CompiledChunk {
    const products: Partial<Products> = Object.fromEntries(
      passes.map((name) => [name, this.runOnCells(name, resolved)]),
    );
    products.meshes &&= this.withLightmapUvs(resolved.shade(products.meshes));
    return { chunk, missing: resolved.missing, ...products };
  }

  /** The second half of `compile`, which adds props and rooms to each product that the chunk has. */
  withModels(cells: CompiledChunk, { placed, missing }: ChunkModels, shade: Shade): CompiledChunk {
    if (placed.length + missing.length === 0) return cells;
    const { meshes, instances, colliders } = cells;
    return {
      ...cells,
      missing: [...cells.missing, ...missing],
      meshes: meshes && [...meshes, ...this.withLightmapUvs(shade(this.addModelsTo("meshes", [], placed)))],
      instances: instances && this.addModelsTo("instances", instances, placed),
      colliders: colliders && this.addModelsTo("colliders", colliders, placed),
    };
  }

  runOnCells<Name extends PassName>(name: Name, resolved: ResolvedChunk): Products[Name] {
    const runners: { [Each in Name]?: (chunk: ResolvedChunk) => Products[Each] } = this.runners;
    runners[name] ??= passCalled(name).start(this.context);
    return runners[name](resolved);
  }

  private addModelsTo<Name extends PassName>(
    name: Name,
    product: Products[Name],
    models: readonly PlacedModel[],
  ): Products[Name] {
    const add = MODEL_PASSES[name];
    return add && models.length > 0 ? add(product, models, this.modelOptions) : product;
  }

  private shadeOf(
    resolved: ResolvedChunk,
    layers: readonly Layer[],
    chunk: Chunk,
    seed: number,
    ceiling: number,
  ): Shade {
    const { occluders } = this;
    if (!occluders) return (meshes) => meshes;
    const field = lazy(() => occluders.fieldOf(resolved, layers, seed, ceiling));
    return (meshes) => shadeMeshes(meshes, field, chunk, this.context);
  }

  private withLightmapUvs(meshes: FamilyMesh[]): FamilyMesh[] {
    const { texelSize } = this;
    if (!texelSize) return meshes;
    return meshes.map((mesh) => ({ ...mesh, ...unwrap(mesh.surfaces, texelSize) }));
  }
}
