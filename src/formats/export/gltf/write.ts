import { bodyNames, extrasOf } from "../../../assets/kits/family-body.ts";
import type { SheetModel } from "../../../assets/kits/modelling-sheet.ts";
import { ByteWriter } from "../../../base/bytes.ts";
import { getOrInsert } from "../../../base/collections.ts";
import { MAX_GLB_BYTES } from "../../../base/limits.ts";
import { errorOf, type Problem, problem } from "../../../base/problem.ts";
import type { CompiledChunk } from "../../../compile/chunk-compiler.ts";
import type { CompiledLevel3D } from "../../../compile/level-3d.ts";
import { unit } from "../../../geometry/color.ts";
import { isTransparent, type Material, showsVertexColors, type Texture } from "../../../geometry/material.ts";
import { extentOf, type Geometry, type Surface } from "../../../mesh/surface.ts";
import { surfacesOfMesh } from "../../../mesh/whole-mesh.ts";
import { chunkName } from "../../../model/chunks.ts";
import { COMPONENT, NEAREST_FILTERS, TARGET, WRAP_MODES } from "../../gltf-constants.ts";
import type { ModelObject, ObjectMesh } from "../../object-tree.ts";

const EMISSIVE_STRENGTH = "KHR_materials_emissive_strength";
export const INSTANCING = "EXT_mesh_gpu_instancing";
const LIGHTS = "KHR_lights_punctual";
const UNLIT = "KHR_materials_unlit";
const WEBP = "EXT_texture_webp";
const TYPES = ["", "SCALAR", "VEC2", "VEC3", "VEC4"];

/** What makes Godot's importer turn a node into a body, or drop it: a `$`, or one of these words at the end of its name. */
const IMPORT_HINT = /\$|[-_](?=(?:noimp|(?:conv)?col(?:only)?|occ(?:only)?|navmesh|rigid|vehicle|wheel)[\d\s_.]*$)/gi;
export const withoutHints = (name: string): string => name.replace(IMPORT_HINT, " ");

/** Writes a kit as a GLB file with a node for each model. A model's collider is a child of its node. */
export function writeKitSheet(models: readonly SheetModel[]): Uint8Array[] {
  const writer = new GltfWriter();
  return packGlb(writer, [{ nodes: unlessEmpty(models.map((model) => writer.model(model))) }]);
}

/** Writes a whole model as a GLB file. Objects that share a mesh share it in the file too. */
export function writeObjects(name: string, objects: readonly ModelObject[]): Uint8Array[] {
  const writer = new GltfWriter();
  return packGlb(writer, [{ name, nodes: unlessEmpty(objects.map((object) => writer.object(object))) }]);
}

/** glTF allows no empty list. */
export const unlessEmpty = <T>(list: T[]): T[] | undefined => (list.length > 0 ? list : undefined);

/** Returns the file in pieces that are the meshes' own arrays. A general glTF library would copy each several times. */
export function packGlb({ lists, binary, lights, usedExtensions }: GltfWriter, scenes: object[]): Uint8Array[] {
  const extensionsUsed = unlessEmpty([...usedExtensions]);
  // A WebP image is written with no PNG to fall back on.
  const extensionsRequired = usedExtensions.has(WEBP) ? [WEBP] : undefined;
  const extensions = unlessEmpty(lights) && { [LIGHTS]: { lights } };
  const buffers = binary.length > 0 ? [{ byteLength: binary.length }] : undefined;
  const asset = { version: "2.0", generator: "Tilewright" };
  const json = new TextEncoder().encode(
    JSON.stringify({ asset, extensionsUsed, extensionsRequired, extensions, scene: 0, scenes, ...lists, buffers }),
  );
  const spaces = " ".repeat(-json.length & 3);
  const length = 20 + json.length + spaces.length + (buffers ? 8 + binary.length : 0);
  if (length > MAX_GLB_BYTES) {
    const message = "A GLB file cannot be larger than 4 GB. Build one level or layer at a time, or a Godot scene.";
    throw errorOf("limit-exceeded", message);
  }
  const head = new ByteWriter();
  head.text("glTF");
  head.words(2, length, json.length + spaces.length);
  head.text("JSON");
  head.bytes(json);
  head.text(spaces);
  if (!buffers) return head.pieces;
  head.words(binary.length);
  head.text("BIN\0");
  return [...head.pieces, ...binary.pieces];
}

