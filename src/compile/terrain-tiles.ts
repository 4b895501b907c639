import type { ProjectWithAssets } from "../assets/store.ts";
import { MATCHED } from "../assets/terrain/layouts.ts";
import { hasStraightAxes } from "../assets/terrain/placement.ts";
import type { SheetTile } from "../assets/terrain/terrain-sheet.ts";
import type { Vec2 } from "../base/space.ts";
import type { Chunk2D } from "../model/chunks.ts";
import { chunks2DOf } from "../model/chunks.ts";
import type { Layer } from "../model/layer.ts";
import type { Level2D } from "../model/level.ts";
import { type Mask, NE, NW, SE, SW } from "../model/mask.ts";
import { gridSpaceOf, type Project } from "../model/project.ts";
import type { Terrain } from "../model/settings/terrain.ts";
import { BRICK } from "../model/storage/brick.ts";
import { DeckShadows } from "../resolve/2d/deck-shadows.ts";
import { TerrainTiler } from "../resolve/2d/terrain-tiler.ts";
import type { Deck } from "../resolve/walking/walk-grid.ts";
import { WalkGrid } from "../resolve/walking/walk-grid.ts";
import { hasCollider } from "../resolve/walking/walls.ts";
import { blocksBodies } from "./terrain-colliders.ts";

/** An autotiled tile. */
export interface TerrainTile {
  /** The tile's cell. With a sheet that matches corners, the tile is centred on this cell's top left corner. */
  at: Vec2;
  tile: SheetTile;
  terrain: Terrain;
  /** The corner bits of the quarters that block bodies. */
  solid: Mask;
  deck?: Deck & { deckNumber: number };
}

/**
 * How many cells away a cell can be and still affect a tile. It is 2 because a deck's tile depends on its neighbours'
 * doors.
 */
export const TERRAIN_REACH = 2;

/**
 * The quarters of a tile that is centred on a corner: each one's bit, and the step from the tile's cell to the cell
 * under it.
 */
const QUARTERS = [
  [NW, -1, -1],
  [NE, 0, -1],
  [SW, -1, 0],
  [SE, 0, 0],
];

/**
 * Heights and decks mean something only in a level that is seen from above and has terrain. Others get no grid, and nor
 * do staggered and hexagonal levels.
 */
export function walkGridOf(
  project: Project,
  { view, grid }: Level2D,
  layers: readonly Layer[],
  GridClass = WalkGrid,
): WalkGrid | undefined {
  const isTerrain = (family: string | undefined): boolean =>
    project.terrain?.some(({ name }) => name === family) ?? false;
  return view === "top" &&
    hasStraightAxes(grid) &&
    layers.some(({ palette }) => palette.some((cell) => isTerrain(cell?.family)))
    ? new GridClass(project, layers)
    : undefined;
}

/** A layer's terrain tiles, its decks' shadows among them, in reading order: all of them, or those of some chunks' cells. */
export function terrainTiles(
  { project, assets: { sheets } }: ProjectWithAssets,
  level: Level2D,
  layer: Layer,
  walkGrid: WalkGrid | undefined,
  chunks?: readonly Chunk2D[],
): TerrainTile[] {
  const all = project.terrain;
  if (!all) return [];
  const tiler = new TerrainTiler(layer, all, sheets, level.seed, gridSpaceOf(project, level, layer));
  const deckNumber = walkGrid?.deckNumberOf(layer) ?? 0;
  const floors = new Set(all.filter(({ role }) => role !== "decoration").map(({ name }) => name));
  const above = level.view === "top" ? level.layers.slice(level.layers.indexOf(layer) + 1) : [];
  /** Seen from above, solid ground that other ground covers blocks nothing. Where there are no heights, a deck is such ground. */
  const blocks = (terrain: Terrain, x: number, y: number): boolean => {
    if (terrain.role === "decoration") return true;
    if (!walkGrid) return !above.some((other) => other.visible && floors.has(other.get2D(x, y)?.family ?? ""));
    return walkGrid.groundAt(x, y)?.layer === layer && (terrain.collision !== "solid" || hasCollider(walkGrid, x, y));
  };
  const solidOf = (terrain: Terrain, tile: SheetTile, x: number, y: number, own: Mask): Mask => {
    if (!blocksBodies(terrain, tile, level.view)) return 0;
    if (!hasStraightAxes(level.grid)) return blocks(terrain, x, y) ? own : 0;
    if (sheets.get(terrain.name)?.matching !== "corners") return blocks(terrain, x, y) ? MATCHED.corners : 0;
    return QUARTERS.reduce(
      (solid, [bit, right, down]) => (own & bit && blocks(terrain, x + right, y + down) ? solid | bit : solid),
      0,
    );
  };
  const tiles: TerrainTile[] = [];
  for (const chunk of chunks ?? chunks2DOf([layer], BRICK)) {
    tiler.tile(
      chunk,
      (x, y, tile, terrain, own) => {
        const deck = terrain.role === "deck" ? walkGrid?.deckAt(x, y, deckNumber) : undefined;
        tiles.push({
          at: [x, y],
          tile,
          terrain,
          solid: solidOf(terrain, tile, x, y, own),
          deck: deck && { ...deck, deckNumber },
        });
      },
      walkGrid && ((x, y) => walkGrid.joinedAround(x, y, deckNumber)),
    );
  }
  const shadows = walkGrid && new DeckShadows(layer, all, walkGrid);
  if (shadows?.exist)
    for (const chunk of chunks ?? DeckShadows.chunksReached(chunks2DOf([layer], BRICK)))
      new TerrainTiler(shadows.around(chunk), all, sheets, level.seed).tile(chunk, (x, y, tile, terrain) => {
        if (shadows.fallsOn(x, y)) tiles.push({ at: [x, y], tile, terrain, solid: 0 });
      });
  return tiles.sort(({ at: a }, { at: b }) => a[1] - b[1] || a[0] - b[0]);
}
