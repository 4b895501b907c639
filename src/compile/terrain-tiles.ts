import type { FlatProject } from "../assets/store.ts";
import { MATCHED } from "../assets/terrain/layouts.ts";
import { type Chunk, chunksOf } from "../model/chunks.ts";
import type { Layer } from "../model/layer.ts";
import { type Mask, NE, NW, SE, SW } from "../model/mask.ts";
import type { Level } from "../model/project.ts";
import type { Terrain } from "../model/settings/terrain.ts";
import { BRICK } from "../model/storage/brick.ts";
import { TerrainTiler } from "../resolve/2d/terrain-tiler.ts";
import { WalkGrid } from "../resolve/walking/walk-grid.ts";
import { hasCollider } from "../resolve/walking/walls.ts";
import type { TerrainTile } from "./flat-level.ts";

/** A tile at a corner: each quarter's bit, and the way from the tile's cell to the one under that quarter. */
const QUARTERS = [
  [NW, -1, -1],
  [NE, 0, -1],
  [SW, -1, 0],
  [SE, 0, 0],
];

/** Heights and decks mean something only from above. */
export function walkGridOf(
  project: FlatProject,
  { view }: Level,
  layers: readonly Layer[],
  Kind = WalkGrid,
): WalkGrid | undefined {
  const isTerrain = (family: string | undefined): boolean =>
    project.terrain?.some(({ name }) => name === family) ?? false;
  return view === "top" && layers.some(({ palette }) => palette.some((cell) => isTerrain(cell?.family)))
    ? new Kind(project, layers)
    : undefined;
}

/** A layer's terrain tiles, in reading order: all of them, or those of some chunks' cells. */
export function terrainTiles(
  project: FlatProject,
  level: Level,
  layer: Layer,
  land: WalkGrid | undefined,
  chunks?: readonly Chunk[],
): TerrainTile[] {
  const { terrain: all, sheets } = project;
  if (!all || !sheets) return [];
  const tiler = new TerrainTiler(layer, all, sheets, level.seed);
  const deckLevel = land?.deckNumberOf(layer) ?? 0;
  /** Solid ground that other ground covers blocks nothing. */
  const blocks = (terrain: Terrain, x: number, y: number): boolean =>
    !land || terrain.role === "decoration" || (land.groundAt(x, y)?.layer === layer && hasCollider(land, x, y));
  const solidOf = (terrain: Terrain, x: number, y: number, own: Mask): Mask => {
    if (terrain.collision !== "solid") return 0;
    if (sheets.get(terrain.name)?.matching !== "corners") return blocks(terrain, x, y) ? MATCHED.corners : 0;
    return QUARTERS.reduce(
      (solid, [bit, right, down]) => (own & bit && blocks(terrain, x + right, y + down) ? solid | bit : solid),
      0,
    );
  };
  const tiles: TerrainTile[] = [];
  for (const chunk of chunks ?? chunksOf([layer], BRICK)) {
    tiler.tile(
      chunk,
      (x, y, tile, terrain, own) => {
        const deck = terrain.role === "deck" ? land?.deckAt(x, y, deckLevel) : undefined;
        tiles.push({
          at: [x, y],
          tile,
          terrain,
          solid: solidOf(terrain, x, y, own),
          deck: deck && { ...deck, level: deckLevel },
        });
      },
      land && ((x, y) => land.joinedAround(x, y, deckLevel)),
    );
  }
  return tiles.sort(({ at: a }, { at: b }) => a[1] - b[1] || a[0] - b[0]);
}
