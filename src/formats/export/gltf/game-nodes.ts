/** The nodes and the extras from which a game reads a level: its entities and their lights, its spawn and its areas. */

import { bodyOf, extrasOf } from "../../../assets/kits/family-body.ts";
import { getOrInsert } from "../../../base/collections.ts";
import type { Vec3 } from "../../../base/space.ts";
import { allValuesOf, coneAngleOf, type EntityLight, entityData } from "../../../compile/entity-data.ts";
import type { CompiledLevel3D } from "../../../compile/level-3d.ts";
import { type ModelNode, NODE_GROUPS } from "../../../compile/model-nodes.ts";
import { unit } from "../../../geometry/color.ts";
import { degreesFacing, quaternionOf } from "../../../geometry/rotation.ts";
import type { Mesh } from "../../../geometry/triangle.ts";
import type { FamilyArea } from "../../../mesh/passes/areas.ts";
import { surfacesOfMesh } from "../../../mesh/whole-mesh.ts";
import type { Project } from "../../../model/project.ts";
import { environmentOf } from "../../../model/settings/environment.ts";
import { playerHeightOf } from "../../../resolve/3d/player-size.ts";
import { levelFieldsOf, valuesOf } from "../../../resolve/entities/definitions.ts";
import { toUnits } from "../../../resolve/entities/entity-space.ts";
import type { LevelEntity } from "../../../resolve/entities/level-entities.ts";
import type { ObjectMesh } from "../../object-tree.ts";
import { type GltfWriter, unlessEmpty, withoutHints } from "./write.ts";

/** What a level's node says of the level as a whole. Lengths are in metres. */
export function levelExtras(project: Project, { level, entities, cellSize }: CompiledLevel3D): object {
  const definitions = new Set(entities.flatMap(({ definition }) => definition ?? []));
  const types = Array.from(definitions, (definition) => {
    const { name, scene, base } = definition;
    return [name, { ...(scene === undefined ? { base } : { scene }), defaults: valuesOf(definition, undefined) }];
  });
  return {
    level: level.name,
    cellSize,
    fields: allValuesOf(levelFieldsOf(project, "3d"), level.fields),
    place: level.place && toUnits(level.place, cellSize),
    environment: { ...environmentOf("3d", level.environment), playerHeight: playerHeightOf(level, cellSize) },
    entityTypes: Object.fromEntries(types),
  };
}

/**
 * A light in Godot fades with the distance, and one in glTF with its square. This is the share of its range at which both
 * are equally bright, in a renderer in which pi lux light a white surface fully, as in three.js.
 */
const EQUAL_AT = 1 / 3;

function punctualLight(name: string, { color, energy, range, spot, shadows, isSun }: EntityLight): object {
  const common = { name, color: color.slice(0, 3).map(unit), extras: { energy, shadows: shadows === true } };
  if (isSun) return { ...common, type: "directional", intensity: Math.max(energy, 0) * Math.PI };
  return {
    name,
    type: spot ? "spot" : "point",
    color: common.color,
    intensity: Math.max(energy, 0) * Math.PI * Math.max(range, 0) * EQUAL_AT,
    range: range > 0 ? range : undefined,
    spot: spot && { innerConeAngle: 0, outerConeAngle: coneAngleOf(spot.angle) },
    extras: common.extras,
  };
}

/** Writes the nodes that follow a level's chunks. */
export class GameNodes {
  private readonly writer: GltfWriter;
  private readonly looks = new Map<Mesh, ObjectMesh>();

  constructor(writer: GltfWriter) {
    this.writer = writer;
  }

  /** `areas` are those of all the level's chunks. */
  of(level: CompiledLevel3D, areas: readonly FamilyArea[]): number[] {
    const groupOf = (name: string, children: number[]): number[] =>
      children.length > 0 ? [this.writer.group(name, children)] : [];
    return [
      this.writer.node({ name: "Spawn", translation: level.spawn(), extras: { spawn: true } }),
      ...groupOf("Areas", this.areas(level, areas)),
      ...groupOf(
        "Entities",
        level.entities.map((entity) => this.entity(entity, level.cellSize)),
      ),
    ];
  }

  /** The nodes of the props and the rooms that have lights or moving parts. */
  ofModels({ modelNodes }: CompiledLevel3D): number[] {
    return NODE_GROUPS.flatMap((name) => {
      const children = modelNodes.flatMap((node) => (node.group === name ? this.model(node) : []));
      return children.length > 0 ? this.writer.group(name, children) : [];
    });
  }

  private model({ name, type, role, at, rotation, parts, lights }: ModelNode): number {
    const { writer } = this;
    const children = parts.map(({ name, at, scale, mesh }) =>
      writer.node({ name: withoutHints(name), translation: at, scale, mesh: writer.sharedMesh(mesh) }),
    );
    return writer.node({
      name: withoutHints(name),
      translation: at,
      rotation: quaternionOf(rotation),
      children: unlessEmpty([...children, ...this.lights(name, lights)]),
      extras: { id: name, type, role },
    });
  }

  /** three.js calls a light with no name `light_1`, and would then rename the entity with that id. */
  private light(id: string, light: EntityLight, index: number): object {
    return this.writer.light(punctualLight(`${id} lamp ${index + 1}`, light));
  }

  private lights(id: string, lights: readonly EntityLight[]): number[] {
    return lights.map((light, index) =>
      this.writer.node({
        name: withoutHints(`${id} light ${index + 1}`),
        translation: light.position,
        rotation: light.spot && quaternionOf(degreesFacing(light.spot.direction)),
        extensions: this.light(id, light, index),
      }),
    );
  }

  private areas({ families, data }: CompiledLevel3D, areas: readonly FamilyArea[]): number[] {
    return families.flatMap((settings) => {
      const { name: family, blocksNavigation } = settings;
      const boxes = areas.flatMap((area) => (area.family === family ? area.boxes : []));
      const extras = { family, data: data.get(family), blocksNavigation, ...extrasOf(bodyOf(settings)), boxes };
      return boxes.length > 0 ? this.writer.node({ name: withoutHints(`Area_${family}`), extras }) : [];
    });
  }

  private entity({ entity, definition }: LevelEntity, cellSize: Vec3): number {
    const { writer } = this;
    const { id, type, translation, rotation, box, points, lights } = entityData(entity, definition, cellSize);
    const mesh = definition?.gameScene?.look.mesh;
    const isLight = definition?.scene === undefined && lights.length > 0;
    const children = isLight ? [] : this.lights(id, lights);
    return writer.node({
      name: withoutHints(id),
      translation,
      rotation: entity.rotation && rotation,
      scale: entity.scale,
      mesh: mesh?.length
        ? writer.sharedMesh(
            getOrInsert(this.looks, mesh, () => ({ name: `${type} look`, surfaces: surfacesOfMesh(mesh) })),
          )
        : undefined,
      children: unlessEmpty(children),
      extensions: isLight ? this.light(id, lights[0], 0) : undefined,
      extras: { id, type, fields: entity.fields ?? {}, box, points },
    });
  }
}
