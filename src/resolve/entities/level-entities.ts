import type { AssetStore } from "../../assets/store.ts";
import { getOrInsert } from "../../base/collections.ts";
import { to3D } from "../../base/space.ts";
import type { Cell } from "../../model/cell.ts";
import { type Entity, inDrawingOrder, tidyEntity } from "../../model/entities/entity.ts";
import type { Layer } from "../../model/layer.ts";
import type { LayerEntity, Level, LevelKind } from "../../model/level.ts";
import type { MapObject } from "../../model/map-object.ts";
import { gridSpaceOf, type Project } from "../../model/project.ts";
import { cellsInReadingOrder, findParts } from "../parts/find-parts.ts";
import { objectAsPlaced, partOfObject } from "../parts/objects.ts";
import type { FoundPart } from "../parts/part.ts";
import { withIds } from "../parts/part-ids.ts";
import { type EntityDefinition, entityDefinitions, partDefinition } from "./definitions.ts";
import { importedEntity } from "./imported-entities.ts";

/** Any entity of a level: one that was placed, a part that comes from icons, or an object of another editor's map. */
export interface LevelEntity extends LayerEntity {
  /** This is undefined if the project has no such type. */
  definition: EntityDefinition | undefined;
  /** What a part or a map's object is drawn from. An entity that was placed has none. */
  part?: FoundPart;
}

type Settings = Omit<Project, "levels">;
type OnGrid = Pick<Level, "grid">;

/** The map's objects whose entities are still on a layer and of the same type, each as it is now. */
function objectsOn(project: Settings, { objects, entities }: Layer, level: OnGrid = {}): MapObject[] {
  return objects.flatMap((object) => {
    const entity = entities.get(object.entity.id);
    return entity?.type === object.kind ? objectAsPlaced(object, entity, gridSpaceOf(project, level)) : [];
  });
}

/**
 * A layer's parts: those that come from icons, and then those that come from a map's objects. Without the `level`, their
 * positions are those on the project's grid.
 */
export function partsOfLayer(project: Settings, layer: Layer, level: OnGrid = {}): FoundPart[] {
  const rules = new Map(project.parts?.rules.map((rule) => [rule.kind, rule]));
  const space = gridSpaceOf(project, level, layer);
  const settings = { name: layer.name, tileSize: space.size };
  const hasIcons = layer.palette.some((cell) => cell && rules.has(cell.family));
  const cells = hasIcons ? cellsInReadingOrder(layer, ({ family }) => rules.has(family)) : new Map<number, Cell>();
  const placed = objectsOn(project, layer, level).map((source) => ({
    ...partOfObject(source, rules.get(source.kind), settings),
    source,
  }));
  const fromIcons = findParts(cells, rules, settings);
  for (const found of fromIcons) found.position = space.cornerOf(found.part.x, found.part.y);
  return [...fromIcons, ...placed.filter(({ rule }) => !rule?.ignore)];
}

export const entityOfPart = ({ part }: FoundPart, id: string): Entity =>
  tidyEntity({ id, type: part.kind, at: to3D([part.x, part.y]), fields: part.properties });

/**
 * Lists the entities of some layers of a level, layer by layer: the parts, and then the placed ones in their drawing
 * order. A caller that has found the parts already gives `partsOf`.
 */
export function levelEntities(
  { project, assets }: { project: Settings; assets: AssetStore },
  kind: LevelKind,
  layers: readonly Layer[],
  partsOf = (layer: Layer): readonly FoundPart[] => partsOfLayer(project, layer),
): LevelEntity[] {
  const definitions = entityDefinitions(project, assets, kind);
  const ofParts = new Map<string, EntityDefinition>();
  return layers.flatMap((layer) => {
    const parts = withIds(kind === "2d" ? partsOf(layer) : []).map(([part, id]): LevelEntity => {
      const { kind: type, properties } = part.part;
      const definition = getOrInsert(ofParts, type, () => partDefinition(type, part.rule, assets));
      if (part.source) return { layer, part, ...importedEntity(part.source, properties, definition) };
      return { layer, part, entity: entityOfPart(part, id), definition };
    });
    const objects = new Set(objectsOn(project, layer).map(({ entity }) => entity));
    const placed = inDrawingOrder(layer.entities).filter((entity) => !objects.has(entity));
    return [...parts, ...placed.map((entity) => ({ layer, entity, definition: definitions.get(entity.type) }))];
  });
}

/** An entity's node is named by its id. An object of another editor's map may share its name with one on another layer. */
export const nodeNameOf = ({ entity, part }: LevelEntity): string => part?.source?.nodeName ?? entity.id;