type List = "nodes" | "meshes" | "materials" | "accessors" | "bufferViews" | "images" | "samplers" | "textures";

/** Builds up a glTF file. Each method but `light` and `instancing` returns the index of what it added. */
export class GltfWriter {
  readonly lists: Partial<Record<List, object[]>> = {};
  readonly lights: object[] = [];
  readonly usedExtensions = new Set<string>();
  readonly binary = new ByteWriter();
  private readonly materials = new Map<Material, number>();
  private readonly meshes = new Map<ObjectMesh, number>();
  private readonly images = new Map<Uint8Array, number>();

  node(node: object): number {
    return this.add("nodes", node);
  }

  group(name: string, children: number[]): number {
    return this.node({ name, children: unlessEmpty(children) });
  }

  /** Returns the `extensions` of the node that has this light. */
  light(light: object): object {
    this.usedExtensions.add(LIGHTS);
    return { [LIGHTS]: { light: this.lights.push(light) - 1 } };
  }

  /** Returns the `extensions` of a node whose mesh is drawn once for each row of these attributes. */
  instancing(attributes: Record<string, readonly (readonly number[])[]>): object {
    this.usedExtensions.add(INSTANCING);
    const accessors = Object.entries(attributes).map(([name, rows]) => [
      name,
      this.accessor(Float32Array.from(rows.flat()), rows[0].length, {}, null),
    ]);
    return { [INSTANCING]: { attributes: Object.fromEntries(accessors) } };
  }

  /** A mesh is written once, however many nodes have it. */
  sharedMesh(mesh: ObjectMesh): number {
    return getOrInsert(this.meshes, mesh, () =>
      this.add("meshes", { name: mesh.name, primitives: mesh.surfaces.map((surface) => this.surface(surface)) }),
    );
  }

  /** A collider becomes a node whose name ends in `-colonly`, as Godot expects. `instanced` are nodes to add. */
  chunk(
    { chunk, meshes = [], colliders }: CompiledChunk,
    { data, families }: CompiledLevel3D,
    instanced: number[],
  ): number {
    const place = chunkName(chunk);
    const children = meshes.map(({ family, surfaces, lightmapSize }) =>
      this.meshNode(
        `${withoutHints(family)}_${place}`,
        surfaces.map((surface) => this.surface(surface)),
        {
          extras: data.has(family)
            ? { family, data: data.get(family), lightmapSize }
            : lightmapSize && { lightmapSize },
        },
      ),
    );
    children.push(...instanced);
    for (const collider of colliders ?? []) {
      const name = withoutHints(bodyNames(families).get(collider.body.key) as string);
      children.push(
        this.meshNode(`${name}_${place}-colonly`, [this.geometry(collider)], { extras: extrasOf(collider.body) }),
      );
    }
    return this.group(`Chunk_${place}`, children);
  }

  /** Warns of the game's materials that have been written as a likeness that lacks something. */
  problems(): Problem[] {
    const messages = [...this.materials.keys()].flatMap(({ name, lacks }) =>
      lacks
        ? `Material "${name}": a GLB cannot hold its ${lacks.join(" and ")}, so it has the nearest likeness. Build for Godot to keep it.`
        : [],
    );
    return [...new Set(messages)].map((message) => problem("warning", "not-exported", message));
  }

  /** Godot's importer makes a NavigationRegion3D of a node whose name ends in `-navmesh`. */
  navmesh(mesh: Geometry, matrix?: number[]): number {
    return this.meshNode("Navigation-navmesh", [this.geometry(mesh)], { matrix });
  }

  model({ name, mesh, collider, place }: SheetModel): number {
    const children = collider && [
      this.meshNode(
        `${name}-colonly`,
        surfacesOfMesh(collider).map((surface) => this.geometry(surface)),
      ),
    ];
    return this.meshNode(
      name,
      surfacesOfMesh(mesh).map((surface) => this.surface(surface)),
      { translation: place, children },
    );
  }

  object({ name, translation, rotation, scale, mesh, children }: ModelObject): number {
    return this.add("nodes", {
      name,
      translation,
      rotation,
      scale,
      mesh: mesh && this.sharedMesh(mesh),
      children: unlessEmpty(children.map((child) => this.object(child))),
    });
  }

  private meshNode(name: string, primitives: object[], extra = {}): number {
    const mesh = unlessEmpty(primitives) && this.add("meshes", { name, primitives });
    return this.add("nodes", { name, mesh, ...extra });
  }

