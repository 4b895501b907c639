/** Edits that reach the fields of every level: those of its entities, of its parts, and its own. */

import type { EntityAddress } from "../../../base/problem.ts";
import { putEntity } from "../../../model/entities/put-entity.ts";
import { mapReferences, referenceTo } from "../../../model/entities/references.ts";
import { assign, type Change, type Edit, group, paint } from "../../../model/history.ts";
import type { Layer } from "../../../model/layer.ts";
import type { Level } from "../../../model/level.ts";
import type { Properties } from "../../../model/properties.ts";
import type { ProjectDocument } from "../document.ts";

/** What has fields: the entities of a `type`, the parts of a kind, or with neither the levels themselves. */
export interface FieldHolder {
  type?: string;
  part?: string;
}

/** Returns the same object to leave the fields as they are. */
type Rewrite = (fields: Properties, holder: FieldHolder, level: Level) => Properties | undefined;

function rewritingFields(document: ProjectDocument, rewrite: Rewrite): Edit {
  document.touchAllLevels();
  const inLayer = (layer: Layer, level: Level): Edit[] => {
    const edits = [...layer.entities].flatMap((entity) => {
      const fields = entity.fields && rewrite(entity.fields, { type: entity.type }, level);
      return fields === entity.fields ? [] : putEntity(layer.entities, entity.id, { ...entity, fields });
    });
    const cells = new Map(
      layer.palette.flatMap((cell) => {
        const properties = cell?.properties && rewrite(cell.properties, { part: cell.family }, level);
        return cell && properties !== cell.properties ? [[cell, { ...cell, properties }] as const] : [];
      }),
    );
    const changes: Change[] = [];
    if (cells.size > 0)
      layer.forEach((at, cell) => {
        if (cells.has(cell)) changes.push([at, cells.get(cell)]);
      });
    return [...edits, paint(layer, changes)];
  };
  return group(
    document.project.levels.flatMap((level) => {
      const fields = level.fields && rewrite(level.fields, {}, level);
      const own = fields === level.fields ? [] : [assign(level, "fields", fields)];
      return [...own, ...level.layers.flatMap((layer) => inLayer(layer, level))];
    }),
  );
}

/** Points every reference at what `follow` returns for its target. It returns nothing to leave one as it is. */
export function redirectingReferences(
  document: ProjectDocument,
  follow: (target: EntityAddress) => EntityAddress | undefined,
): Edit {
  return rewritingFields(document, (fields, _, { name }) =>
    mapReferences(fields, (reference) => {
      const to = follow({ level: reference.level ?? name, entity: reference.entity });
      return to ? referenceTo(to.entity, to.level, name) : reference;
    }),
  );
}

/** Renames a level, along with the references into it from other levels. */
export function renamingLevel(document: ProjectDocument, level: Level, name: string): Edit {
  const references = rewritingFields(document, (fields) =>
    mapReferences(fields, (reference) => (reference.level === level.name ? { ...reference, level: name } : reference)),
  );
  return group([references, assign(level, "name", name)]);
}

/**
 * Moves a field's values to another name, or removes them if there is no `to`. Where `to` has a value already, both are
 * left as they are, so that nothing is lost.
 */
export function renamingField(document: ProjectDocument, holder: FieldHolder, from: string, to?: string): Edit {
  const renamed = (fields: Properties): Properties => {
    if (!Object.hasOwn(fields, from) || (to !== undefined && Object.hasOwn(fields, to))) return fields;
    return Object.fromEntries(
      Object.entries(fields).flatMap(([name, value]) => (name !== from ? [[name, value]] : to ? [[to, value]] : [])),
    );
  };
  const inLevels = rewritingFields(document, (fields, { type, part }) =>
    type === holder.type && part === holder.part ? renamed(fields) : fields,
  );
  const { project } = document;
  if (holder.part === undefined || !project.parts) return inLevels;
  const rules = project.parts.rules.map((rule) =>
    rule.kind === holder.part && rule.properties ? { ...rule, properties: renamed(rule.properties) } : rule,
  );
  return group([inLevels, assign(project, "parts", { ...project.parts, rules })]);
}
