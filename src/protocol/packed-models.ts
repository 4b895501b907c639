/** Models as JSON, on their way from the server, which can run Blender, to the editor. */

import type { ModelFile } from "../assets/kits/from-models/project-kits.ts";
import type { TileModel } from "../assets/kits/tile-model.ts";
import { fromBase64 } from "../base/bytes.ts";
import type { Problem } from "../base/problem.ts";
import type { Material } from "../geometry/material.ts";
import type { Mesh } from "../geometry/triangle.ts";
import type { Versions } from "./messages.ts";

type PackedMesh = [material: number, corners: Mesh[number]["corners"]][];

export interface PackedModels {
  /** As `packMaterials` writes them. */
  materials: string;
  models: (Omit<TileModel, "mesh" | "collider"> & { mesh: PackedMesh; collider?: PackedMesh })[];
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
  const materials = [
    ...new Set(models.flatMap(({ mesh, collider = [] }) => [...mesh, ...collider].map(({ material }) => material))),
  ];
  const pack = (mesh: Mesh): PackedMesh => mesh.map(({ material, corners }) => [materials.indexOf(material), corners]);
  return {
    materials: packMaterials(materials, toBase64),
    models: models.map(({ mesh, collider, ...rest }) => ({
      ...rest,
      mesh: pack(mesh),
      collider: collider && pack(collider),
    })),
    problems,
    versions,
  };
}

export function unpackModels(packed: PackedModels): ModelFile {
  const materials = unpackMaterials(packed.materials);
  const unpack = (mesh: PackedMesh): Mesh =>
    mesh.map(([material, corners]) => ({ material: materials[material], corners }));
  return {
    models: packed.models.map(({ mesh, collider, ...rest }) => ({
      ...rest,
      mesh: unpack(mesh),
      collider: collider && unpack(collider),
    })),
    problems: packed.problems,
  };
}
