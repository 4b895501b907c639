import { cellKey, cellOfKey, type Vec2 } from "../../../base/space.ts";
import { type CellRect, growRect, rectsMeet } from "../../core/2d/rect.ts";
import type { CellCanvas } from "./cell-canvas.ts";
import { canvasOver, pixelOf } from "./cell-canvas.ts";

/** A view of no more cells than this has small patches, all painted at once. */
const FEW_CELLS = 2000;
/** The side of a small and of a large patch, in cells. */
const [SMALL_SIDE, LARGE_SIDE] = [8, 32];
/** Painting stops after this long, so that input is never kept waiting. Where frames are slow anyway, it takes more. */
const [SLICE_MS, LONGEST_SLICE_MS] = [12, 150];
/** Patches are painted in this order, highest first, by the reason why they need it. */
const URGENCY = { cells: 3, missing: 2, looks: 1, none: 0 };

/** What is to be drawn. */
export interface PatchSource {
  /** Whether anything may be drawn in an area. */
  covers(area: CellRect): boolean;
  paint(target: CellCanvas, area: CellRect): void;
}

/**
 * Keeps pictures of squares of the level, so that a frame costs only what has changed, however many cells are in view.
 */
export class PatchCache {
  /** An empty patch has no picture. An outdated one is shown, stretched if need be, until its turn comes. */
  private readonly made = new Map<number, { picture?: HTMLCanvasElement; outdated?: "looks" | "cells" }>();
  /** The time at which the last frame ended, if it left patches to paint. */
  private pausedAt: number | undefined;
  private side = LARGE_SIDE;

  clear(): void {
    this.made.clear();
  }

  outdateAll(): void {
    for (const patch of this.made.values()) patch.outdated = "looks";
  }

  /** Marks the patches within `reach` of some changed cells to be painted again. */
  outdate(keys: Iterable<number>, reach: number): void {
    for (const key of keys) {
      const [x, y] = cellOfKey(key);
      for (const at of patchesIn([x, y, x + 1, y + 1], reach, this.side)) {
        const patch = this.made.get(cellKey(...at));
        if (patch) patch.outdated = "cells";
      }
    }
  }

  /** Marks the patches that meet some rectangles, each grown by `margin` cells, to be painted again. */
  outdateRects(rects: readonly CellRect[], margin: number): void {
    if (rects.length === 0) return;
    for (const [key, patch] of this.made) {
      const area = growRect(areaOf(cellOfKey(key), this.side), margin);
      if (rects.some((rect) => rectsMeet(rect, area))) patch.outdated = "cells";
    }
  }

  /** Returns whether every patch is up to date. If not, the next call goes on with the rest. */
  draw(target: CellCanvas, area: CellRect, source: PatchSource): boolean {
    const side = (area[2] - area[0]) * (area[3] - area[1]) <= FEW_CELLS ? SMALL_SIDE : LARGE_SIDE;
    if (side !== this.side) this.clear();
    this.side = side;
    const keys = new Set(patchesIn(area, 0, side).map((at) => cellKey(...at)));
    for (const key of this.made.keys()) if (!keys.has(key)) this.made.delete(key);
    const urgency = (key: number): number =>
      URGENCY[this.made.has(key) ? (this.made.get(key)?.outdated ?? "none") : "missing"];
    const now = performance.now();
    const deadline = now + Math.min(Math.max(now - (this.pausedAt ?? now), SLICE_MS), LONGEST_SLICE_MS);
    let done = true;
    target.context.imageSmoothingEnabled = false;
    for (const key of [...keys].sort((a, b) => urgency(b) - urgency(a))) {
      const [x, y] = cellOfKey(key);
      if (urgency(key) > 0 && (side === SMALL_SIDE || performance.now() < deadline))
        this.made.set(key, { picture: pictureOf(areaOf([x, y], side), target.cell, source) });
      done &&= urgency(key) === 0;
      // The browser puts off the work of painting a patch until it is used, so that is done within the time too.
      const { picture } = this.made.get(key) ?? {};
      const [left, top] = pixelOf(target, [x * side, y * side]);
      if (picture) target.context.drawImage(picture, left, top, side * target.cell[0], side * target.cell[1]);
    }
    this.pausedAt = done ? undefined : performance.now();
    return done;
  }
}

function patchesIn([left, top, right, bottom]: CellRect, margin: number, side: number): Vec2[] {
  const patches: Vec2[] = [];
  for (let y = Math.floor((top - margin) / side); y * side < bottom + margin; y++)
    for (let x = Math.floor((left - margin) / side); x * side < right + margin; x++) patches.push([x, y]);
  return patches;
}

const areaOf = ([x, y]: Vec2, side: number): CellRect => [x * side, y * side, (x + 1) * side, (y + 1) * side];

function pictureOf(area: CellRect, cell: Vec2, { covers, paint }: PatchSource): HTMLCanvasElement | undefined {
  if (!covers(area)) return undefined;
  const target = canvasOver(area, cell);
  paint(target, area);
  return target.context.canvas;
}
