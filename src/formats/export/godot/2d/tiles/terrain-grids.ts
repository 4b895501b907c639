/** Chooses the TileSet's grid for a terrain on a layer, and the transform that fits it to that layer's cells. */

import { keepsItsShape, type TerrainPlacement, terrainPlacement } from "../../../../../assets/terrain/placement.ts";
import type { TerrainSheet } from "../../../../../assets/terrain/terrain-sheet.ts";
import type { Vec2 } from "../../../../../base/space.ts";
import { transformed } from "../../../../../geometry/transform-2d.ts";
import type { GridSpace } from "../../../../../model/tiles/grid.ts";
import { type NodeProperties, real } from "../../text.ts";
import { vectorUnless } from "../../values.ts";
import { tileShapeOf } from "./tile-shape.ts";

export interface TerrainGrid extends Pick<TerrainPlacement, "cellOf"> {
  space: GridSpace;
  /** The ending of the name of a TileMapLayer for art that is scaled or slanted. It is empty for other art. */
  suffix: string;
  /** How far the TileMapLayer lies from where one with this grid would. */
  shift: Vec2;
  properties: NodeProperties;
}

export function terrainGridOf(sheet: TerrainSheet, layer: GridSpace): TerrainGrid {
  const placement = terrainPlacement(sheet, layer);
  const { grid, transform, cellOf } = placement;
  const space = keepsItsShape(placement) ? layer : grid;
  const [x, y] = transformed(transform, tileShapeOf(grid).position);
  const [left, top] = tileShapeOf(space).position;
  const [a, b, c, d] = transform;
  const rotation = Math.atan2(b, a);
  const skew = Math.atan2(-c, d) - rotation;
  const properties = {
    rotation: rotation ? real(rotation) : undefined,
    scale: vectorUnless(1, [Math.hypot(a, b), Math.hypot(c, d)]),
    skew: skew ? real(skew) : undefined,
  };
  const suffix = space === layer ? "" : `_${sheet.shape === "square" ? "" : "iso_"}${grid.size.join("x")}`;
  return { space, suffix, shift: [x - left, y - top], properties, cellOf };
}
