/**
 * The grid and the marks that are drawn with a 2D level. `ratio` is how many pixels of the canvas make one CSS pixel.
 */

import type { Vec2 } from "../../../base/space.ts";
import type { CellRect } from "../../core/2d/rect.ts";
import type { CellCanvas } from "./cell-canvas.ts";
import { drawSymbol, pixelOf } from "./cell-canvas.ts";

export const ACCENT = "#9bdc5a";
export const SELECTED = "#ffd34d";
/**
 * Each set of grid lines has a spacing in cells and a colour. A set whose lines are too close to tell apart is left
 * out.
 */
const GRID_LINES = [
  [1, "#ffffff0d"],
  [8, "#ffffff12"],
  [64, "#ffffff12"],
  [2 ** 24, "#ffffff24"],
] as const;

export function drawGrid(target: CellCanvas, [left, top, right, bottom]: CellRect, ratio: number): void {
  const { context, cell } = target;
  const { width, height } = context.canvas;
  const weight = Math.max(1, Math.floor(ratio));
  for (const [every, colour] of GRID_LINES) {
    if (every * Math.min(...cell) < 8 * ratio) continue;
    context.fillStyle = colour;
    for (let x = Math.ceil(left / every) * every; x < right; x += every)
      context.fillRect(pixelOf(target, [x, 0])[0], 0, weight, height);
    for (let y = Math.ceil(top / every) * every; y < bottom; y += every)
      context.fillRect(0, pixelOf(target, [0, y])[1], width, weight);
  }
}

export function drawRect(target: CellCanvas, rect: CellRect, colour: string, ratio: number): void {
  const { context } = target;
  const [[left, top], [right, bottom]] = [pixelOf(target, [rect[0], rect[1]]), pixelOf(target, [rect[2], rect[3]])];
  const box = [left, top, right - left, bottom - top] as const;
  Object.assign(context, { fillStyle: `${colour}1a` }).fillRect(...box);
  Object.assign(context, { strokeStyle: colour, lineWidth: 2 * Math.round(ratio) }).strokeRect(...box);
}

/** Draws a flag in the cell where the player starts. */
export function drawSpawn(target: CellCanvas, [x, y]: Vec2, ratio: number): void {
  const { context, cell } = target;
  const size = Math.max(cell[1], 16 * ratio) / 16;
  context.save();
  context.translate(...pixelOf(target, [x + 0.5, y + 1]));
  context.scale(size, size);
  drawSymbol(context, "M-4 0V-15H-2.5L6-11-2.5-7V0Z", ACCENT);
  context.restore();
}
