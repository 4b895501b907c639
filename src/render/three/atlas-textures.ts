import {
  DataArrayTexture,
  LinearFilter,
  LinearMipmapLinearFilter,
  NearestFilter,
  NearestMipmapLinearFilter,
  NoColorSpace,
  RepeatWrapping,
  SRGBColorSpace,
} from "three";
import { getOrInsert } from "../../base/collections.ts";
import type { Atlas, AtlasMap } from "../../geometry/atlas.ts";

/** This is Godot's default. */
const ANISOTROPY = 4;

const texturesByAtlas = new WeakMap<Atlas, Map<AtlasMap, DataArrayTexture>>();

/**
 * Returns one of an atlas's maps as a texture with a layer for each slice. It shares the atlas's pixels, and V runs
 * down the image.
 */
export function arrayTexture(atlas: Atlas, map: AtlasMap): DataArrayTexture | null {
  const stack = atlas.maps[map];
  if (!stack) return null;
  const textures = getOrInsert(texturesByAtlas, atlas, () => new Map<AtlasMap, DataArrayTexture>());
  return getOrInsert(textures, map, () =>
    Object.assign(new DataArrayTexture(stack.data, stack.width, stack.height, atlas.slices.length), {
      name: `${atlas.name} ${map}`,
      colorSpace: map === "color" ? SRGBColorSpace : NoColorSpace,
      wrapS: RepeatWrapping,
      wrapT: RepeatWrapping,
      magFilter: atlas.nearest ? NearestFilter : LinearFilter,
      minFilter: atlas.nearest ? NearestMipmapLinearFilter : LinearMipmapLinearFilter,
      anisotropy: atlas.nearest ? 1 : ANISOTROPY,
      generateMipmaps: true,
      needsUpdate: true,
    }),
  );
}

/** Frees an atlas's graphics memory. If something else still draws from it, three.js uploads it again. */
export function disposeTextures(atlas: Atlas): void {
  for (const texture of texturesByAtlas.get(atlas)?.values() ?? []) texture.dispose();
}
