import { availableParallelism } from "node:os";
import { setImmediate } from "node:timers/promises";
import { MessageChannel, Worker } from "node:worker_threads";
import { type Endpoint, proxy, wrap } from "comlink";
import { extname } from "pathe";
import type { ChunkCache } from "../../compile/chunk-cache.ts";
import type { CompiledChunk } from "../../compile/chunk-compiler.ts";
import type { SelectedLevel } from "../../compile/select.ts";
import type { ChunkTask, CompileJob, SentChunk } from "./chunk-tasks.ts";
import { compileTasks, surfacesOf } from "./chunk-tasks.ts";
import type { MeshThread } from "./mesh-thread.ts";

/** A thread takes about as long to start and warm up as it takes to mesh this many columns. */
const COLUMNS_PER_THREAD = 2 ** 18;
const MAX_THREADS = 8;

/** One core is left to V8's own compiler and collector, which a build keeps busy. */
export const defaultThreadCount = (tasks: readonly ChunkTask[]): number =>
  Math.min(
    availableParallelism() - 1,
    MAX_THREADS,
    Math.ceil(tasks.reduce((sum, { chunk }) => sum + chunk.size ** 2, 0) / COLUMNS_PER_THREAD),
  );

/** Compiles chunks into a cache, on this thread and on others. Each takes the next chunk as soon as it is free. */
export async function compileInThreads(
  cache: ChunkCache,
  levels: readonly SelectedLevel[],
  work: Omit<CompileJob, "taken">,
  threads: number,
  onProgress?: (done: number, total: number) => void,
): Promise<void> {
  const job = { ...work, taken: new Int32Array(new SharedArrayBuffer(4)) };
  const script = new URL(`./mesh-thread${extname(import.meta.url)}`, import.meta.url);
  const workers = Array.from({ length: threads - 1 }, () => {
    const { port1, port2 } = new MessageChannel();
    return { port: port1, worker: new Worker(script, { workerData: port2, transferList: [port2] }) };
  });
  let done = 0;
  try {
    // This resolves with the last chunk, and does not wait for a thread that is still starting.
    await new Promise<void>((resolve, reject) => {
      const keep = (level: number, compiled: CompiledChunk): void => {
        cache.keep(levels[level], compiled);
        done++;
        onProgress?.(done, job.tasks.length);
        if (done === job.tasks.length) resolve();
      };
      const receive = ({ level, compiled, addresses }: SentChunk): void => {
        for (const [index, surface] of surfacesOf(compiled).entries())
          surface.material = cache.compiler.looks.materialAt(addresses[index]);
        keep(level, compiled);
      };
      for (const { worker, port } of workers) {
        worker.on("error", reject);
        wrap<MeshThread>(port as unknown as Endpoint)(job, proxy(receive)).catch(reject);
      }
      const compileHere = async (): Promise<void> => {
        for (const { level, compiled } of compileTasks(job, cache.compiler, levels)) {
          keep(level, compiled);
          // Yielding lets the messages with the other threads' chunks be received.
          await setImmediate();
        }
      };
      compileHere().catch(reject);
    });
  } finally {
    for (const { worker } of workers) void worker.terminate();
  }
}
