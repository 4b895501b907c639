import type { LoadedFamily } from "../assets/kits/families.ts";
import type { Files } from "../base/files.ts";
import type { Problem } from "../base/problem.ts";
import type { Layer } from "../model/layer.ts";
import { CellGrid } from "../model/storage/cell-grid.ts";

/** What the steps of one layer write into, one after another. */
export interface StepTarget {
  /** The layer is here for its palette, which gives cells their codes. A step does not change the layer's cells. */
  layer: Layer;
  families: readonly LoadedFamily[];
  /** The cells that the earlier steps have generated. */
  cells: CellGrid;
  problems: Problem[];
}

/** Where a step reads its files. */
export interface ProjectFiles {
  files: Files;
  folder: string;
}

/** Adds the cells of one source. It throws a `ProblemError` if the source cannot be read. */
export type Step<Source> = (source: Source, target: StepTarget, from: ProjectFiles) => Promise<void>;

export const emptyTarget = (layer: Layer, families: readonly LoadedFamily[]): StepTarget => ({
  layer,
  families,
  cells: new CellGrid(),
  problems: [],
});
