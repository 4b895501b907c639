/** What the readers of other editors' 2D maps give: tiles as they stand, with no rule applied yet. */

import type { Problem } from "../../../base/problem.ts";
import type { Vec2 } from "../../../base/space.ts";
import type { Flip } from "../../../model/image-region.ts";
import type { MapObject } from "../../../model/map-object.ts";
import type { MapTile } from "../../../model/map-tile.ts";

export interface MapCell {
  x: number;
  y: number;
  tile: MapTile;
  flip: Flip;
}

export interface MapLayer {
  name: string;
  /** False also where a group or a node above it is hidden. */
  visible: boolean;
  /** Pixels a cell. */
  tileSize: Vec2;
  /** What gives its `tileSize` cannot be read, and one of the `artProblems` says why. */
  sizeIsGuessed?: boolean;
  /** In pixels, with that of the groups above it. */
  offset: Vec2;
  opacity: number;
  /** At most one for a place. Left out for a layer that can hold only objects. */
  cells?: MapCell[];
  /**
   * Their positions do not include `offset`. `kind` is "" for one that has no class, `tile` is the one it shows, and
   * `hidden` is set where the designer hid that one object.
   */
  objects: (MapObject & { tile?: MapTile; hidden?: boolean })[];
}

/** A Tiled map, an LDtk level, or one tile map node of a Godot scene. */
export interface TileMap {
  name: string;
  /** `square` for any upright rectangles. Otherwise what its editor calls it, such as `isometric` or `hexagonal`. */
  grid: string;
  /** From the back to the front. */
  layers: MapLayer[];
}

export interface TileMapFile {
  maps: TileMap[];
  /** Warnings that bear on which cells and objects there are. */
  problems: Problem[];
  /** Warnings that matter only where tiles are drawn as they stand: images that are missing, and what is not carried over. */
  artProblems: Problem[];
}
