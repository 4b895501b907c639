/**
 * The grid and the marks that are drawn with a 2D level. `ratio` is how many pixels of the canvas make one CSS pixel.
 */

import { hasStraightAxes } from "../../../../assets/terrain/placement.ts";
import type { Vec2 } from "../../../../base/space.ts";
import { transformed } from "../../../../geometry/transform-2d.ts";
import { borderOf } from "../../../core/2d/grids/cell-paths.ts";
import type { LayerGrid } from "../../../core/2d/grids/layer-grid.ts";
import { type CellRect, cellsOfRect, commonRect, growRect, rectsMeet, transformedRect } from "../../../core/2d/rect.ts";
import { type CellCanvas, canvasMatrix, cellSize, drawSymbol, pathOf, pixelOf } from "../cell-canvas.ts";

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
/** Slanted lines are spread over more pixels, and so need to be stronger. */
const SLANTED_LINES = "#ffffff1c";
/** Lines are no closer than this many CSS pixels. */
const [CLOSEST, CLOSEST_OUTLINES] = [8, 14];

export type GridCanvas = CellCanvas & { grid: LayerGrid };

/** `inView` is a rectangle of the plane. */
export function drawGrid(target: GridCanvas, inView: CellRect, ratio: number): void {
  const { context, grid } = target;
  const weight = Math.max(1, Math.floor(ratio));
  const room = Math.min(...cellSize(target)) / ratio;
  if (!hasStraightAxes(grid.space.grid)) {
    if (room >= CLOSEST_OUTLINES) drawOutlines(target, inView, weight);
    return;
  }
  const [left, top, right, bottom] = grid.cellsIn(inView);
  const line = (from: Vec2, to: Vec2, colour: string): void => {
    const [[x, y], [toX, toY]] = [pixelOf(target, from), pixelOf(target, to)];
    const box = [Math.round(x), Math.round(y), toX - x || weight, toY - y || weight] as const;
    if (x === toX || y === toY) Object.assign(context, { fillStyle: colour }).fillRect(...box);
    else
      Object.assign(context, { strokeStyle: SLANTED_LINES, lineWidth: weight }).stroke(
        new Path2D(`M${x} ${y} ${toX} ${toY}`),
      );
  };
  for (const [every, colour] of GRID_LINES) {
    if (every * room < CLOSEST) continue;
    for (let x = Math.ceil(left / every) * every; x < right; x += every) line([x, top], [x, bottom], colour);
    for (let y = Math.ceil(top / every) * every; y < bottom; y += every) line([left, y], [right, y], colour);
  }
}

/** Each cell draws half of its sides, and its neighbours draw the rest. */
function drawOutlines(target: GridCanvas, inView: CellRect, weight: number): void {
  const { context, grid } = target;
  const matrix = canvasMatrix(target);
  context.beginPath();
  for (const at of cellsOfRect(grid.cellsIn(inView))) {
    if (!rectsMeet(transformedRect(grid.boxOf(at), [0, 0, 1, 1]), inView)) continue;
    const [first, ...rest] = grid.outlineOf(at);
    context.moveTo(...transformed(matrix, first));
    for (const corner of rest.slice(0, (rest.length + 1) / 2)) context.lineTo(...transformed(matrix, corner));
  }
  Object.assign(context, { strokeStyle: SLANTED_LINES, lineWidth: weight }).stroke();
}

/** Outlines and tints a rectangle of cells, as far as it is in view. */
export function drawRect(target: GridCanvas, rect: CellRect, inView: CellRect, colour: string, ratio: number): void {
  const { context, grid } = target;
  const shown = commonRect(rect, growRect(grid.cellsIn(inView), 1));
  if (shown[0] >= shown[2] || shown[1] >= shown[3]) return;
  const loops = borderOf(grid.space, shown).map((loop) => loop.map((pixel) => transformed(grid.matrix, pixel)));
  const path = pathOf(target, loops);
  Object.assign(context, { fillStyle: `${colour}1a` }).fill(path);
  Object.assign(context, {
    strokeStyle: colour,
    lineWidth: 2 * Math.round(ratio),
    lineJoin: "round",
    lineCap: "round",
  }).stroke(path);
}

/** Draws a flag in the cell where the player starts. */
export function drawSpawn(target: GridCanvas, at: Vec2, ratio: number): void {
  const { context, grid } = target;
  const size = Math.max(Math.min(...cellSize(target)), 16 * ratio) / 16;
  const foot = grid.space.isSquare ? grid.pointOf([at[0] + 0.5, at[1] + 1]) : grid.centreOf(at);
  context.save();
  context.translate(...transformed(canvasMatrix(target), foot));
  context.scale(size, size);
  drawSymbol(context, "M-4 0V-15H-2.5L6-11-2.5-7V0Z", ACCENT);
  context.restore();
}
