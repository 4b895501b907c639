import type { Image as Decoded } from "../../base/files.ts";
import { errorIn } from "../../base/problem.ts";
import type { Vec2 } from "../../base/space.ts";
import { toRgba } from "../../formats/import/atlas/pixels.ts";
import type { SliceStack as Pixels } from "../../geometry/atlas.ts";
import type { Flip, Region } from "../../model/image-region.ts";
import { FLIP_H, FLIP_V } from "../../model/image-region.ts";
import type { RemoteFiles } from "../server/requests.ts";
import { blankCanvas } from "../ui/canvas.ts";

/** An image of icons, art or terrain, ready to be drawn. */
export interface SheetImage {
  /** The image's size, in the pixels that regions are measured in. */
  size: Vec2;
  /** The pixels that a build reads. */
  image: Decoded;
  canvas: HTMLCanvasElement;
  /** How many pixels of the canvas make one of the image. An SVG has several, so that it stays sharp up close. */
  density: number;
}

const MAX_DENSITY = 8;
const MAX_SVG_SIDE = 4096;

export function sheetFrom({ width, height, data }: Pixels): SheetImage {
  const context = blankCanvas([width, height]);
  context.putImageData(new ImageData(new Uint8ClampedArray(data), width), 0, 0);
  return { size: [width, height], image: { width, height, channels: 4, data }, canvas: context.canvas, density: 1 };
}

export async function fetchSheet(files: RemoteFiles, path: string): Promise<SheetImage> {
  const sheet = sheetFrom(toRgba(await files.readImage(path)));
  const [width, height] = sheet.size;
  const density = Math.min(MAX_DENSITY, Math.floor(MAX_SVG_SIDE / Math.max(width, height)));
  if (!/\.svg$/i.test(path) || density <= 1) return sheet;
  const context = blankCanvas([width * density, height * density]);
  const image = Object.assign(new Image(), { src: URL.createObjectURL(await files.readSvg(path)) });
  await image
    .decode()
    .catch(() =>
      Promise.reject(errorIn(path, "damaged-file", "the browser cannot draw it. Save it again as plain SVG.")),
    )
    .finally(() => URL.revokeObjectURL(image.src));
  context.drawImage(image, 0, 0, width * density, height * density);
  return { ...sheet, canvas: context.canvas, density };
}

/** Scales a piece of a sheet. Pixel art is enlarged by a whole factor first, so that its pixels stay sharp and even. */
export function scaledRegion(sheet: SheetImage, region: Region, size: Vec2, flip: Flip = 0): HTMLCanvasElement {
  const [x, y, width, height] = region.map((pixels) => pixels * sheet.density);
  const factor = sheet.density > 1 ? 1 : Math.ceil(size[0] / width);
  const piece = blankCanvas([Math.ceil(width * factor), Math.ceil(height * factor)]);
  piece.imageSmoothingEnabled = false;
  piece.drawImage(sheet.canvas, x, y, width, height, 0, 0, piece.canvas.width, piece.canvas.height);
  const context = blankCanvas(size);
  const [across, down] = [flip & FLIP_H ? -1 : 1, flip & FLIP_V ? -1 : 1];
  context.imageSmoothingQuality = "high";
  context.scale(across, down);
  context.drawImage(piece.canvas, 0, 0, size[0] * across, size[1] * down);
  return context.canvas;
}
