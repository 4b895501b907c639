import type { ProjectWithAssets } from "../assets/store.ts";
import { type Problem, throwOnError } from "../base/problem.ts";
import type { Vec2 } from "../base/space.ts";
import type { Cell } from "../model/cell.ts";
import type { Layer } from "../model/layer.ts";
import type { Level2D, View } from "../model/level.ts";
import { gridSpaceOf } from "../model/project.ts";
import { DEFAULT_RAIL_LAYER } from "../model/settings/terrain.ts";
import type { TileDefinitions } from "../model/tile-definitions.ts";
import { tileDefinitions } from "../model/tile-definitions.ts";
import type { GridSpace } from "../model/tiles/grid.ts";
import { hasParallax } from "../model/tiles/layer-style.ts";
import { PaintedTiles } from "../resolve/2d/painted-tiles.ts";
import { terrainGridProblems } from "../resolve/2d/terrain-grid-problems.ts";
import { type LevelEntity, levelEntities, partsOfLayer } from "../resolve/entities/level-entities.ts";
import type { FoundPart } from "../resolve/parts/part.ts";
import { CachedWalkGrid } from "../resolve/walking/cached-walk-grid.ts";
import { walkingProblems } from "../resolve/walking/problems.ts";
import type { WalkGrid } from "../resolve/walking/walk-grid.ts";
import { entityProblems, rememberedIds } from "./entity-problems.ts";
import { LeftOutCells } from "./no-rule-problem.ts";
import type { SelectedLevel } from "./select.ts";
import { findSpawn, playerMaskOf } from "./spawn-2d.ts";
import type { TerrainTile } from "./terrain-tiles.ts";
import { terrainTiles, walkGridOf } from "./terrain-tiles.ts";

export interface CompiledLayer2D {
  layer: Layer;
  name: string;
  /** Where its cells lie before they are moved by the offset. */
  space: GridSpace;
  /** The tile size and the offset are both in pixels. */
  tileSize: Vec2;
  offset: Vec2;
  terrain: TerrainTile[];
  tiles: PaintedTiles;
  parts: FoundPart[];
}

/** What an exporter is given of a 2D level. */
export interface CompiledLevel2D {
  level: Level2D;
  name: string;
  file: string;
  view: View;
  /** The level's grid. For another editor's map it is that of the first layer with cells. */
  space: GridSpace;
  tileSize: Vec2;
  /** The cell in which the player starts, if there is a place for one. */
  start: Vec2 | undefined;
  /** The place of the player's feet, in pixels. */
  spawn: Vec2;
  /** The bits of the collision layers that stop the starter players. */
  playerMask: number;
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
  const leftOut = new LeftOutCells();
  const walkGrid = walkGridOf(project, level, layers, CachedWalkGrid);
  const compiled = layers.map((layer) => ({
    ...compileLayer(source, level, definitions, layer, leftOut),
    terrain: terrainTiles(source, level, layer, walkGrid),
  }));
  const main = level.imported ? (layers.find(({ count }) => count > 0) ?? layers[0]) : undefined;
  const space = gridSpaceOf(project, level, main);
  const bounds = boundsOf(source, compiled);
  const playerMask = playerMaskOf(compiled);
  const { start, spawn } = findSpawn(
    level,
    { space, offset: main?.style.offset ?? [0, 0] },
    compiled.map((layer) => ({ ...layer, playerMask })),
    walkGrid,
    bounds,
  );
  const entities = levelEntities(source, "2d", layers, (layer) => compiled[layers.indexOf(layer)].parts);
  const problems = [
    ...entityProblems(source, { level, withHidden }, entities, idsOf),
    ...leftOut.problems(source, level),
    ...terrainGridProblems(source, level, layers),
    ...(walkGrid ? walkingProblems(level, walkGrid, project.railLayer ?? DEFAULT_RAIL_LAYER) : []),
  ];
  return {
    level,
    name,
    file,
    view,
    space,
    tileSize: space.size,
    start,
    spawn,
    playerMask,
    bounds,
    layers: compiled,
    entities,
    walkGrid,
    problems,
  };
}

/** Compiles all of a layer but its terrain. The cells that nothing defines are added to `leftOut`. */
function compileLayer(
  source: ProjectWithAssets,
  level: Level2D,
  definitions: TileDefinitions,
  layer: Layer,
  leftOut: LeftOutCells,
): Omit<CompiledLayer2D, "terrain"> {
  const [space, tiles] = [gridSpaceOf(source.project, level, layer), new PaintedTiles(source, layer)];
  // The reader of a map has said why any of its scenery cannot be drawn.
  const isKnown = (cell: Cell): boolean =>
    cell.tile ? tiles.has(cell) : ["terrain", "part", "scenery"].includes(definitions.get(cell.family)?.kind ?? "");
  leftOut.add(layer, (cell) => !isKnown(cell));
  const { name, style } = layer;
  const parts = partsOfLayer(source.project, layer, level);
  return { layer, name, space, tileSize: space.size, offset: style.offset ?? [0, 0], tiles, parts };
}

/**
 * A layer with parallax has no fixed place, and an image is mostly a backdrop. So those count only if there is nothing
 * else.
 */
function boundsOf({ assets }: ProjectWithAssets, layers: readonly CompiledLayer2D[]): CompiledLevel2D["bounds"] {
  let [left, top, right, bottom] = [Infinity, Infinity, -Infinity, -Infinity];
  const cover = (offset: Vec2, [x, y]: Vec2, [width, height]: Vec2): void => {
    left = Math.min(left, offset[0] + x);
    top = Math.min(top, offset[1] + y);
    right = Math.max(right, offset[0] + x + width);
    bottom = Math.max(bottom, offset[1] + y + height);
  };
  const coverLayer = ({ layer, space, offset }: CompiledLayer2D): void => {
    const [xs, ys] = [0, 1].map((axis) => space.outline.map((corner) => corner[axis]));
    const from: Vec2 = [offset[0] + Math.min(...xs), offset[1] + Math.min(...ys)];
    const size: Vec2 = [Math.max(...xs) - Math.min(...xs), Math.max(...ys) - Math.min(...ys)];
    layer.forEach2D((x, y) => cover(from, space.cornerOf(x, y), size));
    for (const object of layer.objects) cover(offset, object.position, object.size);
  };
  for (const each of layers) if (!hasParallax(each.layer.style)) coverLayer(each);
  if (left > right) {
    for (const each of layers) {
      const size = each.layer.style.image && assets.gameFiles.get(each.layer.style.image.path)?.size;
      if (size) cover(each.offset, [0, 0], size);
      coverLayer(each);
    }
  }
  if (left > right) cover([0, 0], [0, 0], [0, 0]);
  return [
    [left, top],
    [right, bottom],
  ];
}
