import { basename, extname } from "pathe";
import { fullPathOf } from "../../../../base/files.ts";
import { errorIn, ignoringProblems } from "../../../../base/problem.ts";
import { type Color, toLinear } from "../../../../geometry/color.ts";
import {
  type Material,
  normalScaleOf,
  type OriginalMaterial,
  PLAIN,
  TEXTURE_SLOTS,
  type Texture,
  type TextureSlot,
} from "../../../../geometry/material.ts";
import type { Point } from "../../../../geometry/vector.ts";
import type { Fields } from "../fields.ts";
import { standardNeedsModel } from "../materials/needs-model.ts";
import { MAY_HAVE_HOLES, type MaterialReading, readShaderMaterial } from "../materials/shader-material.ts";
import { sectionsNeededBy, subResourceId } from "../materials/sub-resources.ts";
import type { Resource, Resources } from "../resources.ts";
import type { Textures } from "./textures.ts";

/** A material, with the Godot settings that our materials lack and that are therefore applied to the vertices. */
export interface GodotMaterial {
  material: Material;
  vertexColors: OriginalMaterial["vertexColors"];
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
  "grow",
];
/** With any of these, what lies behind a face may show through it, whatever its alpha. */
const SEE_THROUGH = ["blend_mode", "no_depth_test", "refraction_enabled", "proximity_fade_enabled"];
/** These work in the space of the tangents. */
const WITH_TANGENTS = ["normal_enabled", "heightmap_enabled", "anisotropy_enabled", "bent_normal_enabled"];
/** The value of `BaseMaterial3D.ShadingMode` for a material that no light falls on. */
const UNSHADED = 0;
/** The value of `BaseMaterial3D.DetailUV` for detail textures that are laid out by the second UV map. */
const DETAIL_ON_UV2 = 1;
const [RED, GREEN, BLUE] = [0, 1, 2];

function linearColor(properties: Fields, key: string, fallback: Color, energy = 1): Color {
  const [red, green, blue, alpha] = properties.numbers(key, fallback);
  return [toLinear(red) * energy, toLinear(green) * energy, toLinear(blue) * energy, alpha];
}

/**
 * Reads a material as its nearest likeness. That names the original, unless Godot 4 could not load it: because it is
 * Godot 3's, or because a file that it needs is gone. What such a likeness lacks is reported through `attempt`.
 */
export async function readMaterial(resource: Resource, textures: Textures, attempt: Attempt): Promise<GodotMaterial> {
  const { properties, document } = resource;
  const id = subResourceId(document, properties);
  const stem = basename(document.file, extname(document.file));
  const name = properties.string("resource_name", "") || (id === undefined ? stem : `${stem} ${id}`);
  const { likeness, missingAttributes = [], ...traits } = await readPasses(resource, textures, new Set());
  const { vertexColors, uvScale, uvOffset } = traits;
  const leaveOut = (what: readonly string[], reason: string): Promise<unknown> =>
    attempt(`the ${what.join(" and ")} of material "${name}"`, () =>
      Promise.reject(errorIn(document.file, "unsupported-feature", reason)),
    );
  if (missingAttributes.length > 0)
    await leaveOut(missingAttributes, "built meshes have no such attribute. Keep that data in COLOR, UV2 or CUSTOM0.");
  const isWhole = await attempt(`material "${name}" as it is`, () => findNeededFiles(resource, textures.resources));
  if (isWhole && document.godot === 4) {
    const file = await fullPathOf(textures.resources.files, document.file);
    const original = { file, ...(id !== undefined && { id }), ...traits };
    return { material: { name, ...likeness, original }, vertexColors, uvScale, uvOffset };
  }
  const { lacks = [], ...plain } = likeness;
  if (isWhole && lacks.length > 0)
    await leaveOut(lacks, "it is a material of Godot 3. Convert its project to Godot 4, and it is used as it is.");
  const shown = vertexColors === "data" ? "unused" : vertexColors;
  return { material: { name, ...plain }, vertexColors: shown, uvScale, uvOffset };
}

/** Throws if a file that a resource needs is gone, since Godot then refuses to load it, and any scene that uses it. */
async function findNeededFiles(resource: Resource, resources: Resources, seen = new Set<string>()): Promise<true> {
  for (const reference of sectionsNeededBy(resource.document, resource.properties).values()) {
    const file = await resources.fileOf(resource.document, reference);
    if (file && /\.(t?res|material)$/i.test(file) && seen.size < seen.add(file).size)
      await findNeededFiles(await resources.open(file), resources, seen);
  }
  return true;
}

