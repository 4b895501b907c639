/**
 * The common form into which the 2D maps of other editors are read. It holds tiles as painted, before any rule is
 * applied.
 */

import type { Problem } from "../../../base/problem.ts";
import type { Vec2 } from "../../../base/space.ts";
import type { Flip, ImageRegion } from "../../../model/image-region.ts";
import type { MapObject } from "../../../model/map-object.ts";

/** A Tiled or LDtk tileset, a source of a Godot TileSet, or the values of an LDtk IntGrid layer. */
export interface TileSheet {
  name: string;
  /**
   * The image's path, as `Files` finds it. It is left out if the sheet has no single image, or if that cannot be found.
   */
  image?: string;
  /** The image's size in pixels, if the reader had to decode it. */
  imageSize?: Vec2;
  /**
   * Whether the tiles are scenery that the editor placed automatically, as in LDtk's auto-layers. They are never icons.
   */
  isArt?: boolean;
  /** Whether the tiles are values without pictures, as in an IntGrid. They are always icons. */
  isValues?: boolean;
}

/** One kind of tile. All cells that hold it share this object. */
export interface MapTile {
  /** The name is unique in the file, and stays the same however the map was saved. */
  name: string;
  sheet: TileSheet;
  /** The tile's number in its sheet, if the format has one. */
  id?: number;
  /** The tile's column and row in its sheet, if they are known. */
  at?: Vec2;
  /** What the designer called it: a Tiled tile's class, or an IntGrid value's identifier. */
  label?: string;
  /** This is left out if the tile's image cannot be found. */
  picture?: ImageRegion;
}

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
