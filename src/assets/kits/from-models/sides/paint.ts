import { convertIndexedToRgb, decode } from "fast-png";
import { fromBase64, toBase64 } from "../../../../base/bytes.ts";
import { getOrInsert } from "../../../../base/collections.ts";
import type { Files, Image } from "../../../../base/files.ts";
import { type Color, toSrgb, WHITE } from "../../../../geometry/color.ts";
import type { Texture } from "../../../../geometry/material.ts";
import { texelAt } from "../../../../geometry/texel.ts";
import { materialsOf, type Triangle } from "../../../../geometry/triangle.ts";
import { COLOR, UV } from "../../../../geometry/vertex.ts";
import type { TileModel } from "../../tile-model.ts";

const decoded = new WeakMap<Uint8Array, Image | undefined>();

/**
 * Masks are read without waiting, in the editor as in Node, and only a PNG can be decoded that way. So each colour
 * texture of another format is given a PNG preview beforehand.
 */
export async function addPreviews(files: Files, models: readonly TileModel[]): Promise<void> {
  const previews = new Map<Uint8Array, Promise<Uint8Array | undefined>>();
  for (const { textures } of materialsOf(models.map(({ mesh }) => mesh))) {
    const texture = textures?.color;
    if (!texture || texture.mimeType === "image/png") continue;
    const png = await getOrInsert(previews, texture.bytes, async () => files.previewImage?.(texture.bytes));
    texture.preview = png && toBase64(png);
  }
}

/** A texture that cannot be decoded is left out of the comparison, which at worst leaves the tiles unclear. */
function pixelsOf({ bytes, preview }: Texture): Image | undefined {
  if (!decoded.has(bytes)) decoded.set(bytes, decodePng(preview ? fromBase64(preview) : bytes));
  return decoded.get(bytes);
}

function decodePng(bytes: Uint8Array): Image | undefined {
  try {
    const png = decode(bytes);
    const { width, height, depth } = png;
    const greys = Array.from({ length: depth < 8 ? 2 ** depth : 0 }, (_, i) => [(i * 255) / (2 ** depth - 1)]);
    const palette = png.palette ?? greys;
    return palette.length > 0
      ? { width, height, channels: palette[0].length, data: convertIndexedToRgb({ ...png, palette }) }
      : { width, height, channels: png.channels, data: png.data as Image["data"] };
  } catch {
    return undefined;
  }
}

/**
 * Returns the sRGB colour and the alpha that a face's material, vertex colours and texture give a point together. The
 * point is given by the shares of the face's first two corners.
 */
export function paintAt({ material, corners: [a, b, c] }: Triangle, shareA: number, shareB: number): Color {
  const mix = (slot: number): number => c[slot] + (a[slot] - c[slot]) * shareA + (b[slot] - c[slot]) * shareB || 0;
  const texture = material.textures?.color;
  const pixels = texture && pixelsOf(texture);
  const slot = UV + 2 * (texture?.uvMap ?? 0);
  const texel = pixels ? texelAt(pixels, texture.wrap, mix(slot), mix(slot + 1)) : WHITE;
  const channel = (i: number): number => material.color[i] * mix(COLOR + i) * texel[i];
  return [toSrgb(channel(0)), toSrgb(channel(1)), toSrgb(channel(2)), channel(3)];
}
