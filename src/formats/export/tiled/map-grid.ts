/** Fits a level's cells into Tiled's one grid, whose cells are counted from (0, 0). */

import type { Vec2 } from "../../../base/space.ts";
import { type Grid, GridSpace } from "../../../model/tiles/grid.ts";
import { type TmjObject, tidy, tmjPoint } from "./json.ts";

/** The cells that a map covers. An infinite map stores only the chunks that have tiles. */
export interface MapArea {
  first: Vec2;
  size: Vec2;
  isInfinite: boolean;
}

/** A finite map lists every cell of every layer, so one that is larger than this must be well filled. */
const ROOMY_CELLS = 2 ** 22;
const LEAST_FILLED = 1 / 16;

const minus = (a: Vec2, b: Vec2): Vec2 => [a[0] - b[0], a[1] - b[1]];

/** A layer's cells may start at this many places within the map's, each way. Each place takes a layer of its own. */
const MAX_SHIFTS = 4;

const inTiledLayout = ({ shape = "square", stagger = "rows", layout, side, skew }: Grid): Grid => ({
  shape,
  stagger,
  side,
  skew,
  layout: layout === "even" ? "even" : "odd",
});

export class MapGrid {
  /** The level's grid in one of the two layouts that Tiled has. */
  readonly space: GridSpace;
  /** Where the level's own grid starts, in pixels. */
  private readonly origin: Vec2;
  private min: Vec2 = [Infinity, Infinity];
  private max: Vec2 = [-Infinity, -Infinity];
  private count = 0;

  constructor(own: GridSpace) {
    this.space = new GridSpace(inTiledLayout(own.grid), own.size);
    this.origin = minus(own.cornerOf(0, 0), this.space.cornerOf(0, 0));
  }

  /** Whether a layer's cells lie on this grid, at no more than a few different distances from its cells. */
  holds({ grid, size }: GridSpace): boolean {
    const { space } = this;
    if (JSON.stringify(inTiledLayout(grid)) !== JSON.stringify(space.grid)) return false;
    return [0, 1].every(
      (axis) => size[axis] === space.size[axis] || (MAX_SHIFTS * size[axis]) % space.size[axis] === 0,
    );
  }

  get isIsometric(): boolean {
    return this.space.grid.shape === "isometric";
  }

  /**
   * Returns what finds the map's cell for a cell of a layer. Tiled stands a tile on its cell's bottom left corner, and
   * `shift` is how far from there the layer's cell has that corner.
   */
  placer(own: GridSpace): (x: number, y: number) => { cell: Vec2; shift: Vec2 } {
    const { space, origin } = this;
    const { layout = "odd" } = own.grid;
    if (String(own.size) === String(space.size) && layout === space.grid.layout) {
      const shift = minus(own.cornerOf(0, 0), space.cornerOf(0, 0));
      return (x, y) => ({ cell: [x, y], shift });
    }
    const [right, down] = minus(minus(space.centreOf(0, 0), space.cornerOf(0, 0)), origin);
    return (x, y) => {
      const [left, top] = minus(own.cornerOf(x, y), [0, space.size[1] - own.size[1]]);
      const cell = space.cellAt([left + right, top + down]);
      return { cell, shift: minus([left, top], space.cornerOf(...cell)) };
    };
  }

  /** Makes the map large enough for a tile in this cell. */
  cover([x, y]: Vec2): void {
    const { min, max } = this;
    if (x < min[0] || y < min[1]) this.min = [Math.min(min[0], x), Math.min(min[1], y)];
    if (x > max[0] || y > max[1]) this.max = [Math.max(max[0], x), Math.max(max[1], y)];
    this.count++;
  }

  /** The map starts at the level's cell (0, 0) unless there are cells before it, and has at `least` this many pixels after it. */
  area(least: Vec2, mustBeInfinite = false): MapArea {
    const max = [0, 1].map((axis) =>
      Math.max(this.max[axis], Math.ceil(tidy(least[axis] / this.space.size[axis])) - 1, 0),
    );
    const { shape } = this.space.grid;
    // Only a step of two rows keeps the same rows shifted.
    const step = shape === "staggered" || shape === "hexagonal" ? 2 : 1;
    const [x, y] = this.min.map((value) => Math.min(0, Math.floor(value / step) * step));
    const size: Vec2 = [max[0] - x + 1, max[1] - y + 1];
    const isInfinite = mustBeInfinite || size[0] * size[1] > Math.max(ROOMY_CELLS, this.count / LEAST_FILLED);
    const first: Vec2 = isInfinite ? [0, 0] : [x, y];
    // An isometric map's pixel (0, 0) depends on its height. The height that suits the level saves every layer an offset.
    const suited = (2 * (this.origin[0] + this.space.cornerOf(...first)[0])) / this.space.size[0] + 1;
    const isSuited = this.isIsometric && Number.isInteger(suited) && (isInfinite ? suited > 0 : suited >= size[1]);
    return { first, size: [size[0], isSuited ? suited : size[1]], isInfinite };
  }

  /** The offset that puts a layer's first cell where the level has it. */
  offsetOf({ first, size }: MapArea): Vec2 {
    const { space } = this;
    const [x, y] = minus(space.cornerOf(...first), space.cornerOf(0, 0));
    const skew = space.grid.shape === "oblique" ? (space.grid.skew?.[0] ?? 0) : 0;
    // Tiled draws diamonds of odd height half a pixel lower.
    return this.isIsometric ? [x - ((size[1] - 1) * space.size[0]) / 2, y - (space.size[1] % 2) / 2] : [x - skew, y];
  }

  /** Takes an object that is measured from pixel (0, 0). In an isometric map, Tiled measures it from the top corner. */
  measured(object: TmjObject, { size }: MapArea): TmjObject {
    const [x, y] = this.alongAxes([this.isIsometric ? -Math.floor((size[1] * this.space.size[0]) / 2) : 0, 0]);
    return { ...object, ...tmjPoint([object.x + x, object.y + y]) };
  }

  /** Tiled measures objects along the grid's own axes. This converts a step on the screen to those. */
  alongAxes([x, y]: Vec2): Vec2 {
    const { grid, size, steps } = this.space;
    if (!this.isIsometric && grid.shape !== "oblique") return [x, y];
    const [[a, b], [c, d]] = steps;
    const area = a * d - b * c;
    return [((x * d - y * c) / area) * size[this.isIsometric ? 1 : 0], ((y * a - x * b) / area) * size[1]];
  }

  /** Whether Tiled draws a rectangle upright. */
  get isUpright(): boolean {
    return !this.isIsometric && this.space.grid.shape !== "oblique";
  }

  /** The keys that describe the grid in a map. */
  get settings(): Record<string, string | number> {
    const { grid, size } = this.space;
    const { shape = "square", stagger = "rows", layout = "odd", skew = [0, 0] } = grid;
    const inRows = stagger === "rows";
    return {
      orientation: shape === "square" ? "orthogonal" : shape,
      tilewidth: size[0],
      tileheight: size[1],
      ...((shape === "staggered" || shape === "hexagonal") && {
        staggeraxis: inRows ? "y" : "x",
        staggerindex: layout,
      }),
      ...(shape === "hexagonal" && { hexsidelength: Math.round(grid.side ?? size[inRows ? 1 : 0] / 2) }),
      ...(shape === "oblique" && { skewx: skew[0], skewy: skew[1] }),
    };
  }
}
