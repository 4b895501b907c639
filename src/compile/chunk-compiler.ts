import type { LoadedFamily } from "../assets/kits/families.ts";
import type { Box } from "../base/space.ts";
import { contains, growBox } from "../base/space.ts";
import { FamilyLooks } from "../mesh/family-looks.ts";
import { unwrap } from "../mesh/lightmap/unwrap.ts";
import type { Pass, PassContext } from "../mesh/passes/pass.ts";
import type { PassName, Products } from "../mesh/passes/passes.ts";
import { PASS_REACH, PASSES } from "../mesh/passes/passes.ts";
import type { Chunk } from "../model/chunks.ts";
import { spansOf } from "../model/chunks.ts";
import type { Layer } from "../model/layer.ts";
import { Autotiler } from "../resolve/3d/autotiler.ts";
import type { MissingShape } from "../resolve/3d/missing-shapes.ts";
import type { ResolvedChunk, Span } from "../resolve/3d/resolved-chunk.ts";

/** A chunk with the products of the passes that were run on it. */
export interface CompiledChunk extends Partial<Products> {
  chunk: Chunk;
  missing: MissingShape[];
}

/** Whether a chunk has nothing to draw or to collide with. */
export const isBlank = ({ meshes, colliders, areas }: CompiledChunk): boolean =>
  !meshes?.length && !colliders?.length && !areas?.length;

export type CompilerSettings = Pick<PassContext, "cellSize"> &
  Partial<Pick<PassContext, "optimize" | "shareAtlases">> & {
    /** If this is given, compiled meshes get UVs for a lightmap whose texels are this many metres wide. */
    texelSize?: number;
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
  readonly autotiler: Autotiler<LoadedFamily>;
  readonly looks: FamilyLooks;
  private readonly context: PassContext;
  private readonly runners: Runners = {};
  private readonly texelSize: number | undefined;
  private spans: Span[] = [];

  constructor(
    families: readonly LoadedFamily[],
    { cellSize, optimize = true, shareAtlases = false, texelSize }: CompilerSettings,
  ) {
    this.families = families;
    this.texelSize = texelSize;
    this.autotiler = new Autotiler(families);
    const { placements } = this.autotiler;
    this.looks = new FamilyLooks(placements, cellSize);
    this.context = { families, placements, looks: this.looks, cellSize, optimize, shareAtlases };
  }

  /**
   * Chooses the shapes of a chunk's cells. The result is valid until the next call, which reuses its arrays. Cells at
   * `ceiling` and above are left out, but they still count as neighbours, so the cells below keep their shapes.
   */
  resolve(layers: readonly Layer[], chunk: Chunk, seed: number, ceiling = Infinity): ResolvedChunk {
    const below = ({ min, max }: Box): Box => ({ min, max: [max[0], Math.min(max[1], ceiling), max[2]] });
    const spans = spansOf(layers, chunk)
      .filter(({ min }) => min[1] < ceiling)
      .map((whole, index) => ({
        box: below(whole),
        tiling: this.autotiler.resolve(layers, below(growBox(whole, PASS_REACH)), seed, this.spans[index]?.tiling),
      }));
    this.spans = spans;
    const missing = spans.flatMap(({ box, tiling }) => tiling.missing.filter(({ at }) => contains(box, at)));
    return { spans, missing };
  }

  run<Name extends PassName>(name: Name, resolved: ResolvedChunk): Products[Name] {
    const runners: { [Each in Name]?: (chunk: ResolvedChunk) => Products[Each] } = this.runners;
    runners[name] ??= passCalled(name).start(this.context);
    return runners[name](resolved);
  }

  compile(chunk: Chunk, resolved: ResolvedChunk, passes: readonly PassName[]): CompiledChunk {
    const products: Partial<Products> = Object.fromEntries(passes.map((name) => [name, this.run(name, resolved)]));
    const { texelSize } = this;
    if (texelSize)
      products.meshes &&= products.meshes.map((mesh) => ({ ...mesh, ...unwrap(mesh.surfaces, texelSize) }));
    return { chunk, missing: resolved.missing, ...products };
  }
}
