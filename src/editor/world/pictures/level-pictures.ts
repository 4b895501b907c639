/** Pictures of whole levels from above. They are painted a little at a time, and kept until their levels change. */

import type { Box, Vec3 } from "../../../base/space.ts";
import { chunksIn, chunksOf } from "../../../model/chunks.ts";
import type { Level } from "../../../model/level.ts";
import { type Project, tileSizeOf } from "../../../model/project.ts";
import type { App } from "../../app.ts";
import { type CellRect, rectOfBox } from "../../core/2d/rect.ts";
import { blankCanvas } from "../../ui/canvas.ts";
import { sizeOf } from "../layout.ts";
import { boundsOf, cellInputsOf } from "../level-extents.ts";
import { inputs2D, painter2D } from "./picture-2d.ts";
import { inputs3D, painter3D } from "./picture-3d.ts";

/** A level's picture has about this many pixels along its longer side, and fewer if there are many levels. */
const [SIDE, SMALLER_SIDE, MANY_LEVELS] = [1280, 640, 12];
/** A cell gets a pixel at least, until the picture would be larger than this. */
const LARGEST_SIDE = 2048;
const MOST_PIXELS_A_CELL = 16;
const SMALL_SIDE = 160;
/** Painting pauses after this many milliseconds, so that dragging is never kept waiting. */
const SLICE_MS = 10;

interface Picture {
  /** The picture, and a small copy of it that is drawn once it is whole. A browser shrinks a large canvas only coarsely. */
  canvases: readonly [full: HTMLCanvasElement, small: HTMLCanvasElement];
  inputs: readonly unknown[];
}

const pictures = new WeakMap<Level, Picture>();
/** For each level whose picture is not whole yet, the steps that are left. */
const unfinished = new Map<Level, AsyncGenerator<void>>();
let isPainting = false;

async function* paint(
  app: App,
  level: Level,
  bounds: Box,
  scale: number,
  [full, small]: readonly CanvasRenderingContext2D[],
): AsyncGenerator<void> {
  const pixels = Math.ceil(scale);
  const layers = level.layers.filter(({ visible }) => visible);
  const painter =
    level.kind === "2d"
      ? painter2D(app, level, layers, pixels)
      : await painter3D(app.editor, level, layers, bounds, pixels);
  const size = pixels > 2 || level.kind === "2d" ? 32 : 128;
  const [left, top] = rectOfBox(bounds);
  try {
    for (const { x, z } of level.grid ? chunksIn(bounds, size) : chunksOf(layers, size)) {
      const area: CellRect = [x * size, z * size, (x + 1) * size, (z + 1) * size];
      const context = blankCanvas([size * pixels, size * pixels]);
      painter.paint({ context, cell: [pixels, pixels], origin: [-area[0] * pixels, -area[1] * pixels] }, area);
      const [fromX, fromY, toX, toY] = area.map((edge, side) => Math.round((edge - (side % 2 ? top : left)) * scale));
      full.drawImage(context.canvas, fromX, fromY, toX - fromX, toY - fromY);
      yield;
    }
    small.imageSmoothingQuality = "high";
    small.drawImage(full.canvas, 0, 0, small.canvas.width, small.canvas.height);
  } finally {
    painter.dispose?.();
  }
}

const cellsOf = ({ layers }: Level): number => layers.reduce((sum, { count }) => sum + count, 0);

/** The smallest levels come first, so that a huge one holds up none of them. */
async function paintAll(): Promise<void> {
  isPainting = true;
  try {
    while (unfinished.size > 0) {
      await new Promise((resolve) => setTimeout(resolve));
      const deadline = performance.now() + SLICE_MS;
      for (const [level, steps] of [...unfinished].sort(([a], [b]) => cellsOf(a) - cellsOf(b))) {
        while (performance.now() < deadline && unfinished.get(level) === steps)
          if ((await steps.next()).done && unfinished.get(level) === steps) unfinished.delete(level);
      }
    }
  } finally {
    isPainting = false;
  }
}

/** A level is painted in its own cells, and its bounds are in the project's. */
function boundsOnPlane(project: Project, level: Level): Box | undefined {
  const bounds = boundsOf(project, level);
  const [across, down] = tileSizeOf(project).map((side, axis) => side / tileSizeOf(project, level)[axis]);
  const scaled = ([x, y, z]: Vec3): Vec3 => [x * across, y, z * down];
  return bounds && { min: scaled(bounds.min), max: scaled(bounds.max) };
}

/** The canvases that have, or will soon have, a level's picture. They cover its bounds. An empty level has none. */
export function pictureOf(app: App, level: Level): Picture["canvases"] | undefined {
  const bounds = boundsOnPlane(app.editor.project, level);
  if (!bounds) return undefined;
  const side = app.editor.project.levels.length > MANY_LEVELS ? SMALLER_SIDE : SIDE;
  const inputs = [
    side,
    ...cellInputsOf(level),
    ...(level.kind === "2d" ? inputs2D(app, level) : inputs3D(app.editor, level)),
  ];
  const known = pictures.get(level);
  if (known?.inputs.length === inputs.length && known.inputs.every((each, index) => each === inputs[index]))
    return known.canvases;

  const [width, depth] = sizeOf(rectOfBox(bounds));
  const longest = Math.max(width, depth);
  const scale = Math.min(Math.max(Math.floor(side / longest), 1), MOST_PIXELS_A_CELL, LARGEST_SIDE / longest);
  const contexts = [scale, SMALL_SIDE / longest].map((each) =>
    blankCanvas([Math.ceil(width * each), Math.ceil(depth * each)]),
  );
  const canvases = [contexts[0].canvas, contexts[1].canvas] as const;
  pictures.set(level, { canvases, inputs });
  void unfinished.get(level)?.return(undefined);
  unfinished.set(level, paint(app, level, bounds, scale, contexts));
  if (!isPainting) void paintAll();
  return canvases;
}

/** Gives up the pictures that are not whole, since their levels may be edited from now on. */
export function stopPainting(): void {
  for (const [level, steps] of unfinished) {
    void steps.return(undefined);
    pictures.delete(level);
  }
  unfinished.clear();
}
