/**
 * The common form into which the 2D maps of other editors are read. It holds tiles as painted, before any rule is
 * applied.
 */

import type { Image } from "../../../base/files.ts";
import type { Problem } from "../../../base/problem.ts";
import type { Vec2 } from "../../../base/space.ts";
import { readValue } from "../../../model/entities/field-values.ts";
import type { FieldDefinition, ValueType } from "../../../model/entities/fields.ts";
import type { EntityLabel, EntityPicture, OutlineKind } from "../../../model/entities/figure.ts";
import type { Flip } from "../../../model/image-region.ts";
import type { SourceObject } from "../../../model/map-object.ts";
import type { MapTile } from "../../../model/map-tile.ts";
import type { PropertyValue } from "../../../model/properties.ts";
import type { Terrain } from "../../../model/settings/terrain.ts";
import type { Grid } from "../../../model/tiles/grid.ts";
import type { LayerStyle } from "../../../model/tiles/layer-style.ts";
import type { Tileset } from "../../../model/tiles/tileset.ts";

export interface MapCell {
  x: number;
  y: number;
  tile: MapTile;
  flip: Flip;
  /** The alternative of the tile that it shows, in the tile's tileset. */
  alternative?: number;
}

/**
 * A property with the type that its editor gives it. A reference names its target by the `id` of an object and of a
 * map, and points are in pixels of their layer. The value is null if none is set.
 */
export interface MapField {
  definition: FieldDefinition;
  value: PropertyValue;
}

/** Its position does not include its layer's offset, and its `kind` is "" if it has no class. */
export interface LayerObject extends SourceObject {
  fields: MapField[];
  /** The tile that it shows. That fills its box, unless `tileDrawing` says otherwise. */
  tile?: MapTile;
  tileDrawing?: Omit<EntityPicture, "tileset" | "tile" | "flip">;
  label?: EntityLabel;
  /** It is a polygon by default if it has points, and otherwise a rectangle if it has a size. */
  outline?: OutlineKind;
  /** How opaque its outline is in its editor, if that is less than 1. */
  opacity?: number;
  /** Its place in its layer's drawing order, if that is not the order of the list. */
  order?: number;
  /** Whether the designer hid this particular object. */
  hidden?: boolean;
}

export interface MapLayer {
  name: string;
  /** A layer also counts as hidden if a group or a node above it is hidden. */
  visible: boolean;
  locked?: boolean;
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
  /** The objects are ordered from back to front. */
  objects: LayerObject[];
}

/** A Tiled map, an LDtk level, or one tile map node of a Godot scene. */
export interface TileMap {
  name: string;
  /** Its `tileSize` is left out if the map has none but those of its layers. */
  grid: Grid;
  /** What `inspect` calls the grid, if not by its shape. */
  gridName?: string;
  /** The colour behind the map, as `#rrggbb`. */
  background?: string;
  /** The layers are ordered from back to front. */
  layers: MapLayer[];
  /** What references from other maps call it. */
  id?: string;
  fields?: MapField[];
  /** How large it says that it is, in pixels, if it lies in no world. */
  size?: Vec2;
  /** Whether it is one of Tiled's infinite maps. */
  infinite?: boolean;
  /** Where it lies in its world and how large it says that it is, both in pixels. */
  inWorld?: { position: Vec2; size?: Vec2 };
  /** Its own file, if it was read as a part of a Tiled world. */
  file?: string;
}

export interface TileMapFile {
  maps: TileMap[];
  /** Tilesets that a project of these maps should have even if no cell or object uses them. */
  tilesets: Tileset[];
  /** What can be painted with the tilesets' sheets. The names are distinct, and the paths are as in the tilesets. */
  terrain: Terrain[];
  /** The sizes of the images that the reader has measured, by the paths that the tilesets give them. */
  imageSizes: ReadonlyMap<string, Vec2>;
  /** Those that it has decoded for that, by their files. */
  images: Map<string, Image>;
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
