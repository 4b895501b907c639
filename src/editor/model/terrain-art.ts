import type { TerrainSheet } from "../../assets/terrain/terrain-sheet.ts";
import { type Problem, problemsOf } from "../../base/problem.ts";
import type { Vec2 } from "../../base/space.ts";
import { readSheet } from "../../formats/import/terrain-sheet/read.ts";
import type { Terrain } from "../../model/settings/terrain.ts";
import { type Sheet, type Sheets, sheetFrom } from "./sheets.ts";

/** A terrain's tiles as a build reads them, or why it cannot. */
export interface TerrainArt {
  tiles?: TerrainSheet;
  /** A strip's 47 tiles. */
  assembled?: Sheet;
  problems: Problem[];
}

const known = new WeakMap<Terrain, { sheet: Sheet; size: string; art: TerrainArt }>();

function read(terrain: Terrain, { image }: Sheet, tileSize: Vec2): TerrainArt {
  try {
    const tiles = readSheet(terrain, image, tileSize);
    return { tiles, assembled: tiles.assembled && sheetFrom(tiles.assembled.pixels), problems: [] };
  } catch (error) {
    return { problems: problemsOf(error) };
  }
}

/** It is read again only when the terrain, its image or the tile size has changed. */
export function terrainArt(sheets: Sheets, terrain: Terrain, tileSize: Vec2): TerrainArt {
  const [sheet, size, before] = [sheets.get(terrain.sheet), String(tileSize), known.get(terrain)];
  if (!sheet) return { problems: sheets.problemsOf(terrain.sheet) };
  if (before?.sheet === sheet && before.size === size) return before.art;
  const art = read(terrain, sheet, tileSize);
  known.set(terrain, { sheet, size, art });
  return art;
}
