/** Guesses how a sheet is cut into tiles, from its pixels and its name. A person sees the guess, and can correct it. */

import type { Vec2 } from "../../base/space.ts";
import type { SheetGrid } from "./sheet-grid.ts";
import type { Rgba } from "./transparency.ts";

const USUAL_SIDES = [8, 12, 16, 24, 32, 48, 64, 96, 128, 256];
const [SMALLEST_SIDE, LARGEST_SIDE, WIDEST_GAP] = [8, 256, 8];
/** An image that is lower than this is not taken for a backdrop. */
const SMALLEST_BACKDROP = 144;
/** Two pixels whose channels differ by this much in all are as different as any can be. */
const FULL_CONTRAST = 96;
/** No more than this many lines of pixels are compared, so that a huge image takes no longer. */
const MOST_SAMPLES = 512;

/** What is known of each column of an image, or of each row. */
interface Lines {
  length: number;
  /** Whether the line has one colour throughout, or is transparent. */
  isPlain: boolean[];
  /** Whether it is the same as the line before. */
  isCopy: boolean[];
  /** How much the picture breaks just before it, in standard deviations. */
  seam: number[];
}

function standardised(values: readonly number[]): number[] {
  const mean = values.reduce((sum, value) => sum + value, 0) / values.length;
  const spread = Math.sqrt(values.reduce((sum, value) => sum + (value - mean) ** 2, 0) / values.length) || 1;
  return values.map((value) => (value - mean) / spread);
}

function linesOf({ width, height, data }: Rgba, axis: number): Lines {
  const [length, breadth, step, stride] = axis === 0 ? [width, height, 4, width * 4] : [height, width, width * 4, 4];
  const contrast = (a: number, b: number): number => {
    const colour =
      Math.abs(data[a] - data[b]) + Math.abs(data[a + 1] - data[b + 1]) + Math.abs(data[a + 2] - data[b + 2]);
    const seen = (colour * Math.min(data[a + 3], data[b + 3])) / 255 + Math.abs(data[a + 3] - data[b + 3]);
    return Math.min(seen / FULL_CONTRAST, 1);
  };
  const lines = Array.from({ length }, (_, line) => {
    let [variety, change, crossing] = [0, 0, 0];
    for (let along = 0; along < breadth; along += Math.ceil(breadth / MOST_SAMPLES)) {
      const at = line * step + along * stride;
      const difference = line > 0 ? contrast(at, at - step) : 0;
      variety += contrast(at, line * step);
      change += difference;
      if (line > 0) crossing += ((1 - difference) * Math.min(data[at + 3], data[at - step + 3])) / 255;
    }
    return { variety, change, crossing };
  });
  // Between tiles the colours change more than they do nearby, and fewer shapes cross.
  const peaks = (measure: "change" | "crossing", reach: number): number[] =>
    standardised(
      lines.map((line, index) => {
        const near = lines.slice(Math.max(index - reach, 1), index + reach + 1);
        return index === 0 ? 0 : line[measure] - near.reduce((sum, each) => sum + each[measure], 0) / near.length;
      }),
    );
  const [changes, crossings] = [peaks("change", 3), peaks("crossing", 6)];
  const isPlain = lines.map(({ variety }) => variety === 0);
  // Between sprites that do not fill their tiles, the seam lies in a narrow strip of nothing.
  const isInStrip = (at: number): boolean =>
    isPlain[at - 1] &&
    isPlain[at] &&
    [isPlain.slice(Math.max(at - 7, 0), at), isPlain.slice(at, at + 7)].every((side) => side.includes(false));
  const seam = standardised(changes.map((change, index) => change - crossings[index]));
  return {
    length,
    isPlain,
    isCopy: lines.map(({ change }) => change === 0),
    seam: seam.map((strength, at) => (isInStrip(at) ? Math.max(strength, 2.5) : strength)),
  };
}

/** How sure it is that seams lie at each multiple of a side. Half and twice the true side both score less. */
function seamScore({ length, seam }: Lines, side: number): number {
  let [sum, count] = [0, 0];
  for (let at = side; at < length; at += side, count++) sum += Math.min(seam[at], 4);
  return count > 0 ? sum / Math.sqrt(count) : 0;
}

/** Counts the gaps of a grid if all are plain, or repeat the edges of the tiles beside them. Otherwise it gives -1. */
function countGaps({ length, isPlain, isCopy }: Lines, side: number, margin: number, spacing: number): number {
  const pitch = side + spacing;
  const count = Math.floor((length - margin + spacing) / pitch);
  const rest = length - margin - count * pitch + spacing;
  if (count < 1 || ![0, margin, spacing].includes(rest)) return -1;
  let [arePlain, areCopies] = [true, spacing === 2 * margin];
  for (let line = 0; line < length - rest && (arePlain || areCopies); line++) {
    const place = (line - margin + pitch) % pitch;
    if (line >= margin && place < side) continue;
    arePlain &&= isPlain[line];
    areCopies &&= isCopy[place < side + margin ? line : line + 1];
  }
  const touching = Array.from({ length: count }, (_, tile) => margin + tile * pitch).filter(
    (start) => !isPlain[start] || !isPlain[start + side - 1],
  );
  return (arePlain || areCopies) && touching.length > 0 ? count - 1 : -1;
}

