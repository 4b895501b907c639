import type { Tile, TilesetTiles } from "../../assets/tilesets/tiles.ts";
import type { Vec2 } from "../../base/space.ts";
import type { ImageRegion } from "../../model/image-region.ts";
import { gridSpaceOf } from "../../model/project.ts";
import { GridSpace } from "../../model/tiles/grid.ts";
import type { TileId, TileSettings } from "../../model/tiles/tileset.ts";
import type { App } from "../app.ts";
import { changeTiles } from "../core/tilesets/tileset-edits.ts";
import type { SheetImage } from "../sheets/sheet-image.ts";

/** The tiles whose settings are being edited. The first is shown, and a change is made to all. */
export interface ChosenTiles {
  tiles: TilesetTiles;
  ids: readonly TileId[];
  first: Tile;
  /** The grid that they are painted on. A square sheet's cells are as large as its tiles. */
  space: GridSpace;
  imageOf(picture: ImageRegion): SheetImage | undefined;
  change(label: string, settingsFor: (tile: Tile) => Partial<TileSettings>): void;
}

export const pictureSize = ({ picture, tileset }: Tile): Vec2 =>
  picture ? [picture.region[2], picture.region[3]] : tileset.tileSize;

export function chosenTilesOf({ editor, session }: App): ChosenTiles | undefined {
  const tileset = editor.tiles.chosenTileset;
  if (!tileset) return undefined;
  const { sheets } = session.loader;
  const tiles = sheets.tilesOf(tileset);
  const ids = editor.tileBrush.tiles.filter((id) => tiles.get(id));
  if (ids.length === 0) return undefined;
  const ofLevel = gridSpaceOf(editor.project, editor.level);
  return {
    space: ofLevel.isSquare ? new GridSpace({}, tileset.tileSize) : ofLevel,
    tiles,
    ids,
    first: tiles.get(ids[0]) as Tile,
    imageOf: ({ image }) => sheets.imageOf(tileset, image),
    change: (label, settingsFor) =>
      changeTiles(editor.document, label, tileset.name, ids, (settings) => ({
        ...settings,
        ...settingsFor(tiles.get(settings.tile) as Tile),
      })),
  };
}
