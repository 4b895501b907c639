import { type OwnSpace, type TileModel, transformMesh } from "../../../../assets/kits/tile-model.ts";
import { getOrInsert } from "../../../../base/collections.ts";
import { errorIn } from "../../../../base/problem.ts";
import type { Mesh } from "../../../../geometry/triangle.ts";
import type { Fields } from "../fields.ts";
import { shapeMesh } from "../meshes/collision-shapes.ts";
import { type Attempt, type GodotMaterial, PLAIN_GODOT_MATERIAL, readMaterial } from "../meshes/material.ts";
import { primitiveSurface } from "../meshes/primitive-meshes.ts";
import { type SurfaceArrays, trianglesOf } from "../meshes/surface.ts";
import { godot3Surface } from "../meshes/surface-godot3.ts";
import { godot4Surface } from "../meshes/surface-godot4.ts";
import { Textures } from "../meshes/textures.ts";
import type { Resource, Resources } from "../resources.ts";
import { ItemWarnings, PART } from "./item-warnings.ts";

/** One item of a MeshLibrary. Its mesh is empty if it has none. */
export interface ImportedItem extends TileModel {
  /**
   * Whether the item has collision shapes. If they cannot be read, it has no `collider`, and its mesh is used instead.
   */
  collides: boolean;
}

export const unnamedItem = (id: number): string => `item ${id}`;

/** Returns the names of a MeshLibrary's items in the order of their ids, without reading any mesh. */
export function itemNames({ type, properties, document }: Resource): Map<number, string> {
  if (type !== "MeshLibrary") {
    throw errorIn(
      document.file,
      "unsupported-format",
      `this is a ${type}, not a MeshLibrary. In Godot, use Scene > Export As > MeshLibrary.`,
    );
  }
  const ids = new Set(properties.keys().flatMap((key) => /^item\/(\d+)\//.exec(key)?.slice(1).map(Number) ?? []));
  const nameOf = (id: number): string => properties.string(`item/${id}/name`, "") || unnamedItem(id);
  return new Map([...ids].sort((a, b) => a - b).map((id) => [id, nameOf(id)]));
}

/** Reads the items of MeshLibraries. Items that share a material or a texture in Godot share one here. */
export class ItemReader {
  readonly warnings = new ItemWarnings();
  private readonly resources: Resources;
  private readonly textures: Textures;
  private readonly looks = new Map<Resource, Promise<GodotMaterial>>();
  private readonly unset: GodotMaterial;

  /** `unset` is for the surfaces that have no material. */
  constructor(resources: Resources, unset = PLAIN_GODOT_MATERIAL) {
    this.unset = unset;
    this.resources = resources;
    this.textures = new Textures(resources);
  }

  /** Reads an item, or returns undefined if its mesh cannot be read. Whatever is left out is noted in `warnings`. */
  async read(library: Resource, id: number, name: string): Promise<ImportedItem | undefined> {
    const { properties, document } = library;
    const attempt: Attempt = (what, work) => this.warnings.attempt(document.file, what, name, work);
    const own = await attempt(PART.mesh, async (): Promise<OwnSpace> => {
      const transform = properties.transform(`item/${id}/mesh_transform`);
      const reference = properties.get(`item/${id}/mesh`);
      if (reference === undefined) return { mesh: [], transform };
      const { models } = this.resources;
      const file = await this.resources.fileOf(document, reference);
      const whole =
        file && models.canRead(file)
          ? (await models.surfacesOf(file)).flat()
          : await this.mesh(await this.resources.follow(document, reference), attempt);
      return { mesh: whole, transform };
    });
    if (!own) return undefined;
    const model = { name, mesh: transformMesh(own.mesh, own.transform), own };
    const collider = await attempt(PART.shapes, () => this.collider(library, id));
    return collider?.length ? { ...model, collider, collides: true } : { ...model, collides: !collider };
  }

  /** Reads a mesh that is in no library. */
  loneMesh(resource: Resource, name: string): Promise<Mesh> {
    return this.mesh(resource, (what, work) => this.warnings.attempt(resource.document.file, what, name, work));
  }

  private async mesh(resource: Resource, attempt: Attempt): Promise<Mesh> {
    const meshes: Mesh[] = [];
    for (const [source, arrays] of surfacesOf(resource)) {
      const reference = source.get("material");
      const look =
        reference === undefined
          ? undefined
          : await attempt("a material", async () =>
              this.look(await this.resources.follow(resource.document, reference)),
            );
      const triangles = async (): Promise<Mesh> => trianglesOf(arrays, look ?? this.unset, source);
      // A surface of lines or points is left out by itself, and the rest of the mesh is kept.
      meshes.push(arrays.primitive ? await triangles() : ((await attempt("a surface", triangles)) ?? []));
    }
    return meshes.flat();
  }

  private look(material: Resource): Promise<GodotMaterial> {
    const attempt: Attempt = (what, work) => this.warnings.attempt(material.document.file, what, undefined, work);
    return getOrInsert(this.looks, material, () => readMaterial(material, this.textures, attempt));
  }

  /** Reads an item's collision shapes. Its `shapes` list alternates between a shape and that shape's transform. */
  private async collider({ properties, document }: Resource, id: number): Promise<Mesh> {
    const shapes = properties.list(`item/${id}/shapes`);
    const meshes: Mesh[] = [];
    for (let i = 0; i < shapes.length; i += 2) {
      if (shapes[i] === null) continue;
      const place = properties.named(["transform"], [shapes[i + 1]]).transform("transform");
      meshes.push(transformMesh(shapeMesh(await this.resources.follow(document, shapes[i])), place));
    }
    return meshes.flat();
  }
}

/**
 * Returns a mesh's surfaces, each with the fields that name its material. A Godot 4 file may still have surfaces in
 * Godot 3's form. `mostSteps` limits the faces in a row of a primitive mesh.
 */
export function surfacesOf(mesh: Resource, mostSteps?: number): [source: Fields, arrays: SurfaceArrays][] {
  const { type, properties, document } = mesh;
  if (type === "ArrayMesh") {
    const old = properties
      .keys()
      .filter((key) => /^surfaces\/\d+$/.test(key))
      .map((key) => properties.dictionary(key));
    const current = properties.list("_surfaces").map((surface) => properties.dictionary("_surfaces", surface));
    return [...old, ...current].map((each) => [each, old.includes(each) ? godot3Surface(each) : godot4Surface(each)]);
  }
  const generated = primitiveSurface(type, properties, document.godot, mostSteps);
  if (generated) return [[properties, generated]];
  const advice = "Use an ArrayMesh, or export the tiles from Godot as glTF.";
  throw errorIn(document.file, "unsupported-feature", `it is a ${type}. ${advice}`);
}
