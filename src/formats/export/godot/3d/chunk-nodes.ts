import type { LoadedFamily } from "../../../../assets/kits/families.ts";
import { type Body, bodyNames, bodyOf, DEFAULT_BODY } from "../../../../assets/kits/family-body.ts";
import { materialPathsOf } from "../../../../assets/kits/family-material.ts";
import { getOrInsert } from "../../../../base/collections.ts";
import type { OutputFile } from "../../../../base/files.ts";
import { distinctNames, fileStem, nodeName } from "../../../../base/names.ts";
import { mapVec3 } from "../../../../base/space.ts";
import { type CompiledChunk, isBlank } from "../../../../compile/chunk-compiler.ts";
import type { CompiledLevel3D } from "../../../../compile/level-3d.ts";
import type { Material } from "../../../../geometry/material.ts";
import type { FamilyArea } from "../../../../mesh/passes/areas.ts";
import type { Instances } from "../../../../mesh/passes/instances.ts";
import { addCost, type Cost, costOf, type Surface } from "../../../../mesh/surface.ts";
import { type Chunk, chunkName } from "../../../../model/chunks.ts";
import type { AssetReferences } from "../asset-references.ts";
import { writeMaterials } from "../materials/material-files.ts";
import { layerProperties, physicsMaterialValue } from "../materials/physics.ts";
import { childPath, type NodeProperties, placedAt, quote, type SceneText, vector3 } from "../text.ts";
import { propertiesText } from "../values.ts";
import { GI_DYNAMIC } from "./lightmap.ts";
import { colliderResource, instanceProperties, meshResource, shadowSetting } from "./mesh.ts";
import { FamilyMultiMeshes } from "./multimeshes.ts";
import { addObstacle } from "./navigation.ts";

const COLLISION = "Collision";
const AREAS = "Areas";

/** The packed resource of each mesh and collider, so that a chunk that is kept between builds is not packed again. */
const resources = new WeakMap<object, Uint8Array[]>();

const chunkNode = (chunk: Chunk): string => `Chunk_${chunkName(chunk)}`;

/** What the scene has to know of a chunk, once the chunk's meshes have been handed on as files. */
interface ChunkContents {
  chunk: Chunk;
  meshes: { family: string; surfaces: Pick<Surface, "material">[] }[];
  /** The MultiMeshes of each family that has any, by the family's name. */
  instanced: Map<string, { name: string; material: Material }[]>;
  bodies: Body[];
  areas: FamilyArea[];
}

/** Maps the key of each entry to its name, made safe for a node and for a file, and unlike any that is `taken`. */
function safeNames(entries: readonly (readonly [string, string])[], taken: string[]): Map<string, string> {
  const wanted = entries.map(([, name]) => name);
  const names = distinctNames(wanted, (name) => nodeName(fileStem(name)), taken);
  return new Map(entries.map(([key], index) => [key, names[index]]));
}

/**
 * Writes the chunks of one level: a file in `<stem>/chunks/` for each mesh and collider, and the nodes that use them.
 * A chunk's files depend on nothing but that chunk, so an edit rewrites few of them.
 */
export class ChunkNodes {
  readonly cost: Cost = { triangles: 0, drawCalls: 0 };
  private readonly level: CompiledLevel3D;
  private readonly scene: SceneText;
  private readonly stem: string;
  private readonly links: AssetReferences;
  /** The node name of each mesh, by the mesh's name. */
  private readonly meshNames: Map<string, string>;
  /** The node name of each body, by the body's key. */
  private readonly bodyNames: Map<string, string>;
  private readonly chunks: ChunkContents[] = [];
  private readonly multiMeshes = new Map<string, FamilyMultiMeshes>();

  constructor(level: CompiledLevel3D, scene: SceneText, stem: string, links: AssetReferences) {
    this.level = level;
    this.scene = scene;
    this.stem = stem;
    this.links = links;
    for (const path of level.families.flatMap(materialPathsOf)) links.checkMaterial(path);
    this.meshNames = safeNames(
      level.meshNames.map((name) => [name, name]),
      [COLLISION, AREAS],
    );
    this.bodyNames = safeNames([...bodyNames(level.families)], [...this.meshNames.values()]);
  }

  /** Returns the chunk's own files. */
  add(compiled: CompiledChunk): OutputFile[] {
    if (isBlank(compiled)) return [];
    const { chunk, meshes = [], instances = [], colliders = [], areas = [] } = compiled;
    const materialsOnly = meshes.map(({ family, surfaces }) => ({
      family,
      surfaces: surfaces.map(({ material }) => ({ material })),
    }));
    const { instanced, files } = this.instancesOf(chunk, instances);
    this.chunks.push({ chunk, meshes: materialsOnly, instanced, bodies: colliders.map(({ body }) => body), areas });
    addCost(this.cost, costOf(meshes.flatMap(({ surfaces }) => surfaces)));
    return [
      ...meshes.map(({ family, surfaces, lightmapSize }) => ({
        path: this.pathOf(chunk, this.meshNames.get(family) as string),
        content: getOrInsert(resources, surfaces, () => meshResource(surfaces, lightmapSize)),
      })),
      ...files,
      ...colliders.map((collider) => ({
        path: this.pathOf(chunk, this.bodyNames.get(collider.body.key) as string),
        content: getOrInsert(resources, collider, () => colliderResource(collider)),
      })),
    ];
  }

  /** The names of the nodes that `addNodes` adds to the scene's root. */
  nodeNames(): string[] {
    return this.chunks.map(({ chunk }) => chunkNode(chunk));
  }

  materials(): Material[] {
    return this.chunks
      .flatMap(({ meshes, instanced }) => [...meshes.map(({ surfaces }) => surfaces), ...instanced.values()].flat())
      .map(({ material }) => material);
  }

