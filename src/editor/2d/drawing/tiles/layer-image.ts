/** The picture that a layer shows behind its cells. */

import { lazy } from "../../../../base/collections.ts";
import { inverted, multiplied } from "../../../../geometry/transform-2d.ts";
import type { Region } from "../../../../model/image-region.ts";
import type { LayerImage } from "../../../../model/tiles/layer-style.ts";
import type { LayerGrid } from "../../../core/2d/grids/layer-grid.ts";
import { type CellRect, commonRect, growRect, rectsOverlap, transformedRect } from "../../../core/2d/rect.ts";
import { type SheetImage, scaledRegion } from "../../../sheets/sheet-image.ts";
import { type CellCanvas, canvasMatrix } from "../cell-canvas.ts";
import { snapped, tinted } from "./pictures.ts";

export class ShownImage {
  /** What it covers of its layer, in pixels. That has no end along an axis on which it is repeated. */
  private readonly extent: CellRect;
  private readonly density: number;
  private readonly picture: () => HTMLCanvasElement;

  constructor({ repeatX, repeatY, region: part }: LayerImage, sheet: SheetImage) {
    const region: Region = part ?? [0, 0, ...sheet.size];
    const [left, right] = repeatX ? [-Infinity, Infinity] : [0, region[2]];
    const [top, bottom] = repeatY ? [-Infinity, Infinity] : [0, region[3]];
    this.extent = [left, top, right, bottom];
    this.density = sheet.density;
    this.picture = lazy(() => scaledRegion(sheet, region, [region[2] * sheet.density, region[3] * sheet.density]));
  }

  /** The part of it that shows in an area of the plane, in its layer's pixels. */
  partIn(grid: LayerGrid, area: CellRect): CellRect | undefined {
    const near = growRect(transformedRect(inverted(grid.matrix), area), 1);
    return rectsOverlap(near, this.extent) ? commonRect(near, this.extent) : undefined;
  }

  draw(target: CellCanvas, grid: LayerGrid, area: CellRect): void {
    const { context, tint } = target;
    const part = this.partIn(grid, area);
    if (!part) return;
    const [a, b, c, d, x, y] = multiplied(canvasMatrix(target), grid.matrix);
    const pattern = context.createPattern(tinted(this.picture(), tint), "repeat") as CanvasPattern;
    pattern.setTransform(new DOMMatrix().scale(1 / this.density));
    context.save();
    context.transform(a, b, c, d, snapped(x), snapped(y));
    Object.assign(context, { fillStyle: pattern, imageSmoothingEnabled: Math.hypot(a, b) < 0.99 * this.density });
    context.fillRect(part[0], part[1], part[2] - part[0], part[3] - part[1]);
    context.restore();
  }
}
