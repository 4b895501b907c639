import type { OutputFile } from "../../../../base/files.ts";
import { nodeName } from "../../../../base/names.ts";
import type { Problem } from "../../../../base/problem.ts";
import type { Box, Vec3 } from "../../../../base/space.ts";
import { joinBoxes, mapVec3 } from "../../../../base/space.ts";
import { tiltedFrameOf } from "../../../../compile/bakes.ts";
import type { CompiledLevel3D, StreamedChunk } from "../../../../compile/level-3d.ts";
import type { Material } from "../../../../geometry/material.ts";
import type { Cost } from "../../../../mesh/surface.ts";
import { addCost, extentOf } from "../../../../mesh/surface.ts";
import { EntityNodes } from "../entities/entity-nodes.ts";
import { levelMetadata } from "../entities/level-metadata.ts";
import { GridCells } from "../gridmap/grid-cells.ts";
import { addGridMaps } from "../gridmap/grid-map.ts";
import type { SceneContext } from "../scene-context.ts";
import { childPath, dictionary, placedAt, SceneText, vector3 } from "../text.ts";
import { propertiesText } from "../values.ts";
import { ChunkNodes } from "./chunk-nodes.ts";
import { addLightmap, LIGHTMAP } from "./lightmap.ts";
import { addLabels, LABELS, MaskLabels } from "./mask-labels.ts";
import { ModelNodeWriter } from "./model-nodes.ts";
import { addNavigation, NAVIGATION, navigationGroup } from "./navigation.ts";

const SPAWN = "Spawn";
const ENTITIES = "Entities";

export interface WrittenScene {
  scene: OutputFile;
  /** The files of the scene's materials, or of its MeshLibrary. */
  resources: OutputFile[];
  materials: Material[];
  cost: Cost;
  problems: Problem[];
}

/** Writes a 3D level as `<stem>.tscn` and the folder `<stem>/`, with a file for each mesh, collider and material. */
export class Scene3DWriter {
  private readonly level: CompiledLevel3D;
  private readonly context: SceneContext;
  private readonly stem: string;
  private readonly scene = new SceneText();
  private readonly gridCells: GridCells | undefined;
  private readonly labels: MaskLabels | undefined;
  private readonly chunks: ChunkNodes;
  private readonly slopeFeet: Vec3[][] = [];
  /** The box around all colliders, in cells. */
  private solidBounds: Box | undefined;

  constructor(
    level: CompiledLevel3D,
    context: SceneContext,
    { gridmap, annotate }: { gridmap?: boolean; annotate?: boolean },
  ) {
    this.level = level;
    this.context = context;
    this.scene.frame = level.level.frame;
    this.stem = context.stemOf(level.level);
    this.chunks = new ChunkNodes(level, this.scene, this.stem, context.links);
    this.gridCells = gridmap ? new GridCells(level.level, level.layers, level.families, level.cellSize) : undefined;
    this.labels = annotate ? new MaskLabels(level.level) : undefined;
  }

  /** Returns the chunk's own files. */
  addChunk(streamed: StreamedChunk): OutputFile[] {
    // A GridMap cannot hold props or rooms, so those are written as chunks beside it.
    const compiled = this.gridCells ? { ...streamed, ...streamed.modelsAlone() } : streamed;
    const { colliders = [], slopeFeet = [] } = compiled;
    for (const gatherer of [this.gridCells, this.labels]) gatherer?.add(compiled.resolved());
    this.slopeFeet.push(slopeFeet);
    const inCells = (point: Vec3): Vec3 => mapVec3((axis) => point[axis] / this.level.cellSize[axis]);
    for (const { positions } of colliders) {
      const { min, max } = extentOf(positions);
      this.solidBounds = joinBoxes(this.solidBounds, { min: inCells(min), max: inCells(max) });
    }
    return this.chunks.add(compiled);
  }

  /** Writes the scene. This comes after all chunks, since a material's name depends on which others the level uses. */
  finish(): WrittenScene {
    const { scene, level, stem, chunks } = this;
    const { cellSize } = level;
    const models = new ModelNodeWriter(level.modelNodes, stem);
    const { files, values, addNodes } = chunks.finish(models.materials());
    files.push(...models.files());
    const entities = this.entityNodes(models.paths());
    const metadata = {
      "metadata/cell_size": vector3(cellSize),
      "metadata/families": dictionary(
        Object.fromEntries([...level.data].map(([name, data]) => [name, propertiesText(data)])),
      ),
      ...levelMetadata(level.level, this.context, entities.fields),
    };
    scene.node(nodeName(level.level.name), "Node3D", undefined, metadata, navigationGroup(stem));
    scene.node(SPAWN, "Marker3D", ".", { transform: placedAt(level.spawn(), scene.frame) });
    const grid = this.gridCells?.grid();
    const solidBounds = grid ? joinBoxes(this.solidBounds, grid.bounds) : this.solidBounds;
    // Places in cells mean nothing to a region that is not turned with the level.
    const walkable = tiltedFrameOf(level.level)
      ? { cellSize, slopeFeet: [], solidBounds: undefined, isInSceneSpace: true }
      : { cellSize, slopeFeet: this.slopeFeet.flat(), solidBounds };
    files.push(...addNavigation(scene, { ...walkable, navmesh: level.navmesh() }, stem));
    if (level.texelSize) addLightmap(scene, level.level);
    if (grid) {
      const taken = [SPAWN, NAVIGATION, LABELS, ...chunks.nodeNames(), ...models.groups()];
      if (level.entities.length > 0) taken.push(ENTITIES);
      if (level.texelSize) taken.push(LIGHTMAP);
      files.push(...addGridMaps(scene, grid, stem, taken, this.context.links));
    }
    addNodes();
    models.addTo(scene, values);
    if (level.entities.length > 0) scene.node(ENTITIES, "Node3D", ".");
    for (const entity of level.entities) entities.add(entity, ENTITIES);
    if (this.labels) addLabels(scene, this.labels.labels(), cellSize);
    const cost = models.cost();
    for (const each of [chunks.cost, this.gridCells ?? []].flat()) addCost(cost, each);
    return {
      scene: { path: `${stem}.tscn`, content: scene.toString() },
      resources: files,
      materials: [...(grid?.items.materials() ?? []), ...chunks.materials(), ...models.materials()],
      cost,
      problems: this.labels?.problems() ?? [],
    };
  }

  private entityNodes(ofProps: readonly [id: string, path: string][]): EntityNodes {
    const { level, entities, cellSize } = this.level;
    const { links, sceneOf } = this.context;
    const paths = new Map([
      ...ofProps,
      ...entities.map(({ entity: { id } }) => [id, childPath(ENTITIES, id)] as const),
    ]);
    return new EntityNodes({ level: level.name, kind: "3d", scene: this.scene, links, paths, sceneOf }, cellSize);
  }
}
