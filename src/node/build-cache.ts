import { dirname } from "pathe";
import { textureProblems } from "../assets/kits/texture-problems.ts";
import type { LoadResult } from "../assets/store.ts";
import type { Files } from "../base/files.ts";
import { isImagePath } from "../base/image-formats.ts";
import { throwOnError } from "../base/problem.ts";
import { ChunkCache } from "../compile/chunk-cache.ts";
import type { CompileOptions } from "../compile/level-3d.ts";
import { compilerFor } from "../compile/level-3d.ts";
import { ofKind, select } from "../compile/select.ts";
import type { WatchedFiles } from "../formats/import/godot/game-paths.ts";
import type { GameOptions } from "../load/assets/game.ts";
import { addGame, type LoadOptions, loadLevels } from "../load/load.ts";
import type { PassName } from "../mesh/passes/passes.ts";
import { chunksOf } from "../model/chunks.ts";
import { heightmapsOf } from "../model/layer-source.ts";
import type { Project } from "../model/project.ts";
import { Fingerprints } from "./output/manifest.ts";
import { resolve } from "./paths.ts";
import { differs, filesReadIn, type Recording, recordingFiles } from "./workers/recording.ts";
import { compileInThreads, defaultThreadCount } from "./workers/threads.ts";

export interface ThreadOptions {
  /**
   * How many threads build meshes. By default it is as many as make the build faster. The output is the same with any
   * number.
   */
  threads?: number;
}

/**
 * Holds what builds of one input with one set of options keep between them, so that a rebuild redoes only what has
 * changed.
 */
export class BuildCache {
  readonly fingerprints = new Fingerprints();
  private last: { recording: Recording; passes: readonly PassName[]; chunks: ChunkCache } | undefined;

  /**
   * Loads a project and, if it is worth using several threads, compiles its chunks into the cache. `assetFiles` are the
   * files that were read, apart from the levels and heightmaps.
   */
  async prepare(
    files: Files,
    input: string,
    passesFor: (project: Project) => readonly PassName[],
    {
      onProgress,
      threads,
      ...options
    }: LoadOptions & CompileOptions & ThreadOptions & Partial<Pick<GameOptions, "notForGodot" | "withLooks">>,
  ): Promise<LoadResult & { chunks: ChunkCache; assetFiles: string[] }> {
    const recording: Recording = new Map();
    const { loaded, places } = await loadLevels(recordingFiles(files, recording), input, options);
    // No chunk depends on the game's scenes and scripts. They are recorded apart, so saving one meshes nothing again.
    const ofGame: Recording = new Map();
    const gameFiles: WatchedFiles = { unwatched: files, ...recordingFiles(files, ofGame) };
    await addGame(gameFiles, loaded, places, { withLooks: false, ...options });
    const { project, assets, problems } = loaded;
    throwOnError(problems);
    throwOnError(textureProblems(project, assets, options.kit));
    const holdsCells = cellFileTest(project, input, recording);
    const isAssetFile = (path: string): boolean => !holdsCells(path);
    const { last } = this;
    const passes = passesFor(project);
    const chunks =
      last && String(last.passes) === String(passes) && !differs(last.recording, recording, isAssetFile)
        ? last.chunks
        : new ChunkCache(compilerFor(loaded, options, passes));
    this.last = { recording, passes, chunks };

    const levels = options.cellsOnly ? [] : ofKind(select(project, options), "3d");
    chunks.follow(levels, project.chunkSize);
    const tasks = levels.flatMap((selected, level) =>
      chunksOf(selected.layers, project.chunkSize).flatMap((chunk) =>
        chunks.get(selected, chunk) ? [] : { level, chunk },
      ),
    );
    const count = Math.min(threads ?? defaultThreadCount(tasks), tasks.length);
    if (count > 1)
      await compileInThreads(chunks, levels, { recording, input, options, passes, tasks }, count, onProgress);
    return { ...loaded, chunks, assetFiles: [...filesReadIn(recording).filter(isAssetFile), ...filesReadIn(ofGame)] };
  }
}

/**
 * Returns a test for the files that say only where cells are, and not how they look: levels and heightmaps. A heightmap
 * that is also a kit's texture counts only as a heightmap.
 */
function cellFileTest({ levels }: Project, input: string, recording: Recording): (path: string) => boolean {
  const isStored = levels.some(({ file }) => file !== input);
  const folder = recording.get(`list ${input}`)?.answer ? input : dirname(input);
  const inFolder = (paths: string[]): string[] => (isStored ? paths.map((path) => resolve(folder, path)) : []);
  const heightmapPaths = levels.flatMap(({ layers }) => layers.flatMap(heightmapsOf).map(({ image }) => image));
  const images = [
    ...inFolder(heightmapPaths),
    ...(!isStored && (folder === input || isImagePath(input)) ? [resolve(input)] : []),
  ];
  const cellFiles = new Set([...inFolder(levels.map(({ file }) => file)), ...images]);
  return (path) =>
    cellFiles.has(resolve(path)) || (recording.has(`readImage ${path}`) && images.includes(dirname(resolve(path))));
}
