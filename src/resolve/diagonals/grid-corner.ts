import type { LayerCells } from "../../model/layer.ts";
import { type CellKind, joins } from "./cell-kinds.ts";

/** The four cells around a corner of the grid are its quadrants, numbered clockwise from the north-west. */
export const QUADRANTS = [0, 1, 2, 3];
/** Which way each quadrant lies from the corner, along x and along z. */
const EAST = [-1, 1, 1, -1];
const SOUTH = [-1, -1, 1, 1];

/** The quadrant that is some steps clockwise from another. */
export const around = (quadrant: number, steps: number): number => (quadrant + steps + 4) % 4;

/** The upright line on which four columns of cells meet, with the cells around it on every layer. */
export class GridCorner {
  x = 0;
  z = 0;
  readonly layerCount: number;
  private readonly layers: readonly LayerCells[];
  private readonly kinds: readonly (CellKind | undefined)[][];

  constructor(layers: readonly LayerCells[], kinds: readonly (CellKind | undefined)[][]) {
    this.layers = layers;
    this.kinds = kinds;
    this.layerCount = layers.length;
  }

  cellX(quadrant: number): number {
    return this.x + (EAST[quadrant] - 1) / 2;
  }

  cellZ(quadrant: number): number {
    return this.z + (SOUTH[quadrant] - 1) / 2;
  }

  /** The cell of a quadrant, or one that is some steps farther from the corner along x and z. */
  kindAt(layer: number, quadrant: number, y: number, outX = 0, outZ = 0): CellKind | undefined {
    const [x, z] = [this.cellX(quadrant) + outX * EAST[quadrant], this.cellZ(quadrant) + outZ * SOUTH[quadrant]];
    return this.kinds[layer][this.layers[layer].codeAt(x, y, z)];
  }

  /** Whether a quadrant's cell passes a test on any layer. */
  holds(quadrant: number, y: number, test: (kind: CellKind, layer: number) => boolean): boolean {
    for (let layer = 0; layer < this.layerCount; layer++) {
      const kind = this.kindAt(layer, quadrant, y);
      if (kind && test(kind, layer)) return true;
    }
    return false;
  }

  /** Whether a cell has something to rest on, as the autotiler sees it. */
  isSupported(layer: number, quadrant: number, y: number): boolean {
    const own = this.kindAt(layer, quadrant, y) as CellKind;
    const bears = (kind: CellKind, other: number): boolean =>
      kind.family.kit.role !== "scenery" || (other === layer && joins(own, kind));
    return y <= 0 || this.holds(quadrant, y - 1, bears);
  }

  /** The index in `TIERS` of a cell's tier. */
  tierOf(layer: number, quadrant: number, y: number): number {
    const isCovered = joins(this.kindAt(layer, quadrant, y) as CellKind, this.kindAt(layer, quadrant, y + 1));
    return Number(isCovered) | (Number(!this.isSupported(layer, quadrant, y)) << 1);
  }
}
