/** Times one piece of work on hills-256 once its code is warm, in a process of its own, and prints a `WarmRun`. */

import { loadedFamilies } from "../src/assets/kits/families.ts";
import type { HeightColumns } from "../src/generate/heightmap/columns.ts";
import type { Surface } from "../src/mesh/surface.ts";
import type { Tiling } from "../src/resolve/3d/autotiler.ts";
import {
  AssetStore,
  CellGrid,
  ChunkCompiler,
  chunks2DOf,
  chunksOf,
  columnsOf,
  costOf,
  diskFiles,
  Layer,
  paintColumns,
  readSheet,
  spansOf,
  TerrainTiler,
} from "./built.ts";
import { median, terrain, time } from "./measure.ts";
import { voxelRenderer } from "./voxel-renderer.ts";

const CHUNK = 64;
const SOURCE = {
  image: "hills-256",
  family: "grass",
  heights: 16,
  offset: [0, 0, 0],
  channels: false,
  topOnly: false,
} as const;

function layerOf(columns: HeightColumns): Layer {
  const [layer, grid] = [new Layer("Ground"), new CellGrid()];
  paintColumns(grid, columns, SOURCE, () => layer.codeOf({ family: "grass" }));
  layer.setGenerated(grid);
  return layer;
}

const compilerFor = (kit: string): ChunkCompiler =>
  new ChunkCompiler(loadedFamilies({ families: [{ name: "grass", kit, joins: [] }] }, new AssetStore()), {
    cellSize: [1, 1, 1],
    optimize: true,
  });

function meshAll(compiler: ChunkCompiler, layer: Layer): Surface[] {
  return chunksOf([layer], CHUNK).flatMap((chunk) =>
    compiler.run("meshes", compiler.resolve([layer], chunk, 0)).flatMap(({ surfaces }) => surfaces),
  );
}

/** Every cell gets its mask and its shape, a chunk at a time. */
function tileAll({ autotiler }: ChunkCompiler, layer: Layer, visit?: (tiling: Tiling) => void): void {
  let tiling: Tiling | undefined;
  for (const box of chunksOf([layer], CHUNK).flatMap((chunk) => spansOf([layer], chunk))) {
    tiling = autotiler.resolve([layer], box, 0, tiling);
    visit?.(tiling);
  }
}

/** Returns a function that tiles the columns higher than 6 as a 2D layer, and gives the count and the sum of their masks. */
function tiler2D({ width, heights }: HeightColumns): () => number[] {
  const layer = new Layer("Ground");
  for (const [i, height] of heights.entries())
    if (height > 6) layer.set([i % width, 0, Math.floor(i / width)], { family: "grass" });
  const grass = { name: "grass", sheet: "grass.png", layout: "blob-12x4" } as const;
  const sheet = readSheet(grass, { width: 12, height: 4, channels: 1, data: new Uint8Array(48) }, [1, 1]);
  return () => {
    const tiler = new TerrainTiler(layer, [grass], new Map([["grass", sheet]]), 0);
    const totals = [0, 0];
    for (const chunk of chunks2DOf([layer], CHUNK)) {
      tiler.tile(chunk, (_x, _y, { mask }) => {
        totals[0]++;
        totals[1] += mask;
      });
    }
    return totals;
  };
}

/** Does the least that any mesher must do, which is to make its arrays and write each number once. */
function writeOnly(surfaces: readonly Surface[]): void {
  for (const { positions, normals, indices, colors } of surfaces) {
    for (const array of [positions, normals, indices, ...(colors ? [colors] : [])]) array.slice();
  }
}

export interface WarmRun {
  milliseconds: number;
  /** Totals of the result, for checking that a peer did the same work. */
  totals: number[];
}

const columns = columnsOf(await diskFiles.readImage(terrain("hills-256")), SOURCE);
const layer = layerOf(columns);

/**
 * How long the warm-up and the measurement each last, in milliseconds. It is long enough for V8 to finish compiling,
 * and about as long as one of Godot's loops.
 */
const PERIOD_MS = 1500;

function timesFor(work: () => void): number[] {
  const times: number[] = [];
  for (const end = performance.now() + PERIOD_MS; performance.now() < end; ) times.push(time(work));
  return times;
}

function warm(work: () => void, totals: number[] = []): WarmRun {
  timesFor(work);
  return { milliseconds: median(timesFor(work)), totals };
}

const [name, kit = "cube"] = process.argv.slice(2);
const compiler = compilerFor(kit);

const WORKS: Record<string, () => WarmRun | Promise<WarmRun>> = {
  masks() {
    let sum = 0;
    tileAll(compiler, layer, ({ masks, placements }) => {
      for (const [cell, mask] of masks[0].entries()) if (placements[0][cell] !== 0) sum += mask;
    });
    return warm(() => tileAll(compiler, layer), [layer.count, sum]);
  },
  tiles() {
    const tile = tiler2D(columns);
    return warm(tile, tile());
  },
  heights: () => warm(() => meshAll(compiler, layerOf(columns)), Object.values(costOf(meshAll(compiler, layer)))),
  meshing: () => warm(() => meshAll(compiler, layer)),
  writing() {
    const surfaces = meshAll(compiler, layer);
    return warm(() => writeOnly(surfaces));
  },
  async peer() {
    const peer = await voxelRenderer();
    return warm(() => peer(columns), peer(columns));
  },
};

console.log(JSON.stringify(await WORKS[name]()));
