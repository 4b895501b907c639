import type { Chunk } from "../model/chunks.ts";
import { chunkName } from "../model/chunks.ts";
import type { Entity } from "../model/entities/entity.ts";
import type { Layer } from "../model/layer.ts";
import type { Level3D } from "../model/level.ts";
import type { ChunkCompiler, CompiledChunk } from "./chunk-compiler.ts";
import type { SelectedLevel } from "./select.ts";
import { chunksShadedBy, staleChunks } from "./staleness.ts";

interface CachedLevel {
  selected: SelectedLevel<Level3D>;
  chunks: Map<string, CompiledChunk>;
}

/**
 * Keeps compiled chunks, both those that other threads make for a build and those that the next build can reuse. It is
 * valid for as long as nothing but cells and entities changes.
 */
export class ChunkCache {
  readonly compiler: ChunkCompiler;
  private levels = new Map<string, CachedLevel>();

  constructor(compiler: ChunkCompiler) {
    this.compiler = compiler;
  }

  /** Switches to newly loaded levels, and forgets each chunk whose cells may have changed. */
  follow(levels: readonly SelectedLevel<Level3D>[], chunkSize: number): void {
    this.levels = new Map(
      levels.map((selected) => [selected.level.name, { selected, chunks: this.stillValid(selected, chunkSize) }]),
    );
  }

  get({ level }: SelectedLevel, chunk: Chunk): CompiledChunk | undefined {
    return this.levels.get(level.name)?.chunks.get(chunkName(chunk));
  }

  keep({ level }: SelectedLevel, compiled: CompiledChunk): void {
    this.levels.get(level.name)?.chunks.set(chunkName(compiled.chunk), compiled);
  }

  private stillValid({ level, layers }: SelectedLevel, chunkSize: number): Map<string, CompiledChunk> {
    const { selected: before, chunks } = this.levels.get(level.name) ?? {};
    if (!chunks || before?.level.seed !== level.seed || before.layers.length !== layers.length) return new Map();
    const { families, occluders } = this.compiler;
    for (const [index, layer] of layers.entries()) {
      for (const brick of layer === before.layers[index] ? [] : layer.differingBricks(before.layers[index])) {
        for (const chunk of staleChunks(brick, layers, families, chunkSize, occluders)) chunks.delete(chunkName(chunk));
      }
      for (const entity of occluders ? differingEntities(layer, before.layers[index]) : [])
        for (const chunk of chunksShadedBy(entity, this.compiler, chunkSize)) chunks.delete(chunkName(chunk));
    }
    return chunks;
  }
}

/** The entities of either layer that the other lacks, or has in another form. */
function differingEntities(one: Layer, other: Layer): Entity[] {
  const onlyIn = (layer: Layer, { entities }: Layer): Entity[] =>
    [...layer.entities].filter((entity) => JSON.stringify(entity) !== JSON.stringify(entities.get(entity.id)));
  return one === other ? [] : [...onlyIn(one, other), ...onlyIn(other, one)];
}
