import type { Vec2 } from "../base/space.ts";
import type { ImageRegion } from "./image-region.ts";
import type { TileId, Tileset } from "./tiles/tileset.ts";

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
  /** The colour of an IntGrid value, as `#rrggbb`. */
  color?: string;
  /** The tile as a project holds it. The tileset's paths are relative to the folder of the file that was opened. */
  inTileset?: { tileset: Tileset; id: TileId };
  /** This is left out if the tile's image cannot be found. */
  picture?: ImageRegion;
}

/** A map's tile that is in use, and is no part rule's icon. */
export interface ImportedTile {
  tile: MapTile;
  /** Scenery is drawn as it stands. Any other tile is an icon that lacks a rule. */
  isScenery: boolean;
}