/** The likeness is that of the first pass, but a mesh has to suit them all. An outline is often a second pass. */
async function readPasses(resource: Resource, textures: Textures, seen: Set<Resource>): Promise<MaterialReading> {
  const { type, properties, document } = resource;
  if (type !== "ShaderMaterial" && !TYPES.includes(type)) {
    const advice = "Use a StandardMaterial3D, an ORMMaterial3D or a ShaderMaterial.";
    throw errorIn(document.file, "unsupported-feature", `it is a ${type}, which cannot draw a mesh. ${advice}`);
  }
  const first = await (type === "ShaderMaterial" ? readMaterialWithShader : readStandardMaterial)(resource, textures);
  const reference = properties.get("next_pass");
  const following = reference && (await ignoringProblems(textures.resources.follow(document, reference)));
  if (!following || seen.add(resource).has(following)) return first;
  const next = await readPasses(following, textures, seen);
  return {
    ...first,
    likeness: { ...first.likeness, lacks: [...(first.likeness.lacks ?? []), "next_pass"] },
    vertexColors: first.vertexColors === "unused" && next.vertexColors !== "unused" ? "data" : first.vertexColors,
    needsTangents: first.needsTangents || next.needsTangents,
    readsUv2: first.readsUv2 || next.readsUv2,
    needsModel: first.needsModel || next.needsModel,
  };
}

/** A material with a built-in shader names its own likeness. Such a shader works in the world's space, so it can merge. */
async function readMaterialWithShader(resource: Resource, textures: Textures): Promise<MaterialReading> {
  const reference = resource.properties.get("metadata/likeness");
  const named = reference && (await ignoringProblems(textures.resources.follow(resource.document, reference)));
  if (!named || !TYPES.includes(named.type)) return readShaderMaterial(resource, textures);
  const reading = await readStandardMaterial(named, textures);
  return { ...reading, likeness: { ...reading.likeness, lacks: ["shader"] }, isShader: true };
}

async function readStandardMaterial(resource: Resource, textures: Textures): Promise<MaterialReading> {
  const { type, properties, document } = resource;
  const lacks = NOT_KEPT.filter((key) => properties.get(key));
  const cull = properties.get("cull_mode") ?? properties.get("params_cull_mode");
  if (cull === CULL.front) lacks.push("cull_mode");
  const maps: Material["textures"] = {};
  for (const slot of TEXTURE_SLOTS) {
    const texture = await ignoringProblems(textureIn(slot, resource, textures));
    if (texture) maps[slot] = texture;
    else if (sourcesOf(slot, resource).length > 0) lacks.push(`${slot} texture`);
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
  const material: Omit<Material, "name"> = {
    color: [red, green, blue, transparency === TRANSPARENCY.none ? 1 : alpha],
    roughness: orm ? 1 : properties.number("roughness", 1),
    metallic: orm ? Number("metallicRoughness" in maps) : properties.number("metallic", 0),
    ...normalScaleOf(maps, properties.number("normal_scale", 1)),
  };
  if (properties.flag("emission_enabled")) Object.assign(material, emissionOf(properties, "emissive" in maps));
  if (properties.get("shading_mode") === UNSHADED || properties.flag("flags_unshaded")) material.unlit = true;
  if (cull === CULL.disabled) material.doubleSided = true;
  if (transparency === TRANSPARENCY.scissor) material.cutout = threshold;
  else if (transparency !== TRANSPARENCY.none || SEE_THROUGH.some((key) => properties.get(key))) material.blend = true;
  else if (document.godot === 4 && (cull === CULL.front || properties.get("distance_fade_mode")))
    material.cutout = MAY_HAVE_HOLES;
  if (lacks.length > 0) material.lacks = lacks;
  if (Object.keys(maps).length > 0) material.textures = maps;
  const encoding = properties.flag("vertex_color_is_srgb") ? "srgb" : "linear";
  return {
    likeness: material,
    isShader: false,
    vertexColors: properties.flag("vertex_color_use_as_albedo") ? encoding : "unused",
    uvScale: properties.vec3("uv1_scale", [1, 1, 1]),
    uvOffset: properties.vec3("uv1_offset", [0, 0, 0]),
    needsTangents: WITH_TANGENTS.some((key) => properties.flag(key)),
    readsUv2: properties.flag("detail_enabled") && properties.get("detail_uv_layer") === DETAIL_ON_UV2,
    needsModel: standardNeedsModel(properties),
  };
}

/**
 * Our materials multiply the emission texture by the colour. By default Godot adds them, and the colour is usually
 * black.
 */
function emissionOf(properties: Fields, textured: boolean): Pick<Material, "emissive" | "emissionEnergy"> {
  const energy = properties.number("emission_energy_multiplier", properties.number("emission_energy", 1));
  const added = textured && properties.number("emission_operator", 0) === 0;
  return {
    emissive: added ? [energy, energy, energy, 1] : linearColor(properties, "emission", [0, 0, 0, 1], energy),
    ...(energy !== 1 && { emissionEnergy: energy }),
  };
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
