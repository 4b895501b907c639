import { encode } from "fast-png";
import { type Atlas, type AtlasMap, pixelsOf, type SliceStack } from "../../geometry/atlas.ts";
import { joinSlices } from "../import/atlas/pixels.ts";

/** Encodes one of an atlas's maps as a single PNG, which Godot splits into slices on import. */
export const atlasPng = ({ grid, maps }: Atlas, map: AtlasMap): Uint8Array =>
  encode(joinSlices(maps[map] as SliceStack, grid));

export const slicePng = (stack: SliceStack, slice: number): Uint8Array =>
  encode({ ...stack, data: pixelsOf(stack, slice) });
