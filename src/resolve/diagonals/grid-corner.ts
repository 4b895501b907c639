import type { TiledFamily } from "../../assets/kits/shape-rules.ts";
import type { LayerCells } from "../../model/layer.ts";
import { SlopeField } from "../slopes/slope-field.ts";
import { type CellKind, cellKindsOf, joins } from "./cell-kinds.ts";

/** The four cells around a corner of the grid are its quadrants, numbered clockwise from the north-west. */
export const QUADRANTS = [0, 1, 2, 3];
/** Which way each quadrant lies from the corner, along x and along z. */
const EAST = [-1, 1, 1, -1];
const SOUTH = [-1, -1, 1, 1];

/** The quadrant that is some steps clockwise from another. */
export const around = (quadrant: number, steps: number): number => (quadrant + steps) & 3;

/** The upright line on which four columns of cells meet, with the cells around it on every layer. It can be moved. */
export class GridCorner {
  x = 0;
  z = 0;
  /** For each layer, the kind of each code. */
  readonly kinds: readonly (CellKind | undefined)[][];
  /** Whether a diagonal path or fence may lie on a slope anywhere. If none can, no slope need be looked for. */
  readonly mayMeetSlopes: boolean;
  private readonly layers: readonly LayerCells[];
  private readonly families: readonly TiledFamily[];

  constructor(layers: readonly LayerCells[], families: readonly TiledFamily[]) {
    this.layers = layers;
    this.families = families;
    this.kinds = layers.map((layer) => cellKindsOf(layer, families));
    const all = this.kinds.flat();
    this.mayMeetSlopes =
      all.some((kind) => kind?.isSloping) && all.some((kind) => kind?.isDiagonal && kind.followsGround);
  }

  cellX(quadrant: number): number {
    return this.x + (EAST[quadrant] >> 1);
  }

  cellZ(quadrant: number): number {
    return this.z + (SOUTH[quadrant] >> 1);
  }

  /** The cell of a quadrant, or one that is some steps farther from the corner along x and z. */
  kindAt(layer: number, quadrant: number, y: number, outX = 0, outZ = 0): CellKind | undefined {
    const x = this.cellX(quadrant) + outX * EAST[quadrant];
    const z = this.cellZ(quadrant) + outZ * SOUTH[quadrant];
    return this.kinds[layer][this.layers[layer].codeAt(x, y, z)];
  }

  /** Whether a quadrant's cell passes a test on any layer. */
  holds(quadrant: number, y: number, test: (kind: CellKind, layer: number) => boolean): boolean {
    for (let layer = 0; layer < this.layers.length; layer++) {
      const kind = this.kindAt(layer, quadrant, y);
      if (kind && test(kind, layer)) return true;
    }
    return false;
  }

  /** Whether a cell has something to rest on, as the autotiler sees it. */
  isSupported(layer: number, quadrant: number, y: number): boolean {
    if (y <= 0 || this.holds(quadrant, y - 1, bearsWeight)) return true;
    return joins(this.kindAt(layer, quadrant, y) as CellKind, this.kindAt(layer, quadrant, y - 1));
  }

  isCovered(layer: number, quadrant: number, y: number): boolean {
    return joins(this.kindAt(layer, quadrant, y) as CellKind, this.kindAt(layer, quadrant, y + 1));
  }

  /** The slopes of the four quadrants, on a floor and on the one below. */
  slopesAround(y: number): SlopeField {
    const { x, z } = this;
    return new SlopeField(this.layers, this.families, { min: [x - 1, y - 1, z - 1], max: [x + 1, y + 1, z + 1] });
  }
}

const bearsWeight = ({ family }: CellKind): boolean => family.kit.role !== "scenery";
