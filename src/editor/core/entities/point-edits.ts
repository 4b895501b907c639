/** Edits of the lists of points that the one selected entity has. */

import type { Vec3 } from "../../../base/space.ts";
import type { Entity } from "../../../model/entities/entity.ts";
import { pointListsOf, toFieldVector, toOwnCells } from "../../../resolve/entities/entity-space.ts";
import type { EditContext } from "../context.ts";
import { changeSelected, movableEntities } from "./entity-edits.ts";
import { rounded } from "./snapping.ts";
import { withField } from "./with-field.ts";

function withPoints(
  context: EditContext,
  field: string,
  change: (points: Vec3[], of: Entity) => Vec3[],
): Entity | undefined {
  const [selected, ...others] = movableEntities(context);
  if (!selected?.definition || others.length > 0) return undefined;
  const { definition, entity } = selected;
  const list = pointListsOf(definition, entity).find((each) => each.field === field);
  const value = list && change(list.points, entity).map((point) => toFieldVector(point, definition.levelKind));
  return value && { ...entity, fields: withField(entity.fields, field, value) };
}

/** The entity as it would be with one more point at the end, which is given in the level's cells. */
export const withPointAdded = (context: EditContext, field: string, at: Vec3): Entity | undefined =>
  withPoints(context, field, (points, of) => [...points, rounded(toOwnCells(of, at, context.entityIndex.cellExtent))]);

/** Returns false if the selection is not one entity with that list of points. */
export function addPoint(context: EditContext, field: string, at: Vec3): boolean {
  const next = withPointAdded(context, field, at);
  if (next) changeSelected(context, "Add point", () => next);
  return next !== undefined;
}

export function removePoint(context: EditContext, field: string, index: number): void {
  const next = withPoints(context, field, (points) => points.toSpliced(index, 1));
  if (next) changeSelected(context, "Remove point", () => next);
}
