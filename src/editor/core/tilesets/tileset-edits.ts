/** The changes to a project's tilesets. Each is one step of undo. */

import { withoutUndefined } from "../../../base/collections.ts";
import { assign, type Edit, group } from "../../../model/history.ts";
import { type TileId, type TileSettings, type Tileset, tileKey } from "../../../model/tiles/tileset.ts";
import type { ProjectDocument } from "../document.ts";

/** The edit that replaces the list of tilesets. */
export const settingTilesets = ({ project }: ProjectDocument, tilesets: readonly Tileset[]): Edit =>
  assign(project, "tilesets", tilesets.length > 0 ? tilesets : undefined);

/** Changes some of a tileset's settings. One that is given as undefined is removed. */
export function changeTileset(
  document: ProjectDocument,
  label: string,
  name: string,
  change: Partial<Tileset>,
  ...alongside: Edit[]
): void {
  const all = (document.project.tilesets ?? []).map((each) =>
    each.name === name ? (withoutUndefined({ ...each, ...change }) as Tileset) : each,
  );
  document.apply(label, group([settingTilesets(document, all), ...alongside]));
}

/**
 * Replaces the settings of some tiles with what `change` makes of them. A setting that is undefined or an empty list is
 * removed, and so is the entry of a sheet's tile that has none left.
 */
export function changeTiles(
  document: ProjectDocument,
  label: string,
  tilesetName: string,
  ids: readonly TileId[],
  change: (settings: TileSettings) => TileSettings,
): void {
  const tileset = document.project.tilesets?.find(({ name }) => name === tilesetName);
  const byKey = new Map(tileset?.tiles?.map((each) => [tileKey(each.tile), each]));
  for (const [key, tile] of new Map(ids.map((id) => [tileKey(id), id]))) {
    const entries = Object.entries(change(byKey.get(key) ?? { tile })).filter(
      ([, value]) => value !== undefined && !(Array.isArray(value) && value.length === 0),
    );
    if (entries.length > 1 || tile[2]) byKey.set(key, { ...Object.fromEntries(entries), tile });
    else byKey.delete(key);
  }
  changeTileset(document, label, tilesetName, { tiles: byKey.size > 0 ? [...byKey.values()] : undefined });
}
