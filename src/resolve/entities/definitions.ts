import type { GameScene } from "../../assets/game-scene.ts";
import { loadedFamily } from "../../assets/kits/families.ts";
import { materialPathsOf } from "../../assets/kits/family-material.ts";
import type { PackModel } from "../../assets/packs/pack-model.ts";
import type { AssetStore } from "../../assets/store.ts";
import { hashOf } from "../../base/hash.ts";
import { BUILT_INS } from "../../model/entities/built-in-types.ts";
import { clamped, defaultValue, oddFileIn, readValue } from "../../model/entities/field-values.ts";
import {
  BUILT_IN_TYPES,
  type BuiltInType,
  type EntityType,
  type FieldDefinition,
} from "../../model/entities/fields.ts";
import type { LevelKind } from "../../model/level.ts";
import type { Project } from "../../model/project.ts";
import type { Properties, PropertyValue } from "../../model/properties.ts";
import type { PartRule } from "../../model/settings/part-rules.ts";
import { propScene } from "./prop-scene.ts";

/** The fields that something has in one kind of level. Entities have them, and so do levels. */
export interface FieldList {
  levelKind: LevelKind;
  fields: readonly FieldDefinition[];
  /** Other names that may be given a value. If this is left out, any name may. */
  otherNames?: readonly string[];
  /** A part's vectors are stored as `{ "x": 1, "y": 2 }`, which is how programs that read the list of parts expect them. */
  namesAxes?: boolean;
}

/** An entity type with all that follows from its scene or its base. A part's rule gives one too. */
export interface EntityDefinition extends FieldList {
  name: string;
  /** What it becomes in the game, unless it has a scene. */
  base: BuiltInType;
  /** The scene's path, as the project gives it. */
  scene?: string;
  /** This is missing if the scene has not been loaded, or cannot be read. */
  gameScene?: GameScene;
  /** The model that it places, if it is a prop. Its `gameScene` then stands for that model. */
  model?: PackModel;
  color: string;
}

export type EntityDefinitions = ReadonlyMap<string, EntityDefinition>;

const PROP_COLOR = "#c9b79c";
const COLORS = ["#ff8f8f", "#ffc46b", "#c6e86b", "#6be8d0", "#7fbfff", "#d29bff"];

function definitionOf(type: EntityType, { scenes }: AssetStore, levelKind: LevelKind): EntityDefinition {
  const { name, scene, base = "marker", fields: declared = [] } = type;
  const gameScene = scene === undefined ? undefined : scenes.get(scene);
  const given = scene === undefined ? BUILT_INS[base].fields(levelKind) : (gameScene?.fields ?? []);
  const fields = new Map(given.map((field) => [field.name, field]));
  for (const field of declared) {
    // A declared field may give a scene's field another default or range, but the script still has its own type.
    const inherited = fields.get(field.name);
    fields.set(field.name, inherited?.type === field.type ? { ...inherited, ...field } : field);
  }
  // A scene that could not be read in full may have any field, unless the project says which it has.
  const isOpen = scene !== undefined && !gameScene?.otherProperties && declared.length === 0;
  return {
    name,
    levelKind,
    base,
    scene,
    gameScene,
    fields: [...fields.values()],
    otherNames: isOpen ? undefined : (gameScene?.otherProperties ?? []),
    color: type.color ?? (type.base ? BUILT_INS[base].color : COLORS[hashOf(name) % COLORS.length]),
  };
}

function propDefinitions(
  { families, cellSize }: Pick<Project, "families" | "cellSize">,
  assets: AssetStore,
  levelKind: LevelKind,
): EntityDefinition[] {
  return [...assets.packs.values()].flatMap((pack) => {
    const family = families.find(({ kit }) => kit === pack.name);
    const hasOwnLook = family && (family.tint || family.texture || materialPathsOf(family).length > 0);
    const loaded = hasOwnLook ? loadedFamily(family, assets) : undefined;
    return Array.from(pack.models.values(), (model): EntityDefinition => {
      const gameScene = propScene(model, pack, cellSize, loaded);
      return {
        name: model.type,
        levelKind,
        base: "marker",
        model,
        gameScene,
        fields: [],
        otherNames: [],
        color: PROP_COLOR,
      };
    });
  });
}

