import {
  ClampToEdgeWrapping,
  MirroredRepeatWrapping,
  NearestFilter,
  NoColorSpace,
  RepeatWrapping,
  SRGBColorSpace,
  Texture as ThreeTexture,
} from "three";
import type { Texture, TextureSlot } from "../../geometry/material.ts";
import type { Triangle } from "../../geometry/triangle.ts";

const WRAPPING = { repeat: RepeatWrapping, clamp: ClampToEdgeWrapping, mirror: MirroredRepeatWrapping };

const cache = new WeakMap<Texture, { texture: ThreeTexture; decoded: Promise<unknown> }>();

function entryOf(source: Texture, slot: TextureSlot): { texture: ThreeTexture; decoded: Promise<unknown> } {
  const known = cache.get(source);
  if (known) return known;
  const texture = new ThreeTexture();
  const colorSpace = slot === "color" || slot === "emissive" ? SRGBColorSpace : NoColorSpace;
  Object.assign(texture, {
    colorSpace,
    flipY: false,
    channel: source.uvMap,
    wrapS: WRAPPING[source.wrap],
    wrapT: WRAPPING[source.wrap],
  });
  if (source.nearest) texture.magFilter = NearestFilter;
  const decode = async (): Promise<void> => {
    texture.image = await createImageBitmap(new Blob([new Uint8Array(source.bytes)]), {
      premultiplyAlpha: "none",
      colorSpaceConversion: "none",
    });
    texture.needsUpdate = true;
  };
  // An image that cannot be decoded, or a place with no decoder such as Node, leaves the texture blank.
  const entry = { texture, decoded: decode().catch(() => undefined) };
  cache.set(source, entry);
  return entry;
}

/** Returns the three.js texture, which is blank until its image has been decoded a moment later. */
export const toTexture = (source: Texture | undefined, slot: TextureSlot): ThreeTexture | null =>
  source ? entryOf(source, slot).texture : null;

/** Resolves once the mesh can be drawn with all its textures. */
export async function decodeTextures(mesh: readonly Pick<Triangle, "material">[]): Promise<void> {
  for (const { textures = {} } of new Set(mesh.map(({ material }) => material))) {
    for (const [slot, texture] of Object.entries(textures)) await entryOf(texture, slot as TextureSlot).decoded;
  }
}
