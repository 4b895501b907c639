import type { Box } from "../../base/space.ts";
import type { Mesh } from "../../geometry/triangle.ts";
import type { LayerCells } from "../../model/layer.ts";
import { BLOB_MASKS, type Mask, SIDES } from "../../model/mask.ts";
import type { Incline } from "../slopes/incline.ts";
import type { WaterForm } from "./water-form.ts";

/**
 * Where a cell is in its column. `covered` has a joining cell above it, and `hanging` also has nothing beneath.
 * `floating` is a `top` with nothing beneath. Cells at y = 0 and below count as resting on the ground.
 */
export type Tier = "top" | "covered" | "floating" | "hanging";

/** The tiers, indexed by `covered | unsupported << 1`. */
export const TIERS: readonly Tier[] = ["top", "covered", "floating", "hanging"];

/** What the autotiler knows of a shape. */
export interface ShapeRule {
  name: string;
  /** The mask that the shape is modelled for. Turning it gives other masks. A shape without a mask fits anywhere. */
  mask?: Mask;
  /** The tier is `top` by default. */
  tier?: Tier;
  /** Its share among the variants for one mask: 1 when left out, and 0 for a shape that is only ever pinned. */
  weight?: number;
  /** The cell's position chooses among all the turns that fit, so that copies of the shape do not line up. */
  spin?: boolean;
  /** Marks a variant with something on top. The first variant replaces it wherever any layer has a cell above. */
  ornament?: boolean;
  /** Only a shape that was modelled for sloping ground has this. It serves each cell whose incline is a turn of it. */
  incline?: Incline;
}

/** What the autotiler knows of a kit. */
export interface KitRules<S extends ShapeRule = ShapeRule> {
  shapes: readonly S[];
  /** `ground` bears cells and makes ledges. A `slope` rises northward and turns to face a ledge. `scenery` does neither. */
  role: "ground" | "slope" | "scenery";
  /** It is scenery that is built floor by floor, and so cannot be bent. Sloping ground under it is a level block. */
  isBuilding?: boolean;
  /** Corner bits make no difference, as for a fence. */
  sidesOnly?: boolean;
  /** Its slopes are shaded face by face. Those of other kits are shaded as one smooth surface. */
  hasFlatSlopes?: boolean;
  /** How many equal steps its stairs have, so that a path can be laid on each. */
  treads?: number;
  /** Only a kit whose shapes depend on more than a mask and a tier has a fitter, as the bridge does. */
  fitter?: ShapeFitter;
  /** Only a kit of water has this. It makes what a cell shows, once its banks, flow and falls are known. */
  water?(form: WaterForm): Mesh;
  /** Gives the reliefs of one of its shapes, or of one that was derived from those. Its shapes need colliders. */
  reliefsOf?(shape: S): Reliefs;
}

/** Closed solids, of which a cell adds one to its shape's mesh by chance. Where the entry is undefined it adds none. */
export type Reliefs = readonly ((() => Mesh) | undefined)[];

/** What the autotiler knows of a family. */
export interface TiledFamily {
  name: string;
  joins: readonly string[];
  diagonals?: boolean;
  followsRamps?: boolean;
  kit: KitRules;
}

/** Chooses the shape of one cell, and returns `shape * 4 + turn`. */
export type FitShape = (x: number, y: number, z: number, family: TiledFamily) => number;

/** A kit's own way of choosing shapes. The autotiler asks it about each of the kit's cells that has no pinned shape. */
export interface ShapeFitter {
  /** How many cells away a cell can be and still affect a shape. */
  reach: number;
  /** Reads what it needs to choose shapes for the cells within a box. */
  start(layers: readonly LayerCells[], families: readonly TiledFamily[], box: Box): FitShape;
}

/** The masks that a kit tells apart: all 47 or, with `sidesOnly`, the 16 that have no corner bit. */
export const masksOf = ({ sidesOnly }: KitRules): Mask[] =>
  BLOB_MASKS.filter((mask) => !sidesOnly || (mask & SIDES) === mask);
