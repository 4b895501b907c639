import { getOrInsert } from "../../../../base/collections.ts";
import type { OutputFile } from "../../../../base/files.ts";
import { distinctNames, fileStem, nodeName } from "../../../../base/names.ts";
import type { Problem } from "../../../../base/problem.ts";
import type { Box, Vec3 } from "../../../../base/space.ts";
import { joinBoxes, mapVec3 } from "../../../../base/space.ts";
import { isBlank } from "../../../../compile/chunk-compiler.ts";
import type { CompiledLevel3D, StreamedChunk } from "../../../../compile/level-3d.ts";
import type { Material } from "../../../../geometry/material.ts";
import type { FamilyArea } from "../../../../mesh/passes/areas.ts";
import type { Cost, Surface } from "../../../../mesh/surface.ts";
import { addCost, costOf, extentOf } from "../../../../mesh/surface.ts";
import { type Chunk, chunkName } from "../../../../model/chunks.ts";
import { EntityNodes } from "../entities/entity-nodes.ts";
import { levelMetadata } from "../entities/level-metadata.ts";
import { GridCells } from "../gridmap/grid-cells.ts";
import { addGridMaps } from "../gridmap/grid-map.ts";
import { writeMaterials } from "../materials/material-files.ts";
import type { SceneContext } from "../scene-context.ts";
import { childPath, dictionary, type NodeProperties, placedAt, quote, SceneText, vector3 } from "../text.ts";
import { propertiesText } from "../values.ts";
import { addLabels, LABELS, MaskLabels } from "./mask-labels.ts";
import { colliderResource, instanceProperties, meshResource } from "./mesh.ts";
import { addNavigation, addObstacle, NAVIGATION, navigationGroup } from "./navigation.ts";

const COLLISION = "Collision";
const AREAS = "Areas";
const SPAWN = "Spawn";
const ENTITIES = "Entities";

/** The packed resource of each mesh and collider, so that a chunk that is kept between builds is not packed again. */
const resources = new WeakMap<object, Uint8Array[]>();

const chunkNode = (chunk: Chunk): string => `Chunk_${chunkName(chunk)}`;

/** What the scene has to know of a chunk, once the chunk's meshes have been handed on as files. */
interface ChunkNodes {
  chunk: Chunk;
  meshes: { family: string; surfaces: Pick<Surface, "material">[] }[];
  hasCollider: boolean;
  areas: FamilyArea[];
}

export interface WrittenScene {
  scene: OutputFile;
  /** The files of the scene's materials, or of its MeshLibrary. */
  resources: OutputFile[];
  materials: Material[];
  cost: Cost;
  problems: Problem[];
}

/**
 * Writes a 3D level as `<stem>.tscn` and the folder `<stem>/`, with a file for each mesh, collider and material.
 * A chunk's files depend on nothing but that chunk, so an edit rewrites few of them.
 */
export class Scene3DWriter {
  private readonly level: CompiledLevel3D;
  private readonly context: SceneContext;
  private readonly stem: string;
  private readonly scene = new SceneText();
  /** Maps each mesh's name to a name that is safe for a node and for a file. */
  private readonly names: Map<string, string>;
  private readonly gridCells: GridCells | undefined;
  private readonly labels: MaskLabels | undefined;
  private readonly chunks: ChunkNodes[] = [];
  private readonly slopeFeet: Vec3[][] = [];
  private readonly cost: Cost = { triangles: 0, drawCalls: 0 };
  /** The box around all colliders, in cells. */
  private solidBounds: Box | undefined;

  constructor(
    level: CompiledLevel3D,
    context: SceneContext,
    { gridmap, annotate }: { gridmap?: boolean; annotate?: boolean },
  ) {
    this.level = level;
    this.context = context;
    this.stem = context.stemOf(level.level);
    const names = distinctNames(level.meshNames, (name) => nodeName(fileStem(name)), [COLLISION, AREAS]);
    this.names = new Map(level.meshNames.map((name, index) => [name, names[index]]));
    this.gridCells = gridmap ? new GridCells(level.level, level.layers, level.families, level.cellSize) : undefined;
    this.labels = annotate ? new MaskLabels(level.level) : undefined;
  }

  /** Returns the chunk's own files. */
  addChunk(compiled: StreamedChunk): OutputFile[] {
    const { chunk, meshes = [], collider, areas = [], slopeFeet = [] } = compiled;
    for (const gatherer of [this.gridCells, this.labels]) gatherer?.add(compiled.resolved());
    this.slopeFeet.push(slopeFeet);
    if (isBlank(compiled)) return [];
    const materialsOnly = meshes.map(({ family, surfaces }) => ({
      family,
      surfaces: surfaces.map(({ material }) => ({ material })),
    }));
    this.chunks.push({ chunk, meshes: materialsOnly, hasCollider: collider !== undefined, areas });
    addCost(this.cost, costOf(meshes.flatMap(({ surfaces }) => surfaces)));
    const files = meshes.map(({ family, surfaces }) => ({
      path: this.pathOf(chunk, this.names.get(family) as string),
      content: getOrInsert(resources, surfaces, () => meshResource(surfaces)),
    }));
    if (!collider) return files;
    const { min, max } = extentOf(collider.positions);
    const inCells = (point: Vec3): Vec3 => mapVec3((axis) => point[axis] / this.level.cellSize[axis]);
    this.solidBounds = joinBoxes(this.solidBounds, { min: inCells(min), max: inCells(max) });
    const content = getOrInsert(resources, collider, () => colliderResource(collider));
    return [...files, { path: this.pathOf(chunk, COLLISION), content }];
  }

