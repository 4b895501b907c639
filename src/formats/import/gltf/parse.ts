import type { Document, JSONDocument } from "@gltf-transform/core";
import { dirname } from "pathe";
import { type Files, findFirst, pathFrom } from "../../../base/files.ts";
import { MAX_NESTING } from "../../../base/limits.ts";
import { errorIn, type Problem, type ProblemError, problemIn, problemsOf } from "../../../base/problem.ts";
import {
  EXTTextureWebP,
  KHRLightsPunctual,
  KHRMaterialsEmissiveStrength,
  KHRMaterialsUnlit,
  KHRMeshQuantization,
  KHRTextureTransform,
  Logger,
  WebIO,
} from "./gltf-transform.ts";

type Json = JSONDocument["json"];

const EXTENSIONS = [
  EXTTextureWebP,
  KHRMaterialsUnlit,
  KHRLightsPunctual,
  KHRMaterialsEmissiveStrength,
  KHRMeshQuantization,
  KHRTextureTransform,
];
/** A file can be read without these extensions, but then looks very different. Each has the text of its warning. */
const UNREAD_EXTENSIONS = new Map([
  ["KHR_materials_transmission", "its glass is opaque. Use alpha in place of transmission."],
  ["KHR_materials_pbrSpecularGlossiness", "its specular-glossiness materials are left out. Export it from Blender."],
  ["EXT_mesh_gpu_instancing", "only one of each set of instances is read. Export it without GPU instances."],
]);
/** The number of bytes before the JSON in a GLB. */
const GLB_HEADER = 20;
const CHUNK_HEADER = 8;

export const damagedGltf = (path: string, reason: string): ProblemError =>
  errorIn(path, "damaged-file", `this is not a whole glTF 2.0 file (${reason}). Export it again.`);

/** Parses a GLB or glTF file, and loads the files that it refers to. A missing image is only a warning. */
export async function parseGltf(files: Files, path: string, bytes: Uint8Array, problems: Problem[]): Promise<Document> {
  const { json, resources } = unpack(path, bytes);
  const needed = json.extensionsRequired?.find((name) => !EXTENSIONS.some((known) => known.EXTENSION_NAME === name));
  if (needed) {
    const advice = "Export it again without compression, and with PNG or JPEG images.";
    throw errorIn(path, "unsupported-feature", `it needs the extension ${needed}. ${advice}`);
  }
  for (const [name, consequence] of UNREAD_EXTENSIONS)
    if (json.extensionsUsed?.includes(name))
      problems.push(problemIn(path, "warning", "not-imported", `${name} is not read, so ${consequence}`));
  const fetchFile = async (uri = "data:"): Promise<void> => {
    if (uri.startsWith("data:")) return;
    const written = pathFrom(dirname(path), decodeURIComponent(uri));
    resources[uri] = new Uint8Array(await files.read((await findFirst(files, [written])) ?? written));
  };
  for (const { uri } of json.buffers ?? []) await fetchFile(uri);
  for (const { uri } of json.images ?? []) {
    await fetchFile(uri).catch((error: unknown) => {
      for (const problem of problemsOf(error)) {
        problems.push({ ...problem, severity: "warning", message: `${problem.message} ${path} is read without it.` });
      }
      resources[uri as string] = new Uint8Array();
    });
  }
  // A file with no scene is a library of objects.
  if (!json.scenes?.length) json.scenes = [{ nodes: parentless(json) }];
  checkCounts(path, json, [bytes, ...Object.values(resources)]);
  checkNesting(path, json);
  return new WebIO()
    .setLogger(new Logger(Logger.Verbosity.SILENT))
    .registerExtensions(EXTENSIONS)
    .readJSON({ json, resources });
}

function parentless({ nodes = [] }: Json): number[] {
  const children = new Set(nodes.flatMap((node) => node.children ?? []));
  return [...nodes.keys()].filter((index) => !children.has(index));
}

function unpack(path: string, bytes: Uint8Array): JSONDocument {
  const text = (start: number, end?: number): string => new TextDecoder().decode(bytes.subarray(start, end));
  if (bytes.length === 0) throw damagedGltf(path, "it is empty");
  if (text(0, 4) !== "glTF") return { json: JSON.parse(text(0)), resources: {} };
  const word = (index: number): number => new DataView(bytes.buffer, bytes.byteOffset).getUint32(index * 4, true);
  if (bytes.length < GLB_HEADER || word(2) > bytes.length) throw damagedGltf(path, "it is cut short");
  if (word(1) !== 2) throw damagedGltf(path, `it is of version ${word(1)}`);
  const jsonEnd = GLB_HEADER + word(3);
  const binary = new Uint8Array(bytes.subarray(jsonEnd + CHUNK_HEADER));
  return { json: JSON.parse(text(GLB_HEADER, jsonEnd)), resources: { "@glb.bin": binary } };
}

/** Refuses impossible counts, since the library allocates what an accessor claims before it reads any of it. */
function checkCounts(path: string, { accessors = [] }: Json, data: readonly Uint8Array[]): void {
  const room = data.reduce((sum, { length }) => sum + length, 0);
  const counts = accessors.flatMap(({ count, sparse }) => [count, sparse?.count ?? 0]);
  if (!counts.every((count) => count <= room)) throw damagedGltf(path, "it claims more vertices than it has data for");
}

/** Refuses objects that are nested too deeply. That includes an object that is its own ancestor. */
function checkNesting(path: string, { nodes = [] }: Json): void {
  let generation = new Set(nodes.keys());
  for (let depth = 0; generation.size > 0; depth++) {
    if (depth === MAX_NESTING) {
      throw errorIn(
        path,
        "limit-exceeded",
        `its objects are nested past the limit of ${MAX_NESTING} deep. Clear some of their parents.`,
      );
    }
    generation = new Set([...generation].flatMap((index) => nodes[index].children ?? []));
  }
}
