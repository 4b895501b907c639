import { cellKey, cellOfKey, type Vec2 } from "../../../base/space.ts";
import { frameAt, nextFrameTime } from "../../core/2d/animation.ts";
import {
  areaOfRect,
  type CellRect,
  cellsOfRect,
  commonRect,
  growRect,
  mergedRects,
  rectsOverlap,
  wholeRect,
} from "../../core/2d/rect.ts";
import { type CellCanvas, canvasOver, pixelOf, repaint } from "./cell-canvas.ts";
import type { Moving } from "./draw-list.ts";

/** A view of no more cells than this is painted all at once. */
const FEW_CELLS = 2000;
/** A patch is about this many pixels wide, and no more cells than this. */
const [PATCH_PIXELS, LARGEST_SIDE] = [256, 128];
/** Painting stops after this long, so that input is never kept waiting. Where frames are slow anyway, it takes more. */
const [SLICE_MS, LONGEST_SLICE_MS] = [12, 150];

/** What is to be drawn. */
export interface PatchSource {
  /** Whether anything may be drawn in an area. */
  covers(area: CellRect): boolean;
  /** Returns what is animated in the area. */
  paint(target: CellCanvas, area: CellRect): Moving[];
}

interface Patch {
  /** An empty patch has no picture. */
  picture?: CellCanvas;
  /** An outdated patch is shown, stretched if need be, until its turn comes. */
  isOutdated: boolean;
  /** The rectangles that have been edited since it was painted. */
  edited: CellRect[];
  moving: Moving[];
  /** The time that its animations show, and the time at which the first of them goes on. */
  time: number;
  due: number;
}

/**
 * Keeps pictures of squares of the plane, so that a frame costs only what has changed, however many cells are in view. An
 * edit or an animation paints only its own part of a patch again.
 */
export class PatchCache {
  private made = new Map<number, Patch>();
  private side = 1;
  /** The patches from before a zoom changed their size, which stand in until the new ones are painted. */
  private former: { made: ReadonlyMap<number, Patch>; side: number } | undefined;
  /** The time at which the last frame ended, if it left patches to paint. */
  private pausedAt: number | undefined;

  /** The time at which an animation in view next changes. */
  get due(): number {
    return [...this.made.values()].reduce((first, { due }) => Math.min(first, due), Infinity);
  }

  clear(): void {
    this.made.clear();
    this.former = undefined;
  }

  outdateAll(): void {
    for (const patch of this.made.values()) patch.isOutdated = true;
  }

  /** Has some rectangles, each grown by `margin` cells, painted again. */
  outdateRects(rects: readonly CellRect[], margin: number): void {
    const grown = rects.map((rect) => wholeRect(growRect(rect, margin)));
    for (const [key, patch] of rects.length > 0 ? this.made : []) {
      const area = areaOf(key, this.side);
      const parts = grown.filter((rect) => rectsOverlap(rect, area)).map((rect) => commonRect(rect, area));
      if (parts.length > 0) patch.edited = mergedRects([...patch.edited, ...parts]);
    }
  }

  /** Returns whether every patch is up to date. If not, the next call goes on with the rest. */
  draw(target: CellCanvas, area: CellRect, source: PatchSource, time = 0): boolean {
    this.fitSide(target.cell);
    const keys = new Set(patchesIn(area, this.side));
    for (const key of this.made.keys()) if (!keys.has(key)) this.made.delete(key);
    const now = performance.now();
    const slice = Math.min(Math.max(now - (this.pausedAt ?? now), SLICE_MS), LONGEST_SLICE_MS);
    const deadline = areaOfRect(area) <= FEW_CELLS ? Infinity : now + slice;
    const byUrgency = [...keys].map((key) => [key, urgencyOf(this.made.get(key), time)]).sort((a, b) => b[1] - a[1]);
    let done = true;
    target.context.imageSmoothingEnabled = false;
    for (const [key, urgency] of byUrgency) {
      if (urgency > 0 && performance.now() < deadline) this.update(key, target.cell, source, time);
      else done &&= urgency === 0;
      // The browser puts off the work of painting a patch until it is used, so that is done within the time too.
      this.show(target, key);
    }
    if (done) this.former = undefined;
    this.pausedAt = done ? undefined : performance.now();
    return done;
  }

  private fitSide(cell: Vec2): void {
    const side = Math.min(2 ** Math.max(0, Math.round(Math.log2(PATCH_PIXELS / Math.max(...cell)))), LARGEST_SIDE);
    if (side === this.side) return;
    if (this.made.size > 0) this.former ??= { made: this.made, side: this.side };
    [this.made, this.side] = [new Map(), side];
  }

  private update(key: number, cell: Vec2, source: PatchSource, time: number): void {
    const [area, patch] = [areaOf(key, this.side), this.made.get(key)];
    let picture = patch?.isOutdated ? undefined : patch?.picture;
    let moving: Moving[] = [];
    if (patch && picture) moving = repaintChanges(picture, area, patch, source, time);
    else if (source.covers(area)) {
      picture = canvasOver(area, cell);
      moving = source.paint(picture, area);
    }
    const animations = new Set(moving.map(({ frames }) => frames));
    const due = Math.min(...[...animations].map((frames) => nextFrameTime(frames, time)));
    this.made.set(key, { picture, isOutdated: false, edited: [], moving, time, due });
  }

  private show(target: CellCanvas, key: number): void {
    const { former } = this;
    const area = areaOf(key, this.side);
    if (this.made.has(key)) showPart(target, this.made.get(key), area, area);
    else if (former)
      for (const old of patchesIn(area, former.side))
        showPart(target, former.made.get(old), areaOf(old, former.side), area);
  }
}

/** Edits are painted first, then what is missing, and then what only looks different. */
function urgencyOf(patch: Patch | undefined, time: number): number {
  if (!patch) return 3;
  if (patch.edited.length > 0) return 4;
  return patch.isOutdated ? 2 : Number(time >= patch.due);
}

/** Paints again what has been edited, and what has gone on to another frame. Returns what is animated in the patch now. */
function repaintChanges(
  picture: CellCanvas,
  area: CellRect,
  patch: Patch,
  source: PatchSource,
  time: number,
): Moving[] {
  const stepped = patch.moving.filter(({ frames }) => frameAt(frames, time) !== frameAt(frames, patch.time));
  let { moving } = patch;
  for (const part of mergedRects([...patch.edited, ...stepped.map(({ rect }) => commonRect(wholeRect(rect), area))]))
    repaint(picture, part, undefined, () => {
      moving = [...moving.filter(({ rect }) => !rectsOverlap(rect, part)), ...source.paint(picture, part)];
    });
  return moving;
}

/** Draws what lies `within` a rectangle of a patch that covers `area`. */
function showPart(target: CellCanvas, patch: Patch | undefined, area: CellRect, within: CellRect): void {
  if (!patch?.picture) return;
  const [left, top, right, bottom] = commonRect(area, within);
  const [from, to] = [patch.picture, target].map(
    (on) => [...pixelOf(on, [left, top]), (right - left) * on.cell[0], (bottom - top) * on.cell[1]] as const,
  );
  target.context.drawImage(patch.picture.context.canvas, ...from, ...to);
}

const patchesIn = ([left, top, right, bottom]: CellRect, side: number): number[] =>
  cellsOfRect(wholeRect([left / side, top / side, right / side, bottom / side])).map((at) => cellKey(...at));

function areaOf(key: number, side: number): CellRect {
  const [x, y] = cellOfKey(key);
  return [x * side, y * side, (x + 1) * side, (y + 1) * side];
}
