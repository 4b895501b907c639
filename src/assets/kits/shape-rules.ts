import { BLOB_MASKS, type Mask, SIDES } from "../../model/mask.ts";
import type { BridgePiece } from "../built-in/meadow/bridge-piece.ts";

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
  /** As modelled, in a kit that `hasBays`. */
  bay?: BridgePiece;
}

/** What the autotiler knows of a kit. */
export interface KitRules<S extends ShapeRule = ShapeRule> {
  shapes: readonly S[];
  /** `ground` bears cells and makes ledges. A `slope` rises northward and turns to face a ledge. `scenery` does neither. */
  role: "ground" | "slope" | "scenery";
  /** Corner bits make no difference, as for a fence. */
  sidesOnly?: boolean;
  /** A bridge: it has a shape, or a turn of one, for every bay, and these count in place of masks. */
  hasBays?: boolean;
}

/** The masks that a kit tells apart: all 47, or the 16 with no corner. */
export const masksOf = ({ sidesOnly }: KitRules): Mask[] =>
  BLOB_MASKS.filter((mask) => !sidesOnly || (mask & SIDES) === mask);
