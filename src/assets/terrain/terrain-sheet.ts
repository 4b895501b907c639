import type { Problem } from "../../base/problem.ts";
import type { Vec2 } from "../../base/space.ts";
import type { SliceStack } from "../../geometry/atlas.ts";
import type { Flip, ImageRegion } from "../../model/image-region.ts";
import type { Mask } from "../../model/mask.ts";
import type { LayoutName, Matching, TerrainShape } from "../../model/settings/terrain.ts";
import type { Tile } from "../tilesets/tiles.ts";

export interface SheetTile {
  mask: Mask;
  weight: number;
  /** The tile with its frames, collision and data. A terrain that has a sheet of its own makes up a tileset for it. */
  source: Tile;
  /** The source's picture, which is never missing. */
  picture: ImageRegion;
  flip: Flip;
  /** The tile's column and row in the sheet. A tile that was put together from quarters has none. */
  at?: Vec2;
}

/** The cell that a terrain's art is drawn for. */
export interface ArtCell {
  shape: TerrainShape;
  cellSize: Vec2;
}

/** A terrain's tiles. */
export interface TerrainSheet extends ArtCell {
  /** A terrain that lists its tiles has no layout. */
  layout?: LayoutName;
  matching: Matching;
  tiles: SheetTile[];
  /** The tiles to choose from for each mask, reduced to its matched bits. The first in each list is the layout's own. */
  byMask: SheetTile[][];
  /** The masks that the sheet has no tile for. Each is made from quarters, or takes the nearest tile. */
  missing: Mask[];
  /** The tiles that were put together from quarters of the image `from`. Their pictures name these pixels `image`. */
  assembled?: { image: string; from: string; pixels: SliceStack };
  warnings: Problem[];
}
