/** The collision polygons of terrain tiles. Exporters and the editor's play all ask here, so they agree. */

import { MATCHED } from "../assets/terrain/layouts.ts";
import type { TerrainPlacement } from "../assets/terrain/placement.ts";
import type { SheetTile } from "../assets/terrain/terrain-sheet.ts";
import { placedPoints } from "../assets/tilesets/placement.ts";
import type { Vec2 } from "../base/space.ts";
import { transformed } from "../geometry/transform-2d.ts";
import type { View } from "../model/level.ts";
import { E, type Mask, N, NE, NW, S, SE, SW, W } from "../model/mask.ts";
import { isSolidTerrain, type Terrain } from "../model/settings/terrain.ts";
import { GridSpace } from "../model/tiles/grid.ts";
import type { TileCollider } from "../model/tiles/tileset.ts";

/** What this needs of a placed terrain tile. */
interface SolidTile {
  tile: SheetTile;
  /** The corner bits of the quarters that block bodies. */
  solid: Mask;
}

/** The thickness of a rail's collider, in cells. */
const RAIL = 1 / 8;

/** Each mask bit's box, as left, top, right and bottom in cells. A corner stands for a quarter, and a side for a rail. */
const BOXES: [bit: Mask, box: number[]][] = [
  [NW, [0, 0, 0.5, 0.5]],
  [NE, [0.5, 0, 1, 0.5]],
  [SW, [0, 0.5, 0.5, 1]],
  [SE, [0.5, 0.5, 1, 1]],
  [N, [0, 0, 1, RAIL]],
  [E, [1 - RAIL, 0, 1, 1]],
  [S, [0, 1 - RAIL, 1, 1]],
  [W, [0, 0, RAIL, 1]],
];

/** Where nothing says whether ground is solid, a tile that has polygons of its own blocks bodies in any view. */
export function blocksBodies(terrain: Terrain, { source }: SheetTile, view: View): boolean {
  const hasPolygons = Boolean(source.settings.collision?.length) && terrain.role !== "deck";
  return isSolidTerrain(terrain, hasPolygons ? "side" : view);
}

/** The polygons of some quarters or rails of a cell, in pixels from the top left corner of the box around it. */
export function cellPolygons(bits: Mask, { grid, size, outline }: GridSpace): (readonly Vec2[])[] {
  if (bits === MATCHED.corners) return [outline];
  const cell = new GridSpace(grid.shape === "staggered" ? { shape: "isometric" } : { shape: grid.shape }, size);
  return BOXES.filter(([bit]) => bits & bit).map(([, [left, top, right, bottom]]) => [
    cell.pixelOf([left, top]),
    cell.pixelOf([right, top]),
    cell.pixelOf([right, bottom]),
    cell.pixelOf([left, bottom]),
  ]);
}

/**
 * What blocks bodies in a tile: its own polygons if it has some, or else its solid quarters. A deck's rails are not
 * among them. The points are in the art's pixels, from the top left corner of the box around the cell.
 */
export function collidersInCell({ tile, solid }: SolidTile, grid: GridSpace): TileCollider[] {
  const { collision } = tile.source.settings;
  if (!solid) return [];
  if (!collision?.length) return cellPolygons(solid, grid).map((points) => ({ points }));
  return collision.map((each) => ({ ...each, points: placedPoints(tile.source, tile.flip, grid.size, each.points) }));
}

/** The same, in the pixels of the tile's layer. `placement` is the `terrainPlacement` of its sheet on that layer. */
export function terrainColliders(
  tile: SolidTile & { at: Vec2 },
  { grid, transform, cellOf }: TerrainPlacement,
): TileCollider[] {
  const [left, top] = grid.cornerOf(...cellOf(tile.at));
  return collidersInCell(tile, grid).map((collider) => ({
    ...collider,
    points: collider.points.map(([x, y]) => transformed(transform, [left + x, top + y])),
  }));
}
