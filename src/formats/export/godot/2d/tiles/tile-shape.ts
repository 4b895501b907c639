/** The settings that make a TileSet lay its cells as a level's grid does. */

import type { Vec2 } from "../../../../../base/space.ts";
import { GRID_LAYOUTS, type GridSpace } from "../../../../../model/tiles/grid.ts";
import { type NodeProperties, vector2i } from "../../text.ts";

const SHAPE = { isometric: "1", halfOffsetSquare: "2", hexagon: "3" };
/** A length in pixels that is too short to see, and long enough to decide how a place is rounded. */
export const HAIR = 1 / 64;

export interface GodotGrid {
  settings: NodeProperties;
  /** Where a TileMapLayer must lie for the middles of its cells to be those of the grid's boxes. */
  position: Vec2;
  /** For an oblique grid, which Godot does not have: how far a cell's tile must be moved from its place in a square one. */
  shiftOf?: (x: number, y: number) => Vec2;
}

export function tileShapeOf(space: GridSpace): GodotGrid {
  const { grid, size, steps } = space;
  const { shape = "square", stagger = "rows", layout = "odd" } = grid;
  const origin = space.cornerOf(0, 0);
  if (shape === "square" || shape === "oblique") {
    const [[, down], [right]] = steps;
    const shiftOf = right || down ? (x: number, y: number): Vec2 => [y * right, x * down] : undefined;
    return { settings: { tile_size: vector2i(size) }, position: origin, shiftOf };
  }
  if (shape === "isometric") {
    const tile_layout = String(GRID_LAYOUTS.indexOf("diamond-down"));
    // With a side of odd length, every other cell starts on half a pixel. A hair more makes all round up, as in Tiled.
    const [x, y] = origin.map((corner, axis) => corner + (size[axis] % 2) * HAIR);
    return { settings: { tile_shape: SHAPE.isometric, tile_layout, tile_size: vector2i(size) }, position: [x, y] };
  }
  const across = stagger === "rows" ? 1 : 0;
  const [tile_shape, depth] = rowsOf(size[across], shape === "hexagonal" ? (grid.side ?? size[across] / 2) : 0);
  const own: Vec2 = across ? [size[0], depth] : [depth, size[1]];
  // In both grids the first row is shifted by half a cell if the layout is "even".
  const [x, y] = origin.map((corner, axis) =>
    axis === across ? corner + (size[axis] - depth) / 2 : corner - (layout === "even" ? size[axis] / 2 : 0),
  );
  const settings = {
    tile_shape,
    tile_layout: String(GRID_LAYOUTS.indexOf(layout)),
    tile_offset_axis: String(1 - across),
    tile_size: vector2i(own),
  };
  return { settings, position: [x, y] };
}

/**
 * Chooses a shape, and a tile's size across its row, that set the rows as far apart as those of hexagons with this side.
 * Godot's rows lie a half, three quarters or the whole of that size apart, and the size is a whole number.
 */
function rowsOf(size: number, side: number): [shape: string, size: number] {
  const pitch = (size + side) / 2;
  if (side === size / 2) return [SHAPE.hexagon, size];
  if (side > 0 && Number.isInteger(pitch)) return [SHAPE.halfOffsetSquare, pitch];
  return [SHAPE.isometric, Math.round(2 * pitch)];
}
