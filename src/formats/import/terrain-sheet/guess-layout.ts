/** Tells from a sheet's pixels which layout it has, and whether it has one at all. */

import { LAYOUTS, type Layout, placedLayout } from "../../../assets/terrain/layouts.ts";
import type { ArtCell } from "../../../assets/terrain/terrain-sheet.ts";
import { TilesetTiles } from "../../../assets/tilesets/tiles.ts";
import type { Image } from "../../../base/files.ts";
import { errorIn, type Problem, problemIn } from "../../../base/problem.ts";
import type { Vec2 } from "../../../base/space.ts";
import type { SliceStack as Pixels } from "../../../geometry/atlas.ts";
import { E, type Mask, N, NE, NW, S, SE, SW, W } from "../../../model/mask.ts";
import { LAYOUT_NAMES, type LayoutName, type Matching, type Terrain } from "../../../model/settings/terrain.ts";
import { toRgba } from "../atlas/pixels.ts";
import { lookOf, QUARTERS } from "./quarters.ts";
import { type PixelSource, TileFace, tilePixels } from "./tile-pixels.ts";

/** A sheet that is cut into tiles. */
export interface CutSheet extends ArtCell {
  from: TilesetTiles;
  pixelsOf: PixelSource;
}

interface SeenTile {
  mask: Mask;
  pixels: Pixels;
}

/** Tiles are taken for a layout only if their `seamRatio` is below this. */
const CLEAR_SEAMS = 0.6;
/** At this ratio, tiles that should join do so no better than tiles that should not. */
const UNRELATED_SEAMS = 1;
/** Quarters that should look alike differ by less than this share of what other quarters differ by. */
const SIMILAR_QUARTERS = 0.5;
const REPEATED_QUARTERS = 0.25;
const MANY_TILES = 16;
/** An image is not taken for a sheet of tiles that are smaller than this many pixels. */
const SMALLEST_TILE = 8;

function seenTiles({ from, pixelsOf }: CutSheet, tiles: Layout["tiles"]): SeenTile[] | undefined {
  const seen = tiles.flatMap(({ mask, at }) => {
    const picture = from.get(at)?.picture;
    return picture ? { mask, pixels: tilePixels(pixelsOf, picture, 0) } : [];
  });
  const isAlike = ({ pixels }: SeenTile): boolean => pixels.data.length === seen[0].pixels.data.length;
  return seen.length === tiles.length && seen.every(isAlike) ? seen : undefined;
}

const faceOf = (sheet: CutSheet, tiles: readonly SeenTile[]): TileFace =>
  new TileFace(sheet, tiles.reduce((a, b) => (b.mask > a.mask ? b : a)).pixels);

/** One channel of a pixel. A colour is weighted by its alpha. */
const shown = (data: Uint8Array, index: number): number => (index % 4 === 3 ? 255 : data[index]) * data[index | 3];

/** Chooses among layouts of one size: the likeliest is the one in which quarters that should look alike differ least. */
export function likeliestLayout(names: readonly LayoutName[], sheet: CutSheet, origin?: Vec2): LayoutName {
  if (names.length === 1) return names[0];
  const scores = names.map((name) => {
    const tiles = seenTiles(sheet, placedLayout(name, origin));
    return tiles ? quarterDifferences(sheet, tiles, LAYOUTS[name].matching).alike : Number.POSITIVE_INFINITY;
  });
  return names[scores.indexOf(Math.min(...scores))];
}

