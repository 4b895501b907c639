import { dirname } from "pathe";
import { textureProblems } from "../assets/kits/texture-problems.ts";
import type { Files } from "../base/files.ts";
import { isImagePath } from "../base/image-formats.ts";
import { throwOnError } from "../base/problem.ts";
import { type ChunkProducts, ChunkStore } from "../compile/chunk-cache.ts";
import type { BakeOptions } from "../compile/level-3d.ts";
import { solidJobs } from "../compile/select.ts";
import type { LoadedProject } from "../formats/project/read.ts";
import { type LoadOptions, load } from "../load/load.ts";
import { chunksOf } from "../model/chunks.ts";
import type { Project } from "../model/project.ts";
import { Fingerprints } from "./output/manifest.ts";
import { resolve } from "./paths.ts";
import { differs, filesReadIn, type Recording, recorded } from "./workers/recording.ts";
import { meshInThreads, usualThreads } from "./workers/threads.ts";

export interface ThreadOptions {
  /** How many threads mesh. By default, as many as pay off. The output is the same with any number. */
  threads?: number;
}

/** What builds of one input with one set of options keep between them, so that a rebuild costs what has changed. */
export class BuildCache {
  readonly fingerprints = new Fingerprints();
  private last: { recording: Recording; store: ChunkStore } | undefined;

  /**
   * Loads a project, and has its chunks meshed in a store, as far as other threads can help with that. `assetFiles` are
   * the files that it read, other than those that only say where cells are.
   */
  async prepare(
    files: Files,
    input: string,
    products: ChunkProducts,
    { onProgress, threads, ...options }: LoadOptions & BakeOptions & ThreadOptions,
  ): Promise<LoadedProject & { store: ChunkStore; assetFiles: string[] }> {
    const recording: Recording = new Map();
    const { project, problems } = await load(recorded(files, recording), input, options);
    throwOnError(problems);
    throwOnError(textureProblems(project, options.kit));
    const holdsCells = cellFileTest(project, input, recording);
    const isLook = (path: string): boolean => !holdsCells(path);
    const store =
      this.last && !differs(this.last.recording, recording, isLook)
        ? this.last.store
        : new ChunkStore(project, products, options);
    this.last = { recording, store };

    const jobs = options.cellsOnly ? [] : solidJobs(project, options);
    store.follow(jobs, project.chunkSize);
    const tasks = jobs.flatMap((job, index) =>
      chunksOf(job.layers, project.chunkSize).flatMap((chunk) => (store.get(job, chunk) ? [] : { job: index, chunk })),
    );
    const count = Math.min(threads ?? usualThreads(tasks), tasks.length);
    if (count > 1) await meshInThreads(store, jobs, { recording, input, options, products, tasks }, count, onProgress);
    return { project, problems, store, assetFiles: filesReadIn(recording).filter(isLook) };
  }
}

/**
 * Tells the files that say where cells are, and nothing of how they look: levels, and heightmaps. One that is also a
 * texture of a kit would be taken for a heightmap alone.
 */
function cellFileTest({ levels }: Project, input: string, recording: Recording): (path: string) => boolean {
  const isStored = levels.some(({ file }) => file !== input);
  const folder = recording.get(`list ${input}`)?.answer ? input : dirname(input);
  const inFolder = (paths: string[]): string[] => (isStored ? paths.map((path) => resolve(folder, path)) : []);
  const links = levels.flatMap(({ layers }) =>
    layers.flatMap(({ heightmaps }) => heightmaps.map(({ image }) => image)),
  );
  const images = [
    ...inFolder(links),
    ...(!isStored && (folder === input || isImagePath(input)) ? [resolve(input)] : []),
  ];
  const cellFiles = new Set([...inFolder(levels.map(({ file }) => file)), ...images]);
  return (path) =>
    cellFiles.has(resolve(path)) || (recording.has(`readImage ${path}`) && images.includes(dirname(resolve(path))));
}
