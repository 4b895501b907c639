import { getOrInsert } from "../base/collections.ts";
import type { Atlas } from "./atlas.ts";
import type { Color } from "./color.ts";
import { WHITE } from "./color.ts";
import type { Shading } from "./shaders/shader.ts";

export interface Texture {
  /** The name of the image file, if the texture is written to one. */
  name: string;
  mimeType: "image/png" | "image/jpeg" | "image/webp";
  bytes: Uint8Array;
  /** The index of the UV map that the texture uses. V runs down the image, as in glTF. */
  uvMap: number;
  nearest: boolean;
  wrap: "repeat" | "clamp" | "mirror";
  /** @internal A small PNG of a tile's JPEG or WebP colour texture, as base64, by which tiles' paint is compared. */
  preview?: string;
  /** @internal The full path of the image, if it is one of the game's own. Godot is then given that file. */
  file?: string;
}

/** As in glTF, `metallicRoughness` has roughness in green and metalness in blue, and `occlusion` uses red. */
export const TEXTURE_SLOTS = ["color", "normal", "metallicRoughness", "occlusion", "emissive"] as const;
export type TextureSlot = (typeof TEXTURE_SLOTS)[number];

export interface Material {
  name: string;
  /**
   * The base colour is multiplied by the vertex colours and the colour texture. An alpha under 1 makes it transparent.
   */
  color: Color;
  roughness: number;
  metallic: number;
  emissive?: Color;
  /** @internal The factor that `emissive` has been multiplied by. Godot keeps it apart from the colour. */
  emissionEnergy?: number;
  doubleSided?: boolean;
  /** Whether it shows its base colour as it is, whatever light falls on it. Godot calls this unshaded. */
  unlit?: boolean;
  /** Whether the alpha of the texture or of the vertices makes the material transparent, even if its own alpha is 1. */
  blend?: boolean;
  /** Nothing is drawn where alpha is below this. */
  cutout?: number;
  textures?: Partial<Record<TextureSlot, Texture>>;
  /** The strength of the normal texture. It is left out when it is 1. */
  normalScale?: number;
  /** An atlas is used in place of `textures`. Each triangle's tile UVs then lie exactly at the centre of its slice. */
  atlas?: Atlas;
  /** @internal A built-in shader, which Godot and three.js run. Other outputs show the material without it. */
  shading?: Shading;
  /** @internal It is drawn before the sea, and keeps the sea from being drawn over it. It must have a shader. */
  displacesSea?: boolean;
  /** @internal The game's own material, of which this one is the nearest likeness. Godot is given the original. */
  original?: OriginalMaterial;
  /** @internal The settings of the Godot material that this was read from, and that it cannot show. */
  lacks?: readonly string[];
  /** @internal It is the likeness of a surface that has no material in Godot, which is given none again. */
  isUnset?: boolean;
}

/** One of the game's own Godot materials. */
export interface OriginalMaterial {
  /** The full path of the file that holds it. */
  file: string;
  /** The id of its sub-resource. It is left out if the material is the file's main resource. */
  id?: string;
  isShader: boolean;
  /**
   * How it takes a mesh's vertex colours. Those that it shows are decoded for the likeness, and those that it ignores
   * are white. `data` is for a shader that reads them as something else, such as how far the wind bends each vertex.
   */
  vertexColors: "linear" | "srgb" | "data" | "unused";
  /** What it does to the first UV map. The likeness has no such setting, so that is done to the vertices. */
  uvScale: readonly number[];
  uvOffset: readonly number[];
  needsTangents: boolean;
  /** Whether it reads the second UV map for anything that its likeness does not show. */
  readsUv2?: boolean;
  /** Whether it would look different on a merged mesh, since it moves vertices or works in the model's own space. */
  needsModel: boolean;
}

/** Names an original among the game's files, in the way that Godot names a sub-resource. */
export const keyOfOriginal = ({ file, id }: OriginalMaterial): string => (id === undefined ? file : `${file}::${id}`);

/** @internal Whether a material, or an image of it, was read from a file that Godot could be given. */
export const hasGameFiles = ({ original, textures = {} }: Material): boolean =>
  original !== undefined || Object.values(textures).some(({ file }) => file !== undefined);

/** @internal Whether the vertex colours are multiplied into the material's colour. */
export const showsVertexColors = ({ original }: Material): boolean => original?.vertexColors !== "data";

export const normalScaleOf = (textures: Material["textures"], normalScale: number): Pick<Material, "normalScale"> =>
  textures?.normal && normalScale !== 1 ? { normalScale } : {};

export const isTransparent = ({ color, blend, cutout }: Material): boolean =>
  cutout === undefined && (blend === true || color[3] < 1);

/** Whether the material hides everything behind it. */
export const isOpaque = (material: Material): boolean => !isTransparent(material) && material.cutout === undefined;

export const PLAIN: Material = { name: "default", color: [0.8, 0.8, 0.8, 1], roughness: 0.9, metallic: 0 };

/** How Godot draws a surface that has no material. */
export const ENGINE_DEFAULT: Material = {
  name: "default",
  color: [0.6, 0.6, 0.6, 1],
  roughness: 0.8,
  metallic: 0.2,
  isUnset: true,
};

export interface AtlasLook {
  /** Whether to leave holes where the atlas's alpha is under a half. */
  cutout?: boolean;
  blend?: boolean;
  doubleSided?: boolean;
  /** This is ignored if the atlas has a roughness map. */
  roughness?: number;
}

const made = new WeakMap<Atlas, Map<string, Material>>();
const looks = new WeakMap<Material, AtlasLook>();

/**
 * Returns the material that draws an atlas. The same look always gives the same object, so its faces can share a
 * surface.
 */
export function atlasMaterial(atlas: Atlas, look: AtlasLook): Material {
  const { blend = false, cutout = false, doubleSided = false, roughness = PLAIN.roughness } = look;
  const name = [atlas.name, blend ? "blended" : cutout && "cut-out", doubleSided && "two-sided"].filter(Boolean);
  return getOrInsert(
    getOrInsert(made, atlas, () => new Map<string, Material>()),
    `${name} ${roughness}`,
    () => {
      const material: Material = {
        name: name.join(" "),
        color: WHITE,
        roughness: atlas.maps.roughness ? 1 : roughness,
        metallic: 0,
        cutout: cutout && !blend ? 0.5 : undefined,
        blend,
        doubleSided,
        atlas,
      };
      looks.set(material, look);
      return material;
    },
  );
}

/** @internal The look that `atlasMaterial` made a material for, if it made it. */
export const atlasLookOf = (material: Material): AtlasLook | undefined => looks.get(material);
