import { withoutUndefined } from "../../base/collections.ts";
import { MAX_COORDINATE, type Vec2, type Vec3 } from "../../base/space.ts";
import type { Properties } from "../properties.ts";
import type { EntityFigure } from "./figure.ts";

/**
 * A placed thing, such as a chest, a lamp or a patrol path. An entity is never changed: a changed copy replaces it.
 *
 * ```ts
 * layer.entities.set({ id: "chest_1", type: "chest", at: [3.5, 1, 2.25], fields: { gold: 20 } });
 * ```
 */
export interface Entity extends EntityFigure {
  /** It is unique in its level, and is the name of the entity's node. */
  readonly id: string;
  /** The name of one of the project's entity types, or of a built-in one. */
  readonly type: string;
  /** The place is in cells, and may be fractional. In a 2D level it is `[x, 0, y]`. */
  readonly at: Vec3;
  /** Godot's `rotation_degrees`. In a 2D level, a clockwise angle is `[0, -angle, 0]`. */
  readonly rotation?: Vec3;
  /** In a 2D level it is `[x, 1, y]`. */
  readonly scale?: Vec3;
  /** The values that were given to this entity. A field that is left out has its default. */
  readonly fields?: Properties;
}

export const NO_ROTATION: Vec3 = [0, 0, 0];
export const UNIT_SCALE: Vec3 = [1, 1, 1];

/** An entity's place in a 2D level's own terms. The angle is in degrees, clockwise. */
export interface Placement2D {
  at: Vec2;
  rotation: number;
  scale: Vec2;
}

export function placement2D({ at, rotation = NO_ROTATION, scale = UNIT_SCALE }: Entity): Placement2D {
  return { at: [at[0], at[2]], rotation: 0 - rotation[1], scale: [scale[0], scale[2]] };
}

export function fromPlacement2D({ at, rotation, scale }: Placement2D): Pick<Entity, "at" | "rotation" | "scale"> {
  return { at: [at[0], 0, at[1]], rotation: [0, 0 - rotation, 0], scale: [scale[0], 1, scale[1]] };
}

/** Returns the same entity without the keys that only repeat a default. */
export function tidyEntity({ rotation, scale, fields: given = {}, ...rest }: Entity): Entity {
  const fields = Object.values<unknown>(given).includes(undefined) ? (withoutUndefined(given) as Properties) : given;
  return {
    ...rest,
    ...(rotation?.some((angle) => angle !== 0) && { rotation }),
    ...(scale?.some((factor) => factor !== 1) && { scale }),
    ...(Object.keys(fields).length > 0 && { fields }),
  };
}

/** An id names a node, so it has none of the signs that Godot forbids there, and no space at either end. */
export const ID_PATTERN = /^(?!\s)[^.:@/"%\p{Cc}]+(?<!\s)$/u;
export const ID_ADVICE = 'an id needs a character or more, with none of . : @ / " % and no space at either end';

/** Makes an id such as `chest_3` from a type's name or from another id, with a number that is still free. */
export function unusedId(wanted: string, isTaken: (id: string) => boolean, from = 1): string {
  const stem = wanted.replace(/_\d+$/, "").replace(/[.:@/"%\s\p{Cc}]+/gu, "_");
  let number = from;
  while (isTaken(`${stem}_${number}`)) number++;
  return `${stem}_${number}`;
}

/** Pads every number in an id, so that `lamp_2` sorts before `lamp_10` on every system. */
const sortKey = (id: string): string => `${id.replace(/\d+/g, (digits) => digits.padStart(12, "0"))}\0${id}`;

/** Sorts by id. Files and scenes list entities in this order, so that the order of placing them never matters. */
export function sortedById<T>(all: Iterable<T>, idOf: (item: T) => string): T[] {
  return Array.from(all, (item) => [sortKey(idOf(item)), item] as const)
    .sort(([a], [b]) => Number(a > b) - Number(a < b))
    .map(([, item]) => item);
}

/** Sorts a layer's entities from back to front. */
export const inDrawingOrder = (entities: Iterable<Entity>): Entity[] =>
  sortedById(entities, ({ id }) => id).sort(
    ({ order: a = Number.MAX_VALUE }, { order: b = Number.MAX_VALUE }) => Number(a > b) - Number(a < b),
  );

function isJson(value: unknown): boolean {
  if (typeof value === "object") return value === null || Object.values(value).every(isJson);
  return typeof value === "string" || typeof value === "boolean" || Number.isFinite(value);
}

/** Throws for an entity that a program made and that could be neither saved nor built. */
export function checkEntity({ id, type, at, rotation = NO_ROTATION, scale = UNIT_SCALE, fields = {} }: Entity): void {
  if (typeof id !== "string" || !ID_PATTERN.test(id)) throw new RangeError(`"${id}" is no id: ${ID_ADVICE}.`);
  if (typeof type !== "string" || type === "") throw new RangeError(`The entity "${id}" needs a type.`);
  for (const [name, value] of Object.entries(fields))
    if (value !== undefined && !isJson(value))
      throw new RangeError(`The field "${name}" of the entity "${id}" has a value that JSON cannot hold, such as NaN.`);
  for (const [name, vector] of Object.entries({ at, rotation, scale })) {
    const isGood = vector?.length === 3 && vector.every((part) => Number.isFinite(part));
    if (!isGood || vector.some((part) => Math.abs(part) > MAX_COORDINATE))
      throw new RangeError(`The "${name}" of the entity "${id}" must be three numbers within ${MAX_COORDINATE} of 0.`);
  }
}
