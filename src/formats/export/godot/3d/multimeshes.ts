import type { LoadedFamily } from "../../../../assets/kits/families.ts";
import type { Affine } from "../../../../assets/kits/tile-model.ts";
import { getOrInsert } from "../../../../base/collections.ts";
import type { OutputFile } from "../../../../base/files.ts";
import { distinctNames, fileStem, nodeName } from "../../../../base/names.ts";
import type { Vec3 } from "../../../../base/space.ts";
import type { Mesh } from "../../../../geometry/triangle.ts";
import { surfacesIn } from "../../../../mesh/models/model-surfaces.ts";
import { ownSpaceIn } from "../../../../mesh/models/own-space.ts";
import type { Instances } from "../../../../mesh/passes/instances.ts";
import type { Surface } from "../../../../mesh/surface.ts";
import { ResourceText, rounded } from "../text.ts";
import { meshResource } from "./mesh.ts";

const TRANSFORM_3D = "1";

/** One surface of a model, at all of its places in a chunk. A MultiMeshInstance3D can be given only one material. */
export interface MultiMesh {
  /** It is unique in its family. */
  name: string;
  surface: Surface;
  count: number;
  /** The text of its file, which belongs in a folder within `<stem>/chunks/`. */
  text: string;
}

/** A MultiMesh's buffer has each row of a basis, followed by that part of the origin. */
const bufferText = (transform: Affine): string =>
  [0, 1, 2].flatMap((row) => transform.map((column) => rounded(column[row]))).join(", ");

/** Writes a family that is not merged, as MultiMeshes. Each surface of its models is one file in `<stem>/models/`. */
export class FamilyMultiMeshes {
  private readonly family: LoadedFamily;
  private readonly folder: string;
  private readonly cellSize: Vec3;
  /** A name for each shape or model that is safe for a node and for a file. */
  private readonly names: Map<Instances["model"], string>;
  /** The surfaces that have been used, by the paths of their files. */
  private readonly used = new Map<string, Surface>();

  /** `name` is the family's, made safe for a file. */
  constructor(family: LoadedFamily, name: string, cellSize: Vec3) {
    this.family = family;
    this.folder = `models/${name}`;
    this.cellSize = cellSize;
    const { rooms, shapes } = family.kit;
    const wanted = rooms ? [...rooms.pack.models.keys()] : shapes.map((shape) => shape.name);
    const names = distinctNames(wanted, (each) => nodeName(fileStem(each)));
    this.names = new Map(names.map((each, index) => [rooms ? wanted[index] : index, each]));
  }

  /** Takes the family's instances in one chunk. */
  of(instances: readonly Instances[]): MultiMesh[] {
    const byMesh = new Map<Mesh, Instances[]>();
    for (const each of instances) getOrInsert(byMesh, this.meshOf(each.model), () => []).push(each);
    return [...byMesh].flatMap(([mesh, all]) => {
      const name = this.nameOf(all[0].model, mesh);
      const transforms = all.flatMap((each) => each.transforms);
      // No model's own name can have a tilde in it.
      return surfacesIn(this.family, mesh).map((surface, index) =>
        this.multiMesh(index === 0 ? name : `${name}~${index + 1}`, surface, transforms),
      );
    });
  }

  /** Returns the files of the meshes that the MultiMeshes refer to, relative to `<stem>/`. */
  files(): OutputFile[] {
    return Array.from(this.used, ([path, surface]) => ({ path, content: meshResource([surface]) }));
  }

  private meshOf(model: Instances["model"]): Mesh {
    const { family } = this;
    if (typeof model === "number") return ownSpaceIn(family, family.kit.shapes[model], this.cellSize).mesh;
    return family.kit.rooms?.pack.models.get(model)?.fixed() ?? [];
  }

  /** A mesh that several shapes place differently is named after the first of them, whichever are painted. */
  private nameOf(model: Instances["model"], mesh: Mesh): string {
    const first = this.family.kit.shapes.findIndex((shape) => shape.own?.().mesh === mesh);
    return this.names.get(first >= 0 ? first : model) as string;
  }

  private multiMesh(name: string, surface: Surface, transforms: readonly Affine[]): MultiMesh {
    const [file, path] = [new ResourceText(), `${this.folder}/${name}.res`];
    this.used.set(path, surface);
    const text = file.resource("MultiMesh", {
      transform_format: TRANSFORM_3D,
      instance_count: String(transforms.length),
      mesh: file.external("ArrayMesh", `../../${path}`, "mesh"),
      buffer: `PackedFloat32Array(${transforms.map(bufferText).join(", ")})`,
    });
    return { name, surface, count: transforms.length, text };
  }
}
