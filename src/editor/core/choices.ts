/** What the person has chosen in the editor. None of it is saved in the project. */

import { batch, signal } from "@preact/signals";
import type { Box, Turn, Vec3 } from "../../base/space.ts";
import type { SlopeRun } from "../../model/cell.ts";
import type { Layer } from "../../model/layer.ts";
import type { Level } from "../../model/level.ts";
import type { CopiedCells } from "./copied-cells.ts";

/** Says what is painted, and on which layer. Both are held by name, so they outlast undo and a reload from disk. */
export class PaintChoice {
  /** The name of a family in a 3D level, and of a terrain or a part rule in a 2D one. */
  readonly tileName = signal("");
  readonly layerName = signal("");
  /**
   * Whether the layer was clicked after the tile was chosen. Strokes then go there, and not to the tile's default
   * layer.
   */
  readonly layerIsPicked = signal(false);

  /** The layer of a level that has the chosen name. */
  layerIn({ layers }: Level): Layer | undefined {
    return layers.find(({ name }) => name === this.layerName.value);
  }

  pickLayer({ name }: Layer): void {
    batch(() => {
      this.layerName.value = name;
      this.layerIsPicked.value = true;
    });
  }
}

/** What the brush, line, box and fill do to the cells that they reach. */
export type PaintMode = "add" | "repaint" | "erase";

/** What the Slope tool does. */
export type SlopeMode = "between" | "ledge" | "remove";

export const MAX_BRUSH_SIZE = 15;

/** The settings in the bar of tool options. */
export class BrushOptions {
  readonly mode = signal<PaintMode>("add");
  readonly size = signal(1);
  /** How many cells high the line and the box build. */
  readonly height = signal(1);
  /** The turn of new cells. While it is undefined, the autotiler chooses. */
  readonly turn = signal<Turn | undefined>(undefined);
  readonly slopeMode = signal<SlopeMode>("between");
  /** The run of new slopes. While it is undefined, the tool chooses. */
  readonly slopeRun = signal<SlopeRun | undefined>(undefined);
}

/** What is selected and what has been copied. The edits that work on them are in selection-edits.ts. */
export class CellSelection {
  readonly box = signal<Box | undefined>(undefined);
  readonly clipboard = signal<CopiedCells | undefined>(undefined);
  /** Whether the next click pastes the clipboard. */
  readonly isPasting = signal(false);
  /** The cell whose panel is open: the shapes that it can be pinned to in 3D, and its part's properties in 2D. */
  readonly inspected = signal<{ layer: Layer; at: Vec3 } | undefined>(undefined);

  /** Deselects everything. The clipboard keeps its cells. */
  clear(): void {
    this.box.value = undefined;
    this.inspected.value = undefined;
    this.isPasting.value = false;
  }
}
