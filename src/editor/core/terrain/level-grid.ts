import type { ArtCell } from "../../../assets/terrain/terrain-sheet.ts";
import { assign, type Edit } from "../../../model/history.ts";
import type { Level } from "../../../model/level.ts";
import { type Project, tileSizeOf } from "../../../model/project.ts";

/**
 * The edit that gives an empty level the cells that some terrain is drawn for, unless the level has a size of its own.
 * Square art is slanted to fit other grids, so it says nothing about their size.
 */
export function takingGridOf(project: Project, level: Level, { shape, cellSize }: ArtCell): Edit | undefined {
  const { grid = {}, layers } = level;
  if (grid.tileSize || layers.some(({ count, entities }) => count + entities.size > 0)) return undefined;
  if (shape === "isometric") return assign(level, "grid", { ...grid, shape: grid.shape ?? shape, tileSize: cellSize });
  const fits = String(cellSize) === String(tileSizeOf(project, level));
  return fits || (grid.shape ?? shape) !== shape ? undefined : assign(level, "grid", { ...grid, tileSize: cellSize });
}
