import type { ProjectWithAssets } from "../../assets/store.ts";
import type { Tile } from "../../assets/tilesets/tiles.ts";
import type { Cell } from "../../model/cell.ts";

/**
 * The tileset's tile that a cell holds, if it holds one that can be drawn. The cells of another editor's map are named
 * after their tiles, and so are looked up by that name.
 */
export function tileOfCell(
  { project, assets }: ProjectWithAssets,
  { family, tile, alternative }: Cell,
): Tile | undefined {
  if (tile) return assets.tilesets.get(family)?.get(tile);
  const imported = project.importedTiles?.get(family);
  const { tileset, id } = (imported?.isScenery && imported.tile.inTileset) || {};
  return tileset && id && assets.tilesets.get(tileset.name)?.get(alternative ? [id[0], id[1], alternative] : id);
}
