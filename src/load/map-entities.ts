/** Makes entities of the objects in another editor's maps, and declares their types and the fields of the levels. */

import { getOrInsert, withoutUndefined } from "../base/collections.ts";
import { distinctNames } from "../base/names.ts";
import { counted, errorIn } from "../base/problem.ts";
import { MAX_COORDINATE, type Vec2 } from "../base/space.ts";
import type { LayerObject, MapField } from "../formats/import/maps/tile-map.ts";
import { type Entity, fromPlacement2D } from "../model/entities/entity.ts";
import type { FieldDefinition } from "../model/entities/fields.ts";
import type { EntityFigure, EntityShape } from "../model/entities/figure.ts";
import { mapReferences, referenceTo } from "../model/entities/references.ts";
import { TRANSPOSE } from "../model/image-region.ts";
import type { Layer } from "../model/layer.ts";
import type { Level2D } from "../model/level.ts";
import type { MapObject } from "../model/map-object.ts";
import { gridSpaceOf, type Project, tileSizeOf } from "../model/project.ts";
import type { Properties } from "../model/properties.ts";
import { partOfObject } from "../resolve/parts/objects.ts";
import type { FoundPart } from "../resolve/parts/part.ts";
import { withIds } from "../resolve/parts/part-ids.ts";

/** A level whose cells have been made, with what its map has besides. */
export interface ReadLevel {
  level: Level2D;
  /** What references from other maps call it. */
  id: string | undefined;
  fields: readonly MapField[];
  /** The objects of each of its layers. */
  objects: LayerObject[][];
}

type Settings = Pick<Project, "tileSize" | "parts">;

interface NamedObject {
  object: ReadLevel["objects"][number][number];
  layer: Layer;
  found: FoundPart;
  nodeName: string;
  id: string;
}

/** A node's name need only differ from those on its layer, but an id must differ from all in its level. */
function namedObjects({ level, objects }: ReadLevel, settings: Settings): NamedObject[] {
  const rules = new Map(settings.parts?.rules.map((rule) => [rule.kind, rule]));
  const all = level.layers.flatMap((layer, index) => {
    const own = objects[index].filter(({ kind }) => !rules.get(kind)?.ignore);
    const sizes = { name: layer.name, tileSize: tileSizeOf(settings, level, layer) };
    const parts = own.map((object) => partOfObject(object, rules.get(object.kind), sizes));
    return withIds(parts).map(([found, nodeName], place) => ({ object: own[place], layer, found, nodeName }));
  });
  const ids = distinctNames(
    all.map(({ nodeName }) => nodeName),
    (name) => name.trim() || "object",
  );
  return all.map((each, index) => ({ ...each, id: ids[index] }));
}

/** What an object's shape says: the lengths that its scene is given, or else its size and its outline. */
function shapeFields({ object, found: { part, rule, position } }: NamedObject, [width, height]: Vec2): MapField[] {
  const { size, points } = object;
  const fields: [name: string | undefined, FieldDefinition["type"], MapField["value"] | undefined][] = rule?.scene
    ? [
        [rule.lengthProperty, "int", part.length],
        [rule.heightProperty, "int", part.height ?? 1],
      ]
    : [
        ["size", "vector", size.some(Boolean) ? [size[0] / width, size[1] / height] : undefined],
        ["points", "points", points?.map(([x, y]) => [position[0] + x, position[1] + y])],
      ];
  return fields.flatMap(([name, type, value]) =>
    name && value && !Object.hasOwn(object.properties, name) ? { definition: { name, type }, value } : [],
  );
}

/** What an object shows by itself. `inFields` are the fields that hold its size and its points, if any do. */
function figureOf({ object, found }: NamedObject, inFields: readonly MapField[]): EntityFigure {
  const { tile, tileDrawing, flip, label, size, points, outline = points ? "polygon" : "rectangle" } = object;
  const isInField = inFields.some(({ definition }) => definition.name === (points ? "points" : "size"));
  const shape: EntityShape = {
    kind: outline,
    ...(!isInField && (points ? { points } : { size })),
    ...(!tile && !label && withoutUndefined({ opacity: object.opacity })),
  };
  // A part that grows up or to the left has its place at another corner of the box, and its rule says what it is like.
  const hasShape =
    !found.rule?.scene && String(found.position) === String(object.position) && (points || size.some(Boolean));
  const place = tile?.inTileset;
  const isOwnSize = String(tile?.picture?.region.slice(2)) === String(size) && !((flip ?? 0) & TRANSPOSE);
  const picture = place && {
    tileset: place.tileset.name,
    tile: place.id,
    ...withoutUndefined({ flip: flip || undefined, size: isOwnSize ? undefined : size, ...tileDrawing }),
  };
  return withoutUndefined({ picture, label, shape: hasShape ? shape : undefined });
}