/** The mean difference between two quarters that should look alike, and between two that should not. */
function quarterDifferences(
  sheet: CutSheet,
  tiles: readonly SeenTile[],
  matching: Matching,
): { alike: number; unlike: number } {
  const [{ width, height }, face] = [tiles[0].pixels, faceOf(sheet, tiles)];
  const channels = QUARTERS.map((): number[] => []);
  for (let pixel = 0; pixel < width * height; pixel++) {
    const [x, y] = face.placeOf(pixel % width, Math.floor(pixel / width));
    channels[Number(x >= 0.5) + 2 * Number(y >= 0.5)].push(pixel * 4, pixel * 4 + 1, pixel * 4 + 2, pixel * 4 + 3);
  }
  const [alike, unlike] = [
    { sum: 0, pairs: 0 },
    { sum: 0, pairs: 0 },
  ];
  for (const quarter of QUARTERS.keys()) {
    for (const [index, a] of tiles.entries()) {
      for (const b of tiles.slice(0, index)) {
        const tally = lookOf(a.mask, quarter, matching) === lookOf(b.mask, quarter, matching) ? alike : unlike;
        for (const at of channels[quarter]) tally.sum += Math.abs(shown(a.pixels.data, at) - shown(b.pixels.data, at));
        tally.pairs++;
      }
    }
  }
  return { alike: alike.sum / Math.max(alike.pairs, 1), unlike: unlike.sum / Math.max(unlike.pairs, 1) };
}

/** The bits that must agree where two tiles meet: the first tile's, and the second's. The side's own bit comes first. */
const SEAMS = [
  {
    axis: 0,
    blob: [
      [E, N, NE, S, SE],
      [W, N, NW, S, SW],
    ],
    corners: [
      [NE, SE],
      [NW, SW],
    ],
  },
  {
    axis: 1,
    blob: [
      [S, W, SW, E, SE],
      [N, W, NW, E, NE],
    ],
    corners: [
      [SW, SE],
      [NW, NE],
    ],
  },
];
/** A tile's side is compared by the mean colours of this many stretches, so that a rough texture does not count. */
const STRETCHES = 4;
const SAMPLES = 4;

/**
 * Compares the seams between tiles that may lie side by side with those between tiles that may not. The ratio is near 0
 * for tiles that have these masks, and near 1 for unrelated ones. It is NaN if all tiles look alike.
 */
export function seamRatio(sheet: CutSheet, marks: Layout["tiles"], matching: Matching): number {
  const tiles = seenTiles(sheet, marks);
  const isBlank = ({ mask, pixels }: SeenTile): boolean =>
    mask !== 0 && !pixels.data.some((value, index) => index % 4 === 3 && value > 0);
  if (!tiles || tiles.some(isBlank)) return Number.POSITIVE_INFINITY;
  const face = faceOf(sheet, tiles);
  // The samples lie just inside the cell, and a little deeper in a diamond, whose edges are steps of pixels.
  const inset = (sheet.shape === "square" ? 0.5 : 1) / Math.min(...sheet.cellSize);
  const sideOf = ({ pixels: { width, height, data } }: SeenTile, axis: number, across: number): number[] => {
    const colours = new Array<number>(STRETCHES * 4).fill(0);
    for (let sample = 0; sample < STRETCHES * SAMPLES; sample++) {
      const along = inset + ((sample + 0.5) / (STRETCHES * SAMPLES)) * (1 - 2 * inset);
      const [x, y] = face.pixelOf(axis === 0 ? [across, along] : [along, across]).map(Math.floor);
      const pixel = Math.min(Math.max(y, 0), height - 1) * width + Math.min(Math.max(x, 0), width - 1);
      for (let channel = 0; channel < 4; channel++)
        colours[Math.floor(sample / SAMPLES) * 4 + channel] += shown(data, pixel * 4 + channel);
    }
    return colours;
  };
  const [fitting, clashing] = [[] as number[], [] as number[]];
  for (const { axis, blob, corners } of SEAMS) {
    const [ours, theirs] = matching === "corners" ? corners : blob;
    const [far, near] = [1 - inset, inset].map((across) => tiles.map((tile) => sideOf(tile, axis, across)));
    for (const [first, a] of tiles.entries()) {
      for (const [second, b] of tiles.entries()) {
        const isAgreed = (bit: Mask, index: number): boolean => !(a.mask & bit) === !(b.mask & theirs[index]);
        const difference = far[first].reduce((sum, value, index) => sum + Math.abs(value - near[second][index]), 0);
        if (matching === "corners") (ours.every(isAgreed) ? fitting : clashing).push(difference);
        else if (!isAgreed(ours[0], 0)) clashing.push(difference);
        else if (a.mask & ours[0] && ours.every(isAgreed)) fitting.push(difference);
      }
    }
  }
  // One picture that is cut up has a few clashes, at its rim. In a real layout nearly all of them show.
  const mildClash = clashing.sort((a, b) => a - b)[Math.floor(clashing.length / (matching === "corners" ? 2 : 4))];
  return fitting.reduce((sum, value) => sum + value, 0) / fitting.length / mildClash;
}

