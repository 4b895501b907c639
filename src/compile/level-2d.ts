import type { ProjectWithAssets } from "../assets/store.ts";
import { getOrInsert } from "../base/collections.ts";
import { type Problem, problemIn, throwOnError } from "../base/problem.ts";
import { cellOfKey, type Vec2 } from "../base/space.ts";
import type { Cell } from "../model/cell.ts";
import type { Flip, ImageRegion } from "../model/image-region.ts";
import type { Layer } from "../model/layer.ts";
import type { Level, Level2D, View } from "../model/level.ts";
import { SE } from "../model/mask.ts";
import type { Project } from "../model/project.ts";
import { tileSizeOf } from "../model/project.ts";
import { DEFAULT_RAIL_LAYER } from "../model/settings/terrain.ts";
import type { TileDefinitions } from "../model/tile-definitions.ts";
import { tileDefinitions } from "../model/tile-definitions.ts";
import { type LevelEntity, levelEntities, partsOfLayer } from "../resolve/entities/level-entities.ts";
import { cellsInReadingOrder } from "../resolve/parts/find-parts.ts";
import type { FoundPart } from "../resolve/parts/part.ts";
import { markedSpawn, sideViewSpawn } from "../resolve/parts/start-place.ts";
import { CachedWalkGrid } from "../resolve/walking/cached-walk-grid.ts";
import { walkingProblems } from "../resolve/walking/problems.ts";
import { middleOfGround } from "../resolve/walking/reach.ts";
import type { WalkGrid } from "../resolve/walking/walk-grid.ts";
import { entityProblems, rememberedIds } from "./entity-problems.ts";
import { noRuleProblem } from "./no-rule-problem.ts";
import type { SelectedLevel } from "./select.ts";
import type { TerrainTile } from "./terrain-tiles.ts";
import { terrainTiles, walkGridOf } from "./terrain-tiles.ts";

/** A tile of another editor's map that is drawn as it stands. */
interface SceneryTile {
  at: Vec2;
  picture: ImageRegion;
  flip: Flip;
}

export interface CompiledLayer2D {
  layer: Layer;
  name: string;
  /** The tile size and the offset are both in pixels. */
  tileSize: Vec2;
  offset: Vec2;
  opacity: number;
  terrain: TerrainTile[];
  scenery: SceneryTile[];
  parts: FoundPart[];
}

/** What an exporter is given of a 2D level. */
export interface CompiledLevel2D {
  level: Level2D;
  name: string;
  file: string;
  view: View;
  tileSize: Vec2;
  /** The cell in which the player starts, if there is a place for one. */
  start: Vec2 | undefined;
  /** The place of the player's feet, in pixels. */
  spawn: Vec2;
  /** The top left and the bottom right corner of all that is painted, in pixels. */
  bounds: [min: Vec2, max: Vec2];
  layers: CompiledLayer2D[];
  /** All entities, the parts among them, layer by layer. */
  entities: LevelEntity[];
  /** Only a level that is seen from above and has terrain has a walk grid. */
  walkGrid?: WalkGrid;
  problems: Problem[];
}

/** Compiles the 2D levels that are to be exported, and throws if any has an error. */
export function compileLevels2D(
  source: ProjectWithAssets,
  selected: readonly SelectedLevel<Level2D>[],
): { levels: CompiledLevel2D[]; parts: number; problems: Problem[] } {
  throwOnError(selected.flatMap(({ level }) => checkGrid(level)));
  const idsOf = rememberedIds(source);
  const levels = selected.map((each) => compileLevel2D(source, each, idsOf));
  const problems = levels.flatMap((level) => level.problems);
  throwOnError(problems);
  const parts = levels.flatMap(({ layers }) => layers).reduce((sum, layer) => sum + layer.parts.length, 0);
  return { levels, parts, problems };
}

