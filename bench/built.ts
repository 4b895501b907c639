/** Imports an internal module from the built package, with the types of its source. */
const built = <T>(path: string): Promise<T> => import(`../dist/${path}.js`);

export const { loadedFamilies } = await built<typeof import("../src/assets/kits/families.ts")>("assets/kits/families");
export const { AssetStore } = await built<typeof import("../src/assets/store.ts")>("assets/store");
export const { ChunkCompiler } =
  await built<typeof import("../src/compile/chunk-compiler.ts")>("compile/chunk-compiler");
export const { readSheet } = await built<typeof import("../src/formats/import/terrain-sheet/read.ts")>(
  "formats/import/terrain-sheet/read",
);
export const { columnsOf, paintColumns } =
  await built<typeof import("../src/generate/heightmap/columns.ts")>("generate/heightmap/columns");
export const { costOf } = await built<typeof import("../src/mesh/surface.ts")>("mesh/surface");
export const { chunks2DOf, chunksOf, spansOf } = await built<typeof import("../src/model/chunks.ts")>("model/chunks");
export const { Layer } = await built<typeof import("../src/model/layer.ts")>("model/layer");
export const { CellGrid } = await built<typeof import("../src/model/storage/cell-grid.ts")>("model/storage/cell-grid");
export const { diskFiles } = await built<typeof import("../src/node/disk.ts")>("node/disk");
export const { TerrainTiler } =
  await built<typeof import("../src/resolve/2d/terrain-tiler.ts")>("resolve/2d/terrain-tiler");

export type Layer = InstanceType<typeof Layer>;
export type ChunkCompiler = InstanceType<typeof ChunkCompiler>;
