/** Writes instanced families with `EXT_mesh_gpu_instancing`. Each model's mesh is stored once for the file. */

import type { Affine } from "../../../assets/kits/tile-model.ts";
import { getOrInsert } from "../../../base/collections.ts";
import { mapVec3, type Vec3 } from "../../../base/space.ts";
import type { CompiledChunk } from "../../../compile/chunk-compiler.ts";
import type { CompiledLevel3D } from "../../../compile/level-3d.ts";
import { type Quaternion, quaternionOfAxes } from "../../../geometry/rotation.ts";
import { dot, normalize } from "../../../geometry/vector.ts";
import { modelOf } from "../../../mesh/models/instanced-models.ts";
import type { Instances } from "../../../mesh/passes/instances.ts";
import { addCost, type Cost, costOf, type Surface } from "../../../mesh/surface.ts";
import { chunkName } from "../../../model/chunks.ts";
import type { ObjectMesh } from "../../object-tree.ts";
import type { PlainSlices } from "./plain-slices.ts";
import { type GltfWriter, withoutHints } from "./write.ts";

const scaleOf = (transform: Affine): Vec3 => mapVec3((axis) => Math.sqrt(dot(transform[axis], transform[axis])));

const rotationOf = ([x, y, z]: Affine): Quaternion => quaternionOfAxes(normalize(x), normalize(y), normalize(z));

export class InstanceNodes {
  readonly cost: Cost = { triangles: 0, drawCalls: 0 };
  private readonly writer: GltfWriter;
  private readonly slices: PlainSlices;
  private readonly meshes = new Map<Surface[], ObjectMesh>();

  constructor(writer: GltfWriter, slices: PlainSlices) {
    this.writer = writer;
    this.slices = slices;
  }

  /** Returns a node for each of a chunk's instanced families, named as its mesh would be, with a child for each model. */
  of({ chunk, instances = [] }: CompiledChunk, level: CompiledLevel3D): number[] {
    const place = chunkName(chunk);
    return [...new Set(instances.map(({ family }) => family))].map((family) =>
      this.writer.node({
        name: `${withoutHints(family)}_${place}`,
        children: instances.flatMap((each) => (each.family === family ? this.model(each, place, level) : [])),
        extras: level.data.has(family) ? { family, data: level.data.get(family) } : undefined,
      }),
    );
  }

  /** The node lies where its first instance does, so that a reader without the extension shows its one copy there. */
  private model(instances: Instances, place: string, { families, cellSize }: CompiledLevel3D): number {
    const { writer } = this;
    const { family, transforms } = instances;
    const { name, surfaces } = modelOf(instances, families, cellSize);
    const mesh = getOrInsert(this.meshes, surfaces, () => ({
      name: `${family} ${name}`,
      surfaces: surfaces.flatMap((surface) => this.slices.split(surface)),
    }));
    const { triangles, drawCalls } = costOf(mesh.surfaces);
    addCost(this.cost, { triangles: triangles * transforms.length, drawCalls });
    const first = transforms[0][3];
    return writer.node({
      name: `${withoutHints(`${family}_${name}`)}_${place}`,
      translation: first,
      mesh: writer.sharedMesh(mesh),
      extensions: writer.instancing({
        TRANSLATION: transforms.map(([, , , origin]) => mapVec3((axis) => origin[axis] - first[axis])),
        ROTATION: transforms.map(rotationOf),
        SCALE: transforms.map(scaleOf),
      }),
    });
  }
}
