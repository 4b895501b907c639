import { Box3, type BufferGeometry, InstancedMesh, Mesh, Sphere, Vector3 } from "three";
import type { Affine } from "../../assets/kits/tile-model.ts";
import { getOrInsert } from "../../base/collections.ts";
import type { ChunkCompiler, ChunkWithModels } from "../../compile/chunk-compiler.ts";
import type { Material } from "../../geometry/material.ts";
import { modelOf } from "../../mesh/models/instanced-models.ts";
import { sharedAtlas } from "../../mesh/share-atlases.ts";
import type { Surface } from "../../mesh/surface.ts";
import { extentOf } from "../../mesh/surface.ts";
import type { Chunk } from "../../model/chunks.ts";
import { BRICK } from "../../model/storage/brick.ts";
import type { MissingShape } from "../../resolve/3d/missing-shapes.ts";
import { type Materials, type SurfaceMaterial, toGeometry } from "./convert.ts";

/**
 * A live level is meshed in patches, which are squares smaller than an exported chunk, so that an edit costs little.
 */
export const PATCH_SIZE = BRICK;

export interface Patch {
  chunk: Chunk;
  /** A mesh for each surface, named after its family. */
  meshes: Mesh[];
  /**
   * An entry for each surface, for counting draw calls. An export draws a chunk's surfaces in one call if they have the
   * same family and material. A surface in an atlas's shared mesh has no family, and an instanced one has its model's number after its family.
   */
  calls: { family?: string; material: Material }[];
  bounds: Box3;
  triangles: number;
  missing: MissingShape[];
}

/** The geometry of each instanced surface, which all patches share, and how many meshes now draw it. */
const modelGeometries = new WeakMap<Surface, BufferGeometry>();
const users = new WeakMap<BufferGeometry, number>();

function boundedGeometry(surface: Surface): BufferGeometry {
  const { min, max } = extentOf(surface.positions);
  const geometry = toGeometry(surface);
  geometry.boundingBox = new Box3(new Vector3(...min), new Vector3(...max));
  geometry.boundingSphere = geometry.boundingBox.getBoundingSphere(new Sphere());
  return geometry;
}

function instancedMesh(
  surface: Surface,
  material: SurfaceMaterial,
  transforms: readonly Affine[],
): Mesh<BufferGeometry, SurfaceMaterial> {
  const geometry = getOrInsert(modelGeometries, surface, () => boundedGeometry(surface));
  users.set(geometry, (users.get(geometry) ?? 0) + 1);
  const mesh = new InstancedMesh(geometry, material, transforms.length);
  for (const [index, [x, y, z, origin]] of transforms.entries())
    mesh.instanceMatrix.set([...x, 0, ...y, 0, ...z, 0, ...origin, 1], index * 16);
  mesh.computeBoundingBox();
  mesh.computeBoundingSphere();
  return mesh;
}

/** Compiles what a chunk shows. */
export function makePatch(
  chunk: Chunk,
  compiler: ChunkCompiler,
  resolved: ChunkWithModels,
  materials: Materials,
): Patch {
  const missing = [...resolved.missing, ...resolved.models().missing];
  const patch: Patch = { chunk, meshes: [], calls: [], bounds: new Box3(), triangles: 0, missing };
  const add = (mesh: Mesh<BufferGeometry, SurfaceMaterial>, family: string, surface: Surface): void => {
    mesh.name = family;
    mesh.castShadow = !mesh.material.transparent;
    Object.assign(mesh, materials.shadowsOf(surface));
    mesh.receiveShadow = true;
    mesh.matrixAutoUpdate = false;
    patch.meshes.push(mesh);
    patch.bounds.union((mesh instanceof InstancedMesh ? mesh : mesh.geometry).boundingBox as Box3);
    patch.triangles += ((mesh instanceof InstancedMesh ? mesh.count : 1) * surface.indices.length) / 3;
  };
  for (const { family, surfaces } of compiler.compile(chunk, resolved, ["meshes"]).meshes ?? []) {
    for (const surface of materials.drawable(surfaces)) {
      add(new Mesh(boundedGeometry(surface), materials.of(surface)), family, surface);
      patch.calls.push({ family: sharedAtlas(surface) ? undefined : family, material: surface.material });
    }
  }
  for (const instances of compiler.run("instances", resolved)) {
    const { family, model, transforms } = instances;
    for (const surface of materials.drawable(modelOf(instances, compiler.families, compiler.cellSize).surfaces)) {
      add(instancedMesh(surface, materials.of(surface), transforms), family, surface);
      patch.calls.push({ family: `${family} ${model}`, material: surface.material });
    }
  }
  return patch;
}

/** Takes one of a patch's meshes out of the scene, and frees what no other mesh uses. */
export function freeMesh(mesh: Mesh): void {
  const { geometry } = mesh.removeFromParent();
  if (mesh instanceof InstancedMesh) mesh.dispose();
  const left = (users.get(geometry) ?? 1) - 1;
  users.set(geometry, left);
  if (left === 0) geometry.dispose();
}
