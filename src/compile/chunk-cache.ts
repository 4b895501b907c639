import type { Chunk } from "../model/chunks.ts";
import { chunkName } from "../model/chunks.ts";
import type { Level3D } from "../model/level.ts";
import type { ChunkCompiler, CompiledChunk } from "./chunk-compiler.ts";
import type { SelectedLevel } from "./select.ts";
import { staleChunks } from "./staleness.ts";

interface CachedLevel {
  selected: SelectedLevel<Level3D>;
  chunks: Map<string, CompiledChunk>;
}

/**
 * Keeps compiled chunks, both those that other threads make for a build and those that the next build can reuse. It is
 * valid for as long as nothing but cells changes.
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
    for (const [index, layer] of layers.entries()) {
      for (const brick of layer === before.layers[index] ? [] : layer.differingBricks(before.layers[index])) {
        for (const chunk of staleChunks(brick, layers, this.compiler.families, chunkSize))
          chunks.delete(chunkName(chunk));
      }
    }
    return chunks;
  }
}
