import type { SheetTile } from "../assets/terrain/terrain-sheet.ts";
import type { Vec2 } from "../base/space.ts";
import type { Flip, ImageRegion } from "../model/image-region.ts";
import type { Mask } from "../model/mask.ts";
import type { View } from "../model/project.ts";
import type { Terrain } from "../model/settings/terrain.ts";
import type { FoundPart } from "../resolve/parts/part.ts";
import type { Deck, WalkGrid } from "../resolve/walking/walk-grid.ts";

/** A tile of another editor's map that is drawn as it stands. */
interface SceneryTile {
  at: Vec2;
  picture: ImageRegion;
  flip: Flip;
}

/** An autotiled tile. */
export interface TerrainTile {
  /** With a sheet of corners, the cell at whose top left corner it is centred. */
  at: Vec2;
  tile: SheetTile;
  terrain: Terrain;
  /** The corner bits of the quarters that block bodies. */
  solid: Mask;
  deck?: Deck & { level: number };
}

export interface CompiledLayer2D {
  name: string;
  /** In pixels, as `offset` is. */
  tileSize: Vec2;
  offset: Vec2;
  opacity: number;
  terrain: TerrainTile[];
  scenery: SceneryTile[];
  parts: FoundPart[];
}

/** What the writers are given of a 2D level. */
export interface CompiledLevel2D {
  name: string;
  file: string;
  view: View;
  tileSize: Vec2;
  /** In pixels: at the player's feet. */
  spawn: Vec2;
  /** The top left and the bottom right corner of all that is painted, in pixels. */
  bounds: [min: Vec2, max: Vec2];
  layers: CompiledLayer2D[];
  /** Of a level that is seen from above and has terrain. */
  land?: WalkGrid;
}
