import { BAY_REACH } from "../assets/built-in/meadow/bridge-fitter.ts";
import { type KittedProject, type LoadedFamily, loadedFamilies } from "../assets/kits/families.ts";
import { distinctNames } from "../base/names.ts";
import { growBox, type Vec3 } from "../base/space.ts";
import type { Atlas } from "../geometry/atlas.ts";
import { Mesher, type ResolvedChunk } from "../mesh/mesher.ts";
import { shareAtlases } from "../mesh/share-atlases.ts";
import { type Chunk, chunkName, chunksIn } from "../model/chunks.ts";
import type { MissingShape } from "../resolve/3d/missing-shapes.ts";
import type { BakedChunk } from "./baked.ts";
import type { SelectedLevel } from "./select.ts";

export interface LookOptions {
  /** A kit in place of every family's own, such as `cube`. */
  kit?: string;
  /** False copies every cell's whole shape: the same picture from many more triangles. */
  optimize?: boolean;
}

/** All that is made of one chunk. */
export interface MeshedChunk extends BakedChunk {
  gaps: MissingShape[];
  slopeFeet: Vec3[];
}

/** Which of a chunk's products are made. */
export interface ChunkProducts {
  collision: boolean;
  /** Cells and their items take the place of merged meshes and colliders. */
  gridmap?: boolean;
}

/**
 * Meshes chunks and keeps them: for one build, in which other threads may bring some, or from one build to the next,
 * for as long as only cells change.
 */
export class ChunkStore {
  readonly families: readonly LoadedFamily[];
  readonly mesher: Mesher;
  /** What each atlas's meshes are called. No family has the same name. */
  readonly atlasNames: ReadonlyMap<Atlas, string>;
  private readonly products: ChunkProducts;
  private levels = new Map<string, { job: SelectedLevel; chunks: Map<string, MeshedChunk> }>();

  constructor(project: KittedProject, products: ChunkProducts, { kit, optimize = true }: LookOptions) {
    this.families = loadedFamilies(project, kit);
    this.mesher = new Mesher(this.families, { cellSize: project.cellSize, optimize });
    this.products = products;
    const atlases = [...new Set(this.families.flatMap(({ texture }) => texture?.atlas ?? []))];
    const names = distinctNames(
      atlases.map(({ name }) => name),
      String,
      this.families.map(({ name }) => name),
    );
    this.atlasNames = new Map(atlases.map((atlas, index) => [atlas, names[index]]));
  }

  /** Turns to these levels, and forgets the chunks that may differ from those that it has. */
  follow(jobs: readonly SelectedLevel[], chunkSize: number): void {
    const kept = jobs.map((job) => {
      const { job: before, chunks } = this.levels.get(job.level.name) ?? {};
      if (!chunks || before?.level.seed !== job.level.seed || before.layers.length !== job.layers.length)
        return new Map();
      for (const [index, layer] of job.layers.entries()) {
        for (const brick of layer === before.layers[index] ? [] : layer.bricksUnlike(before.layers[index])) {
          for (const chunk of chunksIn(growBox(brick, BAY_REACH + 1), chunkSize)) chunks.delete(chunkName(chunk));
        }
      }
      return chunks;
    });
    this.levels = new Map(jobs.map((job, index) => [job.level.name, { job, chunks: kept[index] }]));
  }

  get({ level }: SelectedLevel, chunk: Chunk): MeshedChunk | undefined {
    return this.levels.get(level.name)?.chunks.get(chunkName(chunk));
  }

  /** Takes what {@link mesh} made, here or in another thread. */
  keep({ level }: SelectedLevel, meshed: MeshedChunk): MeshedChunk {
    const shared = { ...meshed, meshes: shareAtlases(meshed.meshes, this.atlasNames) };
    this.levels.get(level.name)?.chunks.set(chunkName(meshed.chunk), shared);
    return shared;
  }

  /** The result is good until the next call. */
  resolve({ level, layers }: SelectedLevel, chunk: Chunk): ResolvedChunk {
    return this.mesher.resolve(layers, chunk, level.seed);
  }

  mesh(job: SelectedLevel, chunk: Chunk, resolved = this.resolve(job, chunk)): MeshedChunk {
    const { mesher } = this;
    const { collision, gridmap } = this.products;
    return {
      chunk,
      meshes: gridmap ? [] : mesher.meshes(resolved),
      collider: collision && !gridmap ? mesher.collider(resolved) : undefined,
      areas: collision ? mesher.areas(resolved) : [],
      slopeFeet: collision ? mesher.slopeFeet(resolved) : [],
      gaps: resolved.gaps,
    };
  }
}
