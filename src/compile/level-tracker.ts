import { loadedFamilies } from "../assets/kits/families.ts";
import type { AssetStore } from "../assets/store.ts";
import type { Box } from "../base/space.ts";
import type { Chunk } from "../model/chunks.ts";
import type { Entity } from "../model/entities/entity.ts";
import type { Layer } from "../model/layer.ts";
import type { LevelBase } from "../model/level.ts";
import type { Project } from "../model/project.ts";
import { checkSizes } from "../model/project.ts";
import type { CompilerSettings } from "./chunk-compiler.ts";
import { ChunkCompiler } from "./chunk-compiler.ts";
import { chunksShadedBy, staleChunks } from "./staleness.ts";

/** All that decides what a live 3D level looks like, other than its cells. */
export interface TrackedLevel {
  project: Omit<Project, "levels">;
  assets: AssetStore;
  level: LevelBase;
  /** Cells at this height and above are left out. */
  ceiling: number;
  /** Whether its meshes get ambient occlusion. */
  ao?: boolean;
}

/** Follows a 3D level that is being edited, and says which of its chunks have to be compiled again. */
export class LevelTracker {
  /** The compiler is replaced when the families, their assets or the cell size change. */
  compiler: ChunkCompiler;
  /** The layers that were visible at the last call of `follow`. */
  shown: readonly Layer[] = [];
  private readonly size: number;
  private readonly settings: Omit<CompilerSettings, "cellSize">;
  private readonly onStale: (chunk: Chunk) => void;
  private compiledFrom: readonly unknown[];
  private showing: readonly unknown[] = [];
  private unsubscribers: (() => void)[] = [];

  /** `onStale` is called for each chunk of `size` x `size` columns that a change of cells or props touches. */
  constructor(
    tracked: TrackedLevel,
    size: number,
    onStale: (chunk: Chunk) => void,
    settings: Omit<CompilerSettings, "cellSize"> = {},
  ) {
    this.size = size;
    this.settings = settings;
    this.onStale = onStale;
    this.compiler = this.compilerFor(tracked);
    this.compiledFrom = compilerInputsOf(tracked);
  }

  /**
   * Checks for changes to anything but cells, since layers report those by themselves. After such a change every chunk
   * is stale, and it returns all the chunks that the level now has. Otherwise it returns nothing.
   */
  follow(tracked: TrackedLevel): Chunk[] | undefined {
    const { level, ceiling } = tracked;
    const inputs = compilerInputsOf(tracked);
    if (!isSameList(inputs, this.compiledFrom)) {
      this.compiler = this.compilerFor(tracked);
      this.compiledFrom = inputs;
    }
    const visible = level.layers.filter((layer) => layer.visible);
    const showing = [this.compiler, level, level.seed, ceiling, ...visible];
    if (isSameList(showing, this.showing)) return undefined;
    this.stop();
    const markStale = (box: Box): void =>
      staleChunks(box, visible, this.compiler.families, this.size, this.compiler.occluders).forEach(this.onStale);
    const markProps = (...changed: (Entity | undefined)[]): void => {
      for (const entity of changed) {
        const own = this.settings.propsApart ? undefined : this.compiler.models.props.chunkOf(entity, this.size);
        if (own) this.onStale(own);
        chunksShadedBy(entity, this.compiler, this.size).forEach(this.onStale);
      }
    };
    this.unsubscribers = visible.map((layer) => layer.onChange(markStale));
    this.unsubscribers.push(...visible.map(({ entities }) => entities.onChange(markProps)));
    this.shown = visible;
    this.showing = showing;
    return this.compiler.models.chunksOf(visible, this.size);
  }

  /** Stops listening to the layers, until the next call of `follow`. */
  stop(): void {
    for (const stop of this.unsubscribers.splice(0)) stop();
    this.shown = [];
    this.showing = [];
  }

  private compilerFor({ project, assets, ao }: TrackedLevel): ChunkCompiler {
    checkSizes(project);
    return new ChunkCompiler(loadedFamilies(project, assets), { ...this.settings, ao, cellSize: project.cellSize });
  }
}

/** Lists all that a compiler is made from. If any of it is replaced, a new compiler is needed. */
const compilerInputsOf = ({ project, assets, ao = false }: TrackedLevel): unknown[] => [
  ao,
  project.families,
  project.palette,
  project.colors,
  project.cellSize,
  assets.kits,
  assets.atlases,
  assets.materials,
];

const isSameList = (one: readonly unknown[], other: readonly unknown[]): boolean =>
  one.length === other.length && one.every((item, index) => item === other[index]);
