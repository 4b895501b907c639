import type { Turn } from "../../base/space.ts";

/** How far up its cell the water's surface is. */
export const WATER_LEVEL = 0.625;

/** The speed of a river. Slower water has a whole number below this. */
export const FULL_SPEED = 4;

/** The water at a corner of a cell. The four cells that share the corner agree on it, so the surface has no seams. */
export interface WaterCorner {
  /** The flow eastward and southward, from `-FULL_SPEED` to `FULL_SPEED`. */
  east: number;
  south: number;
  isShore: boolean;
}

/** The top of a cell of water. */
export interface WaterSurface {
  /** Clockwise from the north-west, so that the side of each turn runs from the corner of that turn to the next. */
  corners: WaterCorner[];
  /** For each side: 1 to reach under a bank that has no water of its own, -1 to keep within a bank, or else 0. */
  margins: number[];
  /** Whether the cell has a bank too, so that only a rim of its water shows. */
  isInBank: boolean;
}

/** Water that runs over one side of a cell. */
export interface Spill {
  side: Turn;
  /** Whether the fall starts at this cell. Otherwise it comes from the cell above. */
  hasLip: boolean;
  /** How many cells below this one it ends. */
  drop: number;
  /** What it ends in. With `fall`, the cell below carries it on, and in `air` it thins out to nothing. */
  end: "water" | "ground" | "fall" | "air";
  /** Whether the very same fall goes on in the cell to the left, and to the right, as one looks over the side. */
  goesOn?: readonly [left: boolean, right: boolean];
}

/** What one cell of water shows. A cell deep in a lake has neither a surface nor spills. */
export interface WaterForm {
  surface?: WaterSurface;
  spills: Spill[];
  /** Mist is left out for a family that has a look of its own, since only the built-in shader can draw it. */
  hasMist?: boolean;
}
