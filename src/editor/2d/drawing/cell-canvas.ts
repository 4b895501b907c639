/** What all the drawing of 2D levels shares. */
import type { Vec2 } from "../../../base/space.ts";
import type { CellRect } from "../../core/2d/rect.ts";
import { blankCanvas } from "../../ui/canvas.ts";

/** Where cells lie on a canvas. Both values are whole pixels of it, so that nothing is blurred and no seam shows. */
export interface CanvasLayout {
  /** The top left corner of cell (0, 0). */
  origin: Vec2;
  /** The size of one cell. */
  cell: Vec2;
}

/** A canvas to draw on, and where cells lie on it. */
export interface CellCanvas extends CanvasLayout {
  context: CanvasRenderingContext2D;
}

export const pixelOf = ({ origin, cell }: CanvasLayout, [x, y]: Vec2): Vec2 => [
  origin[0] + x * cell[0],
  origin[1] + y * cell[1],
];

/** Makes a clear canvas that is just as large as an area. */
export function canvasOver([left, top, right, bottom]: CellRect, cell: Vec2): CellCanvas {
  const context = blankCanvas([(right - left) * cell[0], (bottom - top) * cell[1]]);
  return { context, cell, origin: [-left * cell[0], -top * cell[1]] };
}

export const FONT = "Inter, system-ui, sans-serif";
export const OUTLINE_COLOUR = "#10131a";

/** Fills an SVG path, with a dark edge that shows on any ground. */
export function drawSymbol(context: CanvasRenderingContext2D, path: string, colour: string): void {
  const shape = new Path2D(path);
  Object.assign(context, { strokeStyle: OUTLINE_COLOUR, lineWidth: 1.5, lineJoin: "round" }).stroke(shape);
  Object.assign(context, { fillStyle: colour }).fill(shape);
}
