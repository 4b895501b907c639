import type { SceneLight } from "../../../../assets/game-scene.ts";
import type { OutputFile } from "../../../../base/files.ts";
import { distinctNames, fileStem, nodeName } from "../../../../base/names.ts";
import { type ModelNode, NODE_GROUPS, type PartMesh, PROPS } from "../../../../compile/model-nodes.ts";
import { toSrgb } from "../../../../geometry/color.ts";
import type { Material } from "../../../../geometry/material.ts";
import { degreesFacing } from "../../../../geometry/rotation.ts";
import { affineOf } from "../../../../mesh/models/transform.ts";
import { type Cost, costOf } from "../../../../mesh/surface.ts";
import { NO_ROTATION, UNIT_SCALE } from "../../../../model/entities/entity.ts";
import { childPath, type NodeProperties, quote, real, type SceneText, transform3D } from "../text.ts";
import { GI_DYNAMIC } from "./lightmap.ts";
import { instanceProperties, meshResource } from "./mesh.ts";

const placed = (place: Partial<Parameters<typeof affineOf>[0]> & Pick<ModelNode, "at">): NodeProperties => ({
  transform: transform3D(affineOf({ rotation: NO_ROTATION, scale: UNIT_SCALE, ...place })),
});

function lightNode({ position, color, energy, range, spot, isSun }: SceneLight): [type: string, NodeProperties] {
  const properties = {
    ...placed({ at: position, ...(spot && { rotation: degreesFacing(spot.direction) }) }),
    light_color: `Color(${[...color.slice(0, 3).map(toSrgb), 1].map(real).join(", ")})`,
    light_energy: real(energy),
  };
  if (isSun) return ["DirectionalLight3D", properties];
  if (!spot) return ["OmniLight3D", { ...properties, omni_range: real(range) }];
  return ["SpotLight3D", { ...properties, spot_range: real(range), spot_angle: real(spot.angle) }];
}

/** Writes the nodes of a level's props and rooms, with a file in `<stem>/parts/` for the mesh of each moving part. */
export class ModelNodeWriter {
  private readonly nodes: readonly ModelNode[];
  private readonly stem: string;
  private readonly fileNames: Map<PartMesh, string>;

  constructor(nodes: readonly ModelNode[], stem: string) {
    this.nodes = nodes;
    this.stem = stem;
    const meshes = [...new Set(this.meshes())].sort((a, b) => (a.name < b.name ? -1 : 1));
    const names = distinctNames(
      meshes.map(({ name }) => name),
      fileStem,
    );
    this.fileNames = new Map(meshes.map((mesh, index) => [mesh, names[index]]));
  }

  /** The names of the nodes that are added to the scene's root. */
  groups(): string[] {
    return NODE_GROUPS.filter((name) => this.nodes.some(({ group }) => group === name));
  }

  /** The path of each prop's node, by its id. */
  paths(): [id: string, path: string][] {
    return this.nodes.filter(({ group }) => group === PROPS).map(({ name }) => [name, childPath(PROPS, name)]);
  }

  materials(): Material[] {
    return [...this.fileNames.keys()].flatMap(({ surfaces }) => surfaces.map(({ material }) => material));
  }

  cost(): Cost {
    return costOf(this.meshes().flatMap(({ surfaces }) => surfaces));
  }

  files(): OutputFile[] {
    return Array.from(this.fileNames.keys(), (mesh) => ({
      path: this.pathOf(mesh),
      content: meshResource(mesh.surfaces),
    }));
  }

  /** `materials` has the value by which the scene refers to each material. */
  addTo(scene: SceneText, materials: ReadonlyMap<Material, string>): void {
    for (const group of this.groups()) {
      scene.node(group, "Node3D", ".");
      for (const node of this.nodes) if (node.group === group) this.add(scene, node, materials);
    }
  }

  private add(scene: SceneText, node: ModelNode, materials: ReadonlyMap<Material, string>): void {
    const { name, group, type, role, at, rotation, parts, lights } = node;
    const path = scene.node(name, "Node3D", group, {
      ...placed({ at, rotation }),
      "metadata/type": quote(type),
      "metadata/role": quote(role),
    });
    const names = distinctNames([...parts.map(({ name }) => name), ...lights.map(() => "Light")], nodeName);
    for (const [index, { at, scale, mesh }] of parts.entries()) {
      const resource = scene.external("ArrayMesh", this.pathOf(mesh), `part_${this.fileNames.get(mesh)}`);
      scene.node(names[index], "MeshInstance3D", path, {
        ...placed({ at, scale }),
        // A part that moves must cast no baked shadow.
        gi_mode: GI_DYNAMIC,
        ...instanceProperties(mesh.surfaces, resource, materials, mesh.shadows),
      });
    }
    for (const [index, light] of lights.entries()) {
      const [type, properties] = lightNode(light);
      scene.node(names[parts.length + index], type, path, properties);
    }
  }

  private meshes(): PartMesh[] {
    return this.nodes.flatMap(({ parts }) => parts.map(({ mesh }) => mesh));
  }

  private pathOf(mesh: PartMesh): string {
    return `${this.stem}/parts/${this.fileNames.get(mesh)}.res`;
  }
}
