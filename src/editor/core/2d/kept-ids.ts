/**
 * A part is named by its kind and its place, which changes as it is edited. From the moment that something refers to it,
 * it keeps the name that it has then, as an id on each of its cells.
 */

import { cellKey, to2D, to3D } from "../../../base/space.ts";
import type { Cell } from "../../../model/cell.ts";
import { unusedId } from "../../../model/entities/entity.ts";
import { mapReferences, referencesIn, referenceTo } from "../../../model/entities/references.ts";
import { type Edit, group, paint } from "../../../model/history.ts";
import type { Layer } from "../../../model/layer.ts";
import type { LayerEntity } from "../../../model/level.ts";
import type { Properties } from "../../../model/properties.ts";
import { type LevelEntity, partsOfLayer } from "../../../resolve/entities/level-entities.ts";
import { cellsOfPart } from "../../../resolve/parts/part.ts";
import { forEachKeptId, withIds } from "../../../resolve/parts/part-ids.ts";
import type { EditContext } from "../context.ts";
import type { LayerChange } from "../level-editing.ts";

/** The cells are read when the edit is applied, since an edit before it in the same step may have changed them. */
export function givingPartId({ layer, part }: Pick<LevelEntity, "layer" | "part">, id: string): Edit {
  const cells = part?.rule ? cellsOfPart(part.part, part.rule.grow) : [];
  let painting = group([]);
  return {
    apply() {
      painting = paint(
        layer,
        cells.map((at) => [to3D(at), { ...(layer.get2D(...at) as Cell), id }]),
      );
      painting.apply();
    },
    revert: () => painting.revert(),
  };
}

/** Makes each part that some fields of the open level refer to keep its id. The part may be in another level. */
export function keepingPartIds({ document }: EditContext, fields: Properties | undefined): Edit {
  const edits = referencesIn(fields).flatMap(([, { entity: id, level: name = document.level.name }]) => {
    const level = document.project.levels.find((each) => each.name === name);
    if (level?.kind !== "2d" || level.layers.some(({ entities }) => entities.get(id))) return [];
    for (const layer of level.layers) {
      const [part] = withIds(partsOfLayer(document.project, layer)).find(([, each]) => each === id) ?? [];
      if (!part) continue;
      if (part.part.id === id) return [];
      if (level !== document.level) document.touchAllLevels();
      return givingPartId({ layer, part }, id);
    }
    return [];
  });
  return group(edits);
}

/** The ids that are on cells of some layers, apart from the cells that are being lifted. */
function idsStaying(layers: readonly Layer[], lifting: readonly LayerChange[]): Set<string> {
  const ids = new Set<string>();
  for (const layer of layers) {
    const lifted = new Set(lifting.flatMap((each) => (each.layer === layer ? cellKey(...to2D(each.at)) : [])));
    forEachKeptId(layer, (id, at) => lifted.has(cellKey(...at)) || ids.add(id));
  }
  return ids;
}

/** Entities that are pasted together with cells. They have their new ids already, and `newIds` says which those are. */
export interface PastedEntities {
  entities: LayerEntity[];
  newIds: ReadonlyMap<string, string>;
}

/**
 * Settles the ids and references of copied cells that are about to be put in the open level. A part that moves keeps its
 * id. A copy gives it up, or gets a new one if another copied part or entity refers to it. References among the copies
 * point at the copies, and others keep their targets.
 */
export function withOwnPartIds<Placed extends { cell: Cell }>(
  { document, entityIndex }: EditContext,
  copied: { layers: readonly Layer[]; entities: readonly LayerEntity[] },
  placed: Placed[],
  lifting: readonly LayerChange[],
  { entities, newIds }: PastedEntities,
): PastedEntities & { cells: Placed[] } {
  const cells = [...new Set(placed.map(({ cell }) => cell))];
  const ofCells = cells.flatMap(({ properties }) => referencesIn(properties));
  const families = new Map(cells.flatMap(({ id, family }) => (id === undefined ? [] : [[id, family] as const])));
  if (families.size === 0 && ofCells.length === 0) return { cells: placed, entities, newIds };
  const references = [...ofCells, ...copied.entities.flatMap(({ entity }) => referencesIn(entity.fields))];

  const { level, project } = document;
  const from = (project.levels.find(({ layers }) => layers.includes(copied.layers[0])) ?? level).name;
  const taken = lifting.length > 0 ? idsStaying(level.layers, lifting) : entityIndex.idsOf(level);
  const ids = new Map<string, string | undefined>();
  const isTaken = (id: string): boolean =>
    entityIndex.idsOf(level).has(id) || families.has(id) || [...ids.values(), ...newIds.values()].includes(id);
  for (const [id, family] of families) {
    const isReferredTo = references.some(([, { entity, level = from }]) => entity === id && level === from);
    ids.set(id, !taken.has(id) ? id : isReferredTo ? unusedId(family, isTaken) : undefined);
  }
  const settled = new Map(
    cells.map((cell): [Cell, Cell] => {
      const properties = mapReferences(cell.properties, ({ entity, level: name = from }) => {
        const copy = name === from ? (ids.get(entity) ?? newIds.get(entity)) : undefined;
        return copy === undefined ? referenceTo(entity, name, level.name) : { entity: copy };
      });
      return [cell, { ...cell, id: cell.id && ids.get(cell.id), properties }];
    }),
  );
  const relinked = entities.map(({ layer, entity }) => {
    const fields = mapReferences(entity.fields, (reference) => {
      const copy = (reference.level ?? level.name) === from ? ids.get(reference.entity) : undefined;
      return copy === undefined ? reference : { entity: copy };
    });
    return { layer, entity: { ...entity, fields } };
  });
  return {
    cells: placed.map((change) => ({ ...change, cell: settled.get(change.cell) as Cell })),
    entities: relinked,
    newIds: new Map([...newIds, ...[...ids].flatMap(([old, id]) => (id === undefined ? [] : [[old, id] as const]))]),
  };
}
