import type { Image } from "../../../base/files.ts";
import { pixelsOf, type SliceStack } from "../../../geometry/atlas.ts";
import type { SliceGrid } from "../../../model/settings/atlas-settings.ts";

/** For each number of channels, the source channels of red, green, blue and alpha. */
const SOURCES = [[], [0, 0, 0], [0, 0, 0, 1], [0, 1, 2], [0, 1, 2, 3]];

/** Converts an image to 8-bit RGBA, as a stack of one slice. */
export function toRgba({ width, height, channels, data }: Image): SliceStack {
  const rgba = new Uint8Array(width * height * 4).fill(255);
  const scale = data instanceof Uint16Array ? 1 / 257 : 1;
  SOURCES[channels].forEach((source, channel) => {
    for (let i = 0; i < width * height; i++) rgba[i * 4 + channel] = data[i * channels + source] * scale + 0.5;
  });
  return { width, height, data: rgba };
}

/** Calls `copy` for each row of each slice, with the row's byte offsets in the whole picture and in the stack. */
function forEachRow(slice: SliceStack, [columns, rows]: SliceGrid, copy: (whole: number, stacked: number) => void) {
  const line = slice.width * 4;
  for (let row = 0; row < columns * rows * slice.height; row++) {
    const number = Math.floor(row / slice.height);
    const y = Math.floor(number / columns) * slice.height + (row % slice.height);
    copy((y * columns + (number % columns)) * line, row * line);
  }
}

/** Splits a picture into a stack of slices. Its size must be a multiple of the grid's. */
export function splitIntoSlices(picture: SliceStack, grid: SliceGrid): SliceStack {
  const [width, height] = [picture.width / grid[0], picture.height / grid[1]];
  const stack = { width, height, data: new Uint8Array(picture.data.length) };
  forEachRow(stack, grid, (whole, stacked) => stack.data.set(picture.data.subarray(whole, whole + width * 4), stacked));
  return stack;
}

/** Lays a stack's slices side by side, as one picture. */
export function joinSlices(stack: SliceStack, grid: SliceGrid): SliceStack {
  const data = new Uint8Array(stack.data.length);
  forEachRow(stack, grid, (whole, stacked) => data.set(stack.data.subarray(stacked, stacked + stack.width * 4), whole));
  return { width: stack.width * grid[0], height: stack.height * grid[1], data };
}

/** Enlarges a tiling image, blending across its edges so that it still tiles. */
export function enlarge(from: SliceStack, width: number, height: number, nearest: boolean): Uint8Array {
  if (from.width === width && from.height === height) return from.data;
  const taps = (to: number, size: number) =>
    Array.from({ length: to }, (_, index) => {
      const centre = ((index + 0.5) * size) / to;
      const at = nearest ? Math.floor(centre) : centre - 0.5;
      return { before: (Math.floor(at) + size) % size, after: Math.ceil(at) % size, share: at - Math.floor(at) };
    });
  const [across, down] = [taps(width, from.width), taps(height, from.height)];
  const data = new Uint8Array(width * height * 4);
  const read = (x: (typeof across)[number], y: number, channel: number): number =>
    from.data[(y * from.width + x.before) * 4 + channel] * (1 - x.share) +
    from.data[(y * from.width + x.after) * 4 + channel] * x.share;
  let at = 0;
  for (const { before, after, share } of down) {
    for (const x of across) {
      for (let channel = 0; channel < 4; channel++) {
        data[at++] = read(x, before, channel) * (1 - share) + read(x, after, channel) * share + 0.5;
      }
    }
  }
  return data;
}

/**
 * Returns whether a slice has holes to cut out. It also gives fully transparent pixels the mean colour of the visible
 * ones, since paint programs leave them black and filtering would blend that into the edges.
 */
export function prepareHoles(stack: SliceStack, slice: number): boolean {
  const pixels = pixelsOf(stack, slice);
  const sum = [0, 0, 0];
  let kept = 0;
  for (let at = 0; at < pixels.length; at += 4) {
    if (pixels[at + 3] < 128) continue;
    for (let channel = 0; channel < 3; channel++) sum[channel] += pixels[at + channel];
    kept++;
  }
  const mean = sum.map((total) => Math.round(total / kept));
  for (let at = 0; at < pixels.length; at += 4) if (pixels[at + 3] === 0) pixels.set(mean, at);
  return kept < pixels.length / 4;
}
