import type { ProjectWithAssets } from "../assets/store.ts";
import { getOrInsert } from "../base/collections.ts";
import type { Problem } from "../base/problem.ts";
import { placeAndMore, problemIn } from "../base/problem.ts";
import { cellKey, type Vec2 } from "../base/space.ts";
import type { Cell } from "../model/cell.ts";
import type { Layer } from "../model/layer.ts";
import type { Level2D } from "../model/level.ts";
import type { MapTile } from "../model/map-tile.ts";
import type { Project } from "../model/project.ts";

/** The first of some cells in reading order, and how many they are. */
interface CellCount {
  cell: Cell;
  first: Vec2;
  count: number;
}

/** Counts the cells that a 2D level leaves out, by name. */
export class LeftOutCells {
  private readonly byName = new Map<string, CellCount>();

  add(layer: Layer, isLeftOut: (cell: Cell) => boolean): void {
    const wanted = new Set(layer.palette.filter((cell) => cell && isLeftOut(cell)));
    if (wanted.size === 0) return;
    const found = new Map<string, CellCount>();
    layer.forEach2D((x, y, cell) => {
      if (!wanted.has(cell)) return;
      const own = getOrInsert(found, cell.family, (): CellCount => ({ cell, first: [x, y], count: 0 }));
      if (cellKey(x, y) < cellKey(...own.first)) Object.assign(own, { cell, first: [x, y] });
      own.count++;
    });
    for (const [name, own] of [...found].sort(([, a], [, b]) => cellKey(...a.first) - cellKey(...b.first)))
      getOrInsert(this.byName, name, () => ({ ...own, count: 0 })).count += own.count;
  }

  problems(source: ProjectWithAssets, level: Level2D): Problem[] {
    return Array.from(this.byName, ([name, each]) =>
      each.cell.tile
        ? missingTileProblem(source, level, each)
        : noRuleProblem(source.project, level, name, [each.first], each.count),
    );
  }
}

function missingTileProblem({ assets }: ProjectWithAssets, level: Level2D, { cell, first, count }: CellCount): Problem {
  const tileset = assets.tilesets.get(cell.family);
  const size = tileset?.sheetSize;
  const fault = tileset
    ? `the tileset "${cell.family}"${size ? `, which has ${size.join(" x ")} tiles,` : ""} has no tile (${cell.tile?.join(", ")})`
    : `there is no tileset "${cell.family}"`;
  const advice = tileset ? "Restore its image and its tile size" : "Add it again";
  const message = `in level "${level.name}", ${fault}, so ${placeAndMore(first, count)} cannot be drawn. ${advice}, or erase what is missing.`;
  return { ...problemIn(level.file, "warning", "missing-tile", message), level: level.name, cell: first };
}

/** Warns of the cells of one name that a 2D level leaves out, since nothing says what they are. */
export function noRuleProblem(
  { importedTiles, parts, terrain }: Project,
  level: Level2D,
  family: string,
  cells: Vec2[],
  count = cells.length,
): Problem {
  const tile = importedTiles?.get(family)?.tile;
  const [place, hasRules] = [placeAndMore(cells[0], count), Boolean(parts || terrain)];
  const fault = tile?.sheet.isValues
    ? valueWithoutRule(tile, place, hasRules)
    : iconWithoutRule(family, tile?.at, place, hasRules);
  const message = `in level "${level.name}", ${fault}`;
  return {
    ...problemIn(level.file, "warning", hasRules ? "no-rule-for-icon" : "no-part-rules", message),
    level: level.name,
    cell: cells[0],
  };
}

function iconWithoutRule(family: string, at: Vec2 | undefined, place: string, hasRules: boolean): string {
  const icon = `"${family}"${at ? ` (column ${at[0]}, row ${at[1]} of its sheet)` : ""}`;
  const advice = hasRules ? "Add a rule for it, or erase it." : "Give it part rules.";
  return `the icon ${icon} at ${place} has no rule, so it is left out. ${advice}`;
}

function valueWithoutRule({ id, label, sheet }: MapTile, place: string, hasRules: boolean): string {
  const value = `the IntGrid value ${id}${label ? ` ("${label}")` : ""} of layer "${sheet.name}" at ${place}`;
  const rule = `a rule whose ${label ? `kind is "${label}"` : `icon is ${id}`}`;
  const advice = hasRules ? `Add ${rule}.` : `Give it part rules that have ${rule}.`;
  return `${value} has no rule, so it gets no collision or scene. Any tiles that LDtk draws for it are kept. ${advice}`;
}
