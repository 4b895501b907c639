import { basename, extname } from "pathe";
import { errorIn } from "../../../../base/problem.ts";
import { type Color, toLinear } from "../../../../geometry/color.ts";
import {
  type Material,
  normalScaleOf,
  PLAIN,
  TEXTURE_SLOTS,
  type Texture,
  type TextureSlot,
} from "../../../../geometry/material.ts";
import type { Point } from "../../../../geometry/vector.ts";
import type { Fields } from "../fields.ts";
import type { Resource } from "../resources.ts";
import type { Textures } from "./textures.ts";

/** A material, with the Godot settings that our materials lack and that are therefore applied to the vertices. */
export interface GodotMaterial {
  material: Material;
  vertexColors: "linear" | "srgb" | "unused";
  uvScale: Point;
  uvOffset: Point;
}

/** Runs `work`. If the input is at fault, it warns that `what` is left out, and returns undefined. */
export type Attempt = <T>(what: string, work: () => Promise<T>) => Promise<T | undefined>;

export const PLAIN_GODOT_MATERIAL: GodotMaterial = {
  material: PLAIN,
  vertexColors: "linear",
  uvScale: [1, 1],
  uvOffset: [0, 0],
};

const TYPES = ["StandardMaterial3D", "ORMMaterial3D", "SpatialMaterial"];
const CULL = { front: 1, disabled: 2 };
/** Values of `BaseMaterial3D.Transparency`. All other values mean alpha blending. */
const TRANSPARENCY = { none: 0, scissor: 2 };
/** These settings change the picture a great deal, and our materials lack them. Each is off unless the file sets it. */
const NOT_KEPT = [
  "uv1_triplanar",
  "detail_enabled",
  "heightmap_enabled",
  "depth_enabled",
  "billboard_mode",
  "params_billboard_mode",
  "blend_mode",
  "params_blend_mode",
  "flags_unshaded",
];
const [RED, GREEN, BLUE] = [0, 1, 2];

function linearColor(properties: Fields, key: string, fallback: Color, energy = 1): Color {
  const [red, green, blue, alpha] = properties.numbers(key, fallback);
  return [toLinear(red) * energy, toLinear(green) * energy, toLinear(blue) * energy, alpha];
}

export async function readMaterial(resource: Resource, textures: Textures, attempt: Attempt): Promise<GodotMaterial> {
  const { type, properties, document } = resource;
  if (!TYPES.includes(type))
    throw errorIn(document.file, "unsupported-feature", `it is a ${type}. Use a StandardMaterial3D.`);
  const name = properties.string("resource_name", "") || basename(document.file, extname(document.file));
  const lost = NOT_KEPT.filter((key) => properties.get(key));
  if (properties.get("shading_mode") === 0) lost.push("shading_mode");
  const cull = properties.get("cull_mode") ?? properties.get("params_cull_mode");
  if (cull === CULL.front) lost.push("cull_mode");
  if (lost.length > 0) {
    const advice = "Tilewright's materials have no such setting. Replace the material in the built scene.";
    await attempt(`${lost.join(" and ")} of material "${name}"`, () =>
      Promise.reject(errorIn(document.file, "unsupported-feature", advice)),
    );
  }
  const maps: Material["textures"] = {};
  for (const slot of TEXTURE_SLOTS) {
    const texture = await attempt(`the ${slot} texture of material "${name}"`, () =>
      textureIn(slot, resource, textures),
    );
    if (texture) maps[slot] = texture;
  }

  const transparency = properties.flag("params_use_alpha_scissor")
    ? TRANSPARENCY.scissor
    : properties.number("transparency", Number(properties.flag("flags_transparent")));
  const threshold =
    document.godot === 3
      ? properties.number("params_alpha_scissor_threshold", 0.98)
      : properties.number("alpha_scissor_threshold", 0.5);
  const [red, green, blue, alpha] = linearColor(properties, "albedo_color", [1, 1, 1, 1]);
  // An ORM material takes its roughness and metalness from its texture alone.
  const orm = type === "ORMMaterial3D";
  const material: Material = {
    name,
    color: [red, green, blue, transparency === TRANSPARENCY.none ? 1 : alpha],
    roughness: orm ? 1 : properties.number("roughness", 1),
    metallic: orm ? Number("metallicRoughness" in maps) : properties.number("metallic", 0),
    ...normalScaleOf(maps, properties.number("normal_scale", 1)),
  };
  if (properties.flag("emission_enabled")) material.emissive = emissionOf(properties, "emissive" in maps);
  if (cull === CULL.disabled) material.doubleSided = true;
  if (transparency === TRANSPARENCY.scissor) material.cutout = threshold;
  else if (transparency !== TRANSPARENCY.none) material.blend = true;
  if (Object.keys(maps).length > 0) material.textures = maps;
  const encoding = properties.flag("vertex_color_is_srgb") ? "srgb" : "linear";
  return {
    material,
    vertexColors: properties.flag("vertex_color_use_as_albedo") ? encoding : "unused",
    uvScale: properties.vec3("uv1_scale", [1, 1, 1]),
    uvOffset: properties.vec3("uv1_offset", [0, 0, 0]),
  };
}

