import { withoutUndefined } from "../../base/collections.ts";
import { type Entity, placement2D, sortedById } from "../../model/entities/entity.ts";
import type { EntityType, FieldDefinition, ValueType } from "../../model/entities/fields.ts";
import type { Layer } from "../../model/layer.ts";
import type { Properties } from "../../model/properties.ts";
import type { Environment } from "../../model/settings/environment.ts";
import type { StandIn } from "../../model/settings/stand-in.ts";
import { block, entries, inline, list } from "./json-text.ts";

const unlessEmpty = <T extends object>(object: T): T | undefined =>
  Object.keys(object).length > 0 ? object : undefined;

/** Fields are sorted by name, so that the order in which they were set does not show in the file. */
export const sortedFields = (fields: Properties = {}): Properties | undefined =>
  unlessEmpty(Object.fromEntries(Object.entries(fields).sort(([a], [b]) => (a < b ? -1 : 1))));

/** Each entity has one line, and moving it changes no other. */
export function entityLines({ entities }: Layer, is2D: boolean): string[] {
  return sortedById(entities, ({ id }) => id).map((entity) => {
    const { at, rotation, scale } = is2D ? storedIn2D(entity) : entity;
    const { id, type, order, picture, label, shape, fields } = entity;
    return inline({
      id,
      type,
      at,
      rotation,
      scale,
      ...(is2D && { order, picture, label, shape }),
      fields: sortedFields(fields),
    });
  });
}

function storedIn2D(entity: Entity): { at: readonly number[]; rotation?: number; scale?: readonly number[] } {
  const { at, rotation, scale } = placement2D(entity);
  if (entity.at[1] !== 0) throw new RangeError(`The entity "${entity.id}" is 2D, so its place must be [x, 0, y].`);
  return { at, rotation: rotation || undefined, scale: entity.scale && scale };
}

function valueTypeInOrder({ type, min, max, step, options, values, size, whole, endings, of }: ValueType): ValueType {
  return { type, min, max, step, options, values, size, whole, endings, of: of && valueTypeInOrder(of) };
}

export function fieldText(field: FieldDefinition): string {
  const { name, group, doc } = field;
  return inline({ name, ...valueTypeInOrder(field), default: field.default, group, doc });
}

export const standInInOrder = (standIn: StandIn | undefined): StandIn | undefined =>
  standIn && { role: standIn.role, travel: standIn.travel, inPixels: standIn.inPixels || undefined };

export function entityTypeText({ name, scene, base, color, standIn, fields = [] }: EntityType): string {
  const settings = { name, scene, base, color, standIn: standInInOrder(standIn) };
  if (fields.length === 0) return inline(settings);
  return block("{", [...entries(settings), list("fields", fields.map(fieldText))], "}");
}

export function environmentInOrder(environment: Partial<Environment> = {}): Partial<Environment> | undefined {
  const { sky, sea, sunBearing, sunHeight, sunColor, sunEnergy, ambientColor, ambientEnergy, playerHeight } =
    environment;
  return unlessEmpty(
    withoutUndefined({
      sky,
      sea,
      sunBearing,
      sunHeight,
      sunColor,
      sunEnergy,
      ambientColor,
      ambientEnergy,
      playerHeight,
      background: environment.background,
    }),
  );
}
