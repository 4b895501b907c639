import { LAYOUTS, type Layout } from "../../../assets/terrain/layouts.ts";
import type { Vec2 } from "../../../base/space.ts";
import type { SliceStack as Pixels } from "../../../geometry/atlas.ts";
import type { Region } from "../../../model/image-region.ts";
import { E, type Mask, N, NE, NW, S, SE, SW, W } from "../../../model/mask.ts";
import type { LayoutName } from "../../../model/settings/terrain.ts";

/** A tile's four quarters, row by row. Each has its corner bit, and the bits of the two sides next to it. */
const QUARTERS = [
  [NW, N | W],
  [NE, N | E],
  [SW, S | W],
  [SE, S | E],
];

/** Returns the region of one quarter of a tile. If the tile's size is odd, the right or lower half is the larger. */
function quarterOf([column, row]: Vec2, [width, height]: Vec2, quarter: number): Region {
  const [left, top] = [quarter & 1 ? width >> 1 : 0, quarter & 2 ? height >> 1 : 0];
  return [
    column * width + left,
    row * height + top,
    quarter & 1 ? width - left : width >> 1,
    quarter & 2 ? height - top : height >> 1,
  ];
}

const rowOf = ({ data, width }: Pixels, [x, y, length]: Region, row: number): Uint8Array =>
  data.subarray(4 * ((y + row) * width + x), 4 * ((y + row) * width + x + length));

const lookOf = (mask: Mask, quarter: number): Mask => mask & (QUARTERS[quarter][0] | QUARTERS[quarter][1]);

/** The layout in which the 47 tiles made from a strip are arranged. */
export const ASSEMBLED = LAYOUTS["blob-12x4"];

/**
 * Assembles all 47 tiles from a strip of five. Each quarter of a tile is copied from the strip tile that matches there.
 */
export function assembleStrip(image: Pixels, origin: Vec2, tileSize: Vec2): Pixels {
  const [width, height] = [ASSEMBLED.size[0] * tileSize[0], ASSEMBLED.size[1] * tileSize[1]];
  const whole = { width, height, data: new Uint8Array(width * height * 4) };
  for (const { mask, at } of ASSEMBLED.tiles) {
    for (const quarter of QUARTERS.keys()) {
      const column = LAYOUTS["strip-5x1"].tiles.findIndex(
        (tile) => lookOf(tile.mask, quarter) === lookOf(mask, quarter),
      );
      const [from, to] = [
        quarterOf([origin[0] + column, origin[1]], tileSize, quarter),
        quarterOf(at, tileSize, quarter),
      ];
      for (let row = 0; row < to[3]; row++) rowOf(whole, to, row).set(rowOf(image, from, row));
    }
  }
  return whole;
}

/**
 * Chooses among layouts of the same size. The likeliest is the one in which quarters that should look alike differ
 * least.
 */
export function likeliestLayout(names: readonly LayoutName[], image: Pixels, tileSize: Vec2): LayoutName {
  const scores = names.map((name) => mismatchOf(LAYOUTS[name], image, tileSize));
  return names[scores.indexOf(Math.min(...scores))];
}

/** Returns the mean difference between pairs of quarters that, by this layout, should look the same. */
function mismatchOf({ tiles, matching }: Layout, image: Pixels, tileSize: Vec2): number {
  let [sum, pairs] = [0, 0];
  for (const quarter of QUARTERS.keys()) {
    // In a corner layout, the bit of the diagonally opposite corner barely shows in a quarter, so it is ignored.
    const look = (mask: Mask): Mask =>
      matching === "corners" ? mask & ~QUARTERS[3 - quarter][0] : lookOf(mask, quarter);
    for (const [index, a] of tiles.entries()) {
      for (const b of tiles.slice(0, index).filter(({ mask }) => look(mask) === look(a.mask))) {
        sum += difference(image, quarterOf(a.at, tileSize, quarter), quarterOf(b.at, tileSize, quarter));
        pairs++;
      }
    }
  }
  return sum / Math.max(pairs, 1);
}

/** Sums the differences between two regions. A pixel's colour is weighted by its alpha. */
function difference(image: Pixels, a: Region, b: Region): number {
  let sum = 0;
  for (let row = 0; row < a[3]; row++) {
    const [one, other] = [rowOf(image, a, row), rowOf(image, b, row)];
    const seen = (pixels: Uint8Array, i: number): number => (i % 4 === 3 ? 255 : pixels[i]) * pixels[i | 3];
    for (let i = 0; i < one.length; i++) sum += Math.abs(seen(one, i) - seen(other, i));
  }
  return sum;
}
