/** Where an entity's volume and points lie. Both are in the entity's own cells, and turn and scale with it. */

import { addVec3, type Box, mapVec3, to2D, to3D, type Vec2, type Vec3 } from "../../base/space.ts";
import { inverse, quaternionOf, rotate } from "../../geometry/rotation.ts";
import { type Entity, NO_ROTATION, UNIT_SCALE } from "../../model/entities/entity.ts";
import type { Level, LevelKind } from "../../model/level.ts";
import { gridSpaceOf, type Project } from "../../model/project.ts";
import type { PropertyValue } from "../../model/properties.ts";
import type { GridSpace } from "../../model/tiles/grid.ts";
import { baseValuesOf, type EntityDefinition, valuesOf } from "./definitions.ts";

/**
 * The size of a cell in the game: metres in 3D, and pixels in 2D. Cells need not be cubes, so whatever is turned is
 * first multiplied by this. An entity's own cells are upright boxes of this size on any grid, so `grid` matters only to
 * places in the level. It is left out where the cells lie in plain rows from the origin.
 */
export type CellExtent = Vec3 & { readonly grid?: GridSpace };

/** Without a `level`, a 2D cell is one of the project's, as on the world map. */
export function cellExtentOf(
  project: Omit<Project, "levels">,
  kind: LevelKind,
  level?: Pick<Level, "grid">,
): CellExtent {
  if (kind === "3d") return project.cellSize;
  const grid = gridSpaceOf(project, level ?? {});
  const extent: Vec3 = [grid.size[0], 1, grid.size[1]];
  return grid.isSquare && !grid.cornerOf(0, 0).some(Boolean) ? extent : Object.assign(extent, { grid });
}

export const toUnits = (cells: Vec3, extent: Vec3): Vec3 => mapVec3((axis) => cells[axis] * extent[axis]);
export const toCells = (units: Vec3, extent: Vec3): Vec3 => mapVec3((axis) => units[axis] / extent[axis]);

/** Takes a place in a level's cells, such as an entity's, to metres or pixels. */
export const placeInUnits = (at: Vec3, extent: CellExtent): Vec3 =>
  extent.grid ? to3D(extent.grid.pixelOf(to2D(at))) : toUnits(at, extent);

/** The opposite of `placeInUnits`. */
export const placeInCells = (units: Vec3, extent: CellExtent): Vec3 =>
  extent.grid ? to3D(extent.grid.placeAt(to2D(units))) : toCells(units, extent);

/** Takes a point from an entity's own cells to its level's. */
export function toLevelCells(
  { at, rotation = NO_ROTATION, scale = UNIT_SCALE }: Entity,
  own: Vec3,
  extent: CellExtent,
): Vec3 {
  const offset = rotate(toUnits(toUnits(own, extent), scale), quaternionOf(rotation));
  if (!extent.grid) return addVec3(at, toCells(offset, extent));
  return placeInCells(addVec3(placeInUnits(at, extent), offset), extent);
}

/** The opposite of `toLevelCells`. Along an axis that is scaled to nothing, the result is 0. */
export function toOwnCells(
  { at, rotation = NO_ROTATION, scale = UNIT_SCALE }: Entity,
  point: Vec3,
  extent: CellExtent,
): Vec3 {
  const [from, to] = [placeInUnits(at, extent), placeInUnits(point, extent)];
  const offset = mapVec3((axis) => to[axis] - from[axis]);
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
