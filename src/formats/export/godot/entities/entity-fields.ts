/** Turns the fields of entities and levels into the properties and the metadata of their nodes. */

import type { Vec3 } from "../../../../base/space.ts";
import { defaultValue, readValue } from "../../../../model/entities/field-values.ts";
import type { FieldDefinition, ValueType } from "../../../../model/entities/fields.ts";
import { type EntityReference, referencesIn } from "../../../../model/entities/references.ts";
import type { LevelKind } from "../../../../model/level.ts";
import type { Properties, PropertyValue } from "../../../../model/properties.ts";
import { type EntityDefinition, type FieldList, fieldNamed } from "../../../../resolve/entities/definitions.ts";
import type { AssetReferences } from "../asset-references.ts";
import { dictionary, type NodeProperties, quote, type SceneText } from "../text.ts";
import { isVector } from "../values.ts";
import { fieldText, itemsOf, type ValueContext } from "./field-text.ts";

/** What the fields in one level's scene can point at. */
export interface FieldTargets {
  level: string;
  kind: LevelKind;
  scene: SceneText;
  links: AssetReferences;
  /** The path of each entity's node from the level's root, by the entity's id. */
  paths: ReadonlyMap<string, string>;
  /** The file name of a level's scene, if there is such a level. */
  sceneOf(level: string): string | undefined;
}

/** Something that has fields. */
export interface FieldOwner {
  /** The path of its node from the level's root. */
  path: string;
  definition: FieldList & Pick<EntityDefinition, "gameScene">;
  fields: Properties | undefined;
  /** The size of one of its own cells, in its node's units. */
  extent: Vec3;
  isPart?: boolean;
}

/** These properties are never assigned, since that could rename or move the node, or remove its script. */
const RESERVED = /^(name|owner|script|position|transform|global_\w+|scene_file_path|unique_name_in_owner)$/;
/** A placed entity has a rotation and a scale of its own. A part can get them only from its properties. */
const PLACEMENT = /^(rotation(_degrees|_order)?|scale|basis|quaternion|skew|top_level)$/;

function isAssignable(name: string, value: PropertyValue, isPart = false): boolean {
  if (!/^[\p{L}_][\p{L}\p{M}\p{N}_]*$/u.test(name) || RESERVED.test(name)) return false;
  // Godot reads a `scale` that is not a vector as zero.
  return isPart ? name !== "scale" || isVector(value) : !PLACEMENT.test(name);
}

const UNTYPED: ValueType = { type: "any" };

/** Whether a value has a point in the form that is in pixels, and not in cells: `{ "x": 1, "y": 2 }` on a part. */
const isInPixels = (field: FieldDefinition, value: PropertyValue): boolean =>
  field.type === "points" && Array.isArray(value) && value.some(isVector);

type TypedValue = [name: string, value: PropertyValue, type: ValueType];

/**
 * Lists the given values, and then the defaults that no script knows of. The script's own defaults are left out, so that
 * they stay the scene's.
 */
function typedValues({ definition, fields = {}, isPart }: FieldOwner): TypedValue[] {
  const variableOf = ({ name }: FieldDefinition): FieldDefinition | undefined =>
    definition.gameScene?.fields.find((variable) => variable.name === name);
  // A field that is declared in place of a script's variable is still stored in that variable.
  const typeOf = (field: FieldDefinition): ValueType => {
    const { godotType, godotClass } = variableOf(field) ?? {};
    return { godotType, godotClass, ...field };
  };
  const given = Object.entries(fields).flatMap(([name, raw]): TypedValue[] => {
    const field = fieldNamed(definition, name);
    const value =
      field && !(isPart && isInPixels(field, raw)) ? readValue(field, raw, definition.levelKind) : undefined;
    if (field && value !== undefined) return [[name, value, typeOf(field)]];
    // Maps from other editors rely on Godot to convert a value, such as 1 for true.
    return !field || isPart ? [[name, raw, UNTYPED]] : [];
  });
  const needsDefault = (field: FieldDefinition): boolean => {
    const variable = variableOf(field);
    return !isPart && (!variable || (field.default !== undefined && field.default !== variable.default));
  };
  const defaults = definition.fields
    .filter((field) => needsDefault(field) && !given.some(([name]) => name === field.name))
    .map((field): TypedValue => [field.name, defaultValue(field, definition.levelKind), typeOf(field)]);
  return [...given, ...defaults];
}

