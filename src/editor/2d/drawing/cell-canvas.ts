/** What all the drawing of 2D levels shares. */
import type { Vec2 } from "../../../base/space.ts";
import { type Transform2D, transformed } from "../../../geometry/transform-2d.ts";
import type { LayerGrid } from "../../core/2d/grids/layer-grid.ts";
import { type CellRect, cornersOf, rectOfCell } from "../../core/2d/rect.ts";
import { blankCanvas } from "../../ui/canvas.ts";

/** Where the plane lies on a canvas. Both sizes are whole pixels of it, so that nothing is blurred and no seam shows. */
export interface CanvasLayout {
  /** Where the plane's (0, 0) lies. */
  origin: Vec2;
  /** The size of the plane's unit, which is the box around one of the level's cells. */
  cell: Vec2;
  /** With a grid, places are given in its cells. Without one, they are on the plane. */
  grid?: LayerGrid;
}

/** A canvas to draw on, and where cells lie on it. */
export interface CellCanvas extends CanvasLayout {
  context: CanvasRenderingContext2D;
  /** A colour, written as `#rrggbb`, that is multiplied into the pictures that are drawn. */
  tint?: string;
}

/** Takes the plane to the canvas. */
export const canvasMatrix = ({ origin, cell }: CanvasLayout): Transform2D => [cell[0], 0, 0, cell[1], ...origin];

export const pixelOf = (layout: CanvasLayout, place: Vec2): Vec2 =>
  transformed(canvasMatrix(layout), layout.grid?.pointOf(place) ?? place);

/** Takes the box around a cell, measured from 0 to 1 on each axis, to the plane. */
export const cellBox = ({ grid }: CanvasLayout, at: Vec2): Transform2D => grid?.boxOf(at) ?? [1, 0, 0, 1, ...at];

/** The size of the box around a cell, in pixels of the canvas. */
export function cellSize({ cell, grid }: CanvasLayout): Vec2 {
  const [width, height] = grid?.size ?? [1, 1];
  return [cell[0] * width, cell[1] * height];
}

/** The same canvas with the plane moved. The step is on the plane, and is rounded to whole pixels. */
export const shifted = (target: CellCanvas, [right, down]: Vec2): CellCanvas => ({
  ...target,
  origin: [target.origin[0] + Math.round(right * target.cell[0]), target.origin[1] + Math.round(down * target.cell[1])],
});

/** One shape of some polygons, whose points are on the plane. */
export function pathOf(layout: CanvasLayout, polygons: Iterable<readonly Vec2[]>): Path2D {
  const [path, matrix] = [new Path2D(), canvasMatrix(layout)];
  for (const [first, ...rest] of polygons) {
    path.moveTo(...transformed(matrix, first));
    for (const point of [...rest, first]) path.lineTo(...transformed(matrix, point));
  }
  return path;
}

/** Fills cells as one shape, so that no seam shows between them. */
export function fillCells(target: CellCanvas, cells: readonly Vec2[], colour: string): void {
  const outlines = cells.map((at) => target.grid?.outlineOf(at) ?? cornersOf(rectOfCell(at)));
  Object.assign(target.context, { fillStyle: colour }).fill(pathOf(target, outlines));
}

/** Makes a clear canvas that is just as large as an area of the plane, whose edges are whole numbers. */
export function canvasOver([left, top, right, bottom]: CellRect, cell: Vec2): CellCanvas {
  const context = blankCanvas([(right - left) * cell[0], (bottom - top) * cell[1]]);
  return { context, cell, origin: [-left * cell[0], -top * cell[1]] };
}

/** Clears an area of the plane, or fills it with a colour, and has it painted again. Nothing around it changes. */
export function repaint(target: CellCanvas, area: CellRect, colour: string | undefined, paint: () => void): void {
  const { context, cell } = target;
  const [left, top] = transformed(canvasMatrix(target), [area[0], area[1]]);
  const box = [left, top, (area[2] - area[0]) * cell[0], (area[3] - area[1]) * cell[1]] as const;
  context.save();
  context.beginPath();
  context.rect(...box);
  context.clip();
  if (colour) Object.assign(context, { fillStyle: colour }).fillRect(...box);
  else context.clearRect(...box);
  paint();
  context.restore();
}

export const FONT = "Inter, system-ui, sans-serif";
export const OUTLINE_COLOUR = "#10131a";

/** Fills an SVG path, with a dark edge that shows on any ground. */
export function drawSymbol(context: CanvasRenderingContext2D, path: string, colour: string): void {
  const shape = new Path2D(path);
  Object.assign(context, { strokeStyle: OUTLINE_COLOUR, lineWidth: 1.5, lineJoin: "round" }).stroke(shape);
  Object.assign(context, { fillStyle: colour }).fill(shape);
}
