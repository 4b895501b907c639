import { textureProblems } from "../assets/kits/texture-problems.ts";
import { lazy } from "../base/collections.ts";
import { type Problem, throwOnError } from "../base/problem.ts";
import { MaskLabels } from "../formats/export/godot/3d/mask-labels.ts";
import { GridCells } from "../formats/export/godot/gridmap/grid-cells.ts";
import type { FamilyMesh } from "../mesh/mesher.ts";
import type { Surface } from "../mesh/surface.ts";
import { chunksOf } from "../model/chunks.ts";
import type { Project } from "../model/project.ts";
import { missingShapeProblems } from "../resolve/3d/missing-shapes.ts";
import { type BakedLevel, type Cost, costOf, surfacesIn } from "./baked.ts";
import { type ChunkProducts, ChunkStore, type LookOptions, type MeshedChunk } from "./chunk-cache.ts";
import type { SelectedLevel, Selection } from "./select.ts";
import { checkSpawn, spawnPoint } from "./spawn.ts";

export interface BakeOptions extends Selection, LookOptions {
  /** Called after each chunk. */
  onProgress?: (done: number, total: number) => void;
  /** @internal It follows the same levels, and may have some of their chunks already. */
  store?: ChunkStore;
}

/** What an output needs besides the levels' looks. */
export interface BakeProducts extends ChunkProducts {
  annotate?: boolean;
  /** Makes of each surface those that the output can hold. */
  split?: (surface: Surface) => Surface[];
}

export interface Baked {
  levels: BakedLevel[];
  cells: number;
  triangles: number;
  drawCalls: number;
  problems: Problem[];
}

/** Resolves and meshes a project's levels, chunk by chunk. */
export function bake(
  project: Project,
  chosen: readonly SelectedLevel[],
  products: BakeProducts,
  options: BakeOptions = {},
): Baked {
  const { cellSize } = project;
  const store = options.store ?? new ChunkStore(project, products, options);
  const { families } = store;
  const jobs = chosen.map((job) => ({ ...job, chunks: chunksOf(job.layers, project.chunkSize) }));
  const total = jobs.reduce((sum, { chunks }) => sum + chunks.length, 0);
  const problems = textureProblems(project, options.kit);
  throwOnError(problems);
  if (!options.store) store.follow(chosen, project.chunkSize);
  const split = (mesh: FamilyMesh): FamilyMesh =>
    products.split ? { ...mesh, surfaces: mesh.surfaces.flatMap(products.split) } : mesh;
  const data = new Map(project.families.flatMap(({ name, data }) => (data ? [[name, data] as const] : [])));
  const costs: Cost[] = [];
  let done = 0;

  const levels = jobs.map((job): BakedLevel => {
    const { level, layers, chunks } = job;
    const cells = products.gridmap ? new GridCells(level, layers, families, cellSize) : undefined;
    const labels = products.annotate ? new MaskLabels(level) : undefined;
    const baked = chunks.map((chunk): MeshedChunk => {
      const resolved = lazy(() => store.resolve(job, chunk));
      const meshed = store.get(job, chunk) ?? store.keep(job, store.mesh(job, chunk, resolved()));
      for (const gatherer of [cells, labels]) gatherer?.add(resolved());
      options.onProgress?.(++done, total);
      return { ...meshed, meshes: meshed.meshes.map(split) };
    });
    const filled = baked.filter(({ meshes, collider, areas }) => meshes.length > 0 || collider || areas.length > 0);
    // Pins name shapes of the family's own kit, so one that stands in for it is not expected to have them.
    problems.push(
      ...missingShapeProblems(
        level,
        baked.flatMap(({ gaps }) => gaps).filter(({ lacks }) => !options.kit || lacks !== "pinned shape"),
      ),
    );
    problems.push(...checkSpawn(level, layers), ...(labels?.problems() ?? []));
    const grid = cells?.grid();
    costs.push(cells ?? costOf(surfacesIn(filled)));
    const spawn = lazy(() => spawnPoint(level, layers, families, cellSize));
    return {
      name: level.name,
      families: [...families.map(({ name }) => name), ...store.atlasNames.values()],
      data,
      cellSize,
      spawn,
      slopeFeet: baked.flatMap(({ slopeFeet }) => slopeFeet),
      chunks: filled,
      grid,
      labels: labels?.labels(),
    };
  });

  throwOnError(problems);
  return {
    levels,
    cells: jobs.flatMap(({ layers }) => layers).reduce((sum, layer) => sum + layer.count, 0),
    triangles: costs.reduce((sum, { triangles }) => sum + triangles, 0),
    drawCalls: costs.reduce((sum, { drawCalls }) => sum + drawCalls, 0),
    problems,
  };
}
