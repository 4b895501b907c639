import type { FlatProject } from "../assets/store.ts";
import { getOrInsert } from "../base/collections.ts";
import { type Problem, placeAndMore, problemIn, throwOnError } from "../base/problem.ts";
import { cellOfKey, to2D, type Vec2 } from "../base/space.ts";
import type { MapTile } from "../formats/import/maps/tile-map.ts";
import type { Layer } from "../model/layer.ts";
import { SE } from "../model/mask.ts";
import { type Level, tileSizeOf, type View } from "../model/project.ts";
import type { PartRule } from "../model/settings/part-rules.ts";
import { DEFAULT_RAIL_LAYER } from "../model/settings/terrain.ts";
import { cellsInReadingOrder, findParts } from "../resolve/parts/find-parts.ts";
import { partOfObject } from "../resolve/parts/objects.ts";
import { markedPlace, standingPlace } from "../resolve/parts/start-place.ts";
import { CachedWalkGrid } from "../resolve/walking/cached-walk-grid.ts";
import { walkingProblems } from "../resolve/walking/problems.ts";
import { middleOfGround } from "../resolve/walking/reach.ts";
import type { WalkGrid } from "../resolve/walking/walk-grid.ts";
import type { CompiledLayer2D, CompiledLevel2D } from "./flat-level.ts";
import type { SelectedLevel } from "./select.ts";
import { terrainTiles, walkGridOf } from "./terrain-tiles.ts";

export interface CompiledFlat extends CompiledLevel2D {
  /** The cell in which the player starts, if there is a place for one. */
  start: Vec2 | undefined;
  problems: Problem[];
}

/** 2D levels that are to be written out, with their totals. */
export function compileLevels2D(
  project: FlatProject,
  jobs: readonly SelectedLevel[],
): { levels: CompiledLevel2D[]; cells: number; parts: number; problems: Problem[] } {
  throwOnError(jobs.flatMap(({ level }) => checkGrid(level)));
  const levels = jobs.map((job) => compileLevel2D(project, job));
  const problems = levels.flatMap((level) => level.problems);
  throwOnError(problems);
  return {
    levels,
    cells: jobs.flatMap(({ layers }) => layers).reduce((sum, { count }) => sum + count, 0),
    parts: levels.flatMap(({ layers }) => layers).reduce((sum, { parts }) => sum + parts.length, 0),
    problems,
  };
}

/** Finds a 2D level's parts, tiles and decks. */
export function compileLevel2D(project: FlatProject, { level, layers }: SelectedLevel): CompiledFlat {
  const rules = new Map(project.parts?.rules.map((rule) => [rule.kind, rule]));
  const strays = new Map<string, Vec2[]>();
  const land = walkGridOf(project, level, layers, CachedWalkGrid);
  const compiled = layers.map((layer) => ({
    ...compileLayer(project, rules, layer, strays),
    terrain: terrainTiles(project, level, layer, land),
  }));
  const main = layers.find(({ count }) => count > 0) ?? layers[0];
  const tileSize = tileSizeOf(project, main);
  const bounds = boundsOf(project, layers, compiled);
  const view = level.view ?? "top";
  const start = level.spawn ? to2D(level.spawn) : findStart(view, compiled, land);
  const [left, top] = main?.imported?.offset ?? [0, 0];
  const spawn: Vec2 = start
    ? [left + (start[0] + 0.5) * tileSize[0], top + (start[1] + (view === "side" ? 1 : 0.5)) * tileSize[1]]
    : [(bounds[0][0] + bounds[1][0]) / 2, (bounds[0][1] + bounds[1][1]) / 2];
  const problems = [
    ...[...strays].map(([family, cells]) => noRuleProblem(project, level, family, cells)),
    ...(land ? walkingProblems(level, land, project.railLayer ?? DEFAULT_RAIL_LAYER) : []),
  ];
  return { name: level.name, file: level.file, view, tileSize, start, spawn, bounds, layers: compiled, land, problems };
}

