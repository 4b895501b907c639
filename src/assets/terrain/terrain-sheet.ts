import type { Vec2 } from "../../base/space.ts";
import type { SliceStack } from "../../geometry/atlas.ts";
import type { ImageRegion } from "../../model/image-region.ts";
import type { Mask } from "../../model/mask.ts";
import type { LayoutName, Matching } from "../../model/settings/terrain.ts";

export interface SheetTile {
  mask: Mask;
  weight: number;
  picture: ImageRegion;
  /** The tile's column and row in the terrain's own image. A tile that was put together from a strip has none. */
  at?: Vec2;
}

/** A terrain's tiles. */
export interface TerrainSheet {
  layout: LayoutName;
  matching: Matching;
  tiles: SheetTile[];
  /**
   * The tiles to choose from for each mask, reduced to its matched bits. The first in each list is the layout's own.
   */
  byMask: SheetTile[][];
  /** The size of the terrain's image, in pixels. */
  imageSize: Vec2;
  /** The 47 tiles that were put together from a strip, and the name by which their pictures refer to that image. */
  assembled?: { image: string; pixels: SliceStack };
}
