import type { AssetStore } from "../../assets/store.ts";
import { getOrInsert } from "../../base/collections.ts";
import type { Vec2 } from "../../base/space.ts";
import type { Cell } from "../../model/cell.ts";
import { type Entity, fromPlacement2D, sortedById, tidyEntity } from "../../model/entities/entity.ts";
import type { Layer } from "../../model/layer.ts";
import type { LayerEntity, LevelKind } from "../../model/level.ts";
import { type Project, tileSizeOf } from "../../model/project.ts";
import { cellsInReadingOrder, findParts } from "../parts/find-parts.ts";
import { partOfObject } from "../parts/objects.ts";
import type { FoundPart } from "../parts/part.ts";
import { withIds } from "../parts/part-ids.ts";
import { type EntityDefinition, entityDefinitions, partDefinition } from "./definitions.ts";

/** Any entity of a level: one that was placed, a part that comes from icons, or an object of another editor's map. */
export interface LevelEntity extends LayerEntity {
  /** This is undefined if the project has no such type. */
  definition: EntityDefinition | undefined;
  /** What a part or a map's object is drawn from. An entity that was placed has none. */
  part?: FoundPart;
}

type Settings = Omit<Project, "levels">;

/** A layer's parts: those that come from icons, and then those that come from a map's objects. */
export function partsOfLayer(project: Settings, layer: Layer): FoundPart[] {
  const rules = new Map(project.parts?.rules.map((rule) => [rule.kind, rule]));
  const settings = { name: layer.name, tileSize: tileSizeOf(project, layer) };
  const hasIcons = layer.palette.some((cell) => cell && rules.has(cell.family));
  const cells = hasIcons ? cellsInReadingOrder(layer, ({ family }) => rules.has(family)) : new Map<number, Cell>();
  const placed = layer.objects.map((object) => partOfObject(object, rules.get(object.kind), settings));
  return [...findParts(cells, rules, settings), ...placed.filter(({ rule }) => !rule?.ignore)];
}

export function entityOfPart({ part, position, source }: FoundPart, id: string, tileSize: Vec2): Entity {
  const at: Vec2 = [position[0] / tileSize[0], position[1] / tileSize[1]];
  const placement = fromPlacement2D({ at, rotation: source?.rotation ?? 0, scale: [1, 1] });
  return tidyEntity({ id, type: part.kind, ...placement, fields: part.properties });
}

/**
 * Lists the entities of some layers of a level, layer by layer: the parts, and then the placed ones in the order of their
 * ids. A caller that has found the parts already gives `partsOf`.
 */
export function levelEntities(
  { project, assets }: { project: Settings; assets: AssetStore },
  kind: LevelKind,
  layers: readonly Layer[],
  partsOf = (layer: Layer): readonly FoundPart[] => partsOfLayer(project, layer),
): LevelEntity[] {
  const definitions = entityDefinitions(project, assets, kind);
  const ofParts = new Map<string, EntityDefinition>();
  return layers.flatMap((layer) => [
    ...withIds(kind === "2d" ? partsOf(layer) : []).map(([part, id]): LevelEntity => {
      const entity = entityOfPart(part, id, tileSizeOf(project, layer));
      const definition = getOrInsert(ofParts, entity.type, () => partDefinition(entity.type, part.rule, assets));
      return { layer, entity, definition, part };
    }),
    ...sortedById(layer.entities, ({ id }) => id).map((entity) => ({
      layer,
      entity,
      definition: definitions.get(entity.type),
    })),
  ]);
}

/** The name of an entity's node. */
export const nodeNameOf = ({ entity }: LevelEntity): string => entity.id;
