import type { Vec3 } from "../base/space.ts";
import type { CellGrid } from "./storage/cell-grid.ts";

/** An image, or a folder of images, that a layer takes cells from each time it is loaded. */
export interface HeightmapSource {
  kind: "heightmap";
  /** The path of the image or folder, relative to the project's folder. */
  image: string;
  family: string;
  /** The height, in cells, of a white pixel's column. */
  heights: number;
  /** The position of the lowest cell in the top left pixel's column. */
  offset: Vec3;
  /** Whether red is read as the height, green as the facing and blue as the fill. */
  channels: boolean;
}

/** Cells that were read from a file that has no project, such as a Tiled map. Saving turns them into hand edits. */
export interface ImportedSource {
  kind: "imported";
  /** The codes in this grid refer to the layer's palette. */
  cells: CellGrid;
}

/** Where a layer's cells come from, other than from a person's hand. Each kind has a step in generate/steps.ts. */
export type LayerSource = HeightmapSource | ImportedSource;

export const heightmapsOf = ({ sources }: { sources: readonly LayerSource[] }): HeightmapSource[] =>
  sources.filter((source) => source.kind === "heightmap");

export const isImported = ({ sources }: { sources: readonly LayerSource[] }): boolean =>
  sources.some(({ kind }) => kind === "imported");
