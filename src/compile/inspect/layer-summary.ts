import type { Problem } from "../../base/problem.ts";
import type { Turn, Vec2 } from "../../base/space.ts";
import type { Layer } from "../../model/layer.ts";
import type { Part } from "../../resolve/parts/part.ts";
import type { CellPictures } from "./cell-pictures.ts";
import type { ListedEntity } from "./listed-entities.ts";

export interface InspectedCell extends CellPictures {
  x: number;
  y: number;
  /** Only a cell of a 3D level has `z`, `shape` and `turn`. */
  z?: number;
  family: string;
  mask: number;
  shape?: string;
  turn?: Turn;
  /**
   * How a tile is mirrored, as the sum of 1 for left to right, 2 for top to bottom, and 4 for swapping x and y first.
   */
  flip?: number;
  /** The column and row of a cell's tile in the image of its `picture`. A part has a sprite, and no tile. */
  tile?: Vec2;
  /**
   * The number of the cell's deck, where 1 is the lowest height that has decks. `rails` is a mask of the deck's railed
   * sides.
   */
  level?: number;
  entrance?: boolean;
  rails?: number;
}

export interface InspectedLayer {
  name: string;
  count: number;
  /** How many cells each family has. */
  families: Record<string, number>;
  /** The lowest and the highest coordinates, both included. */
  bounds?: { min: number[]; max: number[] };
  cells?: InspectedCell[];
}

export interface InspectedLevel {
  name: string;
  /** The shape of the grid, which is given only if it is not square. */
  grid?: string;
  layers: InspectedLayer[];
  /** The parts are listed only if there are part rules, or the map has objects. */
  parts?: Part[];
  /** The entities are listed only if there are any. */
  entities?: ListedEntity[];
}

export interface Inspected {
  level: InspectedLevel;
  problems: Problem[];
}

export const placeOf = ({ x, y, z }: InspectedCell): number[] => (z === undefined ? [x, y] : [x, y, z]);

/** Sums up a layer's cells. */
export class LayerSummary {
  private readonly families = new Map<string, number>();
  private readonly cells: InspectedCell[] | undefined;
  private readonly min: number[] = [];
  private readonly max: number[] = [];

  constructor(listCells = false) {
    this.cells = listCells ? [] : undefined;
  }

  add(cell: InspectedCell): void {
    this.families.set(cell.family, (this.families.get(cell.family) ?? 0) + 1);
    this.cells?.push(cell);
    placeOf(cell).forEach((value, axis) => {
      this.min[axis] = Math.min(this.min[axis] ?? value, value);
      this.max[axis] = Math.max(this.max[axis] ?? value, value);
    });
  }

  result({ name, count }: Layer): InspectedLayer {
    return {
      name,
      count,
      families: Object.fromEntries(this.families),
      bounds: this.families.size > 0 ? { min: this.min, max: this.max } : undefined,
      cells: this.cells?.sort((a, b) => a.y - b.y || (a.z ?? 0) - (b.z ?? 0) || a.x - b.x),
    };
  }
}