function gridWithGaps(lines: readonly Lines[], sides: readonly number[]): SheetGrid | undefined {
  let [best, bestScore]: [SheetGrid | undefined, number] = [undefined, 1];
  for (const side of sides) {
    for (let spacing = 1; spacing <= Math.min(WIDEST_GAP, side / 4); spacing++) {
      for (let margin = 0; margin <= WIDEST_GAP; margin++) {
        const gaps = lines.map((each) => countGaps(each, side, margin, spacing));
        // Sprites that do not fill their tiles look like smaller tiles with gaps.
        const isPadding = !USUAL_SIDES.includes(side) && lines.every(({ length }) => length % (side + spacing) === 0);
        const score = gaps[0] + gaps[1] + (USUAL_SIDES.includes(side) ? 0.5 : -1) + spacing / 100;
        if (gaps.includes(-1) || isPadding || score <= bestScore) continue;
        const tileSize: Vec2 = [side, side];
        [best, bestScore] = [
          { tileSize, ...(margin > 0 && { margin: [margin, margin] }), spacing: [spacing, spacing] },
          score,
        ];
      }
    }
  }
  return best;
}

/** The size in a name such as `cave_16x16.png` or `town-32px.png`, unless that counts the tiles or measures the whole image. */
function sizeInName(name: string, { width, height }: Rgba): Vec2 | undefined {
  const [, across, down = across] = /(\d+) ?[x×] ?(\d+)/i.exec(name) ?? /(\d+) ?px/i.exec(name) ?? [];
  const size: Vec2 = [Number(across), Number(down)];
  const fits = Math.min(...size) >= SMALLEST_SIDE && size[0] <= width && size[1] <= height;
  const isCount = !size.every((side) => USUAL_SIDES.includes(side)) && USUAL_SIDES.includes(width / size[0]);
  return fits && !isCount && size[0] * size[1] < width * height ? size : undefined;
}

/** `likely` is the size of the tiles that are in use, which decides where the pixels do not. */
export function guessGrid(image: Rgba, name: string, likely: Vec2): SheetGrid {
  const lines = [linesOf(image, 0), linesOf(image, 1)];
  const named = sizeInName(name, image);
  const sides = Array.from({ length: LARGEST_SIDE - SMALLEST_SIDE + 1 }, (_, index) => SMALLEST_SIDE + index);
  const withGaps = named && named[0] !== named[1] ? undefined : gridWithGaps(lines, named ? [named[0]] : sides);
  if (withGaps || named) return withGaps ?? { tileSize: named as Vec2 };

  const scoreOf = (size: Vec2): number => {
    const seams = (seamScore(lines[0], size[0]) + seamScore(lines[1], size[1])) / Math.SQRT2;
    const wholes = size.filter((side, axis) => lines[axis].length % side === 0).length;
    const isUsual = size.every((side) => USUAL_SIDES.includes(side));
    const cutsArt = lines.some(({ length, isPlain }, axis) => isPlain.includes(false, length - (length % size[axis])));
    const inFavour = 2 * wholes + 1.5 * Number(isUsual) + 0.75 * Number(String(size) === String(likely));
    return seams + inFavour - 2.5 * Number(size[0] !== size[1]) - Number(size[0] < 16) - 3 * Number(cutsArt);
  };
  const sizes = sides
    .flatMap((side): Vec2[] => [
      [side, side],
      [side * 2, side],
      [side, side * 2],
      [side, side * 1.5],
    ])
    .filter(([width, height]) => width <= image.width && height <= image.height && Number.isInteger(height));
  const scores = sizes.map(scoreOf);
  return { tileSize: sizes[scores.indexOf(Math.max(...scores))] ?? [image.width, image.height] };
}

/** Whether an image is one large picture: it is opaque along its top or its bottom, and is named or shaped like a screen. */
export function isBackdrop({ width, height, data }: Rgba, name: string): boolean {
  const isOpaque = (row: number): boolean =>
    data.subarray(row * width * 4, (row + 1) * width * 4).every((value, at) => at % 4 < 3 || value === 255);
  const isNamedSo = /backdrop|background|parallax|(^|[^a-z])(back|bg|sky)([^a-z]|$)/i.test(name);
  const isWideScreen = Math.abs(width / height - 16 / 9) < 0.01;
  const mayBeOne = height >= SMALLEST_BACKDROP && !/tile|sheet|atlas/i.test(name);
  return mayBeOne && (isNamedSo || isWideScreen) && (isOpaque(0) || isOpaque(height - 1));
}

/** The colour that stands for transparency in an image that has none: a garish one that covers much of it. */
export function guessColorKey({ data }: Rgba): string | undefined {
  const counts = new Map([0xff00ff, 0x00ffff, 0x00ff00].map((color) => [color, 0]));
  for (let at = 0; at < data.length; at += 4) {
    if (data[at + 3] < 255) return undefined;
    const color = (data[at] << 16) | (data[at + 1] << 8) | data[at + 2];
    const count = counts.get(color);
    if (count !== undefined) counts.set(color, count + 1);
  }
  const [key] = [...counts].find(([, count]) => count > data.length / 4 / 50) ?? [];
  return key === undefined ? undefined : `#${key.toString(16).padStart(6, "0")}`;
}
