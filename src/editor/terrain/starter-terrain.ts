import type { Vec2 } from "../../base/space.ts";
import { assign } from "../../model/history.ts";
import type { Terrain } from "../../model/settings/terrain.ts";
import type { App } from "../app.ts";
import type { Editor } from "../core/editor.ts";
import { isTopDown } from "../core/level-kinds.ts";
import { unusedName } from "../core/named-lists.ts";
import { TerrainStack } from "../core/stacking/terrain-stack.ts";
import { ask } from "../server/requests.ts";
import { setTerrain, withNames } from "./terrain-edits.ts";

const STARTER_TILE: Vec2 = [16, 16];

/** Adds the village's terrain, whose sheets the server copies into the project. */
export async function addStarterTerrain({ editor, session }: App): Promise<void> {
  try {
    const village = await ask<Terrain[]>("starter-terrain", null);
    await session.loader.sheets.load(village.map(({ sheet }) => sheet));
    addTerrainSet(editor, village);
  } catch (error) {
    editor.notices.fail("sheet", "The starter set was not added.", error);
  }
}

/**
 * Adds those of a set's terrains that the project lacks, under names that are free. A terrain is known by its sheet, since it
 * may have been renamed. An empty level is given layers for its ground.
 */
export function addTerrainSet(editor: Editor, set: readonly Terrain[]): void {
  const { level, tiles, document } = editor;
  const tileSize = String(tiles.tileSize) === String(STARTER_TILE) ? undefined : STARTER_TILE;
  const known = new Map([...tiles.terrains.values()].map(({ sheet, name }) => [sheet, name]));
  const names = new Map(set.map(({ sheet, name }) => [name, known.get(sheet) ?? unusedName(name, tiles.names)]));
  const missing = set.filter(({ sheet }) => !known.has(sheet));
  if (missing.length === 0) {
    editor.notices.tell("The project has the whole village set already.");
    return;
  }
  const added = missing.map((each) => ({ ...withNames(each, (name) => names.get(name) ?? name), tileSize }));
  const isEmpty = isTopDown(level) && level.layers.every(({ count, entities }) => count + entities.size === 0);
  const layers = isEmpty ? new TerrainStack({ terrain: added, levels: [] }).groundLayers() : level.layers;
  setTerrain(document, "Add starter set", [...tiles.terrains.values(), ...added], assign(level, "layers", layers));
  editor.chooseTile((added.find(({ collision }) => collision !== "solid") ?? added[0]).name);
}
