/** Draws a layer from so far away that each cell is one colour, which takes no call to the canvas for each cell. */

import { getOrInsert } from "../../../../base/collections.ts";
import { multiplied } from "../../../../geometry/transform-2d.ts";
import type { Layer } from "../../../../model/layer.ts";
import type { LayerGrid } from "../../../core/2d/grids/layer-grid.ts";
import type { CellRect } from "../../../core/2d/rect.ts";
import { blankCanvas } from "../../../ui/canvas.ts";
import { type CellCanvas, canvasMatrix } from "../cell-canvas.ts";
import type { LayerLooks } from "./layer-looks.ts";
import { tinted } from "./pictures.ts";

/** For each layer, the four bytes of each code's colour as one number. */
const colours = new WeakMap<LayerLooks, number[]>();

/** A picture's mean colour. `coverage` is its area over that of a cell. */
function meanColour(picture: HTMLCanvasElement, coverage: number): number {
  const { width, height } = picture;
  const { data } = (picture.getContext("2d") as CanvasRenderingContext2D).getImageData(0, 0, width, height);
  const sums = [0, 0, 0, 0];
  for (let at = 0; at < data.length; at++) sums[at & 3] += (at & 3) === 3 ? data[at] : data[at] * data[at | 3];
  const mean = sums.map((sum, channel) => (channel === 3 ? (sum * coverage) / (width * height) : sum / sums[3]));
  return new Uint32Array(Uint8ClampedArray.from(mean).buffer)[0];
}

/** `codes` are those of `cells`, row by row. */
export function drawOverview(
  target: CellCanvas & { grid: LayerGrid },
  { palette }: Layer,
  looks: LayerLooks,
  [left, top, right, bottom]: CellRect,
  codes: Uint16Array,
): void {
  const { context, grid, tint } = target;
  const { steps, size } = grid.space;
  const boxOverCell = (size[0] * size[1]) / Math.abs(steps[0][0] * steps[1][1] - steps[0][1] * steps[1][0]);
  const known = getOrInsert(colours, looks, () => []);
  const colourOf = (code: number): number => {
    const cell = palette[code];
    if (!cell) return 0;
    const { picture, box } = looks.swatchOf(cell);
    return meanColour(tinted(picture(), tint), box[2] * box[3] * boxOverCell);
  };
  const image = new ImageData(right - left, bottom - top);
  const pixels = new Uint32Array(image.data.buffer);
  for (let index = 0; index < pixels.length; index++) {
    known[codes[index]] ??= colourOf(codes[index]);
    pixels[index] = known[codes[index]];
  }
  const cells = blankCanvas([image.width, image.height]);
  cells.putImageData(image, 0, 0);
  context.save();
  context.transform(...multiplied(canvasMatrix(target), grid.matrix));
  context.transform(...steps[0], ...steps[1], ...grid.space.pixelOf([left, top]));
  context.drawImage(cells.canvas, 0, 0);
  context.restore();
}
