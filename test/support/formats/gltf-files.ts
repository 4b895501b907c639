import { join } from "node:path";
import { readModels } from "../../../src/load/assets/models.ts";
import { diskFiles } from "../../../src/node/index.ts";
import { scratch } from "../disk.ts";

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
