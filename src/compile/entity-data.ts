/** The entities of a 3D level in metres, as the GLB, the library and the editor's view all need them. */

import type { SceneLight } from "../assets/game-scene.ts";
import type { Box, Vec3 } from "../base/space.ts";
import { hexColor } from "../geometry/color.ts";
import { type Quaternion, quaternionOf, toRadians } from "../geometry/rotation.ts";
import { type Entity, NO_ROTATION, UNIT_SCALE } from "../model/entities/entity.ts";
import type { Properties } from "../model/properties.ts";
import { baseValuesOf, type EntityDefinition, type FieldList, valuesOf } from "../resolve/entities/definitions.ts";
import { boxOfEntity, pointListsOf, toUnits } from "../resolve/entities/entity-space.ts";

/** A light in its entity's own space. As in Godot, the entity's scale changes neither its range nor its cone. */
export interface EntityLight extends SceneLight {
  shadows?: boolean;
}

/** An entity of a 3D level, ready for a game. Lengths are in metres. */
export interface EntityData {
  id: string;
  type: string;
  /** The value of every field: the given one, or else the default. These are as in the level's file, so in cells. */
  fields: Properties;
  translation: Vec3;
  rotation: Quaternion;
  scale: Vec3;
  /** The volume of a trigger or a door, in the entity's own space. */
  box?: Box;
  /** Each field that is a list of points, in the entity's own space. */
  points?: Record<string, Vec3[]>;
  lights: readonly EntityLight[];
}

/** The values of all fields, together with any that were given under a name that is no field. */
export const allValuesOf = (list: FieldList | undefined, given: Properties | undefined): Properties => ({
  ...given,
  ...(list && valuesOf(list, given)),
});

/** The way that a spot shines before it is turned. */
export const FORWARD: Vec3 = [0, 0, -1];

function lightsOf(definition: EntityDefinition, values: Properties, cellSize: Vec3): readonly EntityLight[] {
  if (definition.scene !== undefined || definition.model) return definition.gameScene?.look.lights ?? [];
  if (definition.base !== "light") return [];
  const { kind, color, energy, range, angle, shadows } = baseValuesOf(definition, values);
  return [
    {
      position: [0, 0, 0],
      color: hexColor(color as string),
      energy: energy as number,
      range: (range as number) * Math.min(cellSize[0], cellSize[2]),
      ...(kind === "spot" && { spot: { direction: FORWARD, angle: angle as number } }),
      shadows: shadows === true,
    },
  ];
}

/** `definition` is undefined if the project has no such type. */
export function entityData(entity: Entity, definition: EntityDefinition | undefined, cellSize: Vec3): EntityData {
  const { id, type, at, rotation = NO_ROTATION, scale = UNIT_SCALE } = entity;
  const inMetres = (cells: Vec3): Vec3 => toUnits(cells, cellSize);
  const fields = allValuesOf(definition, entity.fields);
  const box = definition && boxOfEntity(definition, entity);
  const lists = definition ? pointListsOf(definition, entity) : [];
  return {
    id,
    type,
    fields,
    translation: inMetres(at),
    rotation: quaternionOf(rotation),
    scale,
    ...(box && { box: { min: inMetres(box.min), max: inMetres(box.max) } }),
    ...(lists.length > 0 && {
      points: Object.fromEntries(lists.map(({ field, points }) => [field, points.map(inMetres)])),
    }),
    lights: definition ? lightsOf(definition, fields, cellSize) : [],
  };
}

/** A spot's angle in radians. Godot allows cones that are wider than a half sphere, but glTF and three.js do not. */
export const coneAngleOf = (degrees: number): number => toRadians(Math.min(Math.max(degrees, 0.1), 89.9));
