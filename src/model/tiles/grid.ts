/** Where the cells of a 2D level lie. All lengths are in pixels, with y going down. */

import type { Vec2 } from "../../base/space.ts";

/**
 * An `isometric` grid is a square one seen from a corner: x runs down to the right, and y down to the left. A `staggered`
 * grid has the same diamonds in rows, of which every other one is shifted. An `oblique` grid is a sheared square one,
 * in which the box around a cell keeps its size, and has only its bottom left corner in common with the cell.
 */
export const GRID_SHAPES = ["square", "isometric", "staggered", "hexagonal", "oblique"] as const;
export type GridShape = (typeof GRID_SHAPES)[number];

/** @internal */
export const hasDiamonds = (shape: GridShape | undefined): boolean => shape === "isometric" || shape === "staggered";

/**
 * How the cells of a staggered or hexagonal grid are numbered. With `odd` or `even`, those rows are shifted by half a
 * cell. The others are Godot's layouts of the same names.
 */
export const GRID_LAYOUTS = ["odd", "even", "stairs-right", "stairs-down", "diamond-right", "diamond-down"] as const;
export type GridLayout = (typeof GRID_LAYOUTS)[number];

export interface Grid {
  /** The shape is `square` by default, which stands for any upright rectangle. */
  readonly shape?: GridShape;
  /** The size of the box around a cell, if it is not the project's tile size. */
  readonly tileSize?: Vec2;
  /** Whether `rows` are shifted against one another, which is the default, or `columns`. */
  readonly stagger?: "rows" | "columns";
  /** The layout is `odd` by default. */
  readonly layout?: GridLayout;
  /** The length of a hexagon's two sides that cross its row. It is half of the cell by default. */
  readonly side?: number;
  /** In an oblique grid, how far right each row is of the one above, and how far down each column is of the one before. */
  readonly skew?: Vec2;
  /** Moves the whole grid, with all that lies on it. */
  readonly origin?: Vec2;
}

/** One step along x and one along y, for rows that are staggered, as cells along the row and as rows. */
const STEPS: Record<GridLayout, [x: Vec2, y: Vec2]> = {
  odd: [
    [1, 0],
    [0, 1],
  ],
  even: [
    [1, 0],
    [0, 1],
  ],
  "stairs-right": [
    [1, 0],
    [0.5, 1],
  ],
  "stairs-down": [
    [0.5, 1],
    [0, 2],
  ],
  "diamond-right": [
    [0.5, -1],
    [0.5, 1],
  ],
  "diamond-down": [
    [0.5, 1],
    [-0.5, 1],
  ],
};

/** The same for staggered columns, as columns and as cells along the column. */
const COLUMN_STEPS: Record<GridLayout, [x: Vec2, y: Vec2]> = {
  ...STEPS,
  "stairs-right": [
    [2, 0],
    [1, 0.5],
  ],
  "stairs-down": [
    [1, 0.5],
    [0, 1],
  ],
  "diamond-right": [
    [1, -0.5],
    [1, 0.5],
  ],
  "diamond-down": [
    [1, 0.5],
    [-1, 0.5],
  ],
};

/** A grid with cells of a known size. The box around cell (0, 0) starts at its origin, unless that row is shifted. */
export class GridSpace {
  readonly grid: Grid;
  /** The size of the box around a cell. */
  readonly size: Vec2;
  readonly origin: Vec2;
  /** How far one step along x, and one along y, goes. The shift of every other row is not in these. */
  readonly steps: readonly [x: Vec2, y: Vec2];
  /** A cell's corners, clockwise, from the top left corner of its box. */
  readonly outline: readonly Vec2[];
  /** The axis along which every other row or column is shifted, and whether the shifted ones are odd (1) or even (0). */
  private readonly shift: { axis: 0 | 1; parity: number } | undefined;