function findStart(view: View, layers: readonly CompiledLayer2D[], land: WalkGrid | undefined): Vec2 | undefined {
  const parts = layers.flatMap((layer) => layer.parts);
  const marked = markedPlace(parts);
  if (marked) return marked;
  if (view === "top") return land && middleOfGround(land);
  const solid = layers.flatMap(({ terrain }) => terrain.flatMap(({ at, solid }) => (solid & SE ? [at] : [])));
  return standingPlace(parts, solid);
}

function compileLayer(
  project: FlatProject,
  rules: ReadonlyMap<string, PartRule>,
  layer: Layer,
  strays: Map<string, Vec2[]>,
): CompiledLayer2D {
  const { offset = [0, 0], opacity = 1, objects = [] } = layer.imported ?? {};
  const compiled: CompiledLayer2D = {
    name: layer.name,
    tileSize: tileSizeOf(project, layer),
    offset,
    opacity,
    terrain: [],
    scenery: [],
    parts: [],
  };
  const cells = cellsInReadingOrder(layer, new Set(project.terrain?.map(({ name }) => name)));
  for (const [key, { family, flip = 0 }] of cells) {
    const { tile, asItStands } = project.tiles?.get(family) ?? {};
    if (asItStands && tile?.picture) compiled.scenery.push({ at: cellOfKey(key), picture: tile.picture, flip });
    else if (!asItStands && !rules.has(family)) getOrInsert(strays, family, () => []).push(cellOfKey(key));
  }
  const placed = objects.map((object) => partOfObject(object, rules.get(object.kind), compiled));
  compiled.parts = [...findParts(cells, rules, compiled), ...placed.filter(({ rule }) => !rule?.ignore)];
  return compiled;
}

export function noRuleProblem(
  { tiles, parts, terrain }: FlatProject,
  level: Level,
  family: string,
  cells: Vec2[],
): Problem {
  const { tile } = tiles?.get(family) ?? {};
  const [place, hasRules] = [placeAndMore(cells[0], cells.length), Boolean(parts || terrain)];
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
  const mend = hasRules ? "Add a rule for it, or erase it." : "Give it part rules.";
  return `the icon ${icon} at ${place} has no rule, so it is left out. ${mend}`;
}

function valueWithoutRule({ id, label, sheet }: MapTile, place: string, hasRules: boolean): string {
  const value = `the IntGrid value ${id}${label ? ` ("${label}")` : ""} of layer "${sheet.name}" at ${place}`;
  const rule = `a rule whose ${label ? `kind is "${label}"` : `icon is ${id}`}`;
  const mend = hasRules ? `Add ${rule}.` : `Give it part rules that have ${rule}.`;
  return `${value} has no rule, so it gets no collision or scene. Any tiles that LDtk draws for it are kept. ${mend}`;
}

function boundsOf(
  project: FlatProject,
  layers: readonly Layer[],
  compiled: readonly CompiledLayer2D[],
): CompiledLevel2D["bounds"] {
  let [left, top, right, bottom] = [Infinity, Infinity, -Infinity, -Infinity];
  for (const [index, layer] of layers.entries()) {
    const { offset } = compiled[index];
    const cover = (x: number, y: number, [width, height]: Vec2): void => {
      left = Math.min(left, offset[0] + x);
      top = Math.min(top, offset[1] + y);
      right = Math.max(right, offset[0] + x + width);
      bottom = Math.max(bottom, offset[1] + y + height);
    };
    const size = tileSizeOf(project, layer);
    layer.forEach(([x, , y]) => {
      cover(x * size[0], y * size[1], size);
    });
    for (const object of layer.imported?.objects ?? []) cover(...object.position, object.size);
  }
  return left > right
    ? [
        [0, 0],
        [0, 0],
      ]
    : [
        [left, top],
        [right, bottom],
      ];
}

/** The writers place cells on square grids only. */
function checkGrid({ name, file, imported }: Level): Problem[] {
  if (!imported || imported.grid === "square") return [];
  const message = `the grid of "${name}" is ${imported.grid}, and only square grids can be built.`;
  return [{ ...problemIn(file, "error", "grid-not-square", message), level: name }];
}
