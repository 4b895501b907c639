/**
 * The common form into which the 2D maps of other editors are read. It holds tiles as painted, before any rule is
 * applied.
 */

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
  /** A layer also counts as hidden if a group or a node above it is hidden. */
  visible: boolean;
  /** The size of a cell, in pixels. */
  tileSize: Vec2;
  /** Whether `tileSize` is a guess because its source could not be read. One of the `artProblems` then says why. */
  sizeIsGuessed?: boolean;
  /** The layer's offset in pixels, including the offsets of the groups above it. */
  offset: Vec2;
  opacity: number;
  /** There is at most one cell at each position. The list is left out for a layer that can hold only objects. */
  cells?: MapCell[];
  /**
   * The objects' positions do not include `offset`. `kind` is "" for an object that has no class, `tile` is the tile
   * that it shows, and `hidden` is set if the designer hid that particular object.
   */
  objects: (MapObject & { tile?: MapTile; hidden?: boolean })[];
}

/** A Tiled map, an LDtk level, or one tile map node of a Godot scene. */
export interface TileMap {
  name: string;
  /** This is `square` for any grid of upright rectangles. Other grids keep their editor's name, such as `isometric`. */
  grid: string;
  /** The layers are ordered from back to front. */
  layers: MapLayer[];
}

export interface TileMapFile {
  maps: TileMap[];
  /** Warnings that affect which cells and objects there are. */
  problems: Problem[];
  /**
   * Warnings that matter only if the tiles are drawn as painted, such as those about missing images and unsupported
   * features.
   */
  artProblems: Problem[];
}
