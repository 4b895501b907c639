/** What is drawn under and over a 2D level, and is no part of it. Widths are in CSS pixels, of which `ratio` is the canvas's. */

import { type Box, cellKey, to2D, type Vec2 } from "../../../base/space.ts";
import { previewParts, type RulesByKind } from "../../core/2d/layer-parts.ts";
import type { CellChange } from "../../core/stroke.ts";
import { type Area, pixelOf } from "../camera.ts";
import { drawSymbol } from "./cell-canvas.ts";
import type { LevelPainter, CellCanvas } from "./level-painter.ts";

const ACCENT = "#9bdc5a";
export const SELECTED = "#ffd34d";
/** Beyond this, a ghost is only its outline. */
const MAX_GHOST_CELLS = 4000;
/** Cells from one line of the grid to the next, and their colour. Those too close to tell apart are left out. */
const GRID_LINES = [
  [1, "#ffffff0d"],
  [8, "#ffffff12"],
  [64, "#ffffff12"],
  [2 ** 24, "#ffffff24"],
] as const;

export function drawGrid(surface: CellCanvas, [left, top, right, bottom]: Area, ratio: number): void {
  const { context, cell } = surface;
  const { width, height } = context.canvas;
  const weight = Math.max(1, Math.floor(ratio));
  for (const [every, colour] of GRID_LINES) {
    if (every * Math.min(...cell) < 8 * ratio) continue;
    context.fillStyle = colour;
    for (let x = Math.ceil(left / every) * every; x < right; x += every)
      context.fillRect(pixelOf(surface, [x, 0])[0], 0, weight, height);
    for (let y = Math.ceil(top / every) * every; y < bottom; y += every)
      context.fillRect(0, pixelOf(surface, [0, y])[1], width, weight);
  }
}

export function drawBox(surface: CellCanvas, { min, max }: Box, colour: string, ratio: number): void {
  const { context } = surface;
  const [[left, top], [right, bottom]] = [min, max].map((corner) => pixelOf(surface, to2D(corner)));
  const box = [left, top, right - left, bottom - top] as const;
  Object.assign(context, { fillStyle: `${colour}1a` }).fillRect(...box);
  Object.assign(context, { strokeStyle: colour, lineWidth: 2 * Math.round(ratio) }).strokeRect(...box);
}

/** A flag, planted in the cell where the player starts. */
export function drawSpawn(surface: CellCanvas, [x, y]: Vec2, ratio: number): void {
  const { context, cell } = surface;
  const size = Math.max(cell[1], 16 * ratio) / 16;
  context.save();
  context.translate(...pixelOf(surface, [x + 0.5, y + 1]));
  context.scale(size, size);
  drawSymbol(context, "M-4 0V-15H-2.5L6-11-2.5-7V0Z", ACCENT);
  context.restore();
}

/** The icons or art that would land, with the parts that they would make; and in red, the cells that would go. */
export function drawGhost(surface: CellCanvas, painter: LevelPainter, changes: readonly CellChange[], rules: RulesByKind): void {
  if (changes.length > MAX_GHOST_CELLS) return;
  const { context } = surface;
  for (const layer of new Set(changes.map((change) => change.layer))) {
    const own = changes.filter((change) => change.layer === layer);
    const cells = new Map(own.map(({ at, cell }) => [cellKey(...to2D(at)), cell]));
    const parts = previewParts(layer, cells, rules, MAX_GHOST_CELLS);
    Object.assign(context, { globalAlpha: 0.7, fillStyle: "#ff3b30" });
    for (const { at, cell } of own) {
      if (cell && painter.isTiled(cell)) continue;
      if (cell) painter.cell(surface, to2D(at), cell.family, parts);
      else context.fillRect(...pixelOf(surface, to2D(at)), ...surface.cell);
    }
    context.globalAlpha = 1;
    for (const { of, index } of parts.values()) {
      if (index === 0 && of.rule.grow !== "single") painter.highlight(surface, of, ACCENT);
    }
  }
}