  constructor(grid: Grid, size: Vec2) {
    const { shape = "square", skew = [0, 0] } = grid;
    const [width, height] = size;
    this.grid = grid;
    this.size = size;
    this.origin = grid.origin ?? [0, 0];
    if (shape === "square" || shape === "oblique") {
      const [right, down] = shape === "oblique" ? skew : [0, 0];
      this.steps = [
        [width, down],
        [right, height],
      ];
      this.outline = [
        [0 - right, 0],
        [width - right, down],
        [width, height + down],
        [0, height],
      ];
      return;
    }
    const { stagger = "rows", layout = "odd" }: Grid = shape === "isometric" ? { layout: "diamond-down" } : grid;
    const inRows = stagger === "rows";
    const [along, across] = inRows ? size : [height, width];
    const side = shape === "hexagonal" ? (grid.side ?? across / 2) : 0;
    const [tip, pitch] = [(across - side) / 2, (across + side) / 2];
    const unit = inRows ? [along, pitch] : [pitch, along];
    const [x, y] = (inRows ? STEPS : COLUMN_STEPS)[layout].map(([a, b]): Vec2 => [a * unit[0], b * unit[1]]);
    this.steps = [x, y];
    const corners: Vec2[] = [
      [along / 2, 0],
      [along, tip],
      [along, pitch],
      [along / 2, across],
      [0, pitch],
      [0, tip],
    ];
    const distinct = corners.filter((corner, index) => String(corner) !== String(corners.at(index - 1)));
    this.outline = inRows ? distinct : distinct.map(([a, b]): Vec2 => [b, a]).reverse();
    if (layout === "odd" || layout === "even") this.shift = { axis: inRows ? 0 : 1, parity: Number(layout === "odd") };
  }

  get isSquare(): boolean {
    return (this.grid.shape ?? "square") === "square";
  }

  /** The top left corner of the box around a cell. */
  cornerOf(x: number, y: number): Vec2 {
    const {
      steps: [alongX, alongY],
      shift,
      size,
      origin,
    } = this;
    const corner: [number, number] = [
      origin[0] + x * alongX[0] + y * alongY[0],
      origin[1] + x * alongX[1] + y * alongY[1],
    ];
    if (shift && ((shift.axis === 0 ? y : x) & 1) === shift.parity) corner[shift.axis] += size[shift.axis] / 2;
    return corner;
  }

  centreOf(x: number, y: number): Vec2 {
    const [[left, top], [right, down]] = [this.cornerOf(x, y), this.middle];
    return [left + right, top + down];
  }

  /** The cell that holds a pixel. */
  cellAt(pixel: Vec2): Vec2 {
    const [column, row] = this.placeAt(pixel).map(Math.floor);
    for (const down of [0, -1, 1])
      for (const right of [0, -1, 1])
        if (this.holds(column + right, row + down, pixel)) return [column + right, row + down];
    return [column, row];
  }

  /**
   * The pixel of a place that is given in cells, as an entity's is. `[x + 0.5, y + 0.5]` is the middle of a cell, but for
   * those of a shifted row, whose middles lie half a cell farther.
   */
  pixelOf([x, y]: Vec2): Vec2 {
    const {
      steps: [alongX, alongY],
      middle,
      origin,
    } = this;
    const along = (axis: number): number =>
      origin[axis] + x * alongX[axis] + y * alongY[axis] + (middle[axis] - (alongX[axis] + alongY[axis]) / 2);
    return [along(0), along(1)];
  }

  /** The opposite of `pixelOf`. */
  placeAt([x, y]: Vec2): Vec2 {
    const [[a, b], [c, d]] = this.steps;
    const [left, top] = this.pixelOf([0, 0]);
    const area = a * d - b * c;
    return [((x - left) * d - (y - top) * c) / area + 0, ((y - top) * a - (x - left) * b) / area + 0];
  }

  /** A cell's middle, from the top left corner of its box. */
  private get middle(): Vec2 {
    const [right, down] = this.grid.shape === "oblique" ? (this.grid.skew ?? [0, 0]) : [0, 0];
    return [(this.size[0] - right) / 2, (this.size[1] + down) / 2];
  }

  private holds(column: number, row: number, [x, y]: Vec2): boolean {
    const [left, top] = this.cornerOf(column, row);
    return this.outline.every(([fromX, fromY], index, all) => {
      const [toX, toY] = all[(index + 1) % all.length];
      return (toX - fromX) * (y - top - fromY) - (toY - fromY) * (x - left - fromX) >= 0;
    });
  }
}
