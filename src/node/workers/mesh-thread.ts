/** The program that each worker thread of a build runs. `threads.ts` starts it. */

import { workerData } from "node:worker_threads";
import { expose, transfer } from "comlink";
import { compilerFor } from "../../compile/level-3d.ts";
import { ofKind, select } from "../../compile/select.ts";
import { loadLevels } from "../../load/load.ts";
import type { CompileJob, SentChunk } from "./chunk-tasks.ts";
import { compileTasks, surfacesOf } from "./chunk-tasks.ts";
import { replayingFiles } from "./recording.ts";

/** Loads the project, and hands each chunk that it compiles to `receive`. It resolves once all have been received. */
async function compile(job: CompileJob, receive: (chunk: SentChunk) => unknown): Promise<void> {
  const { loaded } = await loadLevels(replayingFiles(job.recording), job.input, job.options);
  const compiler = compilerFor(loaded, job.options, job.passes);
  const receipts: unknown[] = [];
  for (const { level, compiled } of compileTasks(job, compiler, ofKind(select(loaded.project, job.options), "3d"))) {
    const surfaces = surfacesOf(compiled);
    const addresses = surfaces.map(({ material }) => compiler.looks.addressOf(material));
    // Sending a material would copy all its textures, and the copy would not be the same object in the main thread.
    for (const surface of surfaces) Object.assign(surface, { material: undefined });
    const arrays = [...surfaces, ...(compiled.colliders ?? [])]
      .flatMap((part) => Object.values(part).flat())
      .filter(ArrayBuffer.isView);
    receipts.push(
      receive(
        transfer(
          { level, compiled, addresses },
          arrays.map(({ buffer }) => buffer as ArrayBuffer),
        ),
      ),
    );
  }
  await Promise.all(receipts);
}

export type MeshThread = typeof compile;

expose(compile, workerData as MessagePort);
