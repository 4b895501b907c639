/** Paints a 3D level as a shaded map. Only the top of each column is read, so nothing has to be meshed. */

import { BoxIndexer } from "../../../base/box-indexer.ts";
import type { Box, Vec2 } from "../../../base/space.ts";
import type { Layer } from "../../../model/layer.ts";
import type { Level3D } from "../../../model/level.ts";
import { environmentOf } from "../../../model/settings/environment.ts";
import { spawnPoint } from "../../../resolve/3d/spawn.ts";
import { type CellCanvas, pixelOf } from "../../2d/drawing/cell-canvas.ts";
import { type CellRect, growRect } from "../../core/2d/rect.ts";
import type { Editor } from "../../core/editor.ts";
import { blankCanvas } from "../../ui/canvas.ts";
import { sizeOf } from "../layout.ts";
import { type FamilyMark, markOf } from "./family-marks.ts";
import type { PatchPainter } from "./patch-painter.ts";

/** With at least this many pixels a cell, ledges, trees and fences are drawn. With fewer, they only tint their cells. */
const PIXELS_FOR_DETAIL = 4;
/** Cells this far outside a patch may draw into it. */
const MARGIN = 2;
/** A level is read from its top down to this many floors, which bounds the memory that a tall one takes. */
const MOST_FLOORS = 1024;
const NOTHING = -(2 ** 31);
const SHADOW = "#0b1a2e";

/** All but the cells that a 3D level's picture follows from. */
export function inputs3D({ project, families }: Editor, { environment, spawn }: Level3D): unknown[] {
  const { sky, sea } = environmentOf("3d", environment);
  return [sea, sky || String(spawn), ...project.families.map(({ name }) => families.named(name))];
}

/** The highest cell of some kind in each column of a box, across and then down. */
interface Tops {
  heights: Int32Array;
  marks: (FamilyMark | undefined)[];
}

interface MarkedLayer {
  layer: Layer;
  /** The mark for each of its codes. */
  marks: (FamilyMark | undefined)[];
}

const isStanding = (mark: FamilyMark | undefined): boolean => mark?.kind === "prop" || mark?.kind === "fence";

/** Finds the surfaces, and what stands on them. */
function topsIn(layers: readonly MarkedLayer[], indexer: BoxIndexer): Tops[] {
  const { columns, words, box } = indexer;
  const all = [0, 1].map((): Tops => ({ heights: new Int32Array(columns).fill(NOTHING), marks: Array(columns) }));
  for (const { layer, marks } of layers) {
    const cells = layer.columns(indexer);
    for (const [index, tops] of all.entries()) {
      const table = Uint8Array.from(marks, (mark) => Number(mark !== undefined && Number(isStanding(mark)) === index));
      if (!table.includes(1)) continue;
      const bits = cells.allBitsInTable(table);
      for (let word = 0; word < bits.length; word++) {
        if (bits[word] === 0) continue;
        const [column, bit] = [Math.floor(word / words), 31 - Math.clz32(bits[word])];
        const height = box.min[1] + (word % words) * 32 + bit;
        const mark = marks[cells.at(indexer.firstIndexOf(word) + bit)];
        // Water runs in under its banks, so of two cells in one place the first layer's is the one that shows.
        const top = height - Number(mark?.kind === "flat");
        if (top < tops.heights[column] + Number(mark?.kind !== "flat")) continue;
        tops.heights[column] = top;
        tops.marks[column] = mark;
      }
    }
  }
  return all;
}

/** A pixel for each column. Higher ground is lighter, and without the ledges the slopes are lit from the north-west. */
function colorsOf([ground, standing]: Tops[], [width, depth]: Vec2, shade: Shading): HTMLCanvasElement {
  const image = new ImageData(width, depth);
  const { heights } = ground;
  for (let column = 0; column < heights.length; column++) {
    const isTinted = !shade.hasDetail && standing.heights[column] > heights[column];
    const mark = isTinted ? standing.marks[column] : ground.marks[column];
    if (!mark) continue;
    const [height, behind] = [heights[column], heights[column - width - 1] ?? NOTHING];
    const slope = shade.hasDetail || behind === NOTHING ? 0 : Math.max(-2, Math.min(2, height - behind));
    const light = 0.87 + (0.27 * Math.max(height - shade.lowest, 0)) / shade.relief + 0.13 * slope;
    for (let channel = 0; channel < 3; channel++) image.data[column * 4 + channel] = mark.color[channel] * light;
    image.data[column * 4 + 3] = shade.hasSea && height !== NOTHING && height < 0 ? 110 : 255;
  }
  const context = blankCanvas([width, depth]);
  context.putImageData(image, 0, 0);
  return context.canvas;
}

interface Shading {
  hasDetail: boolean;
  hasSea: boolean;
  lowest: number;
  /** How many floors make the difference between the darkest ground and the lightest. */
  relief: number;
}

