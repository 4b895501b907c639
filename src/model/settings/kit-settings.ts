import type { Vec3 } from "../../base/space.ts";

/** A project's settings for one of a kit's models. Whatever is left out is worked out from the model. */
export interface ShapeSettings {
  name: string;
  mask?: number;
  quarter?: "outer" | "north" | "west" | "inner" | "fill";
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
  shapes: readonly ShapeSettings[];
}
