import type { Vec2 } from "../base/space.ts";
import type { ImageRegion } from "./image-region.ts";

/** A Tiled or LDtk tileset, a source of a Godot TileSet, or the values of an LDtk IntGrid layer. */
export interface TileSheet {
  name: string;
  /** As `Files` finds it. Left out where there is no one image, or where it cannot be found. */
  image?: string;
  /** In pixels, where the reader had to decode the image. */
  imageSize?: Vec2;
  /** Its tiles are scenery that the editor placed by itself, such as LDtk's auto-layers, and never icons. */
  isArt?: boolean;
  /** Its tiles are values with no look, as an IntGrid's are, and always icons. */
  isValues?: boolean;
}

/** One kind of tile. All cells that hold it share this object. */
export interface MapTile {
  /** Unique in the file, and the same for the same tile however the map was saved. */
  name: string;
  sheet: TileSheet;
  /** Its number in the sheet, where the format has one. */
  id?: number;
  /** Its column and row in the sheet, where known. */
  at?: Vec2;
  /** What the designer called it: a Tiled tile's class, or an IntGrid value's identifier. */
  label?: string;
  /** Left out where its image cannot be found. */
  picture?: ImageRegion;
}

/** A map's tile that is in use, and is no part rule's icon. */
export interface ImportedTile {
  tile: MapTile;
  /** Scenery is drawn as it stands. Any other tile is an icon that lacks a rule. */
  isScenery: boolean;
}
