/** Says what becomes of a tileset's tiles when its sheet is cut by another grid. */

import { flipStep } from "../../../assets/tilesets/placement.ts";
import { regionOfTiles, type SheetGrid, tileAtPixel } from "../../../assets/tilesets/sheet-grid.ts";
import { withoutUndefined } from "../../../base/collections.ts";
import { cellKey, type Vec2 } from "../../../base/space.ts";
import { FLIP_H, FLIP_V, type Flip, TRANSPOSE } from "../../../model/image-region.ts";
import { type TileId, type TilePolygon, type TileSettings, tileKey } from "../../../model/tiles/tileset.ts";
import type { PatternTile } from "./patterns.ts";

/** The flip that undoes another. */
const opposite = (flip: Flip): Flip =>
  flip & TRANSPOSE ? TRANSPOSE | (flip & FLIP_H ? FLIP_V : 0) | (flip & FLIP_V ? FLIP_H : 0) : flip;

/**
 * Each tile becomes the one that now lies under its middle. Where the new size is a whole part or a whole multiple of the old
 * one, cells are split or merged as the tiles are, so that a level keeps its picture.
 */
export class Regridding {
  /** How many new tiles lie across and down an old one, if tiles are split or merged. */
  readonly factor: Vec2 | undefined;
  private readonly from: SheetGrid;
  private readonly to: SheetGrid;
  private readonly scale: Vec2;

  constructor(from: SheetGrid, to: SheetGrid) {
    const [across, down] = [0, 1].map((axis) => from.tileSize[axis] / to.tileSize[axis]);
    const isWhole = [0, 1].every(
      (axis) => from.tileSize[axis] % to.tileSize[axis] === 0 || to.tileSize[axis] % from.tileSize[axis] === 0,
    );
    this.from = from;
    this.to = to;
    this.scale = [1 / across, 1 / down];
    this.factor = isWhole && (across !== 1 || down !== 1) ? [across, down] : undefined;
  }

  /** The new tile under a point of an old one. `share` is measured from its middle, in parts of its size. */
  tileFor([column, row, alternative]: TileId, share: Vec2 = [0, 0]): TileId {
    const [left, top, width, height] = regionOfTiles(this.from, [column, row, 1, 1]);
    const pixel: Vec2 = [left + width * (0.5 + share[0]), top + height * (0.5 + share[1])];
    const [x, y] = tileAtPixel(this.to, pixel).map((place) => Math.max(place, 0));
    return alternative && !this.factor ? [x, y, alternative] : [x, y];
  }

  /** The same cells with their new tiles. */
  inPlace(tiles: readonly PatternTile[]): PatternTile[] {
    return tiles.map(({ at, cell }) => ({ at, cell: { ...cell, tile: cell.tile && this.tileFor(cell.tile) } }));
  }

  /** The cells that show the same on a grid whose cells have the new size. */
  resized(tiles: readonly PatternTile[]): PatternTile[] {
    const { factor } = this;
    if (!factor) return this.inPlace(tiles);
    const [columns, rows] = factor.map(Math.ceil);
    const pieces = tiles.flatMap(({ at, cell }) =>
      Array.from({ length: columns * rows }, (_, index): PatternTile => {
        const [x, y] = [index % columns, Math.floor(index / columns)];
        const share = flipStep([(x + 0.5) / columns - 0.5, (y + 0.5) / rows - 0.5], opposite(cell.flip ?? 0));
        return {
          at: [
            Math.floor((at[0] + (x + 0.5) / columns) * factor[0]),
            Math.floor((at[1] + (y + 0.5) / rows) * factor[1]),
          ],
          cell: { ...cell, tile: cell.tile && this.tileFor(cell.tile, share) },
        };
      }),
    );
    return [...new Map(pieces.map((piece) => [cellKey(...piece.at), piece])).values()];
  }

  /** Settings follow their tiles, and polygons are scaled. Tiles that are split or merged keep none. */
  settingsFor(all: readonly TileSettings[]): TileSettings[] {
    if (this.factor) return [];
    const scaled = <T extends TilePolygon>(polygons: readonly T[] | undefined): T[] | undefined =>
      polygons?.map((each) => ({
        ...each,
        points: each.points.map(([x, y]) => [x * this.scale[0], y * this.scale[1]]),
      }));
    const moved = all.map((each) => ({
      ...each,
      tile: this.tileFor(each.tile),
      collision: scaled(each.collision),
      navigation: scaled(each.navigation),
      occluders: scaled(each.occluders),
      animation: each.animation?.map((frame) => ({ ...frame, tile: this.tileFor(frame.tile) })),
    }));
    return [...new Map(moved.map((each) => [tileKey(each.tile), withoutUndefined(each) as TileSettings])).values()];
  }
}