/**
 * Our materials multiply the emission texture by the colour. By default Godot adds them, and the colour is usually
 * black.
 */
function emissionOf(properties: Fields, textured: boolean): Color {
  const energy = properties.number("emission_energy_multiplier", properties.number("emission_energy", 1));
  const added = textured && properties.number("emission_operator", 0) === 0;
  return added ? [energy, energy, energy, 1] : linearColor(properties, "emission", [0, 0, 0, 1], energy);
}

/** The start of the name of a texture property, and the channel in which glTF expects that texture's value. */
type Source = readonly [stem: string, channel?: number];

/**
 * Returns the properties that a slot is read from, which must all name the same image. The list is empty for an unused
 * slot.
 */
function sourcesOf(slot: TextureSlot, { type, properties }: Resource): Source[] {
  const orm = type === "ORMMaterial3D";
  const when = (used: boolean, source: Source): Source[] => (used ? [source] : []);
  const sources: Record<TextureSlot, Source[]> = {
    color: [["albedo"]],
    normal: when(properties.flag("normal_enabled"), ["normal"]),
    emissive: when(properties.flag("emission_enabled"), ["emission"]),
    occlusion: when(properties.flag("ao_enabled"), orm ? ["orm"] : ["ao", RED]),
    metallicRoughness: orm
      ? [["orm"]]
      : [["roughness", GREEN], ...when(properties.number("metallic", 0) > 0, ["metallic", BLUE])],
  };
  return sources[slot].some(([stem]) => properties.has(`${stem}_texture`)) ? sources[slot] : [];
}

async function textureIn(slot: TextureSlot, resource: Resource, textures: Textures): Promise<Texture | undefined> {
  const { properties, document } = resource;
  const sources = sourcesOf(slot, resource);
  let path: string | undefined;
  for (const [stem, channel] of sources) {
    const reference = properties.get(`${stem}_texture`);
    const own = reference === undefined ? undefined : await textures.pathOf(document, reference);
    path ??= own;
    const used = properties.number(`${stem}_texture_channel`, RED);
    if (own && own === path && (channel === undefined || (await textures.channelsAgree(own, used, channel)))) continue;
    const advice = "Put occlusion in red, and roughness and metalness in the green and blue of one image.";
    throw errorIn(document.file, "unsupported-feature", `its channels are not laid out as glTF's are. ${advice}`);
  }
  if (path === undefined) return undefined;
  return textures.read(path, {
    uvMap: Number(properties.flag(`${sources[0][0]}_on_uv2`)),
    // The even values of `BaseMaterial3D.TextureFilter` are the nearest ones.
    nearest:
      document.godot === 3 ? await textures.importedAsNearest(path) : properties.number("texture_filter", 3) % 2 === 0,
    wrap: properties.flag("texture_repeat", true) ? "repeat" : "clamp",
  });
}
