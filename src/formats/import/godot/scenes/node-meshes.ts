import { getOrInsert } from "../../../../base/collections.ts";
import { ignoringProblems } from "../../../../base/problem.ts";
import { WHITE } from "../../../../geometry/color.ts";
import type { Material } from "../../../../geometry/material.ts";
import { type Mesh, mapVertices } from "../../../../geometry/triangle.ts";
import { COLOR } from "../../../../geometry/vertex.ts";
import type { Document } from "../document.ts";
import type { Fields } from "../fields.ts";
import { surfacesOf } from "../gridmaps/items.ts";
import { type GodotMaterial, PLAIN_GODOT_MATERIAL, readMaterial } from "../meshes/material.ts";
import { primitiveSurface } from "../meshes/primitive-meshes.ts";
import { roundSurface } from "../meshes/round-meshes.ts";
import { type SurfaceArrays, trianglesOf } from "../meshes/surface.ts";
import type { Textures } from "../meshes/textures.ts";
import { isModel } from "../paths.ts";
import type { Resource, Resources } from "../resources.ts";
import type { ResourceReference, SceneTrees, TreeNode } from "./scene-tree.ts";

/** Reads the triangles that a 3D node draws, in its own space. */
export class NodeMeshes {
  private readonly resources: Resources;
  private readonly trees: SceneTrees;
  private readonly textures: Textures;
  private readonly materials = new Map<Resource, Promise<GodotMaterial>>();

  constructor(resources: Resources, trees: SceneTrees, textures: Textures) {
    this.resources = resources;
    this.trees = trees;
    this.textures = textures;
  }

  async of(node: TreeNode): Promise<Mesh> {
    const { type, properties } = node;
    if (type.startsWith("CSG") && type !== "CSGMesh3D") return this.shape(node);
    if (type !== "MeshInstance3D" && type !== "CSGMesh3D") return [];
    const reference = node.reference("mesh");
    if (!reference) return this.fromModel(node, properties.values.has("mesh") ? [] : (node.surfaces ?? []));
    const file = await this.resources.fileOf(reference.document, reference.value);
    if (file && isModel(file)) return this.fromModel(node, (await this.trees.modelOf(file)).at(0)?.surfaces ?? []);
    const resource = await this.resources.follow(reference.document, reference.value);
    const round = roundSurface(resource.type, resource.properties);
    return this.fromArrays(node, resource.document, round ? [[resource.properties, round]] : surfacesOf(resource));
  }

  /** CSG shapes are shown whole. Nothing is cut out of them. */
  private async shape(node: TreeNode): Promise<Mesh> {
    const { type, properties } = node;
    const round = roundSurface(type, properties);
    const box = type === "CSGBox3D" && primitiveSurface({ type: "BoxMesh", properties, document: GODOT_4 });
    const arrays = round ?? box;
    return arrays ? trianglesOf(arrays, (await this.override(node, 0)) ?? PLAIN_GODOT_MATERIAL, properties) : [];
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
      const isPlain = look?.vertexColors === "unused";
      const mesh = isPlain ? mapVertices(surface, (row) => row.toSpliced(COLOR, WHITE.length, ...WHITE)) : surface;
      meshes.push(look ? mesh.map(({ corners }) => ({ material: look.material, corners })) : mesh);
    }
    return meshes.flat();
  }

  private override(node: TreeNode, surface: number): Promise<GodotMaterial | undefined> {
    const keys = ["material_override", `surface_material_override/${surface}`, "material"];
    return this.material(keys.map((key) => node.reference(key)).find(Boolean));
  }

  /** A material that cannot be shown, such as a shader, gives nothing. */
  private async material(reference: ResourceReference | undefined): Promise<GodotMaterial | undefined> {
    const resource = reference && (await ignoringProblems(this.resources.follow(reference.document, reference.value)));
    if (!resource) return undefined;
    const read = async (): Promise<GodotMaterial> => {
      const look = await readMaterial(resource, this.textures, (_, work) => ignoringProblems(work()));
      return resource.properties.get("shading_mode") === UNSHADED
        ? { ...look, material: glowing(look.material) }
        : look;
    };
    return ignoringProblems(getOrInsert(this.materials, resource, read));
  }
}

const GODOT_4: Document = { file: "", godot: 4, sections: [] };

/** The value of `BaseMaterial3D.ShadingMode` for a material that no light falls on. */
const UNSHADED = 0;

/** Our materials are all lit. One that is black and gives off its own colour looks as if it were not. */
function glowing({ normalScale: _, ...material }: Material): Material {
  const [[red, green, blue, alpha], texture] = [material.color, material.textures?.color];
  const textures = texture && { color: texture, emissive: texture };
  return { ...material, color: [0, 0, 0, alpha], emissive: [red, green, blue, 1], roughness: 1, metallic: 0, textures };
}
