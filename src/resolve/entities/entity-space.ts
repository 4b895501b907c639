/** Where an entity's volume and points lie. Both are in the entity's own cells, and turn and scale with it. */

import { addVec3, type Box, mapVec3, to3D, type Vec2, type Vec3 } from "../../base/space.ts";
import { inverse, quaternionOf, rotate } from "../../geometry/rotation.ts";
import { type Entity, NO_ROTATION, UNIT_SCALE } from "../../model/entities/entity.ts";
import type { LevelKind } from "../../model/level.ts";
import { type Project, tileSizeOf } from "../../model/project.ts";
import type { PropertyValue } from "../../model/properties.ts";
import { baseValuesOf, type EntityDefinition, valuesOf } from "./definitions.ts";

/**
 * The size of a cell in the game: metres in 3D, and pixels in 2D. Cells need not be cubes, so whatever is turned is
 * first multiplied by this.
 */
export function cellExtentOf(project: Omit<Project, "levels">, kind: LevelKind): Vec3 {
  const [width, height] = tileSizeOf(project);
  return kind === "3d" ? project.cellSize : [width, 1, height];
}

export const toUnits = (cells: Vec3, extent: Vec3): Vec3 => mapVec3((axis) => cells[axis] * extent[axis]);
export const toCells = (units: Vec3, extent: Vec3): Vec3 => mapVec3((axis) => units[axis] / extent[axis]);

/** Takes a point from an entity's own cells to its level's. */
export function toLevelCells(
  { at, rotation = NO_ROTATION, scale = UNIT_SCALE }: Entity,
  own: Vec3,
  extent: Vec3,
): Vec3 {
  return addVec3(at, toCells(rotate(toUnits(toUnits(own, extent), scale), quaternionOf(rotation)), extent));
}

/** The opposite of `toLevelCells`. Along an axis that is scaled to nothing, the result is 0. */
export function toOwnCells(
  { at, rotation = NO_ROTATION, scale = UNIT_SCALE }: Entity,
  point: Vec3,
  extent: Vec3,
): Vec3 {
  const offset = mapVec3((axis) => (point[axis] - at[axis]) * extent[axis]);
  const turned = rotate(offset, inverse(quaternionOf(rotation)));
  return mapVec3((axis) => (scale[axis] === 0 ? 0 : turned[axis] / scale[axis] / extent[axis]));
}

/** A field has two numbers for a point or a size in a 2D level. These two convert to and from `[x, 0, y]`. */
export const fromFieldVector = (value: PropertyValue): Vec3 =>
  (value as number[]).length === 2 ? to3D(value as unknown as Vec2) : (value as unknown as Vec3);
export const toFieldVector = ([x, y, z]: Vec3, kind: LevelKind): number[] => (kind === "2d" ? [x, z] : [x, y, z]);

/** The box of a trigger or a door. It stands on the entity's place, and in 2D it is flat and centred there. */
export function boxOfEntity(definition: EntityDefinition, { fields }: Entity): Box | undefined {
  if (definition.scene !== undefined || !["trigger", "door"].includes(definition.base)) return undefined;
  const [x, y, z] = fromFieldVector(baseValuesOf(definition, fields).size);
  return { min: [-x / 2, 0, -z / 2], max: [x / 2, y, z / 2] };
}

/** The value of one field that is a list of points. */
export interface PointList {
  field: string;
  points: Vec3[];
  /** Whether the last point joins the first, which only a path can say. */
  isClosed: boolean;
}

export function pointListsOf(definition: EntityDefinition, { fields }: Entity): PointList[] {
  const lists = definition.fields.filter(({ type }) => type === "points");
  const values = lists.length > 0 ? valuesOf(definition, fields) : {};
  return lists.map(({ name }) => ({
    field: name,
    points: (values[name] as PropertyValue[]).map(fromFieldVector),
    isClosed: definition.base === "path" && name === "points" && values.closed === true,
  }));
}
