/** Edits to the project's terrain. */

import { basename, extname } from "pathe";
import { LAYOUTS } from "../../assets/terrain/layouts.ts";
import type { Vec2 } from "../../base/space.ts";
import { fittingLayouts } from "../../formats/import/terrain-sheet/read.ts";
import { assign, type Edit, group } from "../../model/history.ts";
import { Layer } from "../../model/layer.ts";
import { LAYOUT_NAMES, type LayoutName, type Terrain } from "../../model/settings/terrain.ts";
import { erasingCells, renamingCells } from "../core/cell-edits.ts";
import type { Editor } from "../core/editor.ts";
import { unusedName, namedKinds } from "../core/names.ts";
import { ask } from "../server/requests.ts";
import type { Sheet } from "../sheets/sheet-loader.ts";
import { terrainArt } from "../model/terrain-art.ts";
import type { DroppedFile } from "../server/uploads.ts";
import { uploadImage } from "../server/uploads.ts";

/** In pixels: an image is not taken for a sheet of smaller tiles than this. */
const SMALLEST_TILE = 8;
const STARTER_TILE: Vec2 = [16, 16];
/** With their heights. Terrain goes to the layer that is named after it. */
const STARTER_LAYERS = { Water: 0, Grass: 0, Hills: 1, Highlands: 2 };

function setTerrain(editor: Editor, label: string, terrain: Terrain[], ...alongside: Edit[]): void {
  editor.document.apply(label, group([assign(editor.project, "terrain", terrain), ...alongside]));
}

export function changeTerrain(editor: Editor, name: string, change: Partial<Terrain>): void {
  const all = [...editor.tiles.terrains.values()].map((each) => (each.name === name ? { ...each, ...change } : each));
  setTerrain(editor, "Change terrain", all);
}

/** Its cells, and the terrain that joins it, follow. */
export function renameTerrain(editor: Editor, from: string, to: string): void {
  const renamed = (name: string): string => (name === from ? to : name);
  const all = [...editor.tiles.terrains.values()].map((each) => ({
    ...each,
    name: renamed(each.name),
    joins: each.joins?.map(renamed),
  }));
  setTerrain(editor, "Rename terrain", all, renamingCells(editor, "2D", from, to));
}

/** Its cells go with it, in every 2D level. */
export function removeTerrain(editor: Editor, name: string): void {
  const others = [...editor.tiles.terrains.values()].flatMap((each) =>
    each.name === name ? [] : { ...each, joins: each.joins?.filter((other) => other !== name) },
  );
  setTerrain(editor, "Delete terrain", others, erasingCells(editor, "2D", name));
}

/** The parts' art keeps the size that it was made for. */
function resizingTiles({ project, tileSize, artSize }: Editor, size: Vec2): Edit {
  if (String(size) === String(tileSize)) return group([]);
  const parts = project.parts && { ...project.parts, tileSize: artSize };
  return group([assign(project, "tileSize", size), assign(project, "parts", parts)]);
}

export const resizeTiles = (editor: Editor, size: Vec2): void =>
  editor.document.apply("Change tile size", resizingTiles(editor, size));

/** The size of tiles at which an image is exactly one of the layouts, if that is not the size that is in use. */
export function likelierTileSize({ image }: Sheet, current: Vec2): Vec2 | undefined {
  const grid = String([image.width / current[0], image.height / current[1]]);
  if (LAYOUT_NAMES.some((name) => String(LAYOUTS[name].size) === grid)) return undefined;
  return fittingLayouts(image).find(({ tileSize }) => tileSize[0] >= SMALLEST_TILE)?.tileSize;
}

/** As a build would tell it. In an image that holds more, it is the largest layout that fits, and if possible as wide. */
function guessLayout(editor: Editor, terrain: Terrain, { size }: Sheet, tileSize: Vec2): LayoutName {
  const [columns, rows] = size.map((side, axis) => side / tileSize[axis]);
  const fitting = LAYOUT_NAMES.filter((name) => LAYOUTS[name].size[0] <= columns && LAYOUTS[name].size[1] <= rows);
  const asWide = fitting.find((name) => LAYOUTS[name].size[0] === columns);
  return terrainArt(editor.sheets, terrain, tileSize).tiles?.layout ?? asWide ?? fitting[0] ?? "single";
}

/** Copies an image into the project, and opens the settings of new terrain for it. The first decides the tile size. */
export async function importTerrain(editor: Editor, [{ file }]: readonly DroppedFile[]): Promise<void> {
  const { notices } = editor;
  try {
    const path = await uploadImage(file);
    notices.close("sheet");
    await editor.sheets.read([path]);
    const sheet = editor.sheets.get(path);
    const tileSize =
      (sheet && editor.tiles.terrains.size === 0 && likelierTileSize(sheet, editor.tiles.tileSize)) || editor.tiles.tileSize;
    const name = unusedName(basename(file.name, extname(file.name)).trim() || "terrain", editor.tiles.names);
    const bare = { name, sheet: path };
    const terrain = { ...bare, layout: sheet && guessLayout(editor, bare, sheet, tileSize) };
    setTerrain(editor, "Import sheet", [...editor.tiles.terrains.values(), terrain], resizingTiles(editor, tileSize));
    editor.chooseTile(name);
    openDialog("terrain");
  } catch (error) {
    notices.fail("sheet", "That cannot be used as a sheet.", error);
  }
}

/** The server copies the village's sheets into the project. An empty level is given layers for them. */
export async function addStarterTerrain(editor: Editor): Promise<void> {
  try {
    const village = await ask<Terrain[]>("starter-terrain", null);
    await editor.sheets.read(village.map(({ sheet }) => sheet));
    const free = (name: string): string => unusedName(name, editor.tiles.names);
    const terrain = village.map((each) => ({ ...each, name: free(each.name), joins: each.joins?.map(free) }));
    const { level } = editor;
    const layers =
      level.view === "top" && level.layers.every(({ count }) => count === 0)
        ? Object.entries(STARTER_LAYERS).map(([name, height]) => Object.assign(new Layer(name), { height }))
        : level.layers;
    const grass = free("grass");
    setTerrain(
      editor,
      "Add starter set",
      terrain,
      resizingTiles(editor, STARTER_TILE),
      assign(level, "layers", layers),
    );
    editor.chooseTile(grass);
  } catch (error) {
    editor.notices.fail("sheet", "The starter set was not added.", error);
  }
}
