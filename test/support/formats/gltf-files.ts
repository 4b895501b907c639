import { join } from "node:path";
import { NodeIO } from "@gltf-transform/core";
import { ALL_EXTENSIONS, EXTMeshoptCompression, KHRDracoMeshCompression } from "@gltf-transform/extensions";
import draco from "draco3dgltf";
import { MeshoptEncoder } from "meshoptimizer";
import { readModels } from "../../../src/load/assets/models.ts";
import { diskFiles } from "../../../src/node/index.ts";
import { scratch, writePixels } from "../disk.ts";

/** A square of 1 m on the ground, about the origin, as a strip of two triangles. */
export const SQUARE = [-0.5, 0, -0.5, -0.5, 0, 0.5, 0.5, 0, -0.5, 0.5, 0, 0.5];

/** The JSON of a glTF file whose mesh 0 is the square. Accessor 0 is the square, and `rows` are those that follow. */
export function gltfOf(nodes, { rows = [], ...rest } = {}) {
  const arrays = [{ type: "VEC3", values: SQUARE }, ...rows];
  const bytes = arrays.map(({ values }) => Buffer.from(Float32Array.from(values).buffer));
  return {
    asset: { version: "2.0" },
    nodes,
    meshes: [{ primitives: [{ attributes: { POSITION: 0 }, mode: 5 }] }],
    buffers: bytes.map((each) => ({ byteLength: each.length, uri: `data:;base64,${each.toString("base64")}` })),
    bufferViews: bytes.map(({ length }, buffer) => ({ buffer, byteLength: length })),
    accessors: arrays.map(({ type, values }, bufferView) => ({
      bufferView,
      componentType: 5126,
      count: values.length / Number(type.at(-1)),
      type,
    })),
    ...rest,
  };
}

/** Reads a file as a kit of its own. */
export const readFile = (content, name = "a.gltf") => readModels(diskFiles, join(scratch({ [name]: content }), name));

/** Reads a file as one of a folder of models. */
export const readInFolder = (content, name = "a.gltf") => readModels(diskFiles, scratch({ [name]: content }));

export const COMPRESSIONS = { Draco: KHRDracoMeshCompression, meshopt: EXTMeshoptCompression };

/** Writes a compressed copy of a glTF file, and returns its path. Meshopt's filters round the normals too. */
export async function compressed(path, extension, name = "kit.glb") {
  await MeshoptEncoder.ready;
  const io = new NodeIO()
    .registerExtensions(ALL_EXTENSIONS)
    .registerDependencies({ "draco3d.encoder": await draco.createEncoderModule(), "meshopt.encoder": MeshoptEncoder });
  const document = await io.read(path);
  const [buffer, ...others] = document.getRoot().listBuffers();
  for (const accessor of document.getRoot().listAccessors()) accessor.setBuffer(buffer);
  for (const other of others) other.dispose();
  const options = extension === EXTMeshoptCompression ? { method: "filter" } : {};
  document.createExtension(extension).setRequired(true).setEncoderOptions(options);
  const copy = join(scratch(), name);
  await io.write(copy, document);
  return copy;
}

/** A folder with `a.gltf`, which has a square named 255 with UVs, this material, and a 1 x 1 image of this colour. */
export async function paintedSquare(material, { image = "paint.png", color = [128, 128, 255], ...rest } = {}) {
  const folder = scratch({
    "a.gltf": gltfOf([{ name: "255", mesh: 0 }], {
      rows: [{ type: "VEC2", values: [0, 0, 0, 1, 1, 0, 1, 1] }],
      meshes: [{ primitives: [{ attributes: { POSITION: 0, TEXCOORD_0: 1 }, mode: 5, material: 0 }] }],
      materials: [material],
      textures: [{ source: 0 }],
      images: [{ uri: image }],
      ...rest,
    }),
  });
  await writePixels(join(folder, image), [[color]]);
  return folder;
}

/** A folder whose `a.gltf` is an unlit square with an orange WebP texture. It requires both extensions. */
export function unlitWebpSquare() {
  const extensions = ["KHR_materials_unlit", "EXT_texture_webp"];
  return paintedSquare(
    { pbrMetallicRoughness: { baseColorTexture: { index: 0 } }, extensions: { KHR_materials_unlit: {} } },
    {
      image: "paint.webp",
      color: [255, 128, 0],
      textures: [{ extensions: { EXT_texture_webp: { source: 0 } } }],
      extensionsUsed: extensions,
      extensionsRequired: extensions,
    },
  );
}
