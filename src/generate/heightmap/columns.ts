import type { Image } from "../../base/files.ts";
import { errorIn } from "../../base/problem.ts";
import type { ProblemCode } from "../../base/problem-codes.ts";
import { MAX_COORDINATE, TURNS, type Turn } from "../../base/space.ts";
import type { HeightmapSource } from "../../model/layer-source.ts";
import { MAX_CELLS } from "../../model/project.ts";
import { type CellGrid, isCoordinate } from "../../model/storage/cell-grid.ts";

/**
 * An image read as one column for each pixel. Column i is filled from `bottoms[i]` up to but not including `tops[i]`.
 */
export interface HeightColumns {
  width: number;
  /** The height of each pixel. It is 0 where there is no column. */
  heights: Uint16Array;
  bottoms: Uint16Array;
  tops: Uint16Array;
  /** The turn of each pixel, which is there only if the source uses channels. */
  turns?: Uint8Array;
  cells: number;
  /** A warning that the image was probably not meant to be read this way. */
  warning?: { code: ProblemCode; message: string };
}

/** A pixel is coloured when its channels differ by this share of the range, and an image when this share of pixels is. */
const COLOURED_SPREAD = 0.2;
const COLOURED_SHARE = 0.05;

/** With channels, the darkest and the brightest third of blue say how a column is filled. Between them it is one cell. */
const FROM_THE_FLOOR = 0;
const TO_THE_CEILING = 2;

const COLOURED = {
  code: "coloured-heightmap",
  message:
    "the image is strongly coloured, and only its brightness is used as height. Make it grey, or turn on channels if red is the height, green the facing and blue the fill.",
} as const;
const GREY = {
  code: "grey-heightmap",
  message:
    "the image is grey, so with channels its lighter pixels become floating slabs and ceilings. Turn channels off, or paint the heights in red alone.",
} as const;

/** Reads an image as columns of cells. With `topOnly`, a column that would be solid keeps only its top cell. */
export function columnsOf(
  image: Image,
  source: Pick<HeightmapSource, "heights" | "channels"> & { topOnly: boolean },
): HeightColumns {
  const { data, channels: stride } = image;
  const count = image.width * image.height;
  const white = data instanceof Uint16Array ? 0xffff : 0xff;
  const [toGreen, toBlue] = stride >= 3 ? [1, 2] : [0, 0];
  const [heights, bottoms, tops] = [0, 0, 0].map(() => new Uint16Array(count));
  const turns = source.channels ? new Uint8Array(count) : undefined;
  const heightOf = (value: number): number => Math.round((value / white) * source.heights);
  const heightOfValue = new Uint16Array(white + 1).map((_, value) => heightOf(value));
  let cells = 0;
  let coloured = 0;
  let hollow = false;
  for (let i = 0, at = 0; i < count; i++, at += stride) {
    if (stride % 2 === 0 && data[at + stride - 1] * 2 < white) continue;
    const red = data[at];
    const green = data[at + toGreen];
    const blue = data[at + toBlue];
    if (Math.max(red, green, blue) - Math.min(red, green, blue) > white * COLOURED_SPREAD) coloured++;
    const redIsHeight = turns !== undefined || (red === green && red === blue);
    const height = redIsHeight ? heightOfValue[red] : heightOf((2126 * red + 7152 * green + 722 * blue) / 10000);
    if (height === 0) continue;
    const fill = turns ? Math.floor((blue * 3) / (white + 1)) : FROM_THE_FLOOR;
    if (turns) turns[i] = Math.floor((green * 4) / (white + 1));
    heights[i] = height;
    bottoms[i] = fill === FROM_THE_FLOOR && !source.topOnly ? 0 : height - 1;
    tops[i] = fill === TO_THE_CEILING ? source.heights : height;
    hollow ||= fill !== FROM_THE_FLOOR;
    cells += tops[i] - bottoms[i];
  }
  const seemsMisread = turns ? hollow && coloured === 0 : coloured > count * COLOURED_SHARE;
  const warning = turns ? GREY : COLOURED;
  return { width: image.width, heights, bottoms, tops, turns, cells, warning: seemsMisread ? warning : undefined };
}

/**
 * Adds an image's columns to a grid. The cell at a pixel's own height replaces whatever is there, and the rest of its
 * column only fills gaps. So stairs or sand can be laid on ground from an earlier image without hollowing it.
 */
export function paintColumns(
  grid: CellGrid,
  columns: HeightColumns,
  source: Pick<HeightmapSource, "image" | "heights" | "offset">,
  codeOf: (turn?: Turn) => number,
): void {
  const { width, heights, bottoms, tops, turns } = columns;
  const [west, base, north] = source.offset;
  const far = [west + width - 1, base + source.heights - 1, north + heights.length / width - 1];
  if (![...source.offset, ...far].every(isCoordinate)) {
    throw errorIn(
      source.image,
      "limit-exceeded",
      `it would reach past the limit of ±${MAX_COORDINATE} cells. Place it nearer the origin.`,
    );
  }
  if (grid.count + columns.cells > MAX_CELLS) {
    throw errorIn(
      source.image,
      "limit-exceeded",
      `it makes more than ${MAX_CELLS} cells, a layer's limit. Use a smaller image or fewer heights.`,
    );
  }
  const codes = TURNS.map((turn) => codeOf(turns && turn));
  const overlays = grid.count > 0;
  for (let first = 0, z = north; first < heights.length; first += width, z++) {
    const codeAt = (x: number): number => codes[turns ? turns[first + x] : 0];
    grid.fillGaps(west, base, z, bottoms.subarray(first, first + width), tops.subarray(first, first + width), codeAt);
    for (let x = 0; overlays && x < width; x++)
      if (heights[first + x] > 0) grid.set(west + x, base + heights[first + x] - 1, z, codeAt(x));
  }
}