export type FoundLayout = Pick<Terrain, "origin" | "innerCorners"> & { layout: LayoutName };

/** Two ratios that are near 0 for tiles which have a layout, and near 1 for others. Both are NaN for a plain sheet. */
function evidenceFor(
  sheet: CutSheet,
  { layout, origin, innerCorners }: FoundLayout,
): { seams: number; quarters: number } {
  const [marks, { matching }] = [placedLayout(layout, origin, innerCorners), LAYOUTS[layout]];
  const tiles = seenTiles(sheet, marks);
  const { alike, unlike } = tiles ? quarterDifferences(sheet, tiles, matching) : { alike: 1, unlike: 1 };
  return { seams: seamRatio(sheet, marks, matching), quarters: alike / unlike };
}

/**
 * Whether the pixels clearly show a layout at some place of a sheet. One picture that is cut up has good seams too, but its
 * quarters do not repeat. Among many tiles, quarters that repeat are enough, since a template's seams have lines on them.
 */
export function showsLayout(sheet: CutSheet, found: FoundLayout): boolean {
  const { seams, quarters } = evidenceFor(sheet, found);
  const repeats = LAYOUTS[found.layout].tiles.length >= MANY_TILES && quarters < REPEATED_QUARTERS;
  return (seams < CLEAR_SEAMS && quarters < SIMILAR_QUARTERS) || (repeats && !(seams >= UNRELATED_SEAMS));
}

/** Whether the tiles at some place of a sheet are plainly not those of a layout. */
export function contradictsLayout(sheet: CutSheet, found: FoundLayout): boolean {
  if (found.layout === "single") return false;
  const { seams, quarters } = evidenceFor(sheet, found);
  return seams >= UNRELATED_SEAMS || (quarters >= SIMILAR_QUARTERS && !(seams < CLEAR_SEAMS));
}

/** The layout that a region of a sheet has the size of. A 5 x 3 region is a box with its inner corners beside it. */
export function layoutOfRegion(sheet: CutSheet, [left, top]: Vec2, size: Vec2): FoundLayout | undefined {
  const origin: Vec2 | undefined = left || top ? [left, top] : undefined;
  if (String(size) === "5,3") return { layout: "box-3x3", origin, innerCorners: [left + 3, top] };
  const fitting = LAYOUT_NAMES.filter((name) => String(LAYOUTS[name].size) === String(size));
  return fitting.length > 0 ? { layout: likeliestLayout(fitting, sheet, origin), origin } : undefined;
}

export type ProposedTerrain = FoundLayout & Pick<Terrain, "shape" | "cellSize"> & { tileSize: Vec2 };

/** The settings with which an image is one layout and nothing else, if its pixels clearly say so. */
export function proposedTerrain(image: Image): ProposedTerrain | undefined {
  const pixels = toRgba(image);
  const sizes = new Map(
    [...Object.values(LAYOUTS).map(({ size }) => size), [5, 3] as const].map((size) => [String(size), size]),
  );
  // A box may pass for a layout of more and smaller tiles, so the larger tiles are tried first.
  for (const size of [...sizes.values()].sort((a, b) => a[0] * a[1] - b[0] * b[1])) {
    const tileSize: Vec2 = [image.width / size[0], image.height / size[1]];
    if (!tileSize.every((side) => side % 2 === 0 && side >= SMALLEST_TILE)) continue;
    const from = new TilesetTiles({ name: "", sheet: "", tileSize }, new Map([["", [image.width, image.height]]]));
    const cell = artCellOf(from, () => pixels);
    if (cell.shape === "square" && tileSize[0] !== tileSize[1]) continue;
    const sheet = { ...cell, from, pixelsOf: () => pixels };
    const found = layoutOfRegion(sheet, [0, 0], size);
    if (found && showsLayout(sheet, found)) return { ...found, tileSize, ...(cell.shape === "isometric" && cell) };
  }
  return undefined;
}

