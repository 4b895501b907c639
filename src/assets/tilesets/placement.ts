/** Where a tile's picture and its polygons lie in a cell. The editor and every exporter ask here, so they agree. */

import type { Vec2 } from "../../base/space.ts";
import { turnPoint } from "../../geometry/outlines.ts";
import { FLIP_H, FLIP_V, type Flip, type Region, TRANSPOSE } from "../../model/image-region.ts";
import type { TileAnchor } from "../../model/tiles/tileset.ts";
import type { Tile } from "./tiles.ts";

/** Each anchor's place in a box, from 0 to 1. */
const ANCHORS: Record<TileAnchor, Vec2> = { "bottom-left": [0, 1], centre: [0.5, 0.5], "top-left": [0, 0] };

/** Mirrors a step, such as the one from a picture's centre to one of its points. */
export function flipStep([x, y]: Vec2, flip: Flip): Vec2 {
  const [right, down] = flip & TRANSPOSE ? [y, x] : [x, y];
  return [flip & FLIP_H ? 0 - right : right, flip & FLIP_V ? 0 - down : down];
}

const sizeOf = ({ picture, tileset }: Tile): Vec2 =>
  picture ? [picture.region[2], picture.region[3]] : tileset.tileSize;

/** How much a tile's picture is scaled to fit its cell. */
export function scaleOfTile(tile: Tile, cell: Vec2): Vec2 {
  const [{ fit }, size] = [tile.tileset, sizeOf(tile)];
  const [across, down] = fit ? [cell[0] / size[0], cell[1] / size[1]] : [1, 1];
  return fit === "contain" ? [Math.min(across, down), Math.min(across, down)] : [across, down];
}

/**
 * The box that a tile's picture fills once it is flipped, in pixels from the top left corner of the box around its cell.
 * A centred tile's offset is flipped with it, as in Godot. Any other keeps its offset, as in Tiled. A tile with a
 * `rotation` is turned about the middle of this box.
 */
export function tileBox(tile: Tile, flip: Flip, cell: Vec2): Region {
  const { anchor = "bottom-left", offset: shared = [0, 0] } = tile.tileset;
  const { offset: own = [0, 0] } = tile.settings;
  const scale = scaleOfTile(tile, cell);
  const scaled = ([x, y]: Vec2): Vec2 => [x * scale[0], y * scale[1]];
  const offset = flipStep(scaled([shared[0] + own[0], shared[1] + own[1]]), anchor === "centre" ? flip : 0);
  const size = flipStep(scaled(sizeOf(tile)), flip & TRANSPOSE);
  // A picture that is fitted to its cell stands in the middle of a box of that size.
  const room = tile.tileset.fit ? flipStep(cell, flip & TRANSPOSE) : size;
  const [x, y] = ANCHORS[anchor].map(
    (share, axis) => (cell[axis] - room[axis]) * share + (room[axis] - size[axis]) / 2 + offset[axis],
  );
  return [x, y, ...size];
}

/** Takes the points of one of a tile's polygons to pixels from the top left corner of the box around its cell. */
export function placedPoints(tile: Tile, flip: Flip, cell: Vec2, points: readonly Vec2[]): Vec2[] {
  const [left, top, width, height] = tileBox(tile, flip, cell);
  const [size, scale, { rotation }] = [sizeOf(tile), scaleOfTile(tile, cell), tile.settings];
  return points.map(([x, y]) => {
    const step: Vec2 = [(x - size[0] / 2) * scale[0], (y - size[1] / 2) * scale[1]];
    const [right, down] = flipStep(rotation ? turnPoint(step, rotation) : step, flip);
    return [left + width / 2 + right, top + height / 2 + down];
  });
}