/**
 * Every entity type by name: the built-in ones, the project's, and the props of its packs. A later one takes the place of
 * any with its name.
 */
export function entityDefinitions(
  { entities = [], ...project }: Pick<Project, "entities" | "families" | "cellSize">,
  assets: AssetStore,
  levelKind: LevelKind,
): EntityDefinitions {
  const types = [...BUILT_IN_TYPES.map((base): EntityType => ({ name: base, base })), ...entities];
  const all = [
    ...types.map((type) => definitionOf(type, assets, levelKind)),
    ...propDefinitions(project, assets, levelKind),
  ];
  return new Map(all.map((definition) => [definition.name, definition]));
}

/** The definition of a kind of part. Without a scene, a part takes any property and hands it on as metadata. */
export function partDefinition(kind: string, rule: PartRule | undefined, assets: AssetStore): EntityDefinition {
  const definition = definitionOf({ name: kind, scene: rule?.scene }, assets, "2d");
  // The length comes from the icons, so it is no field.
  const isField = ({ name }: FieldDefinition): boolean =>
    name !== rule?.lengthProperty && name !== rule?.heightProperty;
  const lengths = definition.fields.filter((field) => !isField(field)).map(({ name }) => name);
  const otherNames = rule?.scene && definition.otherNames ? [...definition.otherNames, ...lengths] : undefined;
  return { ...definition, fields: definition.fields.filter(isField), otherNames, namesAxes: true };
}

export const levelFieldsOf = ({ levelFields }: Pick<Project, "levelFields">, levelKind: LevelKind): FieldList => ({
  levelKind,
  fields: levelFields ?? [],
  otherNames: levelFields && [],
});

/** Whether an entity of this type can be placed in the kind of level that the definition is for. */
export const suitsLevel = ({ gameScene, levelKind }: EntityDefinition): boolean =>
  (gameScene?.kind ?? levelKind) === levelKind;

export const fieldNamed = ({ fields }: FieldList, name: string): FieldDefinition | undefined =>
  fields.find((field) => field.name === name);

/** The value that was given to a field, if there is one and it suits the field. */
export function givenValue(list: FieldList, given: Properties | undefined, name: string): PropertyValue | undefined {
  const field = fieldNamed(list, name);
  return field && given && Object.hasOwn(given, name) ? readValue(field, given[name], list.levelKind) : undefined;
}

/** A value from one of the editor's controls, in the form in which it is stored. */
export function storedValue({ namesAxes }: FieldList, { type }: FieldDefinition, value: PropertyValue): PropertyValue {
  return namesAxes && type === "vector" && Array.isArray(value) && value.length === 2
    ? { x: value[0], y: value[1] }
    : value;
}

/** The value of every field: the given one where that suits, and otherwise the default. */
export function valuesOf(list: FieldList, given: Properties | undefined): Properties {
  return Object.fromEntries(
    list.fields.map((field) => [
      field.name,
      givenValue(list, given, field.name) ?? defaultValue(field, list.levelKind),
    ]),
  );
}

/** The values of a built-in type's own fields, within their limits, since its node cannot take any others. */
export function baseValuesOf(definition: EntityDefinition, given: Properties | undefined): Properties {
  // A type may declare a field of its base anew, so only the values that still suit the base count.
  const base = { levelKind: definition.levelKind, fields: BUILT_INS[definition.base].fields(definition.levelKind) };
  const values = valuesOf(base, valuesOf(definition, given));
  return Object.fromEntries(
    base.fields.map((field) => [
      field.name,
      oddFileIn(field, values[field.name]) ? "" : clamped(field, values[field.name]),
    ]),
  );
}
