import type { Vec2 } from "../../base/space.ts";
import type { Region } from "../image-region.ts";
import type { Properties } from "../properties.ts";

/**
 * A tile's column and row in its sheet. A tileset of separate images numbers its tiles along row 0. A third number names
 * an alternative, which is the same picture with other settings.
 */
export type TileId = readonly [column: number, row: number, alternative?: number];

/** Alternative 0 is the tile itself, so it has the same key. */
export const tileKey = ([column, row, alternative]: TileId): string =>
  alternative ? `${column},${row},${alternative}` : `${column},${row}`;

/** A polygon's points are in pixels from the top left corner of the tile's picture, and are flipped with the picture. */
export interface TilePolygon {
  points: readonly Vec2[];
  /** The collision, navigation or light layers that it lies on, as Godot's bits. It is 1 by default. */
  layers?: number;
}

export interface TileCollider extends TilePolygon {
  /** Bodies pass through it from below. */
  oneWay?: boolean;
  /** As in Godot's PhysicsMaterial: the friction is 1 by default, and the bounce 0. */
  friction?: number;
  bounce?: number;
  /** How fast it carries the bodies that stand on it, as a conveyor belt does, in pixels a second. */
  velocity?: Vec2;
}

export interface TileFrame {
  tile: TileId;
  /** How long the frame is shown, in milliseconds. */
  duration: number;
}

/** What is special about one tile. An alternative takes nothing from its tile but the picture and the animation. */
export interface TileSettings {
  tile: TileId;
  /** The tile's own image, in a tileset that has no sheet, and the part of it that is used if that is not all. */
  image?: string;
  region?: Region;
  /** How many columns and rows of the sheet the tile covers, if that is more than one. */
  span?: Vec2;
  /** A Godot scene that is placed in each cell, in place of a picture. */
  scene?: string;
  collision?: readonly TileCollider[];
  navigation?: readonly TilePolygon[];
  /** The outlines that cast shadows from 2D lights. */
  occluders?: readonly TilePolygon[];
  animation?: readonly TileFrame[];
  /** Whether each cell starts the animation at a time of its own. */
  randomStart?: boolean;
  /** The Godot material that draws it. */
  material?: string;
  /** It is written as the tile's custom data in Godot. */
  data?: Properties;
  /** How many pixels below the middle of its cell the tile stands, on a layer that is sorted by y. */
  ySortOrigin?: number;
  zIndex?: number;
  /** Moves the picture, in pixels, besides the tileset's own offset. */
  offset?: Vec2;
  /** Turns the picture and its polygons clockwise about its centre, in degrees, before a cell flips them. */
  rotation?: number;
  /** A colour, written as `#rrggbb` or `#rrggbbaa`, that is multiplied into the picture. */
  tint?: string;
  /** Its share when tiles are painted at random. It is 1 by default. */
  weight?: number;
}

/**
 * The point of a picture that is laid on the same point of its cell, which matters where their sizes differ. Tiled uses
 * the bottom left corner, Godot the centre, and LDtk the top left corner.
 */
export const TILE_ANCHORS = ["bottom-left", "centre", "top-left"] as const;
export type TileAnchor = (typeof TILE_ANCHORS)[number];

/** How pictures are scaled to their cells: `stretch` fills the cell, and `contain` keeps the picture's shape. */
export const TILE_FITS = ["stretch", "contain"] as const;
export type TileFit = (typeof TILE_FITS)[number];

/** Godot's numbers for the types that are kept as text, as lists of numbers, or as objects with `x`, `y`, `z` and `w`. */
export const DATA_TYPES = {
  Vector2i: 6,
  Rect2: 7,
  Rect2i: 8,
  Vector3: 9,
  Vector3i: 10,
  Transform2D: 11,
  Vector4: 12,
  Vector4i: 13,
  Color: 20,
  StringName: 21,
  NodePath: 22,
  PackedByteArray: 29,
  PackedInt32Array: 30,
  PackedInt64Array: 31,
  PackedFloat32Array: 32,
  PackedFloat64Array: 33,
  PackedStringArray: 34,
  PackedVector2Array: 35,
  PackedVector3Array: 36,
  PackedColorArray: 37,
} as const;
export type DataType = keyof typeof DATA_TYPES;

/** Tiles that are painted one by one. Tilesets, terrain and part rules share one set of names. */
export interface Tileset {
  name: string;
  /** An image, relative to the project's folder. Without one, each tile has an image or a scene of its own. */
  sheet?: string;
  /** The size of a tile in the sheet, in pixels. Without a sheet, it is the size of cell that the tiles are meant for. */
  tileSize: Vec2;
  /** The pixels before the first tile, and between tiles. */
  margin?: Vec2;
  spacing?: Vec2;
  /** The anchor is `bottom-left` by default. */
  anchor?: TileAnchor;
  /** Moves every picture, in pixels. */
  offset?: Vec2;
  /** A colour, written as `#rrggbb`, that stands for transparency in a sheet that has no alpha. */
  transparent?: string;
  /** Pictures keep their own size by default. */
  fit?: TileFit;
  /** Custom data of the tileset as a whole. */
  data?: Properties;
  /** The names of the custom data, its own or its tiles', that are floats even where they are whole. */
  floats?: readonly string[];
  /** The Godot types of those of its tiles' custom data whose values do not show them, by name. */
  dataTypes?: Readonly<Record<string, DataType>>;
  /** The tiles that have settings. A sheet's other tiles need no entry. */
  tiles?: readonly TileSettings[];
}

/** The images that a tileset names, each once. */
export const imagesOfTileset = ({ sheet, tiles = [] }: Tileset): string[] =>
  [...new Set([sheet, ...tiles.map(({ image }) => image)])].filter((path) => path !== undefined);
