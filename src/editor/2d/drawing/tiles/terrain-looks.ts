import { type TerrainPlacement, terrainPlacement } from "../../../../assets/terrain/placement.ts";
import type { SheetTile } from "../../../../assets/terrain/terrain-sheet.ts";
import { getOrInsert } from "../../../../base/collections.ts";
import type { Vec2 } from "../../../../base/space.ts";
import type { TerrainTile } from "../../../../compile/terrain-tiles.ts";
import { multiplied, type Transform2D } from "../../../../geometry/transform-2d.ts";
import type { Terrain } from "../../../../model/settings/terrain.ts";
import type { GridSpace } from "../../../../model/tiles/grid.ts";
import { type CellRect, growRect, joinRects } from "../../../core/2d/rect.ts";
import type { Art2D } from "../../art.ts";
import { type TileLook, TileLooks } from "./tile-looks.ts";

/** The looks of terrain's tiles on one grid, at one size. */
export class TerrainLooks {
  private readonly made = new Map<Terrain, { placement: TerrainPlacement; tiles: TileLooks }>();
  private readonly art: Art2D;
  private readonly space: GridSpace;
  private readonly onCanvas: Vec2;

  /** `onCanvas` is the size of the box around a cell there. */
  constructor(art: Art2D, space: GridSpace, onCanvas: Vec2) {
    this.art = art;
    this.space = space;
    this.onCanvas = onCanvas;
  }

  of(terrain: Terrain, { source, flip }: SheetTile): TileLook {
    return this.madeFor(terrain).tiles.of(source, flip);
  }

  placementOf(terrain: Terrain): TerrainPlacement {
    return this.madeFor(terrain).placement;
  }

  /** Takes the box around the cell that a tile's art was drawn for to the plane. `layer` takes the layer's pixels there. */
  boxOf({ terrain, at }: TerrainTile, layer: Transform2D): Transform2D {
    const { grid, transform, cellOf } = this.placementOf(terrain);
    return multiplied(
      layer,
      multiplied(transform, [grid.size[0], 0, 0, grid.size[1], ...grid.cornerOf(...cellOf(at))]),
    );
  }

  /**
   * The rectangle around what a cell of a terrain may draw, in shares of the box around it. A tile of corners covers a part
   * of the next cell, and a deck's shadow all of it.
   */
  extentOf(terrain: Terrain): CellRect {
    const tiles = this.art.ofTerrain(terrain).tiles?.tiles ?? [];
    return growRect(tiles.map((tile) => this.of(terrain, tile).extent).reduce(joinRects, [0, 0, 1, 1]), 1);
  }

  /** The tile that lies amid others of its terrain. */
  innerTileOf(terrain: Terrain): TileLook | undefined {
    const inner = this.art.ofTerrain(terrain).tiles?.tiles.reduce((a, b) => (b.mask > a.mask ? b : a));
    return inner && this.of(terrain, inner);
  }

  /** Sorts a layer's tiles so that each terrain with a sheet of corners lies over the rest. */
  inOrder(tiles: TerrainTile[]): TerrainTile[] {
    const present = [...new Set(tiles.map(({ terrain }) => terrain))].filter((each) => this.art.isOnCorners(each));
    const all = [...this.art.tiles.terrains.values()].filter((terrain) => present.includes(terrain));
    return all.length > 0 ? tiles.sort((a, b) => all.indexOf(a.terrain) - all.indexOf(b.terrain)) : tiles;
  }

  private madeFor(terrain: Terrain): { placement: TerrainPlacement; tiles: TileLooks } {
    return getOrInsert(this.made, terrain, () => {
      const { art, space, onCanvas } = this;
      const { tiles: sheet, assembled } = art.ofTerrain(terrain);
      const placement = terrainPlacement(sheet ?? { shape: "square", cellSize: space.size, matching: "none" }, space);
      const [{ size, isSquare }, [a, b, c, d]] = [placement.grid, placement.transform];
      const [across, down] = onCanvas.map((pixels, axis) => pixels / space.size[axis]);
      const shown: Vec2 = [size[0] * Math.hypot(a * across, b * down), size[1] * Math.hypot(c * across, d * down)];
      const tiles = new TileLooks(
        (tileset, path) => (path === sheet?.assembled?.image ? assembled : art.sheets.imageOf(tileset, path)),
        new Map(),
        { inLevel: size, onCanvas: shown, isSlanted: !isSquare },
      );
      return { placement, tiles };
    });
  }
}
