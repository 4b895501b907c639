import type { Image } from "../../base/files.ts";
import type { Region } from "../../model/image-region.ts";

/** An image with four channels of 8 bits. */
export type Rgba = Pick<Image, "width" | "height" | "data">;

/** A copy of an image in which the pixels of one colour, written as `#rrggbb`, are transparent. */
export function withColorKey(
  { width, height, data: given }: Rgba,
  color: string,
): Rgba & { data: Uint8Array<ArrayBuffer> } {
  const data = new Uint8Array(given);
  const key = Number.parseInt(color.slice(1), 16);
  for (let at = 0; at < data.length; at += 4)
    if (((data[at] << 16) | (data[at + 1] << 8) | data[at + 2]) === key) data.fill(0, at, at + 4);
  return { width, height, data };
}

/** Whether every pixel of a region is fully transparent. */
export function isBlank({ width, data }: Rgba, [left, top, across, down]: Region): boolean {
  for (let y = top; y < top + down; y++)
    for (let x = left; x < left + across; x++) if (data[(y * width + x) * 4 + 3] > 0) return false;
  return true;
}

/** How many lines of pixels are mostly transparent at an image's left, top, right and bottom. A blank one has no borders. */
export function clearBorders({ width, height, data }: Rgba): number[] {
  let [left, top, right, bottom] = [width, height, 0, 0];
  for (let y = 0; y < height; y++)
    for (let x = 0; x < width; x++)
      if (data[(y * width + x) * 4 + 3] >= 128)
        [left, top, right, bottom] = [Math.min(left, x), Math.min(top, y), Math.max(right, x + 1), y + 1];
  return right > left ? [left, top, width - right, height - bottom] : [0, 0, 0, 0];
}

/** The name, among the game's files, of the copy of an image in which a colour is transparent. */
export const keyedImageName = (image: string, color: string | undefined): string =>
  color === undefined ? image : `${image}\0${color}`;

/** Godot's import gives a pixel with less alpha than this the colour of a neighbour, so that filtering leaves no fringe. */
const FAINT = 20;

/** Whether enough of an image is faint for a change of that colour to show. Edges that soft have no fringe anyway. */
export function hasSoftEdges({ data }: Rgba): boolean {
  let [faint, drawn] = [0, 0];
  for (let at = 3; at < data.length; at += 4) {
    if (data[at] > 0) drawn++;
    if (data[at] > 0 && data[at] < FAINT) faint++;
  }
  return faint > drawn / 500;
}
