import type { SliceGrid, SliceName } from "../model/settings/atlas-settings.ts";

/** Images of one size, stored one after another as 8-bit RGBA rows from the top left. */
export interface SliceStack {
  width: number;
  height: number;
  data: Uint8Array<ArrayBuffer>;
}

export const ATLAS_MAPS = ["color", "normal", "roughness"] as const;
export type AtlasMap = (typeof ATLAS_MAPS)[number];

export interface Slice {
  /** In an atlas that was packed from a folder, this is the image's path within the folder, without its extension. */
  name?: string;
  /** Whether the folder has no image for this slice, which is then magenta. */
  empty?: boolean;
  /** Whether the atlas uses cutout and this slice has transparent pixels. */
  holes?: boolean;
}

/** A texture array. Slices are numbered across, then down. */
export interface Atlas {
  name: string;
  grid: SliceGrid;
  slices: readonly Slice[];
  /** As in glTF, green points up in the normal map, and roughness is in the green channel. */
  maps: { color: SliceStack } & Partial<Record<AtlasMap, SliceStack>>;
  nearest: boolean;
  /** The folders of images that the atlas was packed from, if any. */
  folders?: string[];
}

/**
 * The indices of the two UV maps that address an atlas. The scale map, multiplied by the grid's size, gives the
 * repeating texture coordinate. The tile map chooses the slice: it is the one in which those UVs lie.
 */
export const SCALE_MAP = 2;
export const TILE_MAP = 3;

/** Returns the tile map UV of a slice's centre. */
export function centreOf(slice: number, [columns, rows]: SliceGrid): [u: number, v: number] {
  return [((slice % columns) + 0.5) / columns, (Math.floor(slice / columns) + 0.5) / rows];
}

export function pixelsOf({ width, height, data }: SliceStack, slice: number): Uint8Array<ArrayBuffer> {
  return data.subarray(slice * width * height * 4, (slice + 1) * width * height * 4);
}

export function findSlice({ slices }: Atlas, name: SliceName): number | undefined {
  const index = typeof name === "number" ? name : slices.findIndex((slice) => slice.name === name.normalize("NFC"));
  return slices[index] && index;
}
