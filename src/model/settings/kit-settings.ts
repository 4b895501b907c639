import type { Vec3 } from "../../base/space.ts";

/** The corners of a dual-grid tile, clockwise. */
export const CORNERS = ["NW", "NE", "SE", "SW"] as const;
export type PaintedCorner = (typeof CORNERS)[number];

/** A project's settings for one of a kit's models. Whatever is left out is worked out from the model. */
export interface ShapeSettings {
  name: string;
  mask?: number;
  quarter?: "outer" | "north" | "west" | "inner" | "fill";
  /** Makes the model a dual-grid tile, which lies where four cells meet. These are the corners that are painted. */
  corners?: readonly PaintedCorner[];
  tier?: "top" | "covered" | "floating" | "hanging";
  weight?: number;
  /** `box`, `slope`, or the name of another of the kit's models. */
  collider?: string;
}

/** A kit made from model files. */
export interface KitSettings {
  /** The name by which families refer to the kit. */
  name: string;
  /** A model file or a folder of them, relative to the project's folder. */
  path: string;
  /** Only models whose names have this prefix and suffix are used. A mask in a name lies between the two. */
  prefix?: string;
  suffix?: string;
  /** The size of the cell that the models were made for, in metres. */
  cellSize?: Vec3;
  /** Where the models' origin is in the cell, from 0 to 1. */
  pivot?: Vec3;
  role?: "ground" | "slope" | "scenery";
  sidesOnly?: boolean;
  /** Only the masks listed in `shapes` count. None is worked out from a model's name or geometry. */
  listedOnly?: boolean;
  /** The kit takes only the models listed in `shapes`, so that it can share a folder with other kits and props. */
  listedModelsOnly?: boolean;
  /** Whether the models are dual-grid tiles. Their geometry tells when this is left out. */
  dualGrid?: boolean;
  /**
   * A kit that joins by its sides only gets the shapes that it lacks, such as an end cap, cut from its straight piece.
   * When this is left out, it does if its masks were read from geometry.
   */
  makeMissing?: boolean;
  /**
   * The kit has only the models listed in `shapes`, and each lies about the pivot just as it was modelled, as a GridMap's
   * item does. Nothing is worked out from names or geometry.
   */
  asModelled?: boolean;
  shapes: readonly ShapeSettings[];
}
