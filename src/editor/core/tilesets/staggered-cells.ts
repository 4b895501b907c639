import type { Vec2 } from "../../../base/space.ts";
import type { Grid } from "../../../model/tiles/grid.ts";

/**
 * Steps between cells that mean the same everywhere. Where every other row or column is shifted, the difference of two
 * cells' numbers does not, so these steps count the shift as half a cell. On any other grid they are plain differences.
 */
export class StaggeredCells {
  /** The axis along which rows or columns are shifted, if any are. */
  readonly axis: 0 | 1 | undefined;
  private readonly parity: number;

  constructor({ shape, stagger, layout = "odd" }: Grid) {
    const isShifted = (shape === "staggered" || shape === "hexagonal") && (layout === "odd" || layout === "even");
    this.axis = isShifted ? (stagger === "columns" ? 1 : 0) : undefined;
    this.parity = Number(layout === "odd");
  }

  stepBetween(from: Vec2, to: Vec2): Vec2 {
    const [a, b] = [this.shifted(from, this.parity, 0.5), this.shifted(to, this.parity, 0.5)];
    return [b[0] - a[0], b[1] - a[1]];
  }

  cellAfter(from: Vec2, step: Vec2): Vec2 {
    const [x, y] = this.shifted(from, this.parity, 0.5);
    return this.shifted([x + step[0], y + step[1]], this.parity, -0.5);
  }

  /** The step from a pattern's corner to one of its places. A pattern's odd rows are the shifted ones. */
  stepInPattern(place: Vec2): Vec2 {
    return this.shifted(place, 1, 0.5);
  }

  /** The opposite of `stepInPattern`. */
  placeInPattern(step: Vec2): Vec2 {
    return this.shifted(step, 1, -0.5);
  }

  private shifted([x, y]: Vec2, parity: number, by: number): Vec2 {
    if (this.axis === 0 && (y & 1) === parity) return [x + by, y];
    return this.axis === 1 && (x & 1) === parity ? [x, y + by] : [x, y];
  }
}
