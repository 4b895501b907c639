import type { Vec2 } from "../../base/space.ts";
import { toRadians } from "../../geometry/rotation.ts";
import { type Entity, placement2D } from "../../model/entities/entity.ts";
import type { MapObject, SourceObject } from "../../model/map-object.ts";
import type { PartRule } from "../../model/settings/part-rules.ts";
import type { GridSpace } from "../../model/tiles/grid.ts";
import { type FoundPart, GROWTH_STEPS, mergeProperties } from "./part.ts";

/**
 * Turns a map's object into a part. The rule's `grow` says which corner of the object's box is the anchor, and which
 * side is the length.
 */
export function partOfObject(
  source: SourceObject,
  rule: PartRule | undefined,
  layer: { name: string; tileSize: Vec2 },
): Omit<FoundPart, "source"> {
  const { kind, id, name, position: corner, size, rotation, points } = source;
  const { tileSize } = layer;
  const grow = rule?.grow ?? "single";
  const step = GROWTH_STEPS[grow];
  const [across, down] = size.map((pixels, axis) => Math.max(1, Math.round(pixels / tileSize[axis])));
  const length = grow === "single" ? 1 : step[0] === 0 ? down : across;
  const [right, below] = size.map((pixels, axis) => (step[axis] < 0 && pixels > 0 ? pixels - tileSize[axis] : 0));
  const angle = toRadians(rotation ?? 0);
  const position: Vec2 = [
    corner[0] + right * Math.cos(angle) - below * Math.sin(angle),
    corner[1] + right * Math.sin(angle) + below * Math.cos(angle),
  ];
  // A box that is a little off the grid belongs to the cell that it mostly fills.
  const [x, y] = position.map((pixels, axis) =>
    Math.floor((pixels + Math.min(size[axis], tileSize[axis]) / 2) / tileSize[axis]),
  );
  const properties = mergeProperties(rule?.properties, source.properties);
  const part = {
    kind,
    x,
    y,
    length,
    ...(grow === "rectangle" && { height: down }),
    layer: layer.name,
    ...(properties && { properties }),
    object: { id, name, position: corner, size, rotation, points },
  };
  return { part, rule, position };
}

/**
 * An object with all that a program has changed of its entity since it was read: its place, its rotation and its fields.
 * `space` is the grid in which entities are placed.
 */
export function objectAsPlaced(object: MapObject, entity: Entity, space: GridSpace): MapObject {
  if (entity === object.entity) return object;
  const [before, now] = [object.entity, entity].map(placement2D);
  const [from, to] = [space.pixelOf(before.at), space.pixelOf(now.at)];
  const [x, y] = object.position.map((pixels, axis) => pixels + (to[axis] - from[axis]));
  const [read, given] = [object.entity.fields ?? {}, entity.fields ?? {}];
  const kept = Object.entries(object.properties).filter(([name]) => read[name] === given[name]);
  const changed = Object.entries(given).filter(([name, value]) => value !== read[name]);
  const properties = Object.fromEntries([...kept, ...changed]);
  return { ...object, entity, position: [x, y], rotation: now.rotation || undefined, properties };
}