  /** Writes the scene. This comes after all chunks, since a material's name depends on which others the level uses. */
  finish(): WrittenScene {
    const { scene, level, stem, chunks } = this;
    const { cellSize } = level;
    const used = chunks.flatMap(({ meshes }) =>
      meshes.flatMap(({ surfaces }) => surfaces.map(({ material }) => material)),
    );
    const { files, values } = writeMaterials(used, stem, scene);
    const entities = this.entityNodes();
    const metadata = {
      "metadata/cell_size": vector3(cellSize),
      "metadata/families": dictionary(
        Object.fromEntries([...level.data].map(([name, data]) => [name, propertiesText(data)])),
      ),
      ...levelMetadata(level.level, this.context, entities.fields),
    };
    scene.node(nodeName(level.level.name), "Node3D", undefined, metadata, navigationGroup(stem));
    scene.node(SPAWN, "Marker3D", ".", { transform: placedAt(level.spawn()) });
    const grid = this.gridCells?.grid();
    addNavigation(
      scene,
      { cellSize, slopeFeet: this.slopeFeet.flat(), solidBounds: grid?.bounds ?? this.solidBounds },
      stem,
    );
    if (grid) {
      const taken = [SPAWN, NAVIGATION, LABELS, ...chunks.map(({ chunk }) => chunkNode(chunk))];
      if (level.entities.length > 0) taken.push(ENTITIES);
      files.push(...addGridMaps(scene, grid, stem, taken));
    }
    for (const chunk of chunks) this.addNodes(chunk, values);
    if (level.entities.length > 0) scene.node(ENTITIES, "Node3D", ".");
    for (const entity of level.entities) entities.add(entity, ENTITIES);
    if (this.labels) addLabels(scene, this.labels.labels(), cellSize);
    return {
      scene: { path: `${stem}.tscn`, content: scene.toString() },
      resources: files,
      materials: grid ? grid.items.materials() : used,
      cost: this.gridCells ?? this.cost,
      problems: this.labels?.problems() ?? [],
    };
  }

  private entityNodes(): EntityNodes {
    const { level, entities, cellSize } = this.level;
    const { links, sceneOf } = this.context;
    const paths = new Map(entities.map(({ entity: { id } }) => [id, childPath(ENTITIES, id)]));
    return new EntityNodes({ level: level.name, kind: "3d", scene: this.scene, links, paths, sceneOf }, cellSize);
  }

  private pathOf(chunk: Chunk, name: string): string {
    return `${this.stem}/chunks/${chunkName(chunk)}_${name}.res`;
  }

  /** `materials` has the value by which the scene refers to each material. */
  private addNodes({ chunk, meshes, hasCollider, areas }: ChunkNodes, materials: ReadonlyMap<Material, string>): void {
    const { scene } = this;
    const place = chunkName(chunk);
    const parent = scene.node(chunkNode(chunk), "Node3D", ".");
    const resource = (type: string, name: string): string =>
      scene.external(type, this.pathOf(chunk, name), `${place}_${name}`);
    for (const { family, surfaces } of meshes) {
      const name = this.names.get(family) as string;
      scene.node(name, "MeshInstance3D", parent, {
        ...instanceProperties(surfaces, resource("ArrayMesh", name), materials),
        ...this.dataOf(family),
      });
    }
    if (hasCollider) {
      const shape = resource("Shape3D", COLLISION);
      scene.node("Shape", "CollisionShape3D", scene.node(COLLISION, "StaticBody3D", parent), { shape });
    }
    const areasNode = areas.length > 0 ? scene.node(AREAS, "Node3D", parent) : "";
    for (const { family, blocksNavigation, boxes } of areas) {
      const area = scene.node(this.names.get(family) as string, "Area3D", areasNode, {
        "metadata/family": quote(family),
        ...this.dataOf(family),
      });
      boxes.forEach(({ min, max }, index) => {
        const id = `${place}_${this.level.meshNames.indexOf(family)}_${index}`.replaceAll("-", "m");
        scene.node(`Box${index}`, "CollisionShape3D", area, {
          transform: placedAt(mapVec3((axis) => (min[axis] + max[axis]) / 2)),
          shape: scene.internal("BoxShape3D", id, { size: vector3(mapVec3((axis) => max[axis] - min[axis])) }),
        });
        if (blocksNavigation) addObstacle(scene, `Obstacle${index}`, area, { min, max }, this.level.cellSize);
      });
    }
  }

  private dataOf(family: string): NodeProperties {
    const data = this.level.data.get(family);
    return data ? { "metadata/family": quote(family), "metadata/data": propertiesText(data) } : {};
  }
}