/** How many tiles of a sheet are looked at to tell whether it is isometric. */
const LOOKED_AT = 64;

/** Tiles are isometric if, all laid over one another, they widen from a tip at the top as a diamond does. */
export function artCellOf(from: TilesetTiles, pixelsOf: PixelSource): ArtCell {
  const { tileSize } = from.tileset;
  const [columns, rows] = from.sheetSize ?? [0, 0];
  const widths = new Array<number>(tileSize[1]).fill(0);
  for (let index = 0; index < Math.min(columns * rows, LOOKED_AT); index++) {
    const picture = from.get([index % columns, Math.floor(index / columns)])?.picture;
    const { data, width } = picture ? tilePixels(pixelsOf, picture, 0) : { data: [], width: 0 };
    for (const row of widths.keys()) {
      let count = 0;
      for (let x = 0; x < width; x++) count += Number(data[(row * width + x) * 4 + 3] >= 128);
      widths[row] = Math.max(widths[row], count);
    }
  }
  const [tip, widest] = [widths.findIndex((count) => count > 0), widths.findIndex((count) => count >= tileSize[0] - 2)];
  const rise = widest - tip + 1;
  const half = widths[(tip + widest) >> 1] / tileSize[0];
  if (tip < 0 || rise < tileSize[0] / 8 || widths[tip] > tileSize[0] / 4 || Math.abs(half - 0.5) > 0.2)
    return { shape: "square", cellSize: tileSize };
  // Most diamonds are as high as their tile, or half as high as they are wide.
  const height = [tileSize[1], tileSize[0] / 2].find(
    (each) => Number.isInteger(each) && Math.abs(each - 2 * rise) <= 2,
  );
  return { shape: "isometric", cellSize: [tileSize[0], height ?? 2 * rise] };
}

/** Works out the layout of a terrain that names none, and whose sheet must then hold nothing else. */
export function layoutOfWholeSheet(
  { name, origin }: Terrain,
  sheet: CutSheet,
): { layout: LayoutName; warnings: Problem[] } {
  const { sheet: path, tileSize, margin = [0, 0], spacing = [0, 0] } = sheet.from.tileset;
  const advice = `Mark its tiles in the editor, or give "${name}" a "layout", and an "origin" if that does not start at the top left.`;
  if (path === undefined)
    throw errorIn(
      sheet.from.tileset.name,
      "unknown-layout",
      `this tileset has no sheet, so "${name}" must list its "tiles".`,
    );
  const image = sheet.pixelsOf(path);
  const count = sheet.from.sheetSize ?? [0, 0];
  const isWhole = [image.width, image.height].every(
    (side, axis) => side <= 2 * margin[axis] + count[axis] * (tileSize[axis] + spacing[axis]),
  );
  const fitting = LAYOUT_NAMES.filter((each) => !origin && isWhole && String(LAYOUTS[each].size) === String(count));
  if (fitting.length > 0) {
    const layout = likeliestLayout(fitting, sheet);
    const message = `"${name}" is read as the layout ${layout}, which has this size, but its tiles do not seem to join that way. ${advice}`;
    return {
      layout,
      warnings: contradictsLayout(sheet, { layout }) ? [problemIn(path, "warning", "unknown-layout", message)] : [],
    };
  }
  const other = origin ? undefined : proposedTerrain({ ...image, channels: 4 });
  const settings = other && JSON.stringify(other).slice(1, -1).replace(/[:,]/g, "$& ");
  const size = `${image.width} x ${image.height} pixels, in tiles of ${tileSize.join(" x ")}`;
  const mend = settings ? `It looks like a terrain with these settings: ${settings}.` : advice;
  throw errorIn(path, "unknown-layout", `the layout of "${name}" cannot be told from its size: ${size}. ${mend}`);
}