/** Objects of one kind may give a field different types. It then gets one that suits them all. */
function declare(declared: Map<string, FieldDefinition>, fields: readonly MapField[]): void {
  for (const { definition } of fields) {
    const { name } = definition;
    const before = getOrInsert(declared, name, () => definition);
    if (JSON.stringify(before) === JSON.stringify(definition)) continue;
    const areNumbers = [before, definition].every(({ type }) => type === "int" || type === "float");
    declared.set(name, { name, type: areNumbers ? "float" : "any" });
  }
}

/** Takes pixels to the project's cells, and refuses a place that lies too far out. */
export const cellsOfPixels = (file: string, what: string, [x, y]: Vec2, tileSize: Vec2): Vec2 =>
  withinReach(file, what, [x / tileSize[0] + 0, y / tileSize[1] + 0]);

function withinReach(file: string, what: string, [x, y]: Vec2): Vec2 {
  if (Math.max(Math.abs(x), Math.abs(y)) <= MAX_COORDINATE) return [x, y];
  throw errorIn(
    file,
    "limit-exceeded",
    `${what} is over ${counted(MAX_COORDINATE, "cell")} from the origin. Move it nearer.`,
  );
}

/**
 * Puts each object on its layer as an entity, and gives each level its fields. Places are in the level's cells,
 * whatever the tile size of a layer is. Returns what the project has to declare for them.
 */
export function addMapEntities(
  all: readonly ReadLevel[],
  settings: Settings,
): Pick<Project, "entities" | "levelFields"> {
  const levels = all.map((read) => {
    const named = namedObjects(read, settings);
    return { ...read, named, ids: new Map(named.map(({ object, id }) => [object.id, id])) };
  });
  const levelsById = new Map(levels.map((each) => [each.id, each]));

  /** Points are measured from `origin`. A reference to an object that is left out, as a hidden one is, is dropped. */
  const valuesOf = (
    fields: readonly MapField[],
    own: (typeof levels)[number],
    origin: Vec2,
  ): Properties | undefined => {
    const tileSize = tileSizeOf(settings, own.level);
    const fromOrigin = (point: number[]): number[] =>
      point.map((pixels, axis) => (pixels - origin[axis]) / tileSize[axis]);
    const given = fields.flatMap(({ definition: { name, type }, value }) =>
      value === null ? [] : [[name, type === "points" ? (value as number[][]).map(fromOrigin) : value]],
    );
    return mapReferences(Object.fromEntries(given), ({ entity, level }) => {
      const target = level === undefined ? own : levelsById.get(level);
      const id = target?.ids.get(entity);
      return target && id !== undefined ? referenceTo(id, target.level.name, own.level.name) : undefined;
    });
  };

  const types = new Map<string, Map<string, FieldDefinition>>();
  const levelFields = new Map<string, FieldDefinition>();
  const hasName = ({ definition }: MapField): boolean => definition.name !== "";
  for (const own of levels) {
    const { level } = own;
    const space = gridSpaceOf(settings, level);
    const drawn = own.named
      .filter(({ object }) => object.tile ?? object.label ?? object.order)
      .map(({ layer }) => layer);
    const orderedLayers = new Set(drawn);
    const imported = new Map<Layer, MapObject[]>();
    declare(levelFields, own.fields.filter(hasName));
    if (own.fields.length > 0) level.fields = valuesOf(own.fields.filter(hasName), own, [0, 0]);
    for (const named of own.named) {
      const { object, layer, found, nodeName, id } = named;
      const ofShape = shapeFields(named, space.size);
      const fields = [...object.fields.filter(hasName), ...ofShape];
      const at = withinReach(level.file, `the object "${id}"`, space.placeAt(found.position));
      const before = getOrInsert(imported, layer, () => []);
      const placement = fromPlacement2D({ at, rotation: (object.rotation ?? 0) % 360, scale: [1, 1] });
      declare(
        getOrInsert(types, object.kind, () => new Map()),
        fields,
      );
      layer.entities.set({
        id,
        type: object.kind,
        ...placement,
        ...figureOf(named, ofShape),
        ...(orderedLayers.has(layer) && { order: object.order ?? before.length }),
        fields: valuesOf(fields, own, found.position),
      });
      const [entity, fieldTypes] = [layer.entities.get(id) as Entity, fields.map(({ definition }) => definition)];
      before.push({ ...object, entity, nodeName, fieldTypes });
    }
    for (const [layer, objects] of imported) layer.objects = objects;
  }
  return {
    ...(types.size > 0 && { entities: [...types].map(([name, fields]) => ({ name, fields: [...fields.values()] })) }),
    ...(levelFields.size > 0 && { levelFields: [...levelFields.values()] }),
  };
}
