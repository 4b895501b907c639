export type SliceGrid = readonly [columns: number, rows: number];

/** The most layers that graphics cards allow a texture array. */
export const MAX_SLICES = 2048;

export const FILTERS = ["linear", "nearest"] as const;

/** Tiling textures that are drawn as one texture array. Paths are relative to the project's folder. */
export interface AtlasSettings {
  /** The name by which families refer to the atlas. */
  name: string;
  /** One image, or a folder of images to pack. */
  image: string;
  /** The atlas's columns and rows. A folder of images remembers its own grid. */
  slices?: SliceGrid;
  /**
   * The normal and roughness maps are laid out as `image` is: an image with the same grid, or a folder with the same
   * names.
   */
  normal?: string;
  roughness?: string;
  filter?: (typeof FILTERS)[number];
  /** Nothing is drawn where alpha is under a half. */
  cutout?: boolean;
}

/** A slice's number or, if the atlas is a folder, the name of the slice's image. */
export type SliceName = number | string;

export const FACINGS = ["top", "sides", "bottom"] as const;
export type Facing = (typeof FACINGS)[number];

/** How a family uses an atlas. If it names no slice, the kit's own `scale` and `tile` UV maps choose the slices. */
export interface FamilyTexture extends Partial<Record<Facing, SliceName>> {
  atlas: string;
  /** How many metres one repeat of the texture covers. It is 1 by default. */
  size?: number;
  /** Multiply the named slices by the kit's colours. */
  kitColors?: boolean;
}
