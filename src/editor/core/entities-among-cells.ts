/** Which entities a selection of cells takes along, and what turning and mirroring it makes of them. */

import { type Box, mapVec3, type Vec3 } from "../../base/space.ts";
import { type Entity, NO_ROTATION } from "../../model/entities/entity.ts";
import type { LayerEntity } from "../../model/level.ts";
import { boxOfEntity } from "../../resolve/entities/entity-space.ts";
import { GroundReader } from "./3d/ground.ts";
import type { EditContext } from "./context.ts";
import { round } from "./entities/snapping.ts";
import { anchorsOf, wallReachOf, whereabouts, withAnchors } from "./entity-anchors.ts";

/** Whether an entity is in a box or on its sides. In 3D, what hangs just outside a wall counts too, unless it is in another room. */
export function isAmong(context: EditContext, entity: Entity, box: Box): boolean {
  const [{ entityIndex, editing, families, document }, { min, max }] = [context, box];
  const definition = entityIndex.definitions.get(entity.type);
  const at = whereabouts(entity, definition, entityIndex.cellExtent);
  const reach = editing.hasFloors ? wallReachOf(definition) : 0;
  const isNear = (axis: number): boolean => at[axis] >= min[axis] - reach && at[axis] <= max[axis] + reach;
  if (!isNear(0) || !isNear(2)) return false;
  // What stands on a slope lies within the slope's cell, but belongs with the cells above it too.
  const isOnSlope = (): boolean =>
    editing.hasFloors &&
    at[1] >= min[1] - 1 &&
    new GroundReader(families, document.shownLayers).isSloping([Math.floor(at[0]), min[1] - 1, Math.floor(at[2])]);
  if ((at[1] < min[1] && !isOnSlope()) || at[1] > Math.min(max[1], editing.ceiling)) return false;
  // A door stands on the edge between two rooms, and goes with either.
  const isOutside = at[1] === max[1] || [0, 2].some((axis) => at[axis] < min[axis] || at[axis] > max[axis]);
  const cell = mapVec3((axis) => Math.floor(at[axis]));
  return !isOutside || !document.shownLayers.some((layer) => families.of(layer.get(cell))?.kit.rooms);
}

/** The entities in a box, on the layers that the tools may change. */
export function entitiesIn(context: EditContext, box: Box): LayerEntity[] {
  return context.document.editableLayers.flatMap((layer) =>
    [...layer.entities].flatMap((entity) => (isAmong(context, entity, box) ? { layer, entity } : [])),
  );
}

/** Brings an angle to more than -180 degrees and no more than 180. */
const withinHalfTurn = (degrees: number): number => round(degrees - 360 * Math.ceil((degrees - 180) / 360));

function reshaped(
  { entityIndex: { definitions, cellExtent } }: EditContext,
  all: readonly LayerEntity[],
  move: (point: Vec3) => Vec3,
  turn: (rotation: Vec3, isVolume: boolean) => Vec3,
): LayerEntity[] {
  return all.map(({ layer, entity }) => {
    const definition = definitions.get(entity.type);
    const turned = turn(entity.rotation ?? NO_ROTATION, Boolean(definition && boxOfEntity(definition, entity)));
    const rotation = mapVec3((axis) => withinHalfTurn(turned[axis]));
    const anchors = anchorsOf(entity, definition, cellExtent).map(move);
    return { layer, entity: withAnchors({ ...entity, rotation }, definition, cellExtent, anchors) };
  });
}

/** Turns entities clockwise with a box that is `depth` cells deep. In 2D only volumes turn, since sprites stay upright. */
export function turnedEntities(context: EditContext, all: readonly LayerEntity[], depth: number): LayerEntity[] {
  return reshaped(
    context,
    all,
    ([x, y, z]) => [depth - z, y, x],
    ([x, y, z], isVolume) => [x, context.editing.hasFloors || isVolume ? y - 90 : y, z],
  );
}

/** Mirrors entities, whose points go where `move` says. Each faces the mirrored way, but is not itself mirrored. */
export function mirroredEntities(
  context: EditContext,
  all: readonly LayerEntity[],
  axis: 0 | 2,
  move: (point: Vec3) => Vec3,
): LayerEntity[] {
  const halfTurn = axis === 2 && context.editing.hasFloors ? 180 : 0;
  return reshaped(context, all, move, ([x, y, z]) => [x, halfTurn - y, -z]);
}
