/** Finds where the player starts in a 2D level. Its layers may each have their own grid and offset. */

import type { Vec2 } from "../base/space.ts";
import type { Layer } from "../model/layer.ts";
import type { Level2D } from "../model/level.ts";
import { SE } from "../model/mask.ts";
import type { GridSpace } from "../model/tiles/grid.ts";
import { CellMap } from "../resolve/2d/cell-map.ts";
import type { PaintedTile, PaintedTiles } from "../resolve/2d/painted-tiles.ts";
import type { FoundPart } from "../resolve/parts/part.ts";
import { markedSpawn, partsInSideView } from "../resolve/parts/start-place.ts";
import { middleOfGround } from "../resolve/walking/reach.ts";
import type { WalkGrid } from "../resolve/walking/walk-grid.ts";
import type { TerrainTile } from "./terrain-tiles.ts";

/** Where some cells lie. The offset is in pixels. */
export interface PlacedGrid {
  space: GridSpace;
  offset: Vec2;
}

interface LayerContents extends PlacedGrid {
  layer: Layer;
  terrain: readonly TerrainTile[];
  tiles: PaintedTiles;
  parts: readonly FoundPart[];
  playerMask: number;
}

type Bounds = readonly [min: Vec2, max: Vec2];

const plus = (a: Vec2, b: Vec2): Vec2 => [a[0] + b[0], a[1] + b[1]];
const centreOf = ({ space, offset }: PlacedGrid, x: number, y: number): Vec2 => plus(space.centreOf(x, y), offset);
const cellAt = ({ space, offset }: PlacedGrid, [x, y]: Vec2): Vec2 => space.cellAt([x - offset[0], y - offset[1]]);

/**
 * The bits of the collision layers that stop the starter players. That is the first layer. A map may come from a game
 * that keeps its walls on another, so if most of the tiles' colliders are not on the first, theirs count too.
 */
export function playerMaskOf(layers: readonly Pick<LayerContents, "layer" | "tiles">[]): number {
  const all = layers
    .flatMap(({ layer, tiles }) => (layer.style.collides === false ? [] : tiles.used))
    .flatMap(({ tile }) => tile.settings.collision ?? [])
    .map(({ layers = 1 }) => layers);
  const others = all.filter((bits) => !(bits & 1));
  return others.length > all.length / 2 ? others.reduce((mask, bits) => mask | bits, 1) >>> 0 : 1;
}

const isSolid = ({ layer, playerMask }: LayerContents, painted: PaintedTile | undefined): boolean =>
  layer.style.collides !== false &&
  (painted?.tile.settings.collision?.some(({ layers = 1 }) => layers & playerMask) ?? false);

const isBlocked = (layers: readonly LayerContents[], pixel: Vec2): boolean =>
  layers.some((each) => isSolid(each, each.tiles.at(...cellAt(each, pixel))));

/** A cell in which the player can start, and the grid that it is a cell of. */
interface Found {
  grid: PlacedGrid;
  cell: Vec2;
}

/** Keeps the cell whose rank is the lowest. Ranks are compared number by number. */
class BestCell {
  found: Found | undefined;
  private rank: readonly number[] = [Infinity];

  offer(grid: PlacedGrid, cell: Vec2, rank: readonly number[], isFree: () => boolean): void {
    const first = rank.findIndex((value, index) => value !== this.rank[index]);
    if (rank[first] < this.rank[first] && isFree()) [this.found, this.rank] = [{ grid, cell }, rank];
  }
}

/** Returns the player's cell in the level's grid `main`, if there is a place for one, and the place of their feet. */
export function findSpawn(
  { view, spawn: chosen }: Level2D,
  main: PlacedGrid,
  layers: readonly LayerContents[],
  walkGrid: WalkGrid | undefined,
  [min, max]: Bounds,
): { start: Vec2 | undefined; spawn: Vec2 } {
  const feetIn = ({ grid, cell }: Found): Vec2 =>
    plus(centreOf(grid, ...cell), [0, view === "side" ? grid.space.size[1] / 2 : 0]);
  const marked = markedSpawn(layers);
  const given = chosen ?? (marked && cellAt(main, marked));
  if (given) return { start: given, spawn: feetIn({ grid: main, cell: given }) };
  const start = walkGrid && middleOfGround(walkGrid);
  const middle: Vec2 = start ? centreOf(main, ...start) : [(min[0] + max[0]) / 2, (min[1] + max[1]) / 2];
  const hasFloor = start !== undefined || layers.some((each) => each.tiles.at(...cellAt(each, middle)));
  if (view === "top" && hasFloor && !isBlocked(layers, middle)) return { start: cellAt(main, middle), spawn: middle };
  const found = view === "top" ? openGround(layers, main, walkGrid, middle) : foothold(layers, main, min[1]);
  return found
    ? { start: cellAt(main, centreOf(found.grid, ...found.cell)), spawn: feetIn(found) }
    : { start, spawn: middle };
}

/** The nearest cell to a pixel that has a floor and no solid tile. The floor is terrain, or else any tile. */
function openGround(
  layers: readonly LayerContents[],
  main: PlacedGrid,
  walkGrid: WalkGrid | undefined,
  near: Vec2,
): Found | undefined {
  const best = new BestCell();
  const isWalkable = ([x, y]: Vec2): boolean =>
    !walkGrid || (walkGrid.floorAt(x, y) !== undefined && !walkGrid.isBlocked(x, y));
  for (const grid of layers) {
    const offer = (x: number, y: number): void => {
      const centre = centreOf(grid, x, y);
      const rank = [(centre[0] - near[0]) ** 2 + (centre[1] - near[1]) ** 2, y, x];
      best.offer(grid, [x, y], rank, () => !isBlocked(layers, centre) && isWalkable(cellAt(main, centre)));
    };
    if (walkGrid) grid.layer.forEach2D(offer);
    else grid.tiles.forEach(offer);
  }
  return best.found;
}

/**
 * The leftmost free cell that has something to stand on, and the lowest if there are several. A cell above all of the
 * level comes last if it is on a tile, which is often the outside of a wall around the level.
 */
function foothold(layers: readonly LayerContents[], main: PlacedGrid, top: number): Found | undefined {
  const [best, filled] = [new BestCell(), new CellMap<true>()];
  const offer = (grid: PlacedGrid, [x, y]: Vec2, isOnTile = false): void => {
    const centre = centreOf(grid, x, y - 1);
    const rank = [Number(isOnTile && centre[1] < top), centre[0], -centre[1]];
    best.offer(grid, [x, y - 1], rank, () => !filled.get(...cellAt(main, centre)) && !isBlocked(layers, centre));
  };
  const grounds = layers.map((grid) => {
    const solid = grid.terrain.flatMap(({ at, solid }) => (solid & SE ? [at] : []));
    const parts = partsInSideView(grid.parts);
    for (const at of [...solid, ...parts.filled]) filled.set(...cellAt(main, centreOf(grid, ...at)), true);
    return { grid, supports: [...solid, ...parts.supports] };
  });
  for (const { grid, supports } of grounds) {
    for (const at of supports) offer(grid, at);
    grid.tiles.forEach((x, y, painted) => {
      if (isSolid(grid, painted) && !isSolid(grid, grid.tiles.at(x, y - 1))) offer(grid, [x, y], true);
    });
  }
  return best.found;
}
