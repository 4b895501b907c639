import type { ProjectWithAssets } from "../../../assets/store.ts";
import { getOrInsert } from "../../../base/collections.ts";
import { cellKey, cellOfKey } from "../../../base/space.ts";
import { staleChunks2D } from "../../../compile/staleness.ts";
import type { TerrainTile } from "../../../compile/terrain-tiles.ts";
import { terrainTiles, walkGridOf } from "../../../compile/terrain-tiles.ts";
import type { Chunk2D } from "../../../model/chunks.ts";
import { chunks2DIn } from "../../../model/chunks.ts";
import type { Layer } from "../../../model/layer.ts";
import type { Level2D } from "../../../model/level.ts";
import { BRICK } from "../../../model/storage/brick.ts";
import type { WalkGrid } from "../../../resolve/walking/walk-grid.ts";
import type { CellRect } from "./rect.ts";
import { growRect, rectHas } from "./rect.ts";

/** Past this many chunks all are forgotten, so that panning over a large level does not keep every tile of it. */
const MAX_CHUNKS = 1024;

/**
 * The terrain tiles that a build gives some layers, worked out a chunk at a time as they are asked for. Make a new one
 * when the terrain, a sheet, the layers or the heights that have decks change.
 */
export class TerrainCache {
  readonly walkGrid: WalkGrid | undefined;
  private readonly source: ProjectWithAssets;
  private readonly level: Level2D;
  private readonly chunks = new Map<number, Map<Layer, TerrainTile[]>>();

  constructor(source: ProjectWithAssets, level: Level2D, layers: readonly Layer[]) {
    this.source = source;
    this.level = level;
    this.walkGrid = walkGridOf(source.project, level, layers);
  }

  /** Forgets the tiles that depend on some cells, which have changed on any layer. */
  outdate(keys: readonly number[]): void {
    for (const key of keys)
      for (const { x, y } of staleChunks2D(cellOfKey(key), BRICK)) this.chunks.delete(cellKey(x, y));
  }

  /** The tiles that show in a rectangle. A tile of corners reaches into it from the cells just outside. */
  tilesIn(layer: Layer, rect: CellRect): TerrainTile[] {
    const near = growRect(rect, 1);
    return chunks2DIn([near[0], near[1]], [near[2], near[3]], BRICK)
      .flatMap((chunk) => this.tilesOf(layer, chunk))
      .filter(({ at }) => rectHas(near, at));
  }

  private tilesOf(layer: Layer, chunk: Chunk2D): TerrainTile[] {
    if (this.chunks.size > MAX_CHUNKS) this.chunks.clear();
    const byLayer = getOrInsert(this.chunks, cellKey(chunk.x, chunk.y), () => new Map());
    return getOrInsert(byLayer, layer, () => terrainTiles(this.source, this.level, layer, this.walkGrid, [chunk]));
  }
}
