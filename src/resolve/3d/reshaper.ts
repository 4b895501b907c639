import type { Shape } from "../../assets/kits/kit.ts";
import type { TiledFamily } from "../../assets/kits/shape-rules.ts";
import type { BoxIndexer } from "../../base/box-indexer.ts";
import type { Box, Turn, Vec2 } from "../../base/space.ts";
import type { Cell } from "../../model/cell.ts";
import type { LayerCells } from "../../model/layer.ts";
import type { Mask } from "../../model/mask.ts";
import type { BitColumns } from "../../model/storage/bit-columns.ts";
import type { MissingShape } from "./missing-shapes.ts";

/** The ground under scenery that stands on a slope, in cells. */
export interface SlopeContact {
  /** How far the ground at the middle of the cell is above the cell's floor. It is never more than 0. */
  lift: number;
  /** How much the ground rises over one cell along x and along z. */
  gradient: Vec2;
}

/** What a reshaper makes of a placement. The shape may use only its kit's materials. The turn stays if none is given. */
export interface Derived {
  shape: Shape;
  turn?: Turn;
  ground?: SlopeContact;
  /** Only a shape with a relief has this: the placement that it stands for in all but its look. */
  withoutRelief?: number;
}

/** A placement as a reshaper sees it. */
export interface ShapeInCell extends Derived {
  family: TiledFamily;
  turn: Turn;
  base?: number;
}

/** A box of cells whose shapes have been chosen. A cell is given by its layer's number and its index in `indexer`. */
export interface ReshapeContext {
  layers: readonly LayerCells[];
  families: readonly TiledFamily[];
  box: Box;
  /** It covers one more cell on every side of the box. Those cells are in `cells`, but have no placements. */
  indexer: BoxIndexer;
  cells: readonly BitColumns[];
  placements: readonly Int32Array[];
  masks: readonly Uint8Array[];
  /** These are as in `Tiling`. */
  placed: readonly Int32Array[];
  alike: readonly Int32Array[];
  seed: number;
  placementOf(placement: number): ShapeInCell;
  /** The placement of one of a family's shapes, given by its index in the kit. */
  placementWith(family: TiledFamily, shape: number, turn: Turn): number;
  /**
   * The kit's own placement that a cell would get with another mask. `tier` is an index into `TIERS`. A bare shape has
   * no ornament.
   */
  pick(layer: number, index: number, mask: Mask, tier: number, options?: { isBare: boolean }): number;
  /** The number of a placement that is made from another. `make` is called once for each placement and key. */
  derive(from: number, key: string, make: (from: ShapeInCell) => Derived): number;
  /** Gives a filled cell another placement. */
  replace(layer: number, index: number, placement: number): void;
  /** Has a problem reported for a cell that does not get what it asks for. */
  noteMissing(layer: number, index: number, lacks: MissingShape["lacks"]): void;
}

/** A step of the autotiler that replaces some of the kits' shapes with ones that it derives from them. */
export interface Reshaper {
  /** How far a change next to such a cell can affect shapes, or 0 if the cell is none of this reshaper's concern. */
  reachOf(cell: Cell, family: TiledFamily): number;
  /** How far below its cells a change can affect them, if that is farther than the cells next to them. */
  depth?: number;
  reshape(context: ReshapeContext): void;
}
