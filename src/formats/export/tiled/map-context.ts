import type { ProjectWithAssets } from "../../../assets/store.ts";
import type { CompiledLevel2D } from "../../../compile/level-2d.ts";
import type { MapGrid } from "./map-grid.ts";
import type { ObjectTable } from "./objects.ts";
import type { SheetFiles } from "./sheet-files.ts";
import type { TilesetTable } from "./tilesets.ts";

/** What all maps of one build share. */
export interface MapsContext extends ProjectWithAssets {
  sheets: SheetFiles;
  /** The file name of the map of the level with this name, if that level is being built. */
  fileOf(level: string): string | undefined;
}

/** What the writers of one map's layers share. */
export interface MapContext extends MapsContext {
  level: CompiledLevel2D;
  grid: MapGrid;
  tilesets: TilesetTable;
  objects: ObjectTable;
  /** Reports something of the level that Tiled cannot hold. The same message is given once. */
  warn(message: string): void;
}