  /**
   * Adds the materials to the scene, and returns their files and the function that adds the nodes. This comes after all
   * chunks, since a material's name depends on which others the level uses. `more` are the materials of other nodes.
   */
  finish(more: readonly Material[]): { files: OutputFile[]; values: ReadonlyMap<Material, string>; addNodes(): void } {
    const { files, values } = writeMaterials([...this.materials(), ...more], this.stem, this.scene, {
      links: this.links,
      cellSize: this.level.cellSize,
    });
    const models = [...this.multiMeshes.values()].flatMap((family) => family.files());
    return {
      files: [...files, ...models.map((file) => ({ ...file, path: `${this.stem}/${file.path}` }))],
      values,
      addNodes: () => {
        for (const chunk of this.chunks) this.addChunk(chunk, values);
      },
    };
  }

  private instancesOf(
    chunk: Chunk,
    instances: readonly Instances[],
  ): Pick<ChunkContents, "instanced"> & { files: OutputFile[] } {
    const instanced: ChunkContents["instanced"] = new Map();
    const files: OutputFile[] = [];
    for (const family of this.level.families) {
      const own = instances.filter((each) => each.family === family.name);
      if (own.length === 0) continue;
      const make = (): FamilyMultiMeshes =>
        new FamilyMultiMeshes(family, this.meshNames.get(family.name) as string, this.level.cellSize);
      for (const { name, surface, count, text } of getOrInsert(this.multiMeshes, family.name, make).of(own)) {
        getOrInsert(instanced, family.name, () => []).push({ name, material: surface.material });
        files.push({ path: this.multiMeshPath(chunk, family.name, name), content: text });
        addCost(this.cost, { triangles: costOf([surface]).triangles * count, drawCalls: 1 });
      }
    }
    return { instanced, files };
  }

  private familyNamed(name: string): LoadedFamily | undefined {
    return this.level.families.find((family) => family.name === name);
  }

  private multiMeshPath(chunk: Chunk, family: string, name: string): string {
    return `${this.stem}/chunks/${chunkName(chunk)}_${this.meshNames.get(family)}/${name}.tres`;
  }

  private pathOf(chunk: Chunk, name: string): string {
    return `${this.stem}/chunks/${chunkName(chunk)}_${name}.res`;
  }

  /** `materials` has the value by which the scene refers to each material. */
  private addChunk(contents: ChunkContents, materials: ReadonlyMap<Material, string>): void {
    const { chunk, meshes, instanced, bodies, areas } = contents;
    const { scene } = this;
    const parent = scene.node(chunkNode(chunk), "Node3D", ".");
    const resource = (type: string, name: string): string =>
      scene.external(type, this.pathOf(chunk, name), `${chunkName(chunk)}_${name}`);
    for (const { family, surfaces } of meshes) {
      const name = this.meshNames.get(family) as string;
      scene.node(name, "MeshInstance3D", parent, {
        ...instanceProperties(surfaces, resource("ArrayMesh", name), materials, this.familyNamed(family)?.shadows),
        ...this.dataOf(family),
      });
    }
    for (const [family, multiMeshes] of instanced) {
      const name = this.meshNames.get(family) as string;
      // Rooms and props may have both a mesh and instances.
      const hasMesh = meshes.some((mesh) => mesh.family === family);
      const group = hasMesh ? childPath(parent, name) : scene.node(name, "Node3D", parent, this.dataOf(family));
      for (const { name, material } of multiMeshes) {
        const path = this.multiMeshPath(chunk, family, name);
        scene.node(name, "MultiMeshInstance3D", group, {
          material_override: materials.get(material),
          cast_shadow: shadowSetting([{ material }], this.familyNamed(family)?.shadows),
          gi_mode: this.level.texelSize ? GI_DYNAMIC : undefined,
          multimesh: scene.external("MultiMesh", path, `${group}/${name}`),
        });
      }
    }
    for (const body of bodies) {
      const name = this.bodyNames.get(body.key) as string;
      const shape = resource("Shape3D", name);
      const node = scene.node(name, "StaticBody3D", parent, {
        ...layerProperties(body),
        physics_material_override: physicsMaterialValue(body, scene, this.links),
      });
      scene.node("Shape", "CollisionShape3D", node, { shape });
    }
    const areasNode = areas.length > 0 ? scene.node(AREAS, "Node3D", parent) : "";
    for (const area of areas) this.addArea(chunk, area, areasNode);
  }

  private addArea(chunk: Chunk, { family, blocksNavigation, boxes }: FamilyArea, parent: string): void {
    const { scene, level } = this;
    const settings = this.familyNamed(family);
    const area = scene.node(this.meshNames.get(family) as string, "Area3D", parent, {
      ...layerProperties(settings ? bodyOf(settings) : DEFAULT_BODY),
      "metadata/family": quote(family),
      ...this.dataOf(family),
    });
    boxes.forEach(({ min, max }, index) => {
      const id = `${chunkName(chunk)}_${level.meshNames.indexOf(family)}_${index}`.replaceAll("-", "m");
      scene.node(`Box${index}`, "CollisionShape3D", area, {
        transform: placedAt(mapVec3((axis) => (min[axis] + max[axis]) / 2)),
        shape: scene.internal("BoxShape3D", id, { size: vector3(mapVec3((axis) => max[axis] - min[axis])) }),
      });
      if (blocksNavigation) addObstacle(scene, `Obstacle${index}`, area, { min, max }, level.cellSize);
    });
  }

  private dataOf(family: string): NodeProperties {
    const data = this.level.data.get(family);
    return data ? { "metadata/family": quote(family), "metadata/data": propertiesText(data) } : {};
  }
}
