import type { CellCanvas } from "../../2d/drawing/cell-canvas.ts";
import type { CellRect } from "../../core/2d/rect.ts";

/** Paints one level from above, a rectangle of cells at a time. */
export interface PatchPainter {
  paint(target: CellCanvas, area: CellRect): void;
  /** Lets go of the level. */
  dispose?(): void;
}
