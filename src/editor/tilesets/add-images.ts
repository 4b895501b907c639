/** Copies accepted images into the project, as a tileset, as terrain or as a backdrop. */

import { withoutUndefined } from "../../base/collections.ts";
import { assign } from "../../model/history.ts";
import { Layer } from "../../model/layer.ts";
import type { LayerStyle } from "../../model/tiles/layer-style.ts";
import type { TileSettings, Tileset } from "../../model/tiles/tileset.ts";
import type { App } from "../app.ts";
import { unusedLayerName, unusedName } from "../core/named-lists.ts";
import { changeTileset, settingTilesets } from "../core/tilesets/tileset-edits.ts";
import { uploadImage } from "../server/uploads.ts";
import { addTerrainFromSheet } from "../terrain/import-terrain.ts";
import { type DroppedImage, uploadTileImages } from "./dropped-images.ts";

export type SheetUse = "tiles" | "terrain" | "both";

/** The tiles of separate images are numbered along row 0. */
export const tilesOfImages = (paths: readonly string[], first = 0): TileSettings[] =>
  paths.map((image, index) => ({ tile: [first + index, 0], image }));

function addTileset({ editor }: App, tileset: Tileset): void {
  const { document } = editor;
  const all = [...(document.project.tilesets ?? []), withoutUndefined(tileset) as Tileset];
  document.apply("Add tileset", settingTilesets(document, all));
  editor.chooseTile(tileset.name);
}

/** Makes terrain of a tileset's sheet, and opens that terrain's settings. */
export function addTerrainOfTileset(app: App, { name, sheet = "", tileSize, margin, spacing }: Tileset): Promise<void> {
  const terrain = unusedName(`${name} terrain`, app.editor.tiles.names);
  return addTerrainFromSheet(app, { path: sheet, name: terrain, tileSize, margin, spacing, tileset: name });
}

export async function addSheet(app: App, { file }: DroppedImage, settings: Tileset, use: SheetUse): Promise<void> {
  const path = await uploadImage(file);
  await app.session.loader.sheets.load([path]);
  const { name, tileSize, margin, spacing, transparent } = settings;
  // Only a tileset can have a colour key, so terrain that needs one gets a tileset too.
  if (use === "terrain" && transparent === undefined)
    return addTerrainFromSheet(app, { path, name, tileSize, margin, spacing });
  addTileset(app, { ...settings, sheet: path });
  if (use !== "tiles") await addTerrainOfTileset(app, { ...settings, sheet: path });
}

export async function addSeparateImages(app: App, images: readonly DroppedImage[], settings: Tileset): Promise<void> {
  const paths = await uploadTileImages(settings.name, images);
  await app.session.loader.sheets.load(paths);
  addTileset(app, { ...settings, tiles: tilesOfImages(paths) });
}

export async function addToTileset(
  app: App,
  images: readonly DroppedImage[],
  { name, tiles = [] }: Tileset,
): Promise<void> {
  const paths = await uploadTileImages(name, images);
  await app.session.loader.sheets.load(paths);
  const next = tiles.reduce((most, { tile }) => Math.max(most, tile[0] + 1), 0);
  changeTileset(app.editor.document, "Add tiles", name, { tiles: [...tiles, ...tilesOfImages(paths, next)] });
  app.editor.chooseTile(name);
}

/** Shows a picture on a new layer behind all others. Parallax turns about its middle, so that it stays in view. */
export async function addBackdrop(
  { editor, session }: App,
  { file, sheet }: DroppedImage,
  name: string,
): Promise<void> {
  const path = await uploadImage(file);
  await session.loader.sheets.load([path]);
  const { level, document, notices } = editor;
  const style: LayerStyle = { image: { path }, parallaxOrigin: [sheet.size[0] / 2, sheet.size[1] / 2] };
  const layer = Object.assign(new Layer(unusedLayerName(name, level.layers)), { style });
  document.apply("Add backdrop", assign(level, "layers", [layer, ...level.layers]));
  notices.tell(`Added the layer "${layer.name}". Its settings move it, repeat it and give it parallax.`);
}
