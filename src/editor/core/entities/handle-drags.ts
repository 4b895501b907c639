/** What dragging a handle, or an entity itself, makes of the selected entities. */

import { addVec3, MAX_COORDINATE, mapVec3, type Vec3 } from "../../../base/space.ts";
import { aboutAxis, after, degreesOf, quaternionOf, rotate, toDegrees } from "../../../geometry/rotation.ts";
import { cross, dot, magnitude, normalize, subtract } from "../../../geometry/vector.ts";
import { type Entity, NO_ROTATION, UNIT_SCALE } from "../../../model/entities/entity.ts";
import type { LevelKind } from "../../../model/level.ts";
import type { EntityDefinition } from "../../../resolve/entities/definitions.ts";
import {
  boxOfEntity,
  pointListsOf,
  toCells,
  toFieldVector,
  toLevelCells,
  toOwnCells,
  toUnits,
} from "../../../resolve/entities/entity-space.ts";
import type { Aim, Handle } from "./aim.ts";
import { ANGLE_STEP, facingAxis, round, rounded, SCALE_STEP, snapped, snappedOnSurface } from "./snapping.ts";
import { withField } from "./with-field.ts";

/** What stays the same throughout a drag. */
export interface DragSetting {
  start: Aim;
  kind: LevelKind;
  extent: Vec3;
  snap: number;
  /** The ids of the entities that are dragged. */
  dragged: readonly string[];
  /** The type of the entity, if only one is selected. */
  definition: EntityDefinition | undefined;
}

/** For where the mouse is now, says what each entity as it was becomes. It returns nothing to leave things as they are. */
export type Reshaping = (aim: Aim) => ((entity: Entity) => Entity) | undefined;

const times = (vector: Vec3, factor: number): Vec3 => mapVec3((axis) => vector[axis] * factor);
const withinWorld = (at: Vec3): Vec3 =>
  rounded(mapVec3((axis) => Math.min(Math.max(at[axis], -MAX_COORDINATE), MAX_COORDINATE)));

const movedBy =
  (by: Vec3) =>
  (entity: Entity): Entity => ({ ...entity, at: withinWorld(addVec3(entity.at, by)) });

/** The mouse's ray in metres or pixels, as seen from a point that is given in cells. */
function rayFrom(point: Vec3, { ray }: Aim, extent: Vec3): { origin: Vec3; direction: Vec3 } {
  return { origin: toUnits(subtract(ray.origin, point), extent), direction: normalize(toUnits(ray.direction, extent)) };
}

/** How far along a line the point nearest to the mouse's ray is. There is no answer if one looks along the line. */
function distanceAlong(at: Vec3, line: Vec3, aim: Aim, extent: Vec3): number | undefined {
  const { origin, direction } = rayFrom(at, aim, extent);
  const cosine = dot(line, direction);
  return 1 - cosine ** 2 < 1e-3 ? undefined : (dot(origin, line) - cosine * dot(origin, direction)) / (1 - cosine ** 2);
}

/** Where the mouse's ray meets a plane, measured from the plane's point `at`. */
function inPlane(at: Vec3, normal: Vec3, aim: Aim, extent: Vec3): Vec3 | undefined {
  const { origin, direction } = rayFrom(at, aim, extent);
  const distance = -dot(origin, normal) / dot(direction, normal);
  return distance > 0 && Number.isFinite(distance) ? addVec3(origin, times(direction, distance)) : undefined;
}

/** Something that hangs higher above the ground than this many cells is taken to hang from something else. */
const MAX_HOVER = 8;

/**
 * Follows a point that is dragged over the level. It keeps its height above the floor under it, and it goes onto any wall
 * that it meets.
 */
