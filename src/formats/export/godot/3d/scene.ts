import { getOrInsert } from "../../../../base/collections.ts";
import type { OutputFile } from "../../../../base/files.ts";
import { distinctNames, fileStem } from "../../../../base/names.ts";
import { mapVec3 } from "../../../../base/space.ts";
import { type BakedChunk, type BakedLevel, surfacesIn } from "../../../../compile/baked.ts";
import type { Material } from "../../../../geometry/material.ts";
import { type Chunk, chunkName } from "../../../../model/chunks.ts";
import { propertiesText } from "../2d/values.ts";
import { addGridMaps } from "../gridmap/grid-map.ts";
import { writeMaterials } from "../materials/material-files.ts";
import { dictionary, type NodeProperties, nodeName, placedAt, quote, SceneText, vector3 } from "../text.ts";
import { addLabels, LABELS } from "./labels.ts";
import { colliderResource, instanceProperties, meshResource } from "./mesh.ts";
import { addNavigation, addObstacle, NAVIGATION, navigationGroup } from "./navigation.ts";

const COLLISION = "Collision";
const AREAS = "Areas";
const SPAWN = "Spawn";

/** A chunk that is kept from one build to the next is not packed again. */
const resources = new WeakMap<object, Uint8Array[]>();

const chunkNode = (chunk: Chunk): string => `Chunk_${chunkName(chunk)}`;

/**
 * `<stem>.tscn`, last, and before it the folder `<stem>/` with a file for each mesh, collider and material.
 * A chunk's files depend on nothing but that chunk, so an edit rewrites few of them.
 */
export function writeScene(level: BakedLevel, stem: string): OutputFile[] {
  return new SceneWriter(level, stem).write();
}

class SceneWriter {
  private readonly level: BakedLevel;
  private readonly stem: string;
  private readonly scene = new SceneText();
  private readonly files: OutputFile[];
  /** By family: a name that serves for its nodes and its files. */
  private readonly names: Map<string, string>;
  /** The value by which the scene refers to each. */
  private readonly materials: Map<Material, string>;

  constructor(level: BakedLevel, stem: string) {
    this.level = level;
    this.stem = stem;
    const names = distinctNames(level.families, (name) => nodeName(fileStem(name)), [COLLISION, AREAS]);
    this.names = new Map(level.families.map((family, index) => [family, names[index]]));
    const { files, values } = writeMaterials(
      surfacesIn(level.chunks).map(({ material }) => material),
      stem,
      this.scene,
    );
    this.files = files;
    this.materials = values;
  }

  write(): OutputFile[] {
    const { scene, level } = this;
    const metadata = {
      "metadata/cell_size": vector3(level.cellSize),
      "metadata/families": dictionary(
        Object.fromEntries([...level.data].map(([name, data]) => [name, propertiesText(data)])),
      ),
    };
    scene.node(nodeName(level.name), "Node3D", undefined, metadata, navigationGroup(this.stem));
    scene.node(SPAWN, "Marker3D", ".", { transform: placedAt(level.spawn()) });
    addNavigation(scene, level, this.stem);
    if (level.grid) {
      const taken = [SPAWN, NAVIGATION, LABELS, ...level.chunks.map(({ chunk }) => chunkNode(chunk))];
      this.files.push(...addGridMaps(scene, level.grid, this.stem, taken));
    }
    for (const chunk of level.chunks) this.addChunk(chunk);
    if (level.labels) addLabels(scene, level.labels, level.cellSize);
    return [...this.files, { path: `${this.stem}.tscn`, content: scene.toString() }];
  }

  private addChunk({ chunk, meshes, collider, areas }: BakedChunk): void {
    const { scene } = this;
    const place = chunkName(chunk);
    const parent = scene.node(chunkNode(chunk), "Node3D", ".");
    const resource = (type: string, name: string, content: Uint8Array[]): string => {
      const path = `${this.stem}/chunks/${place}_${name}.res`;
      this.files.push({ path, content });
      return scene.external(type, path, `${place}_${name}`);
    };

    for (const { family, surfaces } of meshes) {
      const name = this.names.get(family) as string;
      const mesh = resource(
        "ArrayMesh",
        name,
        getOrInsert(resources, surfaces, () => meshResource(surfaces)),
      );
      scene.node(name, "MeshInstance3D", parent, {
        ...instanceProperties(surfaces, mesh, this.materials),
        ...this.dataOf(family),
      });
    }
    if (collider) {
      const shape = resource(
        "Shape3D",
        COLLISION,
        getOrInsert(resources, collider, () => colliderResource(collider)),
      );
      scene.node("Shape", "CollisionShape3D", scene.node(COLLISION, "StaticBody3D", parent), { shape });
    }
    const areasNode = areas.length > 0 ? scene.node(AREAS, "Node3D", parent) : "";
    for (const { family, boxes } of areas) {
      const area = scene.node(this.names.get(family) as string, "Area3D", areasNode, {
        "metadata/family": quote(family),
        ...this.dataOf(family),
      });
      boxes.forEach(({ min, max }, index) => {
        const id = `${place}_${this.level.families.indexOf(family)}_${index}`.replaceAll("-", "m");
        scene.node(`Box${index}`, "CollisionShape3D", area, {
          transform: placedAt(mapVec3((axis) => (min[axis] + max[axis]) / 2)),
          shape: scene.internal("BoxShape3D", id, { size: vector3(mapVec3((axis) => max[axis] - min[axis])) }),
        });
        addObstacle(scene, `Obstacle${index}`, area, { min, max }, this.level.cellSize);
      });
    }
  }

  private dataOf(family: string): NodeProperties {
    const data = this.level.data.get(family);
    return data ? { "metadata/family": quote(family), "metadata/data": propertiesText(data) } : {};
  }
}
