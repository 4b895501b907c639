import { getOrInsert } from "../../base/collections.ts";
import { type Box, boxOfCell, cellKey, cellOfKey, contains, growBox, to3D } from "../../base/space.ts";
import type { TerrainTile } from "../../compile/terrain-tiles.ts";
import { terrainTiles, walkGridOf } from "../../compile/terrain-tiles.ts";
import { type Chunk, chunksIn } from "../../model/chunks.ts";
import type { Layer } from "../../model/layer.ts";
import type { Level } from "../../model/level.ts";
import type { Project } from "../../model/project.ts";
import { BRICK } from "../../model/storage/brick.ts";
import type { WalkGrid } from "../../resolve/walking/walk-grid.ts";
import type { Editor } from "./editor.ts";

/** In cells: how far from a cell a tile can lie that depends on it. A deck's picture looks at its neighbours' doors. */
export const TILE_REACH = 2;
/** Beyond so many, all are forgotten, so that going over a large level does not keep every tile of it. */
const MAX_CHUNKS = 1024;

/** The tiles that a build gives some layers, worked out a chunk at a time as they are asked for. */
export class LiveTerrain {
  readonly land: WalkGrid | undefined;
  private readonly project: Project;
  private readonly level: Level;
  private readonly chunks = new Map<number, Map<Layer, TerrainTile[]>>();

  /** It lasts until the terrain, a sheet, the layers or the heights that have decks change. */
  constructor(editor: Editor, layers: readonly Layer[]) {
    const sheets = [...editor.terrains.values()].flatMap((terrain) => {
      const { tiles } = editor.artOf(terrain);
      return tiles ? [[terrain.name, tiles] as const] : [];
    });
    this.project = { ...editor.project, sheets: new Map(sheets) };
    this.level = editor.level;
    this.land = walkGridOf(this.project, this.level, layers);
  }

  /** `keys` are those of cells that have changed, on any layer. */
  outdate(keys: readonly number[]): void {
    for (const key of keys) {
      const around = growBox(boxOfCell(to3D(cellOfKey(key))), TILE_REACH);
      for (const { x, z } of chunksIn(around, BRICK)) this.chunks.delete(cellKey(x, z));
    }
  }

  /** Those that show in a box, among them the tiles at its far corners. */
  tilesIn(layer: Layer, box: Box): TerrainTile[] {
    const near = growBox(box, 1);
    return chunksIn(near, BRICK)
      .flatMap((chunk) => this.tilesOf(layer, chunk))
      .filter(({ at }) => contains(near, to3D(at)));
  }

  private tilesOf(layer: Layer, chunk: Chunk): TerrainTile[] {
    if (this.chunks.size > MAX_CHUNKS) this.chunks.clear();
    const byLayer = getOrInsert(this.chunks, cellKey(chunk.x, chunk.z), () => new Map());
    return getOrInsert(byLayer, layer, () => terrainTiles(this.project, this.level, layer, this.land, [chunk]));
  }
}
