/** Reads the grid of a Godot 4 TileSet, or of a Godot 3 TileMap. */

import { getOrInsert } from "../../../../base/collections.ts";
import type { Vec2 } from "../../../../base/space.ts";
import { GRID_LAYOUTS, type Grid } from "../../../../model/tiles/grid.ts";
import type { Fields } from "../fields.ts";
import type { Resource } from "../resources.ts";
import { godot3Ids, isGodot3Single } from "./godot3-source.ts";

export interface TileGrid {
  /** What Godot calls it. */
  name: string;
  /** It is left out if none of our grids lays cells out as Godot does. */
  grid?: Grid;
  tileSize: Vec2;
  /** Where the box around our cell (0, 0) would start in the node, if its row were not shifted. */
  corner?: Vec2;
}

export const DEFAULT_GRID: TileGrid = { name: "square", grid: {}, tileSize: [16, 16] };
const SHAPES = ["square", "isometric", "half-offset square", "hexagonal"];

/** Squares of which every other row or column is shifted are hexagons whose tips are flat. */
const halfOffset = (stagger: Grid["stagger"], layout: Grid["layout"], [width, height]: Vec2): Grid => ({
  shape: "hexagonal",
  stagger,
  layout,
  side: stagger === "rows" ? height : width,
});

export function godot4Grid({ type, properties }: Resource): TileGrid {
  if (type !== "TileSet") throw properties.fault(`a ${type} stands where a TileSet should`);
  const shape = properties.number("tile_shape", 0);
  const tileSize = properties.vec2("tile_size", commonestSize(properties) ?? DEFAULT_GRID.tileSize);
  if (tileSize.some((side) => side <= 0)) throw properties.fault('"tile_size" must be above zero');
  const layout = GRID_LAYOUTS[properties.number("tile_layout", 0)] ?? "odd";
  const stagger = properties.number("tile_offset_axis", 0) === 0 ? "rows" : "columns";
  const grids: Grid[] = [
    {},
    layout === "diamond-down" ? { shape: "isometric" } : { shape: "staggered", stagger, layout },
    halfOffset(stagger, layout, tileSize),
    { shape: "hexagonal", stagger, layout },
  ];
  return { name: SHAPES[shape] ?? `shape ${shape}`, grid: grids[shape], tileSize };
}

/** A Godot 3 TileSet has no tile size, so Godot 4 takes the most common size among the tiles that state their mode. */
function commonestSize(tileSet: Fields): Vec2 | undefined {
  const counts = new Map<string, { size: Vec2; count: number }>();
  for (const id of godot3Ids(tileSet).filter((each) => tileSet.has(`${each}/tile_mode`))) {
    const [, , width, height] = tileSet.numbers(`${id}/region`, [0, 0, 0, 0]);
    const size: Vec2 = isGodot3Single(tileSet, id)
      ? [width, height]
      : tileSet.vec2(`${id}/autotile/tile_size`, [64, 64]);
    if (size.every((side) => side > 0)) getOrInsert(counts, String(size), () => ({ size, count: 0 })).count++;
  }
  return [...counts.values()].sort((a, b) => b.count - a.count)[0]?.size;
}

const GODOT3_MODES = ["square", "isometric", "custom"];
const NO_HALF_OFFSET = 2;

export function godot3Grid(node: Fields): TileGrid {
  const tileSize = node.vec2("cell_size", [64, 64]);
  const [width, height] = tileSize;
  if (width <= 0 || height <= 0) throw node.fault('"cell_size" must be above zero');
  const mode = GODOT3_MODES[node.number("mode", 0)] ?? "custom";
  const shift = node.number("cell_half_offset", NO_HALF_OFFSET);
  if (shift !== NO_HALF_OFFSET) {
    const name = `half-offset ${mode}`;
    // Odd rows go right, odd columns down, odd rows left or odd columns up. The last two are even ones going the other way.
    const shifts: Record<number, Pick<TileGrid, "grid" | "corner">> = {
      0: { grid: halfOffset("rows", "odd", tileSize) },
      1: { grid: halfOffset("columns", "odd", tileSize) },
      3: { grid: halfOffset("rows", "even", tileSize), corner: [-width / 2, 0] },
      4: { grid: halfOffset("columns", "even", tileSize), corner: [0, -height / 2] },
    };
    return { name, tileSize, ...(mode === "square" && shifts[shift]) };
  }
  if (mode === "square") return { name: mode, grid: {}, tileSize };
  if (mode === "isometric") return { name: mode, grid: { shape: "isometric" }, tileSize, corner: [-width / 2, 0] };
  const [across, down, right, tall] = node.numbers("cell_custom_transform", [64, 0, 0, 64, 0, 0]);
  if (across <= 0 || tall <= 0 || across * tall <= down * right) return { name: mode, tileSize };
  const corner: Vec2 = [Math.min(0, right), Math.min(0, down)];
  return { name: mode, grid: { shape: "oblique", skew: [right, down] }, tileSize: [across, tall], corner };
}
