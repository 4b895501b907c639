import { getOrInsert } from "../../../../base/collections.ts";
import { errorIn } from "../../../../base/problem.ts";
import { withMaterial } from "../../../../geometry/swap-material.ts";
import type { Mesh } from "../../../../geometry/triangle.ts";
import type { Document } from "../document.ts";
import type { Fields } from "../fields.ts";
import { surfacesOf } from "../gridmaps/items.ts";
import { type Attempt, type GodotMaterial, PLAIN_GODOT_MATERIAL, readMaterial } from "../meshes/material.ts";
import { primitiveSurface } from "../meshes/primitive-meshes.ts";
import { type SurfaceArrays, trianglesOf } from "../meshes/surface.ts";
import type { Textures } from "../meshes/textures.ts";
import type { Resource, Resources } from "../resources.ts";
import type { ResourceReference, TreeNode } from "./tree-node.ts";

/** Godot 3's name for the node has no "3D". */
const MESH_NODE = /^(MeshInstance|CSGMesh)(3D)?$/;

export const hasMesh = ({ type, properties, surfaces }: TreeNode): boolean =>
  MESH_NODE.test(type) ? properties.has("mesh") || surfaces !== undefined : /^CSG(?!Combiner)/.test(type);

/** Reads the triangles that a 3D node draws, in its own space. */
export class NodeMeshes {
  private readonly resources: Resources;
  private readonly textures: Textures;
  private readonly attempt: Attempt;
  private readonly mostSteps: number | undefined;
  private readonly materials = new Map<Resource, Promise<GodotMaterial>>();

  /** `attempt` is told what is left out of materials. `mostSteps` limits the faces in a row of a primitive mesh. */
  constructor(resources: Resources, textures: Textures, attempt: Attempt, mostSteps?: number) {
    this.resources = resources;
    this.textures = textures;
    this.attempt = attempt;
    this.mostSteps = mostSteps;
  }

  async of(node: TreeNode): Promise<Mesh> {
    const { resources } = this;
    const { type, properties } = node;
    if (!MESH_NODE.test(type)) return hasMesh(node) ? this.shape(node) : [];
    const reference = node.reference("mesh");
    if (!reference) return this.fromModel(node, properties.values.has("mesh") ? [] : (node.surfaces ?? []));
    const file = await resources.fileOf(reference.document, reference.value);
    if (file && resources.models.canRead(file)) return this.fromModel(node, await resources.models.surfacesOf(file));
    const resource = await resources.follow(reference.document, reference.value);
    return this.fromArrays(node, resource.document, surfacesOf(resource, this.mostSteps));
  }

  /** CSG shapes are shown whole. Nothing is cut out of them. */
  private async shape(node: TreeNode): Promise<Mesh> {
    const { type, properties } = node;
    const arrays = primitiveSurface(type, properties, 4, this.mostSteps);
    if (!arrays) throw errorIn(properties.file, "unsupported-feature", `it is a ${type}. Bake it to a mesh in Godot.`);
    return trianglesOf(arrays, (await this.override(node, 0)) ?? PLAIN_GODOT_MATERIAL, properties);
  }

  private async fromArrays(node: TreeNode, document: Document, surfaces: [Fields, SurfaceArrays][]): Promise<Mesh> {
    const meshes: Mesh[] = [];
    for (const [index, [source, arrays]] of surfaces.entries()) {
      const value = source.get("material");
      const material = (await this.override(node, index)) ?? (value && (await this.material({ document, value })));
      meshes.push(trianglesOf(arrays, material || PLAIN_GODOT_MATERIAL, source));
    }
    return meshes.flat();
  }

  private async fromModel(node: TreeNode, surfaces: readonly Mesh[]): Promise<Mesh> {
    const meshes: Mesh[] = [];
    for (const [index, surface] of surfaces.entries()) {
      const look = await this.override(node, index);
      meshes.push(look ? surface.map((triangle) => withMaterial(triangle, look.material)) : surface);
    }
    return meshes.flat();
  }

  private override(node: TreeNode, surface: number): Promise<GodotMaterial | undefined> {
    const keys = ["material_override", `surface_material_override/${surface}`, `material/${surface}`, "material"];
    return this.material(keys.map((key) => node.reference(key)).find(Boolean));
  }

  /** A material that cannot be read gives nothing. */
  private async material(reference: ResourceReference | undefined): Promise<GodotMaterial | undefined> {
    if (!reference) return undefined;
    return this.attempt("a material", async () => {
      const resource = await this.resources.follow(reference.document, reference.value);
      return getOrInsert(this.materials, resource, () => readMaterial(resource, this.textures, this.attempt));
    });
  }
}
