import type { Material as GltfMaterial, Texture as GltfTexture } from "@gltf-transform/core";
import type { EmissiveStrength, PBRSpecularGlossiness, Transform } from "@gltf-transform/extensions";
import { basename, extname, resolve } from "pathe";
import { getOrInsert } from "../../../base/collections.ts";
import { textureTypeOf } from "../../../base/image-formats.ts";
import { mapVec3, type Vec2 } from "../../../base/space.ts";
import {
  type Material,
  normalScaleOf,
  PLAIN,
  TEXTURE_SLOTS,
  type Texture,
  type TextureSlot,
} from "../../../geometry/material.ts";
import { WRAP_MODES } from "../../gltf-constants.ts";
import { TextureInfo } from "./gltf-transform.ts";

const SLOTS: Record<TextureSlot, (material: GltfMaterial) => [GltfTexture | null, TextureInfo | null]> = {
  color: (material) => [material.getBaseColorTexture(), material.getBaseColorTextureInfo()],
  normal: (material) => [material.getNormalTexture(), material.getNormalTextureInfo()],
  metallicRoughness: (material) => [material.getMetallicRoughnessTexture(), material.getMetallicRoughnessTextureInfo()],
  occlusion: (material) => [material.getOcclusionTexture(), material.getOcclusionTextureInfo()],
  emissive: (material) => [material.getEmissiveTexture(), material.getEmissiveTextureInfo()],
};

interface ReadMaterial {
  material: Material;
  /**
   * Applies the transform of the material's textures on one UV map to a UV, so that the textures need none of their
   * own.
   */
  transformUv(map: number, uv: number[] | undefined): number[] | undefined;
}

export class GltfMaterials {
  private readonly read = new Map<GltfMaterial, ReadMaterial>();
  private readonly folder: string;
  private readonly warn: (message: string) => void;

  /** `folder` is the model's own. */
  constructor(folder: string, warn: (message: string) => void) {
    this.folder = folder;
    this.warn = warn;
  }

  of(source: GltfMaterial | null): ReadMaterial {
    return source
      ? getOrInsert(this.read, source, () => this.convert(source))
      : { material: PLAIN, transformUv: (_, uv) => uv };
  }

  private convert(source: GltfMaterial): ReadMaterial {
    this.replaceGlossiness(source);
    const textures: Material["textures"] = {};
    const transforms = new Map<number, TextureTransform>();
    // An unlit material shows only its base colour. Its other settings are for programs that do not know the extension.
    const unlit = source.getExtension("KHR_materials_unlit") !== null;
    for (const slot of unlit ? (["color"] as const) : TEXTURE_SLOTS) {
      const [image, info] = SLOTS[slot](source);
      const texture = image && info && this.textureOf(image, info);
      if (!texture) continue;
      textures[slot] = texture;
      const first = getOrInsert(transforms, texture.uvMap, () => textureTransformOf(info));
      if (String(first) !== String(textureTransformOf(info))) {
        this.warn(`the texture "${texture.name}" is laid out as its material's first is. Give them the same mapping.`);
      }
    }
    const mode = source.getAlphaMode();
    const strength =
      source.getExtension<EmissiveStrength>("KHR_materials_emissive_strength")?.getEmissiveStrength() ?? 1;
    const glow = mapVec3((channel) => source.getEmissiveFactor()[channel] * strength);
    const [red, green, blue, alpha] = source.getBaseColorFactor();
    const material: Material = {
      name: source.getName() || "material",
      color: [red, green, blue, mode === "OPAQUE" ? 1 : alpha],
      roughness: source.getRoughnessFactor(),
      metallic: source.getMetallicFactor(),
      emissive: !unlit && glow.some(Boolean) ? [...glow, 1] : undefined,
      ...(strength !== 1 && { emissionEnergy: strength }),
      doubleSided: source.getDoubleSided(),
      ...(unlit && { unlit }),
      blend: mode === "BLEND",
      cutout: mode === "MASK" ? source.getAlphaCutoff() : undefined,
      textures,
      ...normalScaleOf(textures, source.getNormalScale()),
    };
    return { material, transformUv: (map, uv) => transformed(uv, transforms.get(map)) };
  }

  /** Gives a material of the older specular-glossiness kind the nearest settings of glTF's own kind. */
  private replaceGlossiness(source: GltfMaterial): void {
    const old = source.getExtension<PBRSpecularGlossiness>("KHR_materials_pbrSpecularGlossiness");
    if (!old) return;
    const [info, gloss] = [old.getDiffuseTextureInfo(), old.getSpecularGlossinessTexture()];
    source.setBaseColorFactor(old.getDiffuseFactor()).setBaseColorTexture(old.getDiffuseTexture());
    if (info) source.getBaseColorTextureInfo()?.copy(info);
    // With a texture, the factor is only the most gloss that there can be.
    source.setRoughnessFactor(gloss ? PLAIN.roughness : 1 - old.getGlossinessFactor());
    source.setMetallicFactor(0).setMetallicRoughnessTexture(null);
    if (gloss) this.warn(`the gloss texture of "${source.getName()}" is left out. Export it again from Blender.`);
  }

  private textureOf(image: GltfTexture, info: TextureInfo): Texture | undefined {
    const bytes = image.getImage();
    const name = image.getName() || basename(image.getURI(), extname(image.getURI())) || "texture";
    if (!bytes?.length) return undefined;
    const mimeType = textureTypeOf(bytes);
    if (!mimeType) {
      this.warn(`the texture "${name}" is left out. Save it as PNG, JPEG or WebP.`);
      return undefined;
    }
    const wrap = (["clamp", "mirror"] as const).find((mode) => WRAP_MODES[mode] === info.getWrapS()) ?? "repeat";
    return {
      name,
      mimeType,
      bytes,
      uvMap: uvMapOf(info),
      nearest: info.getMagFilter() === TextureInfo.MagFilter.NEAREST,
      wrap,
      ...(image.getURI() && { file: resolve(this.folder, decodeURIComponent(image.getURI())) }),
    };
  }
}

const transformOf = (info: TextureInfo): Transform | null => info.getExtension<Transform>("KHR_texture_transform");

export const uvMapOf = (info: TextureInfo): number => transformOf(info)?.getTexCoord() ?? info.getTexCoord();

type TextureTransform = readonly [scale: Vec2, rotation: number, offset: Vec2];

function textureTransformOf(info: TextureInfo): TextureTransform {
  const transform = transformOf(info);
  return [transform?.getScale() ?? [1, 1], transform?.getRotation() ?? 0, transform?.getOffset() ?? [0, 0]];
}

function transformed(uv: number[] | undefined, transform: TextureTransform | undefined): number[] | undefined {
  if (!uv || !transform) return uv;
  const [scale, rotation, offset] = transform;
  const [u, v] = uv.map((value, axis) => value * scale[axis]);
  const [cos, sin] = [Math.cos(rotation), Math.sin(rotation)];
  return [cos * u + sin * v + offset[0], cos * v - sin * u + offset[1]];
}
