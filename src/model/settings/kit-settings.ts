import type { Vec3 } from "../../base/space.ts";

/** What a project says of one of a kit's models. All that is left out is worked out. */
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
  /** What families call it. */
  name: string;
  /** A model file or a folder of them, relative to the project's folder. */
  path: string;
  /** Only the models whose names start and end so, around their mask if they have one. */
  prefix?: string;
  suffix?: string;
  /** In metres. */
  cellSize?: Vec3;
  /** Where the models' origin is in the cell, from 0 to 1. */
  pivot?: Vec3;
  role?: "ground" | "slope" | "scenery";
  sidesOnly?: boolean;
  /** No mask is taken from a name or from geometry. */
  listedOnly?: boolean;
  shapes: readonly ShapeSettings[];
}
