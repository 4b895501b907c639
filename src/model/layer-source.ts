import type { Vec3 } from "../base/space.ts";
import type { CellGrid } from "./storage/cell-grid.ts";

/** An image, or a folder of images, that a layer takes cells from each time it is loaded. */
export interface HeightmapSource {
  kind: "heightmap";
  /** Relative to the project's folder. */
  image: string;
  family: string;
  /** How many cells high white is. */
  heights: number;
  /** The cell at the foot of the top left pixel. */
  offset: Vec3;
  /** Red is the height, green the facing and blue the fill. */
  channels: boolean;
}

/** Cells that were read from a file that has no project, such as a Tiled map. Saving turns them into hand edits. */
export interface ImportedSource {
  kind: "imported";
  /** The codes are those of the layer's palette. */
  cells: CellGrid;
}

/** Where a layer's cells come from, other than from a person's hand. Each kind has a step in generate/steps.ts. */
export type LayerSource = HeightmapSource | ImportedSource;

export const heightmapsOf = ({ sources }: { sources: readonly LayerSource[] }): HeightmapSource[] =>
  sources.filter((source) => source.kind === "heightmap");
