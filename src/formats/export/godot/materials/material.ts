import type { Problem } from "../../../../base/problem.ts";
import { problem } from "../../../../base/problem.ts";
import { type Color, toSrgb, WHITE } from "../../../../geometry/color.ts";
import {
  isTransparent,
  keyOfOriginal,
  type Material,
  TEXTURE_SLOTS,
  type Texture,
  type TextureSlot,
} from "../../../../geometry/material.ts";
import type { AssetReferences } from "../asset-references.ts";
import { type NodeProperties, quote, ResourceText, real, vector3 } from "../text.ts";

/** Values of BaseMaterial3D's enums. */
const TRANSPARENCY = { alpha: "1", scissor: "2" };
const CHANNEL = { green: "1", blue: "2" };
const CULL_DISABLED = "2";
const UNSHADED = "0";
const NEAREST_WITH_MIPMAPS = "2";
const MULTIPLY = "1";

const flag = (on: boolean): string | undefined => (on ? "true" : undefined);

/** For each slot, the material properties that put a texture there. `value` is the reference to the texture. */
const SLOTS: Record<TextureSlot, (value: string, texture: Texture) => NodeProperties> = {
  color: (value) => ({ albedo_texture: value }),
  normal: (value) => ({ normal_enabled: "true", normal_texture: value }),
  metallicRoughness: (value) => ({
    metallic_texture: value,
    metallic_texture_channel: CHANNEL.blue,
    roughness_texture: value,
    roughness_texture_channel: CHANNEL.green,
  }),
  occlusion: (value, { uvMap }) => ({ ao_enabled: "true", ao_texture: value, ao_on_uv2: flag(uvMap === 1) }),
  emissive: (value, { uvMap }) => ({
    emission_operator: MULTIPLY,
    emission_on_uv2: flag(uvMap === 1),
    emission_texture: value,
  }),
};

/** Only these slots can use the second UV map in Godot. All others use the first. */
const SECOND_UV_SLOTS: readonly TextureSlot[] = ["occlusion", "emissive"];

/** Lists a material's textures in the order of `TEXTURE_SLOTS`. */
export function texturesOf({ textures }: Material): { slot: TextureSlot; texture: Texture }[] {
  return TEXTURE_SLOTS.flatMap((slot) => (textures?.[slot] ? [{ slot, texture: textures[slot] }] : []));
}

/** Whether Godot is given the game's own material, and not this likeness of it. */
export const isReferredTo = ({ original }: Material, links: AssetReferences | undefined): boolean =>
  !!original && !!links?.has(keyOfOriginal(original));

/**
 * Godot's renderers apply an emission's energy on different sides of the sRGB curve, so it must stay apart from the
 * colour. A colour cannot be brighter than white.
 */
function emissionProperties({ emissive, emissionEnergy, textures }: Material): NodeProperties {
  const [red, green, blue] = emissive ?? WHITE;
  if (!emissive && !textures?.emissive) return {};
  const energy = emissionEnergy || Math.max(1, red, green, blue);
  return {
    emission_enabled: "true",
    emission: colorText([red / energy, green / energy, blue / energy, 1]),
    emission_energy_multiplier: energy === 1 ? undefined : real(energy),
  };
}

/** A mesh is written for its material's original, so a likeness that stands in for that must read it in the same way. */
function vertexProperties({ original }: Material): NodeProperties {
  const uv = (values: readonly number[] | undefined, usual: number): string | undefined =>
    values?.some((value) => value !== usual) ? vector3([values[0], values[1], usual]) : undefined;
  return {
    vertex_color_use_as_albedo: flag(original?.vertexColors !== "data"),
    vertex_color_is_srgb: flag(!original || original.vertexColors === "srgb"),
    uv1_scale: uv(original?.uvScale, 1),
    uv1_offset: uv(original?.uvOffset, 0),
  };
}

/** Writes a linear colour as a Godot Color, which is sRGB. */
function colorText([red, green, blue, alpha]: Color): string {
  const channels = [toSrgb(red), toSrgb(green), toSrgb(blue), alpha];
  return `Color(${channels.map((channel) => real(Number(channel.toFixed(5)))).join(", ")})`;
}

/** The properties of a StandardMaterial3D that have nothing to do with textures. */
export function untexturedProperties(material: Material): NodeProperties {
  const { cutout } = material;
  const blending = isTransparent(material) ? TRANSPARENCY.alpha : undefined;
  return {
    transparency: cutout === undefined ? blending : TRANSPARENCY.scissor,
    alpha_scissor_threshold: cutout === undefined ? undefined : real(cutout),
    cull_mode: material.doubleSided ? CULL_DISABLED : undefined,
    shading_mode: material.unlit ? UNSHADED : undefined,
    ...vertexProperties(material),
    albedo_color: colorText(material.color),
    metallic: real(material.metallic),
    roughness: real(material.roughness),
    ...emissionProperties(material),
  };
}

/**
 * Writes a StandardMaterial3D as a `.tres` file. All its textures share one filter and wrap mode, taken from the first.
 * `addTexture` returns the value by which the file refers to a texture.
 */
export function materialText(
  material: Material,
  addTexture: (file: ResourceText, texture: Texture, id: string) => string,
): string {
  const file = new ResourceText();
  const textures = texturesOf(material);
  const sampler: Texture | undefined = textures[0]?.texture;
  const slots = textures.map(({ slot, texture }) => SLOTS[slot](addTexture(file, texture, slot), texture));
  return file.resource("StandardMaterial3D", {
    resource_name: quote(material.name),
    ...untexturedProperties(material),
    ...Object.assign({}, ...slots),
    normal_scale: material.normalScale === undefined ? undefined : real(material.normalScale),
    texture_filter: sampler?.nearest ? NEAREST_WITH_MIPMAPS : undefined,
    texture_repeat: sampler?.wrap === "clamp" ? "false" : undefined,
  });
}

/** Returns a warning for each feature of these materials that a StandardMaterial3D cannot show. */
export function materialProblems(materials: Iterable<Material>, links?: AssetReferences): Problem[] {
  const written = [...new Set(materials)].filter((material) => !isReferredTo(material, links));
  const messages = written.flatMap((material) =>
    texturesOf(material).flatMap(({ slot, texture: { name, wrap, uvMap } }) => {
      const whose = `Material "${material.name}", texture "${name}"`;
      const mirrored = `${whose}: Godot cannot mirror a texture, so it repeats. Mirror the image itself.`;
      const misplaced = `${whose}: Godot cannot lay a ${slot} texture out by UV map ${uvMap + 1}, so it uses the first. Make that map the first.`;
      return [
        ...(wrap === "mirror" ? [mirrored] : []),
        ...(uvMap > (SECOND_UV_SLOTS.includes(slot) ? 1 : 0) ? [misplaced] : []),
      ];
    }),
  );
  for (const { name, lacks, original } of written) {
    const advice = original ? "The original could not be copied." : "Remove the tint, or give the family a material.";
    if (lacks) messages.push(`Material "${name}" is written without its ${lacks.join(" and ")}. ${advice}`);
  }
  return [...new Set(messages)].map((message) => problem("warning", "not-exported", message));
}