/** Finds a 2D level's parts, tiles and decks. */
export function compileLevel2D(
  source: ProjectWithAssets,
  { level, layers, withHidden }: SelectedLevel<Level2D>,
  idsOf = rememberedIds(source),
): CompiledLevel2D {
  const { project } = source;
  const { name, file, view } = level;
  const definitions = tileDefinitions(project, "2d");
  const withoutRule = new Map<string, Vec2[]>();
  const walkGrid = walkGridOf(project, level, layers, CachedWalkGrid);
  const compiled = layers.map((layer) => ({
    ...compileLayer(project, level, definitions, layer, withoutRule),
    terrain: terrainTiles(source, level, layer, walkGrid),
  }));
  const main = layers.find(({ count }) => count > 0) ?? layers[0];
  const tileSize = tileSizeOf(project, level, main);
  const bounds = boundsOf(layers, compiled);
  const start = level.spawn ?? findStart(view, compiled, walkGrid);
  const [left, top] = main?.style.offset ?? [0, 0];
  const spawn: Vec2 = start
    ? [left + (start[0] + 0.5) * tileSize[0], top + (start[1] + (view === "side" ? 1 : 0.5)) * tileSize[1]]
    : [(bounds[0][0] + bounds[1][0]) / 2, (bounds[0][1] + bounds[1][1]) / 2];
  const entities = levelEntities(source, "2d", layers, (layer) => compiled[layers.indexOf(layer)].parts);
  const problems = [
    ...entityProblems(source, { level, withHidden }, entities, idsOf),
    ...[...withoutRule].map(([family, cells]) => noRuleProblem(project, level, family, cells)),
    ...(walkGrid ? walkingProblems(level, walkGrid, project.railLayer ?? DEFAULT_RAIL_LAYER) : []),
  ];
  return { level, name, file, view, tileSize, start, spawn, bounds, layers: compiled, entities, walkGrid, problems };
}

function findStart(view: View, layers: readonly CompiledLayer2D[], walkGrid: WalkGrid | undefined): Vec2 | undefined {
  const parts = layers.flatMap((layer) => layer.parts);
  const marked = markedSpawn(parts);
  if (marked) return marked;
  if (view === "top") return walkGrid && middleOfGround(walkGrid);
  const solid = layers.flatMap(({ terrain }) => terrain.flatMap(({ at, solid }) => (solid & SE ? [at] : [])));
  return sideViewSpawn(parts, solid);
}

/** Compiles all of a layer but its terrain. The cells that nothing defines are added to `withoutRule`. */
function compileLayer(
  project: Project,
  level: Level2D,
  definitions: TileDefinitions,
  layer: Layer,
  withoutRule: Map<string, Vec2[]>,
): Omit<CompiledLayer2D, "terrain"> {
  const { offset = [0, 0], opacity = 1 } = layer.style;
  const settings = { name: layer.name, tileSize: tileSizeOf(project, level, layer), offset, opacity };
  const isOther = ({ family }: Cell): boolean => !["terrain", "part"].includes(definitions.get(family)?.kind ?? "");
  const cells = cellsInReadingOrder(layer, isOther);
  const scenery: SceneryTile[] = [];
  for (const [key, { family, flip = 0 }] of cells) {
    const definition = definitions.get(family);
    if (definition?.kind === "scenery") {
      const { picture } = definition.tile;
      if (picture) scenery.push({ at: cellOfKey(key), picture, flip });
    } else getOrInsert(withoutRule, family, () => []).push(cellOfKey(key));
  }
  return { ...settings, layer, scenery, parts: partsOfLayer(project, layer) };
}

function boundsOf(layers: readonly Layer[], compiled: readonly CompiledLayer2D[]): CompiledLevel2D["bounds"] {
  let [left, top, right, bottom] = [Infinity, Infinity, -Infinity, -Infinity];
  for (const [index, layer] of layers.entries()) {
    const { offset, tileSize: size } = compiled[index];
    const cover = (x: number, y: number, [width, height]: Vec2): void => {
      left = Math.min(left, offset[0] + x);
      top = Math.min(top, offset[1] + y);
      right = Math.max(right, offset[0] + x + width);
      bottom = Math.max(bottom, offset[1] + y + height);
    };
    layer.forEach2D((x, y) => {
      cover(x * size[0], y * size[1], size);
    });
    for (const object of layer.objects) cover(...object.position, object.size);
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

/** Exporters place cells on square grids only. */
function checkGrid({ name, file, imported }: Level): Problem[] {
  if (!imported || imported.grid === "square") return [];
  const message = `the grid of "${name}" is ${imported.grid}, and only square grids can be built.`;
  return [{ ...problemIn(file, "error", "grid-not-square", message), level: name }];
}
