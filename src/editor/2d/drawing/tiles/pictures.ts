/** Prepares pieces of sheets for the screen, and draws them so that they meet without seams. */

import { getOrInsert } from "../../../../base/collections.ts";
import type { Vec2 } from "../../../../base/space.ts";
import { multiplied, type Transform2D } from "../../../../geometry/transform-2d.ts";
import { FLIP_H, FLIP_V, type Flip, type Region, TRANSPOSE } from "../../../../model/image-region.ts";
import { type SheetImage, scaledRegion } from "../../../sheets/sheet-image.ts";
import { blankCanvas } from "../../../ui/canvas.ts";
import { type CellCanvas, canvasMatrix } from "../cell-canvas.ts";

/** A picture is not enlarged beyond this many pixels beforehand. It is stretched as it is drawn instead. */
const MOST_PIXELS = 384 * 384;

const WHOLE_BOX: Region = [0, 0, 1, 1];

export interface SheetPiece {
  sheet: SheetImage;
  region: Region;
  flip?: Flip;
}

/**
 * Flips a piece, and scales it to about `wanted` pixels. Set `interlocks` for a tile whose slanted edges meet those of its
 * neighbours.
 */
export function scaledPiece(
  { sheet, region, flip = 0 }: SheetPiece,
  wanted: Vec2,
  interlocks = false,
): HTMLCanvasElement {
  const turned = ([x, y]: Vec2): Vec2 => (flip & TRANSPOSE ? [y, x] : [x, y]);
  const whole = (sides: readonly number[]): Vec2 => [Math.round(sides[0]) || 1, Math.round(sides[1]) || 1];
  const own = whole(region.slice(2).map((side) => side * sheet.density));
  const isHuge = wanted[0] * wanted[1] > Math.max(MOST_PIXELS, own[0] * own[1]);
  const size = isHuge ? own : whole(turned(wanted));
  const scaled = scaledRegion(sheet, region, size);
  if (interlocks) hardenEdges(scaled, sheet, region);
  if (flip === 0) return scaled;
  const context = blankCanvas(turned(size));
  const { width, height } = context.canvas;
  const [across, down] = [flip & FLIP_H ? -1 : 1, flip & FLIP_V ? -1 : 1];
  context.transform(across, 0, 0, down, across < 0 ? width : 0, down < 0 ? height : 0);
  if (flip & TRANSPOSE) context.transform(0, 1, 1, 0, 0, 0);
  context.drawImage(scaled, 0, 0);
  return context.canvas;
}

const pixelsOf = (canvas: HTMLCanvasElement, [x, y, width, height]: readonly number[]): ImageData =>
  (canvas.getContext("2d") as CanvasRenderingContext2D).getImageData(x, y, width, height);

/**
 * Scaling leaves a slanted edge half clear, and two such edges let the backdrop through. So each pixel is made as opaque as
 * the most opaque one that it was made from.
 */
function hardenEdges(scaled: HTMLCanvasElement, sheet: SheetImage, region: Region): void {
  const source = pixelsOf(
    sheet.canvas,
    region.map((pixels) => pixels * sheet.density),
  );
  const image = pixelsOf(scaled, [0, 0, scaled.width, scaled.height]);
  const [across, down] = [source.width / image.width, source.height / image.height];
  for (let y = 0, at = 3; y < image.height; y++) {
    for (let x = 0; x < image.width; x++, at += 4) {
      let most = image.data[at];
      if (most === 0) continue;
      for (let row = Math.floor(y * down); most < 255 && row < Math.min((y + 1) * down, source.height); row++)
        for (let column = Math.floor(x * across); column < Math.min((x + 1) * across, source.width); column++)
          most = Math.max(most, source.data[4 * (row * source.width + column) + 3]);
      image.data[at] = most;
    }
  }
  scaled.getContext("2d")?.putImageData(image, 0, 0);
}

type Picture = HTMLCanvasElement | HTMLImageElement;

const tints = new WeakMap<Picture, Map<string, HTMLCanvasElement>>();

/** Multiplies a colour, written as `#rrggbb` or `#rrggbbaa`, into a copy of a picture. */
export function tinted<T extends Picture>(picture: T, tint: string | undefined): T | HTMLCanvasElement {
  if (tint === undefined) return picture;
  const byTint = getOrInsert(tints, picture, () => new Map());
  return getOrInsert(byTint, tint, () => {
    const factors = [1, 3, 5, 7].map((at) => Number.parseInt(tint.slice(at, at + 2) || "ff", 16) / 255);
    const context = blankCanvas([picture.width, picture.height]);
    context.drawImage(picture, 0, 0);
    const image = context.getImageData(0, 0, picture.width, picture.height);
    for (let at = 0; at < image.data.length; at++) image.data[at] *= factors[at & 3];
    context.putImageData(image, 0, 0);
    return context.canvas;
  });
}

/** Rounds to a whole pixel. An edge that lies on a half goes the same way however it was worked out. */
export const snapped = (pixels: number): number => Math.floor(pixels + 0.5001);

/**
 * Stretches a picture over a box, which `matrix` takes to the plane. An upright box has its edges on whole pixels, so two
 * boxes that touch leave no gap.
 */
export function drawPicture(
  target: CellCanvas,
  picture: HTMLCanvasElement,
  matrix: Transform2D,
  box = WHOLE_BOX,
): void {
  const { context, origin, cell, tint } = target;
  if (Math.abs(matrix[1]) + Math.abs(matrix[2]) > 1e-9 || matrix[0] < 0 || matrix[3] < 0) {
    const onCanvas = multiplied(canvasMatrix(target), matrix);
    // Slanted edges are smoothed, so each reaches half a pixel farther to cover the seam.
    const [across, down] = [0, 2].map((at) => 0.5 / Math.hypot(onCanvas[at], onCanvas[at + 1]));
    context.save();
    context.transform(...onCanvas);
    context.drawImage(tinted(picture, tint), box[0] - across, box[1] - down, box[2] + 2 * across, box[3] + 2 * down);
    context.restore();
    return;
  }
  const left = (matrix[4] + matrix[0] * box[0]) * cell[0];
  const top = (matrix[5] + matrix[3] * box[1]) * cell[1];
  const x = snapped(left);
  const y = snapped(top);
  const width = snapped(left + matrix[0] * box[2] * cell[0]) - x;
  const height = snapped(top + matrix[3] * box[3] * cell[1]) - y;
  context.drawImage(tinted(picture, tint), origin[0] + x, origin[1] + y, width, height);
}