export function sliding(from: Vec3, { start, extent, snap, dragged }: DragSetting): (aim: Aim) => Vec3 | undefined {
  const floor =
    start.cast({ origin: addVec3(from, [0, 0.01, 0]), direction: [0, -1, 0] }, dragged)?.point[1] ?? from[1];
  const height = from[1] - floor < MAX_HOVER ? round(Math.max(from[1] - floor, 0)) : 0;
  // The point is seldom grabbed exactly, so the ray is moved to go through it, or through the floor under it.
  const grabbed = inPlane(from, rayFrom(from, start, extent).direction, start, extent) ?? [0, 0, 0];
  const shift = subtract([0, -height, 0], toCells(grabbed, extent));
  return ({ ray, cast }) => {
    const surface = cast({ ...ray, origin: addVec3(ray.origin, shift) }, dragged);
    if (!surface) return undefined;
    const isFloor = facingAxis(surface.normal) === 1 && surface.normal[1] > 0;
    return addVec3(snappedOnSurface(surface, snap), [0, isFloor ? height : 0, 0]);
  };
}

/** Moves the selection over the level, by the entity that was grabbed. */
export function draggingBody({ at }: Entity, setting: DragSetting): Reshaping {
  const follow = sliding(at, setting);
  return (aim) => {
    const to = follow(aim);
    return to && movedBy(subtract(to, at));
  };
}

/** Turns entities together about a point. */
export const turnedAbout =
  (pivot: Vec3, axis: Vec3, degrees: number, extent: Vec3) =>
  (entity: Entity): Entity => {
    const turn = aboutAxis(axis, degrees);
    const offset = toCells(rotate(toUnits(subtract(entity.at, pivot), extent), turn), extent);
    const rotation = rounded(degreesOf(after(quaternionOf(entity.rotation ?? NO_ROTATION), turn)));
    return { ...entity, at: withinWorld(addVec3(pivot, offset)), rotation };
  };

type HandleOfKind = { [Each in Handle as Each["kind"]]: Each };

/** Dragging the middle box this many pixels to the right doubles the scale. */
const PIXELS_TO_DOUBLE = 120;
const SMALLEST = 0.05;

function scaleFactor(factor: number, snap: number): number {
  return Math.min(Math.max(snapped(factor, snap && SCALE_STEP), snap ? SCALE_STEP : SMALLEST), 1000);
}

/** How far the mouse has gone along a handle's direction, in metres or pixels. */
function travel({ at, direction }: { at: Vec3; direction: Vec3 }, aim: Aim, setting: DragSetting): number | undefined {
  const [before, now] = [setting.start, aim].map((each) => distanceAlong(at, direction, each, setting.extent));
  return before === undefined || now === undefined ? undefined : now - before;
}

function draggingPoint({ kind, at, field, index }: HandleOfKind["point"], setting: DragSetting): Reshaping {
  const follow = sliding(at, setting);
  return (aim) => {
    const to = follow(aim) ?? at;
    return (entity) => {
      const list = setting.definition && pointListsOf(setting.definition, entity).find((each) => each.field === field);
      const own = rounded(toOwnCells(entity, to, setting.extent));
      const points = (list?.points ?? []).toSpliced(index, kind === "point" ? 1 : 0, own);
      const value = points.map((point) => toFieldVector(point, setting.kind));
      return { ...entity, fields: withField(entity.fields, field, value) };
    };
  };
}

