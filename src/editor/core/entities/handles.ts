import { mapVec3, type Vec3 } from "../../../base/space.ts";
import { quaternionOf, rotate } from "../../../geometry/rotation.ts";
import { type Entity, NO_ROTATION } from "../../../model/entities/entity.ts";
import { boxOfEntity, type PointList, pointListsOf, toLevelCells } from "../../../resolve/entities/entity-space.ts";
import type { LevelEntity } from "../../../resolve/entities/level-entities.ts";
import type { EditContext } from "../context.ts";
import { protectionOf } from "../document.ts";
import type { Axis, Handle } from "./aim.ts";
import { movableEntities } from "./entity-edits.ts";

const unitAlong = (axis: Axis, side = 1): Vec3 => mapVec3((each) => (each === axis ? side : 0));

const ownDirection = ({ rotation = NO_ROTATION }: Entity, axis: Axis, side = 1): Vec3 =>
  rotate(unitAlong(axis, side), quaternionOf(rotation));

/** The point about which entities are turned and scaled together: the middle of their places. */
export function pivotOf(all: readonly LevelEntity[]): Vec3 {
  return mapVec3((axis) => all.reduce((sum, { entity }) => sum + entity.at[axis], 0) / all.length);
}

/** The handles of the selection as it is now: the gizmo, and for a single entity its volume's faces and its points. */
export function handlesOf(context: EditContext): Handle[] {
  const all = movableEntities(context);
  const pending = context.entities.pending.value?.kind;
  // Props are put close together and on one another, so the last one's gizmo would take the next click.
  const isPlacingProps = pending === "place" && context.entities.showsProps.value;
  if (all.length === 0 || pending === "pick" || isPlacingProps || all.some(({ layer }) => protectionOf(layer)))
    return [];
  const axes: Axis[] = context.document.level.kind === "2d" ? [0, 2] : [0, 1, 2];
  if (pending === "draw")
    return shapeHandles(all[0], axes, context.entityIndex.cellExtent).filter(({ kind }) => kind === "point");
  const gizmo = gizmoHandles(context, all, axes);
  return all.length > 1 ? gizmo : [...shapeHandles(all[0], axes, context.entityIndex.cellExtent), ...gizmo];
}

function gizmoHandles({ entities }: EditContext, all: readonly LevelEntity[], axes: readonly Axis[]): Handle[] {
  const [at, kind] = [pivotOf(all), entities.gizmo.value];
  if (kind === "scale") {
    // Several entities may be turned in different ways, so they are only scaled evenly.
    const stems = all.length > 1 ? [] : axes;
    return [
      { kind: "scale-evenly", at },
      ...stems.map((axis): Handle => ({ kind, at, axis, direction: ownDirection(all[0].entity, axis) })),
    ];
  }
  const shown: readonly Axis[] = kind === "turn" && axes.length === 2 ? [1] : axes;
  return shown.map((axis) => ({ kind, at, axis, direction: unitAlong(axis) }));
}

function shapeHandles({ entity, definition }: LevelEntity, axes: readonly Axis[], extent: Vec3): Handle[] {
  if (!definition) return [];
  const inLevel = (own: Vec3): Vec3 => toLevelCells(entity, own, extent);
  const box = boxOfEntity(definition, entity);
  const faces = axes.flatMap((axis) =>
    // The floor of a volume is where the entity itself is, so the gizmo moves that.
    (axis === 1 ? ([1] as const) : ([1, -1] as const)).flatMap((side): Handle[] => {
      if (!box) return [];
      const face = side > 0 ? box.max : box.min;
      const at = inLevel(mapVec3((each) => (each === axis ? face[each] : (box.min[each] + box.max[each]) / 2)));
      return [{ kind: "face", at, axis, side, direction: ownDirection(entity, axis, side) }];
    }),
  );
  const points = pointListsOf(definition, entity).flatMap((list) => [
    ...list.points.map((own, index): Handle => ({ kind: "point", at: inLevel(own), field: list.field, index })),
    ...newPointsOf(list).map(
      ([index, own]): Handle => ({ kind: "new-point", at: inLevel(own), field: list.field, index }),
    ),
  ]);
  return [...faces, ...points];
}

/** A point can be added halfway along each stretch, and a cell beyond the end. Each comes with the index it would have. */
function newPointsOf({ points, isClosed }: PointList): [index: number, at: Vec3][] {
  const halfway = (a: Vec3, b: Vec3): Vec3 => mapVec3((axis) => (a[axis] + b[axis]) / 2);
  const between = points.slice(1).map((point, index): [number, Vec3] => [index + 1, halfway(points[index], point)]);
  const last = points.at(-1) ?? [0, 0, 0];
  if (isClosed && points.length > 2) return [...between, [points.length, halfway(last, points[0])]];
  const before = points.at(-2) ?? last;
  const length = Math.hypot(...mapVec3((axis) => last[axis] - before[axis]));
  const onward = mapVec3(
    (axis) => last[axis] + (length > 0 ? (last[axis] - before[axis]) / length : -Number(axis === 0)),
  );
  return [...between, [points.length, onward]];
}