/** Whether a variable takes the nodes that a field refers to. One whose type is unknown, as in C#, is taken to. */
function takesNodes(type: ValueType): boolean {
  if (type.type === "list") return takesNodes(itemsOf(type));
  return type.type === "entity" && (type.godotClass === "node" || (type.godotType ?? "Variant") === "Variant");
}

/** The type without what a script's variable asks for. Metadata has files as paths, and references in full. */
const forMetadata = (type: ValueType): ValueType => ({
  ...type,
  godotType: (type.of ?? type).type === "entity" ? undefined : type.godotType,
  godotClass: undefined,
  of: type.of && forMetadata(type.of),
});

export class EntityFields {
  private readonly targets: FieldTargets;

  constructor(targets: FieldTargets) {
    this.targets = targets;
  }

  /** Returns the assignments to an instance of a scene, and the names of those that are node references. */
  assignments(owner: FieldOwner): { properties: NodeProperties; nodePaths: string[] } {
    const context = this.contextOf(owner);
    const isInScene = ({ entity, level = this.targets.level }: EntityReference): boolean =>
      level === this.targets.level && this.targets.paths.has(entity);
    const assigned = typedValues(owner)
      .filter(([name, value]) => isAssignable(name, value, owner.isPart))
      .map(([name, value, type]) => ({
        name,
        text: fieldText(value, type, context),
        isNode: takesNodes(type) && referencesIn({ value }).some(([, reference]) => isInScene(reference)),
      }));
    const keyOf = (name: string): string => (/^\w+$/.test(name) ? name : quote(name));
    return {
      properties: Object.fromEntries(assigned.map(({ name, text }) => [keyOf(name), text])),
      nodePaths: assigned.flatMap(({ name, isNode }) => (isNode ? name : [])),
    };
  }

  /** Writes all of an owner's fields as a Dictionary, or returns nothing if it has none. */
  dictionary(owner: FieldOwner): string | undefined {
    const context = this.contextOf(owner);
    const entries = typedValues(owner).map(([name, value, type]) => [
      name,
      fieldText(value, forMetadata(type), context),
    ]);
    return entries.length > 0 ? dictionary(Object.fromEntries(entries)) : undefined;
  }

  metadata(type: string, owner: FieldOwner): NodeProperties {
    return { "metadata/type": quote(type), "metadata/fields": this.dictionary(owner) ?? "{}" };
  }

  private contextOf({ path, extent }: FieldOwner): ValueContext {
    const { kind, scene, links } = this.targets;
    return {
      kind,
      extent,
      reference: (reference, type) => this.referenceText(reference, path, type),
      file: (file) => (file === "" ? "null" : links.has(file) ? links.link(scene, "Resource", file) : undefined),
    };
  }

  /**
   * An entity in this level is named by its path. One in another level has no node here, so it is described by a
   * Dictionary. A variable that is a Dictionary or a String gets that form for both.
   */
  private referenceText(reference: EntityReference, from: string, type: ValueType): string | undefined {
    const { entity, level = this.targets.level } = reference;
    const { godotType, godotClass } = type;
    const scene = this.targets.sceneOf(level);
    if (scene === undefined) return undefined;
    if (godotType === "String") return quote(`${scene}#${entity}`);
    if (level === this.targets.level && godotType !== "Dictionary") {
      const to = this.targets.paths.get(entity);
      return to && `NodePath(${quote(pathBetween(from, to))})`;
    }
    if (godotClass === "node" || godotType === "NodePath") return undefined;
    return dictionary({ level: quote(level), scene: quote(scene), entity: quote(entity) });
  }
}

/** The path from one node to another. Both are given from the root. */
function pathBetween(from: string, to: string): string {
  const [start, end] = [from === "." ? [] : from.split("/"), to.split("/")];
  let shared = 0;
  while (shared < start.length && start[shared] === end[shared]) shared++;
  return [...start.slice(shared).map(() => ".."), ...end.slice(shared)].join("/") || ".";
}