const DRAGS: { [Kind in keyof HandleOfKind]: (handle: HandleOfKind[Kind], setting: DragSetting) => Reshaping } = {
  move: (handle, setting) => (aim) => {
    const distance = travel(handle, aim, setting);
    if (distance === undefined) return undefined;
    return movedBy(times(handle.direction, snapped(distance / setting.extent[handle.axis], setting.snap)));
  },

  turn:
    ({ at, direction }, { start, extent, snap }) =>
    (aim) => {
      const [from, to] = [start, aim].map((each) => inPlane(at, direction, each, extent));
      if (!from || !to) return undefined;
      const degrees = toDegrees(Math.atan2(dot(cross(from, to), direction), dot(from, to)));
      return turnedAbout(at, direction, snapped(degrees, snap ? ANGLE_STEP : 0.1), extent);
    },

  scale:
    ({ at, axis, direction }, { start, extent, snap }) =>
    (aim) => {
      const [from, to] = [start, aim].map((each) => distanceAlong(at, direction, each, extent));
      if (!from || to === undefined) return undefined;
      return ({ scale = UNIT_SCALE, ...entity }) => {
        const size = scaleFactor((Math.abs(scale[axis]) * to) / from, snap);
        return {
          ...entity,
          scale: mapVec3((each) => (each === axis ? size * (Math.sign(scale[axis]) || 1) : scale[each])),
        };
      };
    },

  "scale-evenly":
    ({ at }, { start, kind, snap }) =>
    ({ screen }) => {
      const pixels = screen[0] - start.screen[0] - (screen[1] - start.screen[1]);
      const factor = scaleFactor(2 ** (pixels / PIXELS_TO_DOUBLE), snap);
      return ({ scale = UNIT_SCALE, ...entity }) => ({
        ...entity,
        at: withinWorld(addVec3(at, times(subtract(entity.at, at), factor))),
        scale: withinWorld(mapVec3((axis) => (kind === "2d" && axis === 1 ? 1 : scale[axis] * factor))),
      });
    },

  // The opposite face stays where it is, so the entity's own place moves by half as much as this face.
  face: (handle, setting) => (aim) => {
    const { axis, side } = handle;
    const { definition, extent, snap, kind } = setting;
    const distance = travel(handle, aim, setting);
    if (distance === undefined) return undefined;
    return (entity) => {
      const box = definition && boxOfEntity(definition, entity);
      if (!box) return entity;
      const before = subtract(box.max, box.min);
      const cells = distance / extent[axis] / (Math.abs(entity.scale?.[axis] ?? 1) || 1);
      const length = Math.max(round(before[axis] + snapped(cells, snap)), snap || SMALLEST);
      const size = mapVec3((each) => (each === axis ? length : before[each]));
      const shift = mapVec3((each) => (each === axis && axis !== 1 ? (side * (length - before[axis])) / 2 : 0));
      const fields = withField(entity.fields, "size", toFieldVector(size, kind));
      return { ...entity, at: withinWorld(toLevelCells(entity, shift, extent)), fields };
    };
  },

  point: draggingPoint,
  "new-point": draggingPoint,
};

export const draggingHandle = <Kind extends keyof HandleOfKind>(
  handle: HandleOfKind[Kind] & { kind: Kind },
  setting: DragSetting,
): Reshaping => DRAGS[handle.kind as Kind](handle, setting);

export const isPath = (definition: EntityDefinition | undefined): boolean =>
  definition?.base === "path" && definition.scene === undefined;

/** What a drag makes of an entity that it has just placed: a volume's floor, or a path's first stretch. Any other moves. */
export function draggingNew(placed: Entity, setting: DragSetting): Reshaping {
  const { definition, kind, snap } = setting;
  const box = definition && boxOfEntity(definition, placed);
  if (!box && !isPath(definition)) return draggingBody(placed, setting);
  return ({ ray, cast }) => {
    const surface = cast(ray);
    const by = surface && rounded(subtract(snappedOnSurface(surface, snap), placed.at));
    if (!by || magnitude(by) === 0) return undefined;
    if (!box) {
      const points = [toFieldVector([0, 0, 0], kind), toFieldVector(by, kind)];
      return (entity) => ({ ...entity, fields: withField(entity.fields, "points", points) });
    }
    const [x, z] = [0, 2].map((axis) => snapped(by[axis], snap));
    const size: Vec3 = [Math.max(Math.abs(x), snap || SMALLEST), box.max[1], Math.max(Math.abs(z), snap || SMALLEST)];
    return (entity) => ({
      ...movedBy([x / 2, Math.min(by[1], 0), z / 2])(entity),
      fields: withField(entity.fields, "size", toFieldVector(size, kind)),
    });
  };
}
