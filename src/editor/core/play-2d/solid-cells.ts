import type { AssetStore } from "../../../assets/store.ts";
import { terrainPlacement } from "../../../assets/terrain/placement.ts";
import { placedPoints } from "../../../assets/tilesets/placement.ts";
import { getOrInsert } from "../../../base/collections.ts";
import { cellKey, type Vec2 } from "../../../base/space.ts";
import type { CompiledLayer2D } from "../../../compile/level-2d.ts";
import { terrainColliders } from "../../../compile/terrain-colliders.ts";
import type { TerrainTile } from "../../../compile/terrain-tiles.ts";
import { placing, transformed } from "../../../geometry/transform-2d.ts";
import type { TileCollider } from "../../../model/tiles/tileset.ts";
import type { PaintedTile } from "../../../resolve/2d/painted-tiles.ts";
import { LayerGrid } from "../2d/grids/layer-grid.ts";
import { type CellRect, cellsOfRect, growRect, rectAround } from "../2d/rect.ts";

/** Finds the colliders of one layer's tiles and terrain. A search costs the same in a level of any size. */
export class SolidCells {
  private readonly layer: CompiledLayer2D;
  private readonly sheets: AssetStore["sheets"];
  private readonly grid: LayerGrid;
  /** The bits of the collision layers that count. */
  private readonly mask: number;
  /** Each tile's colliders, from the top left corner of the box around its cell. */
  private readonly ofTiles = new Map<PaintedTile | undefined, TileCollider[]>();
  private readonly terrain = new Map<number, TerrainTile[]>();
  /** How far any cell's colliders reach, in shares of the box around it. */
  private readonly extent: CellRect;

  constructor(layer: CompiledLayer2D, sheets: AssetStore["sheets"], mask: number) {
    const { size } = layer.space;
    const { rotation, scale } = layer.layer.style;
    this.layer = layer;
    this.sheets = sheets;
    this.mask = mask;
    this.grid = new LayerGrid(layer.space, placing(layer.offset, rotation, scale));
    for (const painted of layer.tiles.used) {
      const { tile, flip } = painted;
      const colliders = tile.settings.collision ?? [];
      this.ofTiles.set(
        painted,
        colliders.map((each) => ({ ...each, points: placedPoints(tile, flip, size, each.points) })),
      );
    }
    for (const tile of layer.terrain)
      if (tile.solid) getOrInsert(this.terrain, cellKey(...tile.at), () => []).push(tile);
    const corners = [...this.ofTiles.values()].flat().flatMap(({ points }) => points);
    // The margin is for terrain that lies on its cells' corners.
    this.extent = growRect(
      rectAround([[0, 0], [1, 1], ...corners.map(([x, y]): Vec2 => [x / size[0], y / size[1]])]),
      0.5,
    );
  }

  /** The colliders that may meet an area. Both are in the level's pixels. */
  near(area: CellRect): TileCollider[] {
    return cellsOfRect(this.grid.cellsIn(area, this.extent))
      .flatMap((at) => [...this.ofTileAt(at), ...this.ofTerrainAt(at)])
      .filter(({ layers = 1 }) => layers & this.mask)
      .map((each) => ({ ...each, points: each.points.map((point) => transformed(this.grid.matrix, point)) }));
  }

  private ofTileAt(at: Vec2): TileCollider[] {
    const [left, top] = this.layer.space.cornerOf(...at);
    const colliders = this.ofTiles.get(this.layer.tiles.at(...at)) ?? [];
    return colliders.map((each) => ({ ...each, points: each.points.map(([x, y]) => [left + x, top + y]) }));
  }

  private ofTerrainAt(at: Vec2): TileCollider[] {
    return (this.terrain.get(cellKey(...at)) ?? []).flatMap((tile) => {
      const sheet = this.sheets.get(tile.terrain.name);
      return sheet ? terrainColliders(tile, terrainPlacement(sheet, this.layer.space)) : [];
    });
  }
}