/** Gives each ledge a shadow to its south-east, a dark edge there, and a light edge to its north-west. */
function drawLedges({ context, cell: [side] }: CellCanvas, corner: Vec2, { heights }: Tops, width: number): void {
  const [shadows, dark, light] = [new Path2D(), new Path2D(), new Path2D()];
  const line = Math.max(1, Math.round(side / 10));
  for (const [column, height] of heights.entries()) {
    if (height === NOTHING) continue;
    const [x, y] = [corner[0] + (column % width) * side, corner[1] + Math.floor(column / width) * side];
    const [west, north, east, south] = [-1, -width, 1, width].map(
      (step) => height - (heights[column + step] ?? height),
    );
    const length = (drop: number): number =>
      Math.round(side * (drop > MOST_FLOORS ? 0.4 : Math.min(0.2 + 0.2 * drop, 1)));
    if (east > 0) shadows.rect(x + side, y + line, length(east), side);
    if (south > 0) shadows.rect(x + line, y + side, side, length(south));
    if (east > 0) dark.rect(x + side - line, y, line, side);
    if (south > 0) dark.rect(x, y + side - line, side, line);
    if (west > 0) light.rect(x, y, line, side);
    if (north > 0) light.rect(x, y, side, line);
  }
  Object.assign(context, { fillStyle: `${SHADOW}42` }).fill(shadows);
  Object.assign(context, { fillStyle: `${SHADOW}52` }).fill(dark);
  Object.assign(context, { fillStyle: "#ffffff59" }).fill(light);
}

function drawStanding(target: CellCanvas, area: CellRect, [ground, { heights, marks }]: Tops[]): void {
  const { context } = target;
  const [[side], [width]] = [target.cell, sizeOf(area)];
  marks.forEach((mark, column) => {
    if (!mark || heights[column] < ground.heights[column]) return;
    const at: Vec2 = [area[0] + (column % width), area[1] + Math.floor(column / width)];
    const [x, y] = pixelOf(target, [at[0] + 0.5, at[1] + 0.5]);
    if (mark.kind === "fence") {
      const thick = Math.max(1, side / 5);
      const [east, south] = [1, width].map((step) => (marks[column + step] === mark ? side : 0) + thick);
      context.fillStyle = `rgb(${mark.color.join()})`;
      context.fillRect(x - thick / 2, y - thick / 2, east, thick);
      context.fillRect(x - thick / 2, y - thick / 2, thick, south);
      return;
    }
    const size = side * mark.spriteCells;
    context.beginPath();
    context.arc(x + size * 0.13, y + size * 0.15, size * 0.36, 0, 2 * Math.PI);
    Object.assign(context, { fillStyle: `${SHADOW}38` }).fill();
    const sprite = mark.sprites[Math.abs((at[0] * 7919) ^ (at[1] * 104729)) % mark.sprites.length];
    context.drawImage(sprite, x - size / 2, y - size / 2, size, size);
  });
}

export async function painter3D(
  { project, families }: Editor,
  level: Level3D,
  layers: readonly Layer[],
  { min, max }: Box,
  pixels: number,
): Promise<PatchPainter> {
  const marked: MarkedLayer[] = [];
  for (const layer of layers) {
    const used = layer.palette.map((cell) => families.of(cell));
    marked.push({ layer, marks: await Promise.all(used.map((family) => family && markOf(family))) });
  }
  const { sky, sea } = environmentOf("3d", level.environment);
  const loaded = project.families.flatMap(({ name }) => families.named(name) ?? []);
  // Indoors, the ceiling is taken off, down to the floor that the player walks in.
  const top = sky
    ? max[1]
    : Math.round(spawnPoint(level, layers, loaded, project.cellSize)[1] / project.cellSize[1]) + 1;
  const lowest = Math.max(Math.min(min[1], top - 1), top - MOST_FLOORS);
  const shading = { hasDetail: pixels >= PIXELS_FOR_DETAIL, hasSea: sea, lowest, relief: Math.max(top - lowest, 5) };
  return {
    paint(target, patch) {
      const area = growRect(patch, MARGIN);
      const [size, corner] = [sizeOf(area), pixelOf(target, [area[0], area[1]])];
      const tops = topsIn(marked, new BoxIndexer({ min: [area[0], lowest, area[1]], max: [area[2], top, area[3]] }));
      target.context.imageSmoothingEnabled = false;
      target.context.drawImage(colorsOf(tops, size, shading), ...corner, size[0] * pixels, size[1] * pixels);
      target.context.imageSmoothingEnabled = true;
      if (!shading.hasDetail) return;
      drawLedges(target, corner, tops[0], size[0]);
      drawStanding(target, area, tops);
    },
  };
}
