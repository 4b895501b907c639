/**
 * The common form into which the 2D maps of other editors are read. It holds tiles as painted, before any rule is
 * applied.
 */

import type { Problem } from "../../../base/problem.ts";
import type { Vec2 } from "../../../base/space.ts";
import { readValue } from "../../../model/entities/field-values.ts";
import type { FieldDefinition, ValueType } from "../../../model/entities/fields.ts";
import type { Flip } from "../../../model/image-region.ts";
import type { SourceObject } from "../../../model/map-object.ts";
import type { MapTile } from "../../../model/map-tile.ts";
import type { PropertyValue } from "../../../model/properties.ts";
import type { LayerStyle } from "../../../model/tiles/layer-style.ts";

export interface MapCell {
  x: number;
  y: number;
  tile: MapTile;
  flip: Flip;
}

/**
 * A property with the type that its editor gives it. A reference names its target by the `id` of an object and of a
 * map, and points are in pixels of their layer. The value is null if none is set.
 */
export interface MapField {
  definition: FieldDefinition;
  value: PropertyValue;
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
  /** The rest of how it is drawn. An image's path is relative to the folder of the file that was opened. */
  style?: Omit<LayerStyle, "tileSize" | "offset" | "opacity">;
  /** There is at most one cell at each position. The list is left out for a layer that can hold only objects. */
  cells?: MapCell[];
  /**
   * The objects' positions do not include `offset`. `kind` is "" for an object that has no class, `tile` is the tile
   * that it shows, and `hidden` is set if the designer hid that particular object.
   */
  objects: (SourceObject & { tile?: MapTile; hidden?: boolean; fields: MapField[] })[];
}

/** A Tiled map, an LDtk level, or one tile map node of a Godot scene. */
export interface TileMap {
  name: string;
  /** This is `square` for any grid of upright rectangles. Other grids keep their editor's name, such as `isometric`. */
  grid: string;
  /** The layers are ordered from back to front. */
  layers: MapLayer[];
  /** What references from other maps call it. */
  id?: string;
  fields?: MapField[];
  /** Where it lies in its world and how large it says that it is, both in pixels. */
  inWorld?: { position: Vec2; size?: Vec2 };
  /** Its own file, if it was read as a part of a Tiled world. */
  file?: string;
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

/** A value that does not suit its type, as in a file that was changed by hand, is kept as it is. */
export function mapField(name: string, type: ValueType, value: PropertyValue): MapField {
  const suits = value === null || readValue(type, value, "2d") !== undefined;
  return { definition: { name, ...(suits ? type : { type: "any" }) }, value };
}
