/** Which of glTF's extensions are read, which can be ignored, and which make a file unreadable. */

import type { JSONDocument, WebIO } from "@gltf-transform/core";
import { errorIn, type Problem, problemIn } from "../../../base/problem.ts";
import {
  EXTMeshGPUInstancing,
  EXTMeshoptCompression,
  EXTTextureWebP,
  KHRDracoMeshCompression,
  KHRLightsPunctual,
  KHRMaterialsEmissiveStrength,
  KHRMaterialsPBRSpecularGlossiness,
  KHRMaterialsUnlit,
  KHRMeshQuantization,
  KHRNodeVisibility,
  KHRTextureTransform,
} from "./gltf-transform.ts";

export type GltfJson = JSONDocument["json"];

const READ = [
  EXTMeshGPUInstancing,
  EXTMeshoptCompression,
  EXTTextureWebP,
  KHRDracoMeshCompression,
  KHRLightsPunctual,
  KHRMaterialsEmissiveStrength,
  KHRMaterialsPBRSpecularGlossiness,
  KHRMaterialsUnlit,
  KHRMeshQuantization,
  KHRNodeVisibility,
  KHRTextureTransform,
];

const DRACO = KHRDracoMeshCompression.EXTENSION_NAME;
export const MESHOPT = EXTMeshoptCompression.EXTENSION_NAME;

/**
 * These words in an extension's name show that it changes no triangle and no image, so the models are whole without it.
 * They stand for a material's finer layers, scene lighting, sound, behaviour, physics, levels of detail and metadata.
 */
const HARMLESS =
  /_(materials?|lights?|sky|audio|animation|interactivity|\w*ability|physics|collision|implicit_shapes|lod|xmp|metadata|features|manifold|single_root)(_|$)/;

/** A file can be read without these extensions, but then looks very different. Each has the text of its warning. */
const CONSEQUENCES = new Map([
  ["KHR_materials_transmission", "its glass is opaque. Use alpha in place of transmission."],
  ["KHR_materials_variants", "it has only its default materials. Export each variant as a model of its own."],
]);

/** The image formats that cannot be read, by the extension that brings each. */
const IMAGE_FORMATS = new Map([
  ["KHR_texture_basisu", "KTX2"],
  ["EXT_texture_avif", "AVIF"],
  ["MSFT_texture_dds", "DDS"],
]);

/**
 * Makes `io` able to read a file's extensions, loading a decoder only if the file needs it. It throws if the file cannot
 * do without an extension that is not read, and returns warnings for those whose loss shows.
 */
export async function prepareExtensions(io: WebIO, path: string, json: GltfJson): Promise<Problem[]> {
  const required = json.extensionsRequired ?? [];
  const unread = required.find((name) => !READ.some((known) => known.EXTENSION_NAME === name) && !HARMLESS.test(name));
  if (unread) {
    const format = IMAGE_FORMATS.get(unread);
    const message = format
      ? `its images are ${format} (${unread}), which is not supported. Export it again with PNG, JPEG or WebP images.`
      : `it needs the extension ${unread}, which is not supported. Export it again without that extension.`;
    throw errorIn(path, "unsupported-feature", message);
  }
  const used = [...new Set([...(json.extensionsUsed ?? []), ...required])];
  // The library refuses every required extension that it does not know, and reads only those that are listed as used.
  Object.assign(json, { extensionsUsed: used, extensionsRequired: [] });
  io.registerExtensions(READ);
  if (used.includes(DRACO)) {
    io.registerDependencies({ "draco3d.decoder": await (await import("../webassembly/draco.ts")).dracoDecoder });
  }
  if (used.includes(MESHOPT)) {
    const { MeshoptDecoder } = await import("meshoptimizer/decoder");
    await MeshoptDecoder.ready;
    io.registerDependencies({ "meshopt.decoder": MeshoptDecoder });
  }
  return [...CONSEQUENCES]
    .filter(([name]) => used.includes(name))
    .map(([name, consequence]) => problemIn(path, "warning", "not-imported", `${name} is not read, so ${consequence}`));
}

export const isCompressed = ({ extensionsUsed = [] }: GltfJson): boolean =>
  extensionsUsed.includes(DRACO) || extensionsUsed.includes(MESHOPT);

/** Parses a file's JSON. Meshopt's extension has two names for the same data, and the library knows only the older one. */
export const parseGltfJson = (text: string): GltfJson =>
  JSON.parse(text.replaceAll('"KHR_meshopt_compression"', `"${MESHOPT}"`));
