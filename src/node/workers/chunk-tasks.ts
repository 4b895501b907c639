/** One chunk for a thread to compile. */

import type { ChunkCompiler, CompiledChunk } from "../../compile/chunk-compiler.ts";
import type { MeshOptions } from "../../compile/level-3d.ts";
import type { SelectedLevel, Selection } from "../../compile/select.ts";
import type { LoadOptions } from "../../load/load.ts";
import type { MaterialAddress } from "../../mesh/family-looks.ts";
import type { PassName } from "../../mesh/passes/passes.ts";
import type { Surface } from "../../mesh/surface.ts";
import type { Chunk } from "../../model/chunks.ts";
import type { Recording } from "./recording.ts";

export interface ChunkTask {
  /** The level's index among the 3D levels that are built. */
  level: number;
  chunk: Chunk;
}

/** All that a thread needs to load the same project, and to compile it in the same way. */
export interface CompileJob {
  recording: Recording;
  input: string;
  options: LoadOptions & MeshOptions & Selection;
  passes: readonly PassName[];
  tasks: ChunkTask[];
  /** Counts the tasks that have been taken, in memory that all the threads share. */
  taken: Int32Array;
}

/**
 * A chunk from another thread. Materials are not sent, so `addresses` identifies the material of each surface, in
 * order.
 */
export interface SentChunk {
  level: number;
  compiled: CompiledChunk;
  addresses: MaterialAddress[];
}

/** Takes tasks until there are none left, and compiles each. No two threads get the same task. */
export function* compileTasks(
  { tasks, taken, passes }: CompileJob,
  compiler: ChunkCompiler,
  levels: readonly SelectedLevel[],
): Generator<Omit<SentChunk, "addresses">> {
  for (;;) {
    const task: ChunkTask | undefined = tasks[Atomics.add(taken, 0, 1)];
    if (!task) return;
    const { level, layers } = levels[task.level];
    yield {
      level: task.level,
      compiled: compiler.compileCells(task.chunk, compiler.resolve(layers, task.chunk, level.seed), passes),
    };
  }
}

export const surfacesOf = ({ meshes = [] }: CompiledChunk): Surface[] => meshes.flatMap(({ surfaces }) => surfaces);
