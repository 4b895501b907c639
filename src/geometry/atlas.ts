import type { SliceGrid, SliceName } from "../model/settings/atlas-settings.ts";

/** Images of one size, one after another, as 8-bit RGBA from the top left. */
export interface SliceStack {
  width: number;
  height: number;
  data: Uint8Array<ArrayBuffer>;
}

export const ATLAS_MAPS = ["color", "normal", "roughness"] as const;
export type AtlasMap = (typeof ATLAS_MAPS)[number];

export interface Slice {
  /** In a folder: its image's path within it, without the ending. */
  name?: string;
  /** A folder has no image for it, so it is magenta. */
  empty?: boolean;
  /** The atlas is cut out, and something is cut out of this slice. */
  holes?: boolean;
}

/** A texture array. Slices are numbered across, then down. */
export interface Atlas {
  name: string;
  grid: SliceGrid;
  slices: readonly Slice[];
  /** Normals have green up, and roughness is in green, both as in glTF. */
  maps: { color: SliceStack } & Partial<Record<AtlasMap, SliceStack>>;
  nearest: boolean;
  /** Those that it was packed from. */
  folders?: string[];
}

/** The third UV map, times the grid, is the repeating coordinate. The slice is the one in which the fourth lies. */
export const SCALE_MAP = 2;
export const TILE_MAP = 3;

/** In the tile map. */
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
