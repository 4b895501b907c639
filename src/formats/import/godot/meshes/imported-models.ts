import { extname } from "pathe";
import { type Affine, transformMesh } from "../../../../assets/kits/tile-model.ts";
import { getOrInsert } from "../../../../base/collections.ts";
import type { Files } from "../../../../base/files.ts";
import { errorIn } from "../../../../base/problem.ts";
import type { Mesh } from "../../../../geometry/triangle.ts";
import { within } from "../../affine.ts";
import type { GltfNode } from "../../gltf/read-tree.ts";
import { readImportSettings } from "../document.ts";
import { IDENTITY } from "../fields.ts";

/** Reads model files as Godot imports them, scaled and moved as their import settings say. Each is read once. */
export class ImportedModels {
  private readonly files: Files;
  private readonly models = new Map<string, Promise<GltfNode[]>>();

  constructor(files: Files) {
    this.files = files;
  }

  /** Whether this kind of file can be read without Godot's help. */
  canRead(file: string): boolean {
    return /\.(glb|gltf|obj)$/i.test(file) || (/\.blend$/i.test(file) && this.files.exportBlend !== undefined);
  }

  nodesOf(file: string): Promise<GltfNode[]> {
    return getOrInsert(this.models, file, () =>
      extname(file).toLowerCase() === ".obj" ? this.readObj(file) : this.readScene(file),
    );
  }

  /** Returns the surfaces of a file that is used as a mesh. If it has several meshes, they are those of the first. */
  async surfacesOf(file: string): Promise<readonly Mesh[]> {
    const meshesIn = (node: GltfNode): Mesh[][] => [node.surfaces, ...node.children.flatMap(meshesIn)];
    const first = (await this.nodesOf(file)).flatMap(meshesIn).find((surfaces) => surfaces.length > 0);
    if (!first) throw errorIn(file, "empty-input", "the model has no mesh. Export it again, with one.");
    return first;
  }

  /** Godot makes one mesh of all the objects in an OBJ file. */
  private async readObj(file: string): Promise<GltfNode[]> {
    const { models } = await (await import("../../obj/read.ts")).readObj(this.files, file);
    const settings = await readImportSettings(this.files, file);
    const [x, y, z] = settings.vec3("scale_mesh", [1, 1, 1]);
    const place: Affine = [[x, 0, 0], [0, y, 0], [0, 0, z], settings.vec3("offset_mesh", [0, 0, 0])];
    const whole = transformMesh(
      models.flatMap(({ mesh }) => mesh),
      place,
    );
    const materials = [...new Set(whole.map(({ material }) => material))];
    const asImported = await (await import("./obj-materials.ts")).godotObjMaterials(this.files, file);
    const surfaces = materials.map((own) => {
      const material = asImported(own);
      return whole.flatMap(({ corners, material: its }) => (its === own ? { material, corners } : []));
    });
    return [{ name: "", transform: IDENTITY, surfaces, children: [] }];
  }

  private async readScene(file: string): Promise<GltfNode[]> {
    const { files } = this;
    const bytes = await (/\.blend$/i.test(file) && files.exportBlend ? files.exportBlend(file) : files.read(file));
    const nodes = await (await import("../../gltf/read-tree.ts")).readModelTree(files, file, bytes);
    const scale = (await readImportSettings(files, file)).number("nodes/root_scale", 1);
    const scaling: Affine = [[scale, 0, 0], [0, scale, 0], [0, 0, scale], IDENTITY[3]];
    return nodes.map((node) => ({ ...node, transform: within(scaling, node.transform) }));
  }
}
