import { availableParallelism } from "node:os";
import { setImmediate } from "node:timers/promises";
import { Worker } from "node:worker_threads";
import { extname } from "pathe";
import type { ChunkProducts, ChunkStore, LookOptions, MeshedChunk } from "../../compile/chunk-cache.ts";
import type { SelectedLevel, Selection } from "../../compile/select.ts";
import type { LoadOptions } from "../../load/load.ts";
import type { MaterialAddress } from "../../mesh/mesher.ts";
import type { Chunk } from "../../model/chunks.ts";
import type { Recording } from "./recording.ts";

export interface Task {
  /** Among the levels that are built. */
  job: number;
  chunk: Chunk;
}

/** What a thread needs to load the same project, and to mesh it the same way. */
export interface MeshingJob {
  recording: Recording;
  input: string;
  options: LoadOptions & LookOptions & Selection;
  products: ChunkProducts;
  tasks: Task[];
  /** Shared by all threads: how many tasks have been taken. */
  taken: Int32Array;
}

/** A chunk from another thread, whose surfaces' materials are given by address, in order. */
export interface Delivered {
  job: number;
  meshed: MeshedChunk;
  addresses: MaterialAddress[];
}

/** A thread takes about as long to start and warm up as it takes to mesh this many columns. */
const COLUMNS_A_THREAD = 2 ** 18;
const MAX_THREADS = 8;

/** One core is left to V8's own compiler and collector, which a build keeps busy. */
export const usualThreads = (tasks: readonly Task[]): number =>
  Math.min(
    availableParallelism() - 1,
    MAX_THREADS,
    Math.ceil(tasks.reduce((sum, { chunk }) => sum + chunk.size ** 2, 0) / COLUMNS_A_THREAD),
  );

export const nextTask = ({ tasks, taken }: MeshingJob): Task | undefined => tasks[Atomics.add(taken, 0, 1)];

/** Meshes chunks into a store, on this thread and on others. Each takes the next chunk as soon as it is free. */
export async function meshInThreads(
  store: ChunkStore,
  jobs: readonly SelectedLevel[],
  work: Omit<MeshingJob, "taken">,
  threads: number,
  onProgress?: (done: number, total: number) => void,
): Promise<void> {
  const briefing = { ...work, taken: new Int32Array(new SharedArrayBuffer(4)) };
  let done = 0;
  const script = new URL(`./mesh-thread${extname(import.meta.url)}`, import.meta.url);
  const workers = Array.from({ length: threads - 1 }, () => new Worker(script, { workerData: briefing }));
  try {
    await new Promise<void>((resolve, reject) => {
      const add = (job: number, meshed: MeshedChunk): void => {
        store.keep(jobs[job], meshed);
        done++;
        onProgress?.(done, work.tasks.length);
        if (done === work.tasks.length) resolve();
      };
      for (const worker of workers) {
        worker.on("error", reject).on("message", ({ job, meshed, addresses }: Delivered) => {
          for (const [index, surface] of meshed.meshes.flatMap(({ surfaces }) => surfaces).entries()) {
            surface.material = store.mesher.materialAt(addresses[index]);
          }
          add(job, meshed);
        });
      }
      const meshHere = async (): Promise<void> => {
        for (let task = nextTask(briefing); task; task = nextTask(briefing)) {
          add(task.job, store.mesh(jobs[task.job], task.chunk));
          // Lets the others' chunks in.
          await setImmediate();
        }
      };
      meshHere().catch(reject);
    });
  } finally {
    for (const worker of workers) void worker.terminate();
  }
}
