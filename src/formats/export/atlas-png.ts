import { encode } from "fast-png";
import { type Atlas, type AtlasMap, pixelsOf, type SliceStack } from "../../geometry/atlas.ts";
import { layOut } from "../import/atlas/pixels.ts";

/** One of an atlas's maps, as the one image that Godot cuts up. */
export const atlasPng = ({ grid, maps }: Atlas, map: AtlasMap): Uint8Array =>
  encode(layOut(maps[map] as SliceStack, grid));

export const slicePng = (stack: SliceStack, slice: number): Uint8Array =>
  encode({ ...stack, data: pixelsOf(stack, slice) });
