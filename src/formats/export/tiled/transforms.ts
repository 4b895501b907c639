/** Works out how Tiled can show a picture that is flipped, turned, scaled or slanted. */

import { flipStep, placedPoints } from "../../../assets/tilesets/placement.ts";
import type { Tile } from "../../../assets/tilesets/tiles.ts";
import type { Rgba } from "../../../assets/tilesets/transparency.ts";
import type { Vec2 } from "../../../base/space.ts";
import { turnPoint } from "../../../geometry/outlines.ts";
import { inverted, type Transform2D, transformed } from "../../../geometry/transform-2d.ts";
import { FLIP_H, FLIP_V, type Flip, type Region, TRANSPOSE } from "../../../model/image-region.ts";

/** In a hexagonal map, Tiled reads the bit that transposes a tile as a turn of 60 degrees, and this one as 120. */
export const HEX_TURN = 8;

/** The transform that takes (0, 0), (1, 0) and (0, 1) where a function does. */
export function transformLike(move: (point: Vec2) => Vec2): Transform2D {
  const [origin, right, down] = [move([0, 0]), move([1, 0]), move([0, 1])];
  return [right[0] - origin[0], right[1] - origin[1], down[0] - origin[0], down[1] - origin[1], ...origin];
}

/** Takes the pixels of a tile's picture to those of the box around its cell. */
export const tileTransform = (tile: Tile, flip: Flip, cell: Vec2): Transform2D =>
  transformLike((point) => placedPoints(tile, flip, cell, [point])[0]);

/** The bits with which Tiled lays a tile as a transform does, if any do. */
export function tiledFlipOf(transform: Transform2D, isHexagonal: boolean): Flip | undefined {
  const laid = (step: Vec2, bits: Flip): Vec2 =>
    isHexagonal
      ? turnPoint(flipStep(step, bits & (FLIP_H | FLIP_V)), (bits & TRANSPOSE ? 60 : 0) + (bits & HEX_TURN ? 120 : 0))
      : flipStep(step, bits);
  return Array.from({ length: isHexagonal ? 2 * HEX_TURN : HEX_TURN }, (_, bits) => bits).find((bits) =>
    [...laid([1, 0], bits), ...laid([0, 1], bits)].every((part, index) => Math.abs(part - transform[index]) < 1e-6),
  );
}

/** The box around a picture of this size, once it is transformed. */
export function boxAround(transform: Transform2D, [width, height]: Vec2): Region {
  const corners = [0, width].flatMap((x) => [0, height].map((y) => transformed(transform, [x, y])));
  const [[left, right], [top, bottom]] = [0, 1].map((axis) =>
    [Math.min, Math.max].map((most) => Math.round(most(...corners.map((corner) => corner[axis])) * 1e6) / 1e6),
  );
  return [left, top, right - left, bottom - top];
}

/** The red, green, blue and alpha of a colour, from 0 to 1. */
const channelsOf = (color = "#ffffff"): number[] =>
  [1, 3, 5, 7].map((at) => Number.parseInt(color.slice(at, at + 2) || "ff", 16) / 255);

/** Draws a region of an image into a new one of this size, as Godot draws it with sharp pixels. */
export function drawn(image: Rgba, region: Region, transform: Transform2D, [width, height]: Vec2, tint?: string): Rgba {
  const [data, back, shares] = [new Uint8Array(width * height * 4), inverted(transform), channelsOf(tint)];
  for (let y = 0; y < height; y++) {
    for (let x = 0; x < width; x++) {
      const [column, row] = transformed(back, [x + 0.5, y + 0.5]).map(Math.floor);
      if (column < 0 || row < 0 || column >= region[2] || row >= region[3]) continue;
      const from = ((region[1] + row) * image.width + region[0] + column) * 4;
      for (let channel = 0; channel < 4; channel++)
        data[(y * width + x) * 4 + channel] = Math.round(image.data[from + channel] * shares[channel]);
    }
  }
  return { width, height, data };
}