  private geometry({ positions, indices }: Geometry): { indices: number; attributes: Record<string, number> } {
    return {
      indices: this.accessor(indices, 1, {}, TARGET.indices),
      attributes: { POSITION: this.accessor(positions, 3, extentOf(positions)) },
    };
  }

  private surface(surface: Surface): object {
    const { normals, colors, tangents, uvs, material } = surface;
    const { indices, attributes } = this.geometry(surface);
    attributes.NORMAL = this.accessor(normals, 3);
    if (colors && showsVertexColors(material)) attributes.COLOR_0 = this.accessor(colors, 4, { normalized: true });
    if (tangents) attributes.TANGENT = this.accessor(tangents, 4);
    // Every UV map that a texture names must exist. A missing one is filled with zeros, which is what Godot would use.
    const maps = Math.max(uvs.length, ...Object.values(material.textures ?? {}).map(({ uvMap }) => uvMap + 1));
    for (let map = 0; map < maps; map++)
      attributes[`TEXCOORD_${map}`] = this.accessor(uvs[map] ?? new Float32Array((normals.length / 3) * 2), 2);
    return { attributes, indices, material: this.material(material) };
  }

  private accessor(
    array: Float32Array | Uint16Array | Uint32Array,
    size: number,
    extra = {},
    target: number | null = TARGET.vertices,
  ): number {
    const bufferView = this.bufferView(array, target ?? undefined);
    const integers = array instanceof Uint16Array ? COMPONENT.ushort : COMPONENT.uint;
    const componentType = array instanceof Float32Array ? COMPONENT.float : integers;
    return this.add("accessors", {
      bufferView,
      componentType,
      count: array.length / size,
      type: TYPES[size],
      ...extra,
    });
  }

  private material(material: Material): number {
    const { name, color, metallic, roughness, emissive, doubleSided, cutout, textures = {} } = material;
    const emissiveStrength = Math.max(1, ...(emissive?.slice(0, 3) ?? []));
    const glowing = emissiveStrength > 1 ? { [EMISSIVE_STRENGTH]: { emissiveStrength } } : undefined;
    const extensions = material.unlit ? { [UNLIT]: {} } : glowing;
    for (const extension of Object.keys(extensions ?? {})) this.usedExtensions.add(extension);
    return getOrInsert(this.materials, material, () =>
      this.add("materials", {
        name,
        pbrMetallicRoughness: {
          baseColorFactor: color.map(unit),
          metallicFactor: metallic,
          roughnessFactor: roughness,
          baseColorTexture: this.texture(textures.color),
          metallicRoughnessTexture: this.texture(textures.metallicRoughness),
        },
        normalTexture: textures.normal && { ...this.texture(textures.normal), scale: material.normalScale },
        occlusionTexture: this.texture(textures.occlusion),
        emissiveTexture: this.texture(textures.emissive),
        emissiveFactor: emissive?.slice(0, 3).map((channel) => channel / emissiveStrength),
        extensions,
        alphaMode: isTransparent(material) ? "BLEND" : cutout === undefined ? undefined : "MASK",
        alphaCutoff: cutout,
        doubleSided: doubleSided || undefined,
      }),
    );
  }

  private texture(texture: Texture | undefined): object | undefined {
    if (!texture) return undefined;
    const { name, mimeType, bytes, uvMap, nearest, wrap } = texture;
    const source = getOrInsert(this.images, bytes, () =>
      this.add("images", { name, mimeType, bufferView: this.bufferView(bytes) }),
    );
    const sampler = this.add("samplers", {
      wrapS: WRAP_MODES[wrap],
      wrapT: WRAP_MODES[wrap],
      ...(nearest && NEAREST_FILTERS),
    });
    if (mimeType === "image/webp") this.usedExtensions.add(WEBP);
    const image = mimeType === "image/webp" ? { extensions: { [WEBP]: { source } } } : { source };
    return { index: this.add("textures", { ...image, sampler }), texCoord: uvMap };
  }

  private bufferView(data: ArrayBufferView, target?: number): number {
    const index = this.add("bufferViews", {
      buffer: 0,
      byteOffset: this.binary.length,
      byteLength: data.byteLength,
      target,
    });
    this.binary.padded(data);
    return index;
  }

  private add(list: List, item: object): number {
    this.lists[list] ??= [];
    return this.lists[list].push(item) - 1;
  }
}
