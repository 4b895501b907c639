import type { Vec2 } from "../../base/space.ts";
import type { Flip } from "../image-region.ts";
import type { Properties } from "../properties.ts";
import type { TileId } from "../tiles/tileset.ts";

export const LAYOUT_NAMES = [
  "blob-12x4",
  "boxes-12x4",
  "boxes-11x5",
  "sides-4x4",
  "boxes-4x4",
  "corners-4x4",
  "strip-5x1",
  "single",
  "box-3x3",
  "rpg-maker-2x3",
] as const;
export type LayoutName = (typeof LAYOUT_NAMES)[number];

/**
 * What a terrain's tiles are told apart by. A `blob` has all 47 masks. With `corners` the tiles lie half a cell off the
 * grid, and a corner bit says that the cell under that quarter of the tile is filled.
 */
export const MATCHINGS = ["blob", "sides", "corners", "none"] as const;
export type Matching = (typeof MATCHINGS)[number];

/** What a terrain's art is drawn as: squares, or the diamonds of an isometric grid. */
export const TERRAIN_SHAPES = ["square", "isometric"] as const;
export type TerrainShape = (typeof TERRAIN_SHAPES)[number];

/**
 * `ground` lies at its layer's height, and a `ramp` is ground that joins any heights. A `deck` is walked both on and
 * under. `decoration` leaves the ground beneath it as it is.
 */
export const TERRAIN_ROLES = ["ground", "ramp", "deck", "decoration"] as const;
export type TerrainRole = (typeof TERRAIN_ROLES)[number];

/** An alternative tile for one mask. Naming the layout's own tile changes that tile's weight, which is otherwise 1. */
export interface TerrainVariant {
  /** Its column and row in the image. */
  tile: Vec2;
  /** The mask that the tile is for. By default it is the mask of the tile that joins on all sides. */
  mask?: number;
  weight?: number;
}

/** A tile of a terrain that has no layout. */
export interface MarkedTile {
  tile: TileId;
  /** The sides and corners at which the terrain goes on, as the tile is seen once it is flipped. */
  mask: number;
  flip?: Flip;
  /** Its share among the tiles of its mask. It is 1 by default. */
  weight?: number;
}

/** The frames of a terrain whose sheet holds all of its tiles once for each frame. */
export interface TerrainAnimation {
  frames: number;
  /** How many columns and rows each frame lies from the one before. */
  step: Vec2;
  /** How long each frame is shown, in milliseconds. */
  duration: number;
}

/** Where the editor paints a terrain. A build does not read this: it goes by the layers that a level has. */
export interface DefaultLayer {
  /** Terrains with the same name here share a layer, and so replace one another. */
  name: string;
  /** The height of the ground or the deck. Without one, it lies on whatever ground is there and keeps that height. */
  height?: number;
  /** Of two grounds at one height, that with the lower order lies beneath, as water does under grass. It is 0 by default. */
  order?: number;
}

/** An autotiled family of 2D levels. */
export interface Terrain {
  name: string;
  /** An image, relative to the project's folder. It is empty if the tiles come from a `tileset`. */
  sheet: string;
  /** The name of the tileset whose tiles it uses, with their collision polygons, animation and data. */
  tileset?: string;
  /** The size of a tile in the `sheet`, in pixels. It is the project's tile size by default. */
  tileSize?: Vec2;
  /** The pixels of the `sheet` before the first tile, and between tiles. */
  margin?: Vec2;
  spacing?: Vec2;
  /** The shape is `square` by default. */
  shape?: TerrainShape;
  /**
   * The size of the cell that the art is drawn for, if a tile is larger than that, as an isometric block is. The cell lies
   * at the top of a `sheet`'s tile, and where a `tileset` anchors it.
   */
  cellSize?: Vec2;
  /** The layout is worked out from the image when both this and `tiles` are left out. */
  layout?: LayoutName;
  /** The column and row at which the layout starts, in an image that holds more. */
  origin?: Vec2;
  /** The column and row of the 2 x 2 tiles around a hole, which give a `box-3x3` its inner corners. */
  innerCorners?: Vec2;
  variants?: readonly TerrainVariant[];
  /** Each tile with its mask, in place of a layout. A mask that is missing is made from the others. */
  tiles?: readonly MarkedTile[];
  /** Which bits of the masks of `tiles` count. It is `blob` by default. */
  matching?: Matching;
  animation?: TerrainAnimation;
  /**
   * Whether the editor paints it as its `tileset`'s plain tiles, and refits the tiles around each stroke. The terrain of an
   * imported map does, since that map holds plain tiles.
   */
  paintsTiles?: boolean;
  /** The other terrain that counts as a neighbour in this one's masks. */
  joins?: readonly string[];
  /** The role is `ground` by default. */
  role?: TerrainRole;
  /** `solid` terrain blocks bodies, as water or a wall does. By default, all but decoration is solid in a side view. */
  collision?: "solid" | "none";
  /** The editor guesses it from the levels when it is left out. */
  defaultLayer?: DefaultLayer;
  /** For a deck: the terrain that is drawn as its shadow, on the lower ground to its south and east. */
  shadow?: string;
  /** It is written as the tiles' custom data in Godot. */
  data?: Properties;
}

/** @internal Whether a terrain blocks bodies in a level that is seen from this view. */
export const isSolidTerrain = ({ collision, role }: Terrain, view: "side" | "top" | undefined): boolean =>
  collision ? collision === "solid" : view !== "top" && role !== "decoration";

/** @internal Whether a terrain is what a cell's ground is made of, which decks and decoration are not. */
export const isGround = ({ role }: Terrain): boolean => role !== "deck" && role !== "decoration";

/** @internal Whether strokes of a terrain leave plain tiles in a level, and no cells of the terrain itself. */
export const paintsPlainTiles = ({ paintsTiles, tileset }: Terrain): boolean => Boolean(paintsTiles && tileset);

/** @internal Whether either of two terrains joins the other. */
export const areJoined = (one: Terrain, other: Terrain | undefined): boolean =>
  other !== undefined && Boolean(one.joins?.includes(other.name) || other.joins?.includes(one.name));

/** @internal Whether a terrain has a setting of its tiles that format 1 cannot hold. */
export const hasFormat2Tiles = (terrain: Terrain): boolean =>
  terrain.layout === "box-3x3" ||
  terrain.layout === "rpg-maker-2x3" ||
  (
    [
      "tileset",
      "tileSize",
      "margin",
      "spacing",
      "shape",
      "cellSize",
      "innerCorners",
      "tiles",
      "matching",
      "animation",
      "paintsTiles",
    ] as const
  ).some((key) => terrain[key] !== undefined);

/** The custom data that Tilewright itself gives to decks. */
export const ENTERING_BRIDGE = "entering_bridge";
export const ON_BRIDGE = "on_bridge";

/** The collision layer of the lowest decks' rails. Each further height takes the next. */
export const DEFAULT_RAIL_LAYER = 8;
export const COLLISION_LAYERS = 32;
