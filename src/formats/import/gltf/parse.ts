import type { Document, JSONDocument } from "@gltf-transform/core";
import { dirname } from "pathe";
import { type Files, findFirst, pathFrom } from "../../../base/files.ts";
import { MAX_NESTING } from "../../../base/limits.ts";
import { errorIn, type Problem, type ProblemError, problemIn, problemsOf } from "../../../base/problem.ts";
import { type GltfJson, isCompressed, MESHOPT, parseGltfJson, prepareExtensions } from "./extensions.ts";
import { Logger, WebIO } from "./gltf-transform.ts";

/** The number of bytes before the JSON in a GLB. */
const GLB_HEADER = 20;
const CHUNK_HEADER = 8;
/** No real mesh is made smaller than this by Draco or meshopt. */
const BEST_COMPRESSION = 1024;

interface MeshoptView {
  count: number;
  byteStride: number;
}

export const damagedGltf = (path: string, reason: string): ProblemError =>
  errorIn(path, "damaged-file", `this is not a whole glTF 2.0 file (${reason}). Export it again.`);

interface ParsedGltf {
  document: Document;
  /** Whether its vertices were compressed or quantized, and so are not exact. */
  isLossy: boolean;
}

/** Parses a GLB or glTF file, and loads the files that it refers to. A missing image is only a warning. */
export async function parseGltf(
  files: Files,
  path: string,
  bytes: Uint8Array,
  problems: Problem[],
): Promise<ParsedGltf> {
  const { json, resources } = unpack(path, bytes);
  const io = new WebIO().setLogger(new Logger(Logger.Verbosity.SILENT));
  problems.push(...(await prepareExtensions(io, path, json)), ...imagesThatBlenderMissed(path, json));
  const fetchFile = async (uri = "data:"): Promise<void> => {
    if (uri.startsWith("data:")) return;
    const written = pathFrom(dirname(path), decodeURIComponent(uri));
    resources[uri] = new Uint8Array(await files.read((await findFirst(files, [written])) ?? written));
  };
  // A buffer with meshopt's extension is for programs that cannot decode the others, and is often not shipped.
  for (const { uri, extensions } of json.buffers ?? []) if (!extensions?.[MESHOPT]) await fetchFile(uri);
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
  const isLossy = isCompressed(json) || json.extensionsUsed?.includes("KHR_mesh_quantization") === true;
  return { document: await io.readJSON({ json, resources }), isLossy };
}

/** Blender leaves out an image whose file is gone, so blender/export_glb.py lists those in what it exports. */
function imagesThatBlenderMissed(path: string, { asset }: GltfJson): Problem[] {
  const missing = asset?.extras?.missingImages;
  return (Array.isArray(missing) ? missing : []).map((image) => {
    const advice = "Put it back, or in Blender choose File > External Data > Find Missing Files.";
    return problemIn(path, "warning", "missing-file", `its image "${image}" is missing, so it is left out. ${advice}`);
  });
}

function parentless({ nodes = [] }: GltfJson): number[] {
  const children = new Set(nodes.flatMap((node) => node.children ?? []));
  return [...nodes.keys()].filter((index) => !children.has(index));
}

function unpack(path: string, bytes: Uint8Array): JSONDocument {
  const text = (start: number, end?: number): string => new TextDecoder().decode(bytes.subarray(start, end));
  if (bytes.length === 0) throw damagedGltf(path, "it is empty");
  if (text(0, 4) !== "glTF") return { json: parseGltfJson(text(0)), resources: {} };
  const word = (index: number): number => new DataView(bytes.buffer, bytes.byteOffset).getUint32(index * 4, true);
  if (bytes.length < GLB_HEADER || word(2) > bytes.length) throw damagedGltf(path, "it is cut short");
  if (word(1) !== 2) throw damagedGltf(path, `it is of version ${word(1)}`);
  const jsonEnd = GLB_HEADER + word(3);
  const binary = new Uint8Array(bytes.subarray(jsonEnd + CHUNK_HEADER));
  return { json: parseGltfJson(text(GLB_HEADER, jsonEnd)), resources: { "@glb.bin": binary } };
}

/** Refuses impossible counts, since the library allocates what an accessor claims before it reads any of it. */
function checkCounts(path: string, json: GltfJson, data: readonly Uint8Array[]): void {
  const { accessors = [], bufferViews = [] } = json;
  const room = data.reduce((sum, { length }) => sum + length, 0) * (isCompressed(json) ? BEST_COMPRESSION : 1);
  const decoded = bufferViews.flatMap(({ extensions }) => extensions?.[MESHOPT] ?? []) as MeshoptView[];
  const counts = [
    ...accessors.flatMap(({ count, sparse }) => [count, sparse?.count ?? 0]),
    ...decoded.map(({ count, byteStride }) => count * byteStride),
  ];
  if (!counts.every((count) => count <= room)) throw damagedGltf(path, "it claims more vertices than it has data for");
}

/** Refuses objects that are nested too deeply. That includes an object that is its own ancestor. */
function checkNesting(path: string, { nodes = [] }: GltfJson): void {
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
