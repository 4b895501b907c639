import { to2D, type Vec2, type Vec3 } from "../../../../base/space.ts";
import { toRadians } from "../../../../geometry/rotation.ts";
import { affineOf } from "../../../../mesh/models/transform.ts";
import { type Entity, NO_ROTATION, placement2D, UNIT_SCALE } from "../../../../model/entities/entity.ts";
import { baseValuesOf, type EntityDefinition } from "../../../../resolve/entities/definitions.ts";
import { type CellExtent, placeInUnits, toUnits } from "../../../../resolve/entities/entity-space.ts";
import type { LevelEntity } from "../../../../resolve/entities/level-entities.ts";
import { childPath, type NodeProperties, real, rounded, transform3D, vector2 } from "../text.ts";
import { STOCK_NODES_2D } from "./built-ins-2d.ts";
import { STOCK_NODES_3D } from "./built-ins-3d.ts";
import { EntityFields, type FieldOwner, type FieldTargets } from "./entity-fields.ts";

// All of a place is written even where it is the default, so that it replaces whatever the scene's own root has.

function placed3D({ at, rotation = NO_ROTATION, scale = UNIT_SCALE }: Entity, extent: Vec3): NodeProperties {
  return { transform: transform3D(affineOf({ at: toUnits(at, extent), rotation, scale })) };
}

/** A place on a slanted grid comes back from its cells with a rounding error, which should not be written. */
const tidyPlace = ([x, y]: Vec2): Vec2 => [Number(rounded(x)), Number(rounded(y))];

function placed2D(entity: Entity, extent: CellExtent): NodeProperties {
  const { rotation, scale } = placement2D(entity);
  return {
    position: vector2(tidyPlace(to2D(placeInUnits(entity.at, extent)))),
    rotation: real(toRadians(rotation)),
    scale: vector2(scale),
  };
}

const KINDS = {
  "3d": { placed: placed3D, stockNodes: STOCK_NODES_3D, shapeType: "CollisionShape3D" },
  "2d": { placed: placed2D, stockNodes: STOCK_NODES_2D, shapeType: "CollisionShape2D" },
};

/** Adds the entities that were placed in a level to its scene. */
export class EntityNodes {
  readonly fields: EntityFields;
  private readonly targets: FieldTargets;
  private readonly extent: Vec3;

  /** `extent` is the size of a cell, in metres or pixels. */
  constructor(targets: FieldTargets, extent: Vec3) {
    this.fields = new EntityFields(targets);
    this.targets = targets;
    this.extent = extent;
  }

  add({ entity, definition: known }: LevelEntity, parent: string): void {
    // An entity of an unknown type has stopped the build by now.
    const definition = known as EntityDefinition;
    const { extent } = this;
    const { kind, scene, links } = this.targets;
    const { placed, stockNodes, shapeType } = KINDS[kind];
    const path = childPath(parent, entity.id);
    const owner: FieldOwner = { path, definition, fields: entity.fields, extent };
    const [place, metadata] = [placed(entity, extent), this.fields.metadata(entity.type, owner)];
    if (definition.scene !== undefined) {
      const packed = links.link(scene, "PackedScene", definition.scene);
      const { properties, nodePaths } = this.fields.assignments(owner);
      scene.instance(entity.id, packed, parent, { ...place, ...properties, ...metadata }, nodePaths);
      return;
    }
    const values = baseValuesOf(definition, entity.fields);
    const { type, properties, group, shape } = stockNodes[definition.base]({ values, extent, path, scene, links });
    scene.node(entity.id, type, parent, { ...place, ...properties, ...metadata }, group);
    if (shape) scene.node("Shape", shapeType, path, shape);
  }
}
