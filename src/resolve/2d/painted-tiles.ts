import type { ProjectWithAssets } from "../../assets/store.ts";
import type { Tile } from "../../assets/tilesets/tiles.ts";
import { lazy } from "../../base/collections.ts";
import { cellKey, cellOfKey } from "../../base/space.ts";
import type { Cell } from "../../model/cell.ts";
import type { Flip } from "../../model/image-region.ts";
import type { Layer } from "../../model/layer.ts";
import { tileOfCell } from "./tile-of-cell.ts";

/** A tileset's tile, mirrored in one way. All such cells of a layer share this object. */
export interface PaintedTile {
  tile: Tile;
  flip: Flip;
}

/** The cells of a 2D layer that hold tilesets' tiles. They are read from the layer as they are needed. */
export class PaintedTiles {
  private readonly layer: Layer;
  private readonly byCell = new Map<Cell, PaintedTile>();
  private readonly findUsed = lazy((): readonly PaintedTile[] => {
    const used = new Set<PaintedTile>();
    this.forEach((_x, _y, painted) => {
      used.add(painted);
    });
    return [...used];
  });

  constructor(source: ProjectWithAssets, layer: Layer) {
    this.layer = layer;
    for (const cell of layer.palette) {
      const tile = cell && tileOfCell(source, cell);
      if (tile) this.byCell.set(cell, { tile, flip: cell.flip ?? 0 });
    }
  }

  /** The different tiles that are painted. Finding them visits every cell, so that is done only once. */
  get used(): readonly PaintedTile[] {
    return this.findUsed();
  }

  has(cell: Cell): boolean {
    return this.byCell.has(cell);
  }

  at(x: number, y: number): PaintedTile | undefined {
    const cell = this.layer.get2D(x, y);
    return cell && this.byCell.get(cell);
  }

  /** Visits the cells in no set order. */
  forEach(visit: (x: number, y: number, painted: PaintedTile) => void): void {
    if (this.byCell.size === 0) return;
    this.layer.forEach2D((x, y, cell) => {
      const painted = this.byCell.get(cell);
      if (painted) visit(x, y, painted);
    });
  }

  forEachInReadingOrder(visit: (x: number, y: number, painted: PaintedTile) => void): void {
    const keys = new Float64Array(this.byCell.size > 0 ? this.layer.count : 0);
    let count = 0;
    this.forEach((x, y) => {
      keys[count++] = cellKey(x, y);
    });
    for (const key of keys.subarray(0, count).sort()) {
      const [x, y] = cellOfKey(key);
      visit(x, y, this.at(x, y) as PaintedTile);
    }
  }
}
