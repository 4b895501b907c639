/** The points by which an entity belongs to the cells around it: its place, and each point of its lists. */

import { getOrInsert } from "../../base/collections.ts";
import { type Box, mapVec3, type Vec3 } from "../../base/space.ts";
import { boundsOf, type Mesh } from "../../geometry/triangle.ts";
import type { Entity } from "../../model/entities/entity.ts";
import type { EntityDefinition } from "../../resolve/entities/definitions.ts";
import { pointListsOf, toFieldVector, toLevelCells, toOwnCells } from "../../resolve/entities/entity-space.ts";
import { rounded } from "./entities/snapping.ts";
import { withField } from "./entities/with-field.ts";

/** How many cells from a wall an entity may be and still belong to it. A door's box stands in the cell in front. */
export const wallReachOf = (definition: EntityDefinition | undefined): number =>
  definition?.base === "door" ? 0.5 : 0.3;

const boundsByMesh = new WeakMap<Mesh, Box>();

/** The box around what an entity of a type shows, in its own metres. A type that shows only an icon has none. */
export function boundsOfLook(definition: EntityDefinition | undefined): Box | undefined {
  const mesh = definition?.gameScene?.look.mesh;
  return mesh?.length ? getOrInsert(boundsByMesh, mesh, () => boundsOf(mesh)) : undefined;
}

/**
 * The point by which an entity is in a room. For a prop that is its middle, since the origin of a banner may lie in the
 * next room, or under the floor.
 */
export function whereabouts(entity: Entity, definition: EntityDefinition | undefined, extent: Vec3): Vec3 {
  const bounds = definition?.model && boundsOfLook(definition);
  if (!bounds) return entity.at;
  return toLevelCells(
    entity,
    mapVec3((axis) => (bounds.min[axis] + bounds.max[axis]) / 2 / extent[axis]),
    extent,
  );
}

/** An entity's place and then its points, all in the level's cells. */
export function anchorsOf(entity: Entity, definition: EntityDefinition | undefined, extent: Vec3): Vec3[] {
  const points = definition ? pointListsOf(definition, entity).flatMap((list) => list.points) : [];
  return [entity.at, ...points.map((own) => rounded(toLevelCells(entity, own, extent)))];
}

/** The opposite of `anchorsOf`. A list whose points keep their places around the entity is left as it is. */
export function withAnchors(
  entity: Entity,
  definition: EntityDefinition | undefined,
  extent: Vec3,
  [at, ...anchors]: readonly Vec3[],
): Entity {
  let moved: Entity = { ...entity, at: rounded(at) };
  if (!definition) return moved;
  for (const { field, points } of pointListsOf(definition, entity)) {
    const own = anchors.splice(0, points.length).map((anchor, index) => {
      const point = toOwnCells(moved, anchor, extent);
      // An anchor has been rounded, which must not make a point creep.
      return point.every((part, axis) => Math.abs(part - points[index][axis]) < 1e-3) ? points[index] : rounded(point);
    });
    if (own.every((point, index) => point === points[index])) continue;
    const value = own.map((point) => toFieldVector(point, definition.levelKind));
    moved = { ...moved, fields: withField(moved.fields, field, value) };
  }
  return moved;
}
