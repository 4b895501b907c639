import { flipStep } from "../../../assets/tilesets/placement.ts";
import type { Vec2 } from "../../../base/space.ts";
import { type Transform2D, transformed } from "../../../geometry/transform-2d.ts";
import { FLIP_H, FLIP_V, type Region, TRANSPOSE } from "../../../model/image-region.ts";
import type { TileFit } from "../../../model/tiles/tileset.ts";
import type { MapContext } from "./map-context.ts";
import type { ObjectPicture } from "./objects.ts";
import type { TileEntry } from "./tile-entries.ts";
import { boxAround, tiledFlipOf } from "./transforms.ts";

/**
 * Adds a tile to the map's tilesets, so that it is shown where a transform puts its picture: in pixels from the top left
 * corner of the box around a cell. Without a `cell`, the tile is for an object. A picture that Tiled cannot lay so is
 * drawn anew.
 */
export function showTile(
  context: MapContext,
  entry: TileEntry,
  transform: Transform2D,
  cell?: Vec2,
  fit?: TileFit,
): ObjectPicture | undefined {
  const { grid, tilesets } = context;
  const [, , ...size] = entry.picture.region;
  const added = (shown: TileEntry | undefined, box: Region, flip: number, offset: Vec2): ObjectPicture | undefined => {
    const slot = shown && tilesets.add(shown, cell && offset);
    return slot && { slot, box, flip };
  };
  /** Tiled stands a picture on the bottom left corner of its cell. */
  const fromCorner = ([left, top, , height]: Region): Vec2 => [left, top + height - (cell?.[1] ?? 0)];

  const isHexagonal = cell !== undefined && grid.space.grid.shape === "hexagonal";
  const flip = tiledFlipOf(transform, isHexagonal);
  if (flip !== undefined) {
    const [width, height] = flipStep(size, isHexagonal ? 0 : flip & TRANSPOSE);
    const [x, y] = transformed(transform, [size[0] / 2, size[1] / 2]);
    const box: Region = [x - width / 2, y - height / 2, width, height];
    return added(entry, box, flip, fromCorner(box));
  }

  // Tiled can scale a picture to the map's cells. That keeps all its detail, which matters only if it gets smaller.
  const [a, b, c, d, x, y] = transform;
  const around = boxAround(transform, size);
  const isShrunk = Math.abs(a * d) < 1 && String(around.slice(2)) === String(cell);
  if (cell && String(cell) === String(grid.space.size) && b === 0 && c === 0 && (fit || isShrunk)) {
    const fillmode = fit === "contain" ? "preserve-aspect-fit" : undefined;
    const [right, down] = [0, 1].map(
      (axis) => (around[axis] - (cell[axis] - around[axis + 2]) / 2) / Math.abs([a, d][axis]),
    );
    const fitted: TileEntry = { ...entry, shared: { ...entry.shared, tilerendersize: "grid", fillmode } };
    return added(fitted, around, (a < 0 ? FLIP_H : 0) | (d < 0 ? FLIP_V : 0), [right, down]);
  }

  const [left, top] = [Math.floor(around[0]), Math.floor(around[1])];
  const whole: Vec2 = [Math.ceil(around[0] + around[2]) - left, Math.ceil(around[1] + around[3]) - top];
  const box: Region = [left, top, ...whole];
  return added(tilesets.redrawn(entry, [a, b, c, d, x - left, y - top], whole), box, 0, fromCorner(box));
}
