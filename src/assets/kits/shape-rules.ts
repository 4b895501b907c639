import type { Box } from "../../base/space.ts";
import type { LayerCells } from "../../model/layer.ts";
import { BLOB_MASKS, type Mask, SIDES } from "../../model/mask.ts";

/**
 * Where a cell is in its column. `covered` has a joining cell above it, and `hanging` also has nothing beneath.
 * `floating` is a `top` with nothing beneath. Cells at y = 0 and below count as resting on the ground.
 */
export type Tier = "top" | "covered" | "floating" | "hanging";

/** Indexed by `covered | unsupported << 1`. */
export const TIERS: readonly Tier[] = ["top", "covered", "floating", "hanging"];

/** What the autotiler knows of a shape. */
export interface ShapeRule {
  name: string;
  /** As modelled; turns give the others. A shape without one fits anywhere. */
  mask?: Mask;
  /** `top` when left out. */
  tier?: Tier;
  /** Its share among the variants for one mask: 1 when left out, and 0 for a shape that is only ever pinned. */
  weight?: number;
  /** Takes any turn that fits, by position, so that copies do not line up. */
  spin?: boolean;
  /** A variant with something on top, which gives way to the first variant where a cell of any layer is above it. */
  ornament?: boolean;
}

/** What the autotiler knows of a kit. */
export interface KitRules<S extends ShapeRule = ShapeRule> {
  shapes: readonly S[];
  /** `ground` bears cells and makes ledges. A `slope` rises northward and turns to face a ledge. `scenery` does neither. */
  role: "ground" | "slope" | "scenery";
  /** Corner bits make no difference, as for a fence. */
  sidesOnly?: boolean;
  /** For a kit whose shapes depend on more than a mask and a tier, as a bridge's do. */
  fitter?: ShapeFitter;
}

/** What the autotiler knows of a family. */
export interface TiledFamily {
  name: string;
  joins: readonly string[];
  kit: KitRules;
}

/** Chooses the shape of one cell, and returns `shape * 4 + turn`. */
export type FitShape = (x: number, y: number, z: number, family: TiledFamily) => number;

/** A kit's own way of choosing shapes. The autotiler asks it about each of the kit's cells that has no pinned shape. */
export interface ShapeFitter {
  /** How many cells away the farthest cell can be that decides a shape. */
  reach: number;
  /** Reads what it needs to choose shapes for the cells within a box. */
  start(layers: readonly LayerCells[], families: readonly TiledFamily[], box: Box): FitShape;
}

/** The masks that a kit tells apart: all 47, or the 16 with no corner. */
export const masksOf = ({ sidesOnly }: KitRules): Mask[] =>
  BLOB_MASKS.filter((mask) => !sidesOnly || (mask & SIDES) === mask);
