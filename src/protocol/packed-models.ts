/** Models as JSON, on their way from the server, which can run Blender, to the editor. */

import type { ModelFile } from "../assets/kits/from-models/project-kits.ts";
import type { Affine, TileModel } from "../assets/kits/tile-model.ts";
import { fromBase64 } from "../base/bytes.ts";
import { getOrInsert } from "../base/collections.ts";
import type { Problem } from "../base/problem.ts";
import type { Material } from "../geometry/material.ts";
import type { Mesh } from "../geometry/triangle.ts";
import type { Versions } from "./messages.ts";

type PackedMesh = [material: number, corners: Mesh[number]["corners"]][];

/** A model whose meshes are in another form. */
type ModelWith<Triangles> = Omit<TileModel, "mesh" | "collider" | "own"> & {
  mesh: Triangles;
  collider?: Triangles;
  own?: { mesh: Triangles; transform: Affine };
};

const convertMeshes = <From, To>(
  { mesh, collider, own, ...rest }: ModelWith<From>,
  convert: (mesh: From) => To,
): ModelWith<To> => ({
  ...rest,
  mesh: convert(mesh),
  collider: collider && convert(collider),
  own: own && { ...own, mesh: convert(own.mesh) },
});

export interface PackedModels {
  /** As `packMaterials` writes them. */
  materials: string;
  models: ModelWith<PackedMesh>[];
  problems: Problem[];
  versions: Versions;
}

/** Writes materials as JSON, with each image's bytes as base64. */
export const packMaterials = (materials: readonly Material[], toBase64: (bytes: Uint8Array) => string): string =>
  JSON.stringify(materials, (_, value) => (value?.bytes ? { ...value, bytes: toBase64(value.bytes) } : value));

export const unpackMaterials = (packed: string): Material[] =>
  JSON.parse(packed, (key, value) => (key === "bytes" ? fromBase64(value) : value));

export function packModels(
  { models, problems }: ModelFile,
  versions: Versions,
  toBase64: (bytes: Uint8Array) => string,
): PackedModels {
  const indices = new Map<Material, number>();
  const pack = (mesh: Mesh): PackedMesh =>
    mesh.map(({ material, corners }) => [getOrInsert(indices, material, () => indices.size), corners]);
  const packed = models.map((model) => convertMeshes(model, pack));
  return {
    materials: packMaterials([...indices.keys()], toBase64),
    models: packed,
    problems,
    versions,
  };
}

export function unpackModels(packed: PackedModels): ModelFile {
  const materials = unpackMaterials(packed.materials);
  const unpack = (mesh: PackedMesh): Mesh =>
    mesh.map(([material, corners]) => ({ material: materials[material], corners }));
  return {
    models: packed.models.map((model) => convertMeshes(model, unpack)),
    problems: packed.problems,
  };
}
